"""A picture as its page shows it: cropped, flipped and turned.

Word processors keep the whole file and only say which part to show. A document has no such
setting, so the pixels themselves are changed, and what was cropped out is in no file that we keep.
"""

import math
import warnings
from io import BytesIO
from typing import TYPE_CHECKING, NamedTuple

from coscribe_document.limits import MAX_IMAGE_PIXELS

if TYPE_CHECKING:
    from PIL.Image import Image

BITMAPS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF", "AVIF")
_USUAL_DPI = 96
_SLACK = 0.05
"""In pixels. A crop is rounded inward, unless it misses a whole pixel by no more than this."""


class Crop(NamedTuple):
    """The share of the picture that is cut from each side, from 0 to 1. Less than 0 cuts none."""

    left: float = 0
    top: float = 0
    right: float = 0
    bottom: float = 0


class Framing(NamedTuple):
    """What is done to a picture, in this order."""

    crop: Crop = Crop()
    is_oval: bool = False
    flips_across: bool = False
    flips_down: bool = False
    degrees: float = 0
    """Clockwise."""

    @property
    def hides(self) -> bool:
        """Some of the picture is not shown."""
        return self.is_oval or max(self.crop) > 0

    def width_on_page(self, width: float, height: float) -> float:
        """Returns the width that a frame of this size takes once it is turned."""
        angle = math.radians(self.degrees)
        return abs(width * math.cos(angle)) + abs(height * math.sin(angle))


WHOLE = Framing()


def framed(data: bytes, framing: Framing) -> bytes:
    """Returns a file of what is shown, which has none of the first one's metadata.

    If the picture cannot be changed, the result is empty when the framing hides a part of it,
    and otherwise the picture as it is.
    """
    is_moved = framing.flips_across or framing.flips_down or framing.degrees % 360
    if not (framing.hides or is_moved):
        return data
    try:
        return _redrawn(data, framing)
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):  # Pillow's decoders' own.
        return b"" if framing.hides else data


def opened(data: bytes) -> "Image | None":
    """Reads the picture's header alone. Returns None if it is no bitmap that can be shown."""
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"):
            return Image.open(BytesIO(data), formats=BITMAPS)
    except (OSError, ValueError, RuntimeError, Image.DecompressionBombError):
        return None


def natural_size(data: bytes) -> tuple[float, float] | None:
    """Returns a bitmap's width and height in points, at the resolution that it states."""
    image = opened(data)
    if image is None:
        return None
    stated = image.info.get("dpi", (0, 0))
    # Pillow answers 72 for a JPEG that has EXIF data and states no resolution anywhere.
    is_guessed = "exif" in image.info and not image.info.get("jfif_unit") and stated == (72, 72)
    if is_guessed or not all(1 < each < 100_000 for each in stated):
        stated = (_USUAL_DPI, _USUAL_DPI)
    return image.width * 72 / float(stated[0]), image.height * 72 / float(stated[1])


def _redrawn(data: bytes, framing: Framing) -> bytes:
    """Like word processors, it starts from the pixels as stored, whatever turn EXIF asks for."""
    from PIL import ImageOps

    source = opened(data)
    if source is None or source.width * source.height > MAX_IMAGE_PIXELS:
        raise ValueError("The picture cannot be decoded.")
    has_corners = framing.is_oval or framing.degrees % 90
    image = _cropped(source, framing.crop)
    image = image.convert("RGBA" if has_corners or source.has_transparency_data else "RGB")
    if framing.is_oval:
        image = _oval(image)
    if framing.flips_across:
        image = ImageOps.mirror(image)
    if framing.flips_down:
        image = ImageOps.flip(image)
    image = _turned(image, framing.degrees)

    profile = source.info.get("icc_profile") if source.mode in ("RGB", "RGBA") else None
    is_photo = source.format in ("JPEG", "MPO") and image.mode == "RGB"
    image.info.clear()
    file = BytesIO()
    image.save(file, "JPEG" if is_photo else "PNG", quality=92, icc_profile=profile)
    return file.getvalue()


def _cropped(image: "Image", crop: Crop) -> "Image":
    def cut(share: float, length: int) -> int:
        return max(math.ceil(share * length - _SLACK), 0)

    left = cut(crop.left, image.width)
    top = cut(crop.top, image.height)
    right = image.width - cut(crop.right, image.width)
    bottom = image.height - cut(crop.bottom, image.height)
    if left >= right or top >= bottom:
        raise ValueError("Nothing is left of the picture.")
    return image.crop((left, top, right, bottom))


def _oval(image: "Image") -> "Image":
    """Empties the corners. Were they only made transparent, they would keep their colours."""
    from PIL import Image, ImageDraw

    mask = Image.new("1", image.size)
    ImageDraw.Draw(mask).ellipse((0, 0, image.width - 1, image.height - 1), fill=1)
    return Image.composite(image, Image.new("RGBA", image.size), mask)


def _turned(image: "Image", degrees: float) -> "Image":
    from PIL import Image

    # A long, thin picture that is turned aslant needs a square as wide as it is long.
    if degrees % 90 and (image.width + image.height) ** 2 / 2 > 2 * MAX_IMAGE_PIXELS:
        return image
    return image.rotate(-degrees, Image.Resampling.BICUBIC, expand=True)
