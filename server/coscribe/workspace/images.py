"""Making an upload safe to show and to share."""

from io import BytesIO

from PIL import Image, ImageOps

from coscribe_document.errors import TooLarge, Unreadable

LONGEST_SIDE = 1600
LOGO_SIDE = 900
MOST_PIXELS = 80_000_000
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")


def clean(data: bytes, longest_side: int = LONGEST_SIDE) -> tuple[bytes, str]:
    """The image upright, reduced and without its metadata, and its file suffix."""
    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as opened:
            if opened.width * opened.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            photo = opened.format in ("JPEG", "MPO")
            image = ImageOps.exif_transpose(opened)
            profile = image.info.get("icc_profile") if image.mode in ("RGB", "RGBA") else None
            image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    except Image.DecompressionBombError:
        raise TooLarge(f"The image has more than {MOST_PIXELS:,} pixels.") from None
    except (OSError, ValueError, SyntaxError):
        raise Unreadable(f"This is not a sound image in {', '.join(_FORMATS)}.") from None
    image.thumbnail((longest_side, longest_side))
    image.info.clear()
    out = BytesIO()
    image.save(out, "JPEG" if photo else "PNG", quality=88, icc_profile=profile)
    return out.getvalue(), "jpeg" if photo else "png"
