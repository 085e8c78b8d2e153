"""Open exported files as their readers do."""

import ctypes
import re
from io import BytesIO
from zipfile import ZipFile

import pypdfium2
import pypdfium2.raw as pdfium
from lxml import etree

from coscribe_exporters.export import export
from tests.exported_text import exported_text

PRINTED = ["pdf", "docx", "odt"]
MAIN_PART = {"docx": "word/document.xml", "odt": "content.xml"}


def printed(tree, format, **options):
    """The exported text on one line, and the codes of the notices."""
    data, notices = export(tree, format, **options)
    return " ".join(exported_text(format, data).split()), [each.code for each in notices]


def find(data, part, path):
    """Run an XPath on one part of a DOCX or ODT file."""
    root = etree.fromstring(ZipFile(BytesIO(data)).read(part))
    return root.xpath(path, namespaces={key: uri for key, uri in root.nsmap.items() if key})


def members(data):
    archive = ZipFile(BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


def page_texts(data):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(data)]


def characters(data, page=0):
    """Each visible character of one page of a PDF, with its box and its font."""
    page = list(pypdfium2.PdfDocument(data))[page].get_textpage()
    found = []
    for index in range(page.count_chars()):
        name = ctypes.create_string_buffer(200)
        pdfium.FPDFText_GetFontInfo(page, index, name, 200, None)
        if (character := page.get_text_range(index, 1)).strip():
            found.append((character, page.get_charbox(index), name.value.decode()))
    return found


def picture_sizes(format, data):
    """Width and height of each picture, in whole points."""
    if format == "pdf":
        images = (
            each.get_bounds()
            for page in pypdfium2.PdfDocument(data)
            for each in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE])
        )
        sizes = [(right - left, top - bottom) for left, bottom, right, top in images]
    elif format == "docx":
        extents = find(data, MAIN_PART[format], "//wp:extent")
        sizes = [[int(each.get(side)) / 12700 for side in ("cx", "cy")] for each in extents]
    else:
        sides = find(data, MAIN_PART[format], "//*[draw:image]/@*[contains(name(), 'svg:')]")
        lengths = [float(each.removesuffix("pt")) for each in sides]
        sizes = list(zip(lengths[::2], lengths[1::2], strict=True))
    return [(round(width), round(height)) for width, height in sizes]


def addresses(format, data):
    """Where the links that leave the document lead."""
    if format == "pdf":
        return {each.decode() for each in re.findall(rb"/URI ?\((.*?)\)", data)}
    if format == "docx":
        return set(find(data, "word/_rels/document.xml.rels", "//*[@TargetMode]/@Target"))
    return {each for each in find(data, "content.xml", "//text:a/@xlink:href") if each[0] != "#"}


def box_of(data, words, page=0):
    """Left, top, right and bottom of some words of a PDF, in millimetres from the top left."""
    sheet = pypdfium2.PdfDocument(data)[page]
    text = sheet.get_textpage()
    start, count = text.search(words, match_case=True).get_next()
    boxes = [text.get_charbox(index) for index in (start, start + count - 1)]
    height = sheet.get_height()
    sides = (boxes[0][0], height - boxes[0][3], boxes[1][2], height - boxes[1][1])
    return [each * 25.4 / 72 for each in sides]
