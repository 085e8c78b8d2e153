"""Making an upload safe to show and to share."""

from io import BytesIO

from coscribe_document.errors import TooLarge, Unreadable
from coscribe_exporters.image_kinds import image_kind

LONGEST_SIDE = 1600
LOGO_SIDE = 900
_PHOTOS = ("JPEG", "MPO", "HEIF", "AVIF")
MOST_PIXELS = 80_000_000
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF", "AVIF", "HEIF")


def clean(data: bytes, longest_side: int = LONGEST_SIDE) -> tuple[bytes, str]:
    """Returns the image upright, reduced and without its metadata, and its file suffix."""
    # Only workers load these.
    import pi_heif
    from PIL import Image, ImageOps

    from coscribe_exporters.layout.bitmaps import Undrawable, read_image

    pi_heif.register_heif_opener()
    if image_kind(data) == "svg":  # As a picture it can run no script and name no other file.
        try:
            data = read_image(data).data
        except Undrawable as error:
            raise Unreadable(
                "image_unreadable", "The image {reason}.", reason=error.explanation
            ) from None
    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as opened:
            if opened.width * opened.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            photo = opened.format in _PHOTOS and not opened.has_transparency_data
            image = ImageOps.exif_transpose(opened)
            profile = image.info.get("icc_profile") if image.mode in ("RGB", "RGBA") else None
            image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    except Image.DecompressionBombError:
        raise TooLarge(
            "image_too_many_pixels", "The image has more than {most:,} pixels.", most=MOST_PIXELS
        ) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise Unreadable(
            "not_an_image", "This is not a sound image in {formats} or SVG.", formats=_FORMATS
        ) from None
    image.thumbnail((longest_side, longest_side))
    image.info.clear()
    out = BytesIO()
    image.save(out, "JPEG" if photo else "PNG", quality=88, icc_profile=profile)
    return out.getvalue(), "jpeg" if photo else "png"
