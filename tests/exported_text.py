"""Read the text out of an exported file, as the program that opens it would show it."""

from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import pypdfium2
from lxml import html

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_ODF = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_SVG = "{urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0}"
_SPACING = {
    f"{_WORD}br": "\n",
    f"{_WORD}tab": "\t",
    f"{_ODF}line-break": "\n",
    f"{_ODF}tab": "\t",
    f"{_ODF}s": " ",
}
_UNSEEN = {f"{_WORD}pPr", f"{_WORD}instrText", f"{_SVG}desc", f"{_ODF}table-of-content-source"}
_PARAGRAPHS = {f"{_WORD}p", f"{_ODF}p", f"{_ODF}h"}


def exported_text(format: str, data: bytes) -> str:
    """One line per paragraph, footnotes included. A PDF has one line per printed line."""
    if format == "md":
        return data.decode()
    if format == "html":
        return html.fromstring(data).body.text_content()
    if format == "pdf":
        pages = pypdfium2.PdfDocument(data)
        return "\n".join(page.get_textpage().get_text_range() for page in pages).replace("\r", "")
    parts = {"docx": ["word/document.xml", "word/footnotes.xml"], "odt": ["content.xml"]}[format]
    with ZipFile(BytesIO(data)) as archive:
        return "".join(_text(ElementTree.fromstring(archive.read(part)), []) for part in parts)


def _text(element, notes):
    if element.tag in _UNSEEN:
        return ""
    if element.tag in _SPACING:
        return _SPACING[element.tag] * int(element.get(f"{_ODF}c", 1))
    if element.tag in _PARAGRAPHS:
        notes = []
    text = (element.text or "") + "".join(_text(c, notes) + (c.tail or "") for c in element)
    if element.tag == f"{_ODF}note-body":
        notes.append(text)
        return ""
    return text + "\n" + "".join(notes) if element.tag in _PARAGRAPHS else text
