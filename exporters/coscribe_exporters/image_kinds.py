"""An image's bytes: taking them from a `data:` URI, and telling their kind."""

import re
import warnings
from base64 import b64decode
from io import BytesIO
from urllib.parse import unquote_to_bytes

BITMAP_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF", "AVIF", "ICO")
"""Pillow would run Ghostscript on some of the others."""


def image_kind(data: bytes) -> str | None:
    """Its usual suffix, such as `png`."""
    from PIL import Image

    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(BytesIO(data), formats=BITMAP_FORMATS) as image,
        ):
            return str(image.format).lower().replace("mpo", "jpeg")
    except (OSError, ValueError, Image.DecompressionBombError):
        is_svg = re.match(rb"(?:\xef\xbb\xbf)?\s*<", data) and b"<svg" in data[:5000]
        return "svg" if is_svg else None


def embedded(uri: str) -> bytes:
    """Empty if the URI is malformed, which then reads as any other file that is no image."""
    header, _, payload = uri.partition(",")
    try:
        data = unquote_to_bytes(payload)
        return b64decode(data + b"==") if header.lower().endswith(";base64") else data
    except ValueError:
        return b""
