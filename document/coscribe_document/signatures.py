"""What a file really is, from its first bytes, and the refusal if its name says otherwise."""

import re
from typing import NamedTuple

from coscribe_document.errors import DamagedFile, EncryptedFile, MislabelledFile

OTHER_FORMATS = frozenset({".doc", ".rtf", ".pages", ".wps", ".sxw", ".fodt"})
"""Those of word processors that can also save a format that we read."""


class _Kind(NamedTuple):
    called: str
    way_out: str


_SAVE_AGAIN = "open it in a word processor and save it as DOCX or ODT"
_AS_PDF = "save it as PDF, or copy its content into a document"
_KINDS = {
    "docx": _Kind("a Word document", "rename it to end in .docx"),
    "odt": _Kind("an OpenDocument text", "rename it to end in .odt"),
    "pdf": _Kind("a PDF", "rename it to end in .pdf"),
    "html": _Kind("a web page", "rename it to end in .html"),
    "text": _Kind("plain text", "rename it to end in .txt"),
    "zip": _Kind("a zip archive", "rename it to end in .zip"),
    "doc": _Kind("in the old format of Word (.doc) or of another Office program", _SAVE_AGAIN),
    "rtf": _Kind("an RTF file", _SAVE_AGAIN),
    "xml": _Kind("an XML file", _SAVE_AGAIN),
    "sheet": _Kind("a spreadsheet", _AS_PDF),
    "slides": _Kind("a presentation or a drawing", _AS_PDF),
    "image": _Kind("an image", "insert it in a document"),
}
_STARTS = {
    "zip": rb"PK\x03\x04|PK\x05\x06",
    "doc": rb"\xd0\xcf\x11\xe0",
    "pdf": rb"%PDF-\d",
    "rtf": rb"\{\\rtf",
    "image": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP",
}
_PROGRAMS = {
    "word/": "docx",
    "xl/": "sheet",
    "ppt/": "slides",
    "text": "odt",
    "spreadsheet": "sheet",
    "presentation": "slides",
    "graphics": "slides",
}


def require_kind(name: str, data: bytes, wanted: str) -> None:
    """A zip passes for DOCX and ODT, whose readers look inside it."""
    if wanted != "text" and not data.strip():
        raise DamagedFile(f"{name} is empty: copy or download it again.")
    found = next((kind for kind, start in _STARTS.items() if re.match(start, data, re.S)), None)
    if found == "doc" and "EncryptedPackage".encode("utf-16-le") in data:
        raise encrypted(name)
    if found is None:
        if wanted in ("text", "html") or (wanted == "pdf" and b"%PDF-" in data[:1024]):
            return
        found = _kind_of_text(name, data[:2000])
    if found == "zip":
        if wanted in ("docx", "odt"):
            return
        found = kind_of_zip(data)
    if found != wanted:
        raise mislabelled(name, found)


def kind_of_zip(data: bytes) -> str:
    """The names of a zip's entries, and an OpenDocument's type, are never compressed."""
    declared = re.search(rb"application/vnd\.oasis\.opendocument\.([a-z]+)", data[:200])
    listed = b"[Content_Types].xml" in data and re.search(
        rb"(word/|xl/|ppt/)(document|workbook|presentation)", data
    )
    found = declared or listed
    return _PROGRAMS.get(found[1].decode(), "zip") if found else "zip"


def mislabelled(name: str, kind: str) -> MislabelledFile:
    called, way_out = _KINDS[kind]
    return MislabelledFile(f"{name} is not what its name says, but {called}: {way_out}.")


def encrypted(name: str) -> EncryptedFile:
    return EncryptedFile(f"{name} is encrypted: open it with its password and save it without one.")


def damaged(name: str, fault: str) -> DamagedFile:
    return DamagedFile(f"{name} is damaged ({fault}): get another copy, or save it again.")


def _kind_of_text(name: str, start: bytes) -> str:
    if re.search(rb"[\0-\x08\x0e-\x1f]", start):
        raise damaged(name, "it does not start as such a file does")
    if re.search(rb"<!doctype html|<html|<body", start, re.I):
        return "html"
    return "xml" if b"<?xml" in start[:10] else "text"
