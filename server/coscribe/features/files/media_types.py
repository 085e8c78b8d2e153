"""Telling what a file is from its bytes. Its name and its declared type are never believed."""

from contextlib import suppress
from typing import Literal

from coscribe_exporters.image_kinds import image_kind

ANY = "application/octet-stream"
PDF = "application/pdf"
_SVG = "image/svg+xml"
_HEIC = "image/heic"
DRAWN_BY_BROWSERS = frozenset(
    f"image/{kind}" for kind in ("png", "jpeg", "gif", "webp", "avif", "bmp")
)
_DRAWN_BY_US = frozenset(("image/tiff", _HEIC, _SVG))
_HEAD_BYTES = 5000

Preview = Literal["image", "pdf"]


def media_type_of(data: bytes) -> str:
    """Recognises a PDF or an image, and gives `ANY` for all else. It runs in a worker."""
    import pi_heif

    if data[:_HEAD_BYTES].removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"%PDF-"):
        return PDF
    if pi_heif.get_file_mimetype(data[:_HEAD_BYTES]).startswith(("image/heic", "image/heif")):
        return _HEIC
    try:
        kind = image_kind(data)
    except (SyntaxError, EOFError, RuntimeError):  # A damaged image is kept like any other file.
        return ANY
    if kind == "svg":
        return _SVG if _root_element(data) == "svg" else ANY
    return f"image/{kind}" if preview_of(f"image/{kind}") else ANY


def preview_of(media_type: str) -> Preview | None:
    if media_type == PDF:
        return "pdf"
    return "image" if media_type in DRAWN_BY_BROWSERS | _DRAWN_BY_US else None


def served_as(media_type: str) -> str:
    """Returns the type that a reply declares. It is never SVG's, since that can hold scripts."""
    return ANY if media_type == _SVG else media_type


def _root_element(data: bytes) -> str:
    """Returns the name of the first element, which tells a drawing from a page that holds one."""
    from lxml import etree

    parser = etree.XMLPullParser(["start"], resolve_entities=False)
    with suppress(etree.XMLSyntaxError):  # What was read before the fault is enough.
        parser.feed(data[:_HEAD_BYTES])
    for _, element in parser.read_events():
        return str(element.tag).rpartition("}")[2]
    return ""
