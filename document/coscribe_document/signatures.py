"""What a file really is, from its first bytes, and the refusal if its name says otherwise."""

import re
from typing import NamedTuple

from coscribe_document.causes import Explanation, explain
from coscribe_document.errors import DamagedFile, EncryptedFile, MislabelledFile

OTHER_FORMATS = frozenset({".doc", ".rtf", ".pages", ".wps", ".sxw", ".fodt"})
"""Those of word processors that can also save a format that we read."""

CUT_SHORT = explain("file_cut_short", "it is cut short or corrupt")
TEXT_MISSING = explain("file_text_missing", "its text is missing")


class _Kind(NamedTuple):
    called: Explanation
    way_out: Explanation


def _rename(suffix: str) -> Explanation:
    return explain("rename_file", "rename it to end in {suffix}", suffix=suffix)


_SAVE_AGAIN = explain(
    "save_in_word_processor", "open it in a word processor and save it as DOCX or ODT"
)
_AS_PDF = explain("save_as_pdf", "save it as PDF, or copy its content into a document")
_KINDS = {
    "docx": _Kind(explain("kind_docx", "a Word document"), _rename(".docx")),
    "odt": _Kind(explain("kind_odt", "an OpenDocument text"), _rename(".odt")),
    "pdf": _Kind(explain("kind_pdf", "a PDF"), _rename(".pdf")),
    "html": _Kind(explain("kind_html", "a web page"), _rename(".html")),
    "text": _Kind(explain("kind_text", "plain text"), _rename(".txt")),
    "zip": _Kind(explain("kind_zip", "a zip archive"), _rename(".zip")),
    "doc": _Kind(
        explain("kind_doc", "in the old format of Word (.doc) or of another Office program"),
        _SAVE_AGAIN,
    ),
    "rtf": _Kind(explain("kind_rtf", "an RTF file"), _SAVE_AGAIN),
    "xml": _Kind(explain("kind_xml", "an XML file"), _SAVE_AGAIN),
    "sheet": _Kind(explain("kind_sheet", "a spreadsheet"), _AS_PDF),
    "slides": _Kind(explain("kind_slides", "a presentation or a drawing"), _AS_PDF),
    "image": _Kind(
        explain("kind_image", "an image"), explain("insert_image", "insert it in a document")
    ),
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
        raise DamagedFile("file_empty", "{name} is empty: copy or download it again.", name=name)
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
    return MislabelledFile(
        "file_mislabelled",
        "{name} is not what its name says, but {kind}: {way_out}.",
        name=name,
        kind=called,
        way_out=way_out,
    )


def encrypted(name: str) -> EncryptedFile:
    return EncryptedFile(
        "file_encrypted",
        "{name} is encrypted: open it with its password and save it without one.",
        name=name,
    )


def damaged(name: str, fault: Explanation) -> DamagedFile:
    return DamagedFile(
        "file_damaged",
        "{name} is damaged ({reason}): get another copy, or save it again.",
        name=name,
        reason=fault,
    )


def _kind_of_text(name: str, start: bytes) -> str:
    if re.search(rb"[\0-\x08\x0e-\x1f]", start):
        raise damaged(name, explain("file_starts_wrong", "it does not start as such a file does"))
    if re.search(rb"<!doctype html|<html|<body", start, re.I):
        return "html"
    return "xml" if b"<?xml" in start[:10] else "text"
