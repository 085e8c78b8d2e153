"""Titles, covers, header sheets, logos, headers and footers."""

import re
from base64 import b64encode

import pypdfium2
import pytest

from coscribe_document.tree import node
from coscribe_exporters.export import export
from coscribe_exporters.template import load_template
from tests.builders import doc, h, n
from tests.exporters.documents import IMAGES, front
from tests.exporters.files import PRINTED, box_of, find, page_texts, picture_sizes, printed

every_format = pytest.mark.parametrize("format", PRINTED)
FIELDS = "title: Review\nsubtitle: A year\norganisation: Libraries\nauthor: Clerk\ndate: March"
REPORT = load_template("report")


@every_format
def test_subtitle_and_byline_stand_under_the_title(format):
    text, _ = printed(doc(front(FIELDS), "Text"), format)
    assert text.startswith("Review A year Libraries · Clerk · March Text")


def test_a_cover_and_the_contents_each_have_a_page_and_the_cover_has_no_number():
    tree = doc(front(FIELDS), "Preamble", h(1, "Review"), h(2, "Part"), "Text")
    cover, contents, body = (
        " ".join(each.split()) for each in page_texts(export(tree, "pdf", template=REPORT).data)
    )
    assert cover == "Libraries Review A year Clerk March"
    assert contents == "Review March Contents 1 Part 3 Page 2 of 3"
    assert body == "Review March Preamble 1 Part Text Page 3 of 3"
    word, odt = (export(tree, each, template=REPORT).data for each in ("docx", "odt"))
    assert len(find(word, "word/document.xml", "//w:titlePg")) == 1
    assert find(word, "word/footer2.xml", "string(/)") == ""
    assert find(odt, "styles.xml", "//style:footer-first/text:p[not(node())]") != []


@every_format
def test_a_header_sheet_has_a_row_for_each_filled_field(format):
    yaml = "title: Conseil\nlang: fr\ndate: 5 mars\npresent: [Direction, Trésorerie]\nabsent: ' '"
    text, _ = printed(doc(front(yaml), "Texte"), format, template=load_template("minutes"))
    assert text.startswith("Conseil Date 5 mars Présents Direction, Trésorerie Texte")


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("{reference} · {version}", "R-1"),
        ("{version} · {reference}", "R-1"),
        ("Version {version}", ""),
        ("{reference}, version {version}, {place}", "R-1, Hall"),
        ("{reference} (v{version}) {place}", "R-1 Hall"),
        ("Ref. {reference} version {version}", "Ref. R-1"),
        ("{version}/{reference}", "R-1"),
        ("Draft – {version} | {status}", "Draft"),
        ("a, b; {not a field}", "a, b; {not a field}"),
    ],
)
def test_an_empty_field_leaves_no_trace_in_a_header(line, shown):
    tree = doc(front("reference: R-1\nplace: Hall\nversion:"), "Text")
    odt = export(tree, "odt", overrides={"header.left": line}).data
    assert find(odt, "styles.xml", "string(//style:header)") == shown


@pytest.mark.parametrize(("pages", "count"), [("first", 1), ("all", 2)])
def test_a_logo_is_on_the_first_page_or_on_all_and_clear_of_the_text(pages, count):
    uri = f"data:image/png;base64,{b64encode(IMAGES['chart.png']).decode()}"
    overrides = {"logo.image": uri, "logo.width": "100pt", "logo.pages": pages}
    tree = doc("One", n("pageBreak"), "Two")
    pdf, word, odt = (export(tree, each, overrides=overrides).data for each in PRINTED)
    assert picture_sizes("pdf", pdf) == [(100, 40)] * count
    page = pypdfium2.PdfDocument(pdf)[0]
    (logo,) = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
    assert (page.get_height() - logo.get_bounds()[1]) * 25.4 / 72 < box_of(pdf, "One")[1]
    parts = ("word/document.xml", "content.xml"), ("word/header1.xml", "styles.xml")
    assert find(word, parts[count - 1][0], "//a:blip") != []
    assert find(odt, parts[count - 1][1], "//draw:image") != []


@every_format
def test_a_missing_logo_is_reported_and_leaves_no_mark(format):
    text, codes = printed(doc("Text"), format, overrides={"logo.image": "gone.png"})
    assert (text.split()[0], codes) == ("Text", ["missing_image"])


@every_format
def test_a_cover_goes_with_a_header_sheet_on_the_smallest_page(format):
    overrides = {"cover.show": "true", "page.paper": "a5", "page.orientation": "landscape"}
    tree = doc(front(f"{FIELDS}\nversion: '2'"), node("pageBreak"), "Text")
    text, _ = printed(tree, format, template=load_template("protocol"), overrides=overrides)
    assert text.startswith("Libraries Review A year Version 2 Date March Author Clerk Text")
    assert format != "pdf" or text.endswith("Page 2 of 2")


@pytest.mark.parametrize("format", ["docx", "odt"])
def test_the_contents_hold_the_pages_of_their_headings(format):
    parts = ((h(1, f"Part{index}"), *["word " * 150] * 4) for index in range(9))
    tree = doc(front("title: Review"), *(each for part in parts for each in part))
    pdf, stored = (
        re.findall(r"Part\d (\d+) ", printed(tree, each, template=REPORT)[0])[:9]
        for each in ("pdf", format)
    )
    assert stored == pdf
    assert len(set(stored)) > 4
