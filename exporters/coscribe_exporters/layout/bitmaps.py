"""Image files and diagrams as PNG or JPEG, which every format and every reader can show."""

import re
import warnings
from io import BytesIO
from typing import Literal

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from coscribe_document.causes import ExplainedError
from coscribe_exporters import fonts
from coscribe_exporters.image_kinds import BITMAP_FORMATS
from coscribe_exporters.layout.elements import Bitmap

POINTS_PER_PIXEL = 0.75
MAX_PIXELS = 80_000_000
MAX_DIAGRAM_CHARACTERS = 50_000
_DRAWN_SCALE = 3
_DRAWN_MAX_SIDE = 2400


class Undrawable(ExplainedError):
    """The message completes "The image ..." or "The diagram ..."."""


def read_image(data: bytes) -> Bitmap:
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            return _read_pixels(data)
    except UnidentifiedImageError:
        return _draw_svg(data)
    except Image.DecompressionBombError:
        raise Undrawable(
            "picture_too_many_pixels", "has more than {most:,} pixels", most=MAX_PIXELS
        ) from None
    except Exception:  # Each of Pillow's decoders has its own errors.
        raise Undrawable("picture_damaged", "is damaged") from None


def diagram_fault(source: str) -> str | None:
    """Why this is not Mermaid, in the parser's words; None if it is, or is too long to try."""
    try:
        if len(source) <= MAX_DIAGRAM_CHARACTERS:
            _diagram_svg(source)
    except Undrawable as error:
        return " ".join(str(error.__cause__).split())[:200]
    return None


def _diagram_svg(source: str) -> str:
    import mmdr

    try:
        return mmdr.render(source).svg()
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A Rust panic is no Exception.
        raise Undrawable("diagram_not_mermaid", "is not Mermaid that can be drawn") from error


def draw_diagram(source: str) -> Bitmap:
    if len(source) > MAX_DIAGRAM_CHARACTERS:
        raise Undrawable(
            "source_too_long", "is over {most:,} characters", most=MAX_DIAGRAM_CHARACTERS
        )
    svg = _diagram_svg(source)
    # Faint shadows take three quarters of the drawing time.
    return _draw_svg(re.sub(r"filter:url\(#[\w-]*drop-shadow[\w-]*\)", "", svg).encode())


def _read_pixels(data: bytes) -> Bitmap:
    with Image.open(BytesIO(data), formats=BITMAP_FORMATS) as image:
        if image.width * image.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        image.verify()
    with Image.open(BytesIO(data), formats=BITMAP_FORMATS) as image:
        image.load()
        kind: Literal["png", "jpeg"] = "jpeg" if image.format in ("JPEG", "MPO") else "png"
        upright = image.getexif().get(ExifTags.Base.Orientation, 1) == 1
        width, height = image.size
        if image.format != kind.upper() or image.mode == "CMYK" or not upright:
            turned = ImageOps.exif_transpose(image).convert("RGB" if kind == "jpeg" else "RGBA")
            turned.save(buffer := BytesIO(), kind, quality=92, icc_profile=None)
            data, (width, height) = buffer.getvalue(), turned.size
    return Bitmap(data, kind, width * POINTS_PER_PIXEL, height * POINTS_PER_PIXEL)


def _draw_svg(data: bytes) -> Bitmap:
    import resvg_py
    from lxml import etree

    try:
        root = etree.fromstring(data, etree.XMLParser(resolve_entities="internal"))
        if etree.QName(root).localname != "svg":
            raise ValueError(root.tag)
        for element in root.iter("{*}image", "{*}feImage"):
            for key, value in element.items():
                # The renderer would read the file that it names.
                if key.endswith("href") and not re.match(r"data:image/[\w+]+[;,]", value):
                    del element.attrib[key]
        width, height = _svg_size(root.get("width"), root.get("height"), root.get("viewBox"))
        root.set("viewBox", root.get("viewBox") or f"0 0 {width} {height}")
        scale = min(_DRAWN_SCALE, _DRAWN_MAX_SIDE / max(width, height))
        root.set("width", str(max(1, round(width * scale))))
        root.set("height", str(max(1, round(height * scale))))
        png = resvg_py.svg_to_bytes(
            etree.tostring(root, encoding="unicode"),
            dpi=96,
            font_dirs=[fonts.FOLDER],
            font_family=fonts.SANS,
            serif_family=fonts.SANS,
            sans_serif_family=fonts.SANS,
        )
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException:
        raise Undrawable("picture_unreadable", "is not a picture that can be read") from None
    return Bitmap(png, "png", width * POINTS_PER_PIXEL, height * POINTS_PER_PIXEL)


def _svg_size(width: str | None, height: str | None, view_box: str | None) -> tuple[float, float]:
    """In CSS pixels: the stated size, else that of the view box, else a browser's default."""
    box = [float(each) for each in (view_box or "0 0 300 150").replace(",", " ").split()]
    across, down = _pixels(width), _pixels(height)
    across = across or (down * box[2] / box[3] if down else box[2])
    down = down or across * box[3] / box[2]
    if not (0 < across < 1e9 and 0 < down < 1e9):
        raise ValueError(view_box)
    return across, down


def _pixels(length: str | None) -> float:
    units = {"": 1, "px": 1, "pt": 96 / 72, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "em": 16}
    found = re.fullmatch(r"([\d.]+)([a-z]*)", (length or "").strip())
    return float(found[1]) * units.get(found[2], 0) if found else 0
