"""Files that Word, LibreOffice and pandoc wrote."""

import csv
import re
import subprocess
import sys
from io import BytesIO

import pytest
from PIL import Image

from checks.shared_material import SHARED
from coscribe_document.markdown import read_markdown
from coscribe_document.readers import read_file
from coscribe_document.roundtrip import round_trip

FOLDER = SHARED / "office/import"
ROWS = list(csv.DictReader((FOLDER / "expected.tsv").read_text().splitlines(), delimiter="\t"))
SIGNS = {"paragraph": "p", "bulletList": "ul", "listItem": "li", "footnoteDefinition": "note"}
NOTES = "p(^ ^) note(p) note(p)"
STRUCTURES = {
    "comments.docx": "p",
    "endnotes.docx": NOTES,
    "footnote-hyperlink.docx": "p(^) note(p(http://www.example.com))",
    "footnotes.docx": NOTES,
    "simple-list.docx": "ul(li li)",
    "strict-format.docx": "p",
    "tables.docx": "p table(1 1 / 1 1) p",
    "text-box.docx": "p",
    "tiny-picture.docx": "p(png)",
    "german_styled_lists.docx": "ul(li li(ul(li)) li)",
    "headers.docx": "h1 h2 p h3 p h4 p h5 p h6 p p p",
    "i18n_blocks.docx": "h1 h2 blockquote(p p) ul(li li)",
    "inline_formatting.docx": "p(italic bold bold italic) p(strike) p(underline italic underline) "
    "p(superscript subscript) p(hardBreak)",
    "links.docx": "h2 p(http://google.com) p(http://pandoc.org/README.html#synopsis) "
    + "p(#a-section-for-testing-link-targets) " * 2
    + "h2 p",
    "lists.docx": "h2 ol1(li li(ol1(li li))) ul(li li(ul(li(ul(li(p))))) li li)",
    "lists_restarting.docx": "ol2(li li li) p ol1(li)",
    "table_header_rowspan.docx": "table(1x2 1x2 1x2 1x2 3 1x2 / 1 1 1"
    + " / 1 1 1 1 1 1 1 1" * 9
    + ")",
    "track_changes_deletion.docx": "p",
    "track_changes_insertion.docx": "p",
    "externalLink.odt": "p(http://example.com/)",
    "footnote.odt": "p(^) note(p)",
    "headers.odt": "h1 p h2 p h1",
    "imageWithCaption.odt": "p(jpeg) p",
    "orderedListMixed.odt": "ol1(li li li(ol1(li(ol1(li li)) li li)) li li) ol4(li li)",
    "tableWithSpans.odt": "table(1x2 1 1 / 2 / 1 1 1x3 / 1 1 / 2 / 1 2x2 / 1)",
    "trackedChanges.odt": "p",
}
"""The `structure` of each row, as `outline` spells it. A cell is COLUMNS or COLUMNSxROWS."""


def outline(node):
    attrs = node.attrs
    if node.type == "text":
        return " ".join(each.attrs.get("href", each.type) for each in node.marks)
    if node.type in ("image", "footnoteReference"):
        return attrs.get("src", "^").split(".")[-1]
    if node.type == "table":
        spans = (
            " ".join(
                "{colspan}x{rowspan}".format(**c.attrs).removesuffix("x1") for c in row.content
            )
            for row in node.content
        )
        return f"table({' / '.join(spans)})"
    name = {"heading": f"h{attrs.get('level')}", "orderedList": f"ol{attrs.get('start')}"}
    name = (SIGNS | name).get(node.type, node.type)
    inside = " ".join(filter(None, map(outline, node.content[node.type == "listItem" :])))
    return f"{name}({inside})" if inside else name


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["file"])
def test_a_file_holds_what_is_expected_of_it(row):
    path = FOLDER / row["file"]
    imported = read_file(path.name, path.read_bytes())
    text = imported.tree.plain_text()
    assert [each for each in row["must_contain"].split("|") if each not in text] == []
    assert not any(each in text for each in row["must_not_contain"].split("|") if each)
    assert outline(imported.tree) == f"doc({STRUCTURES[path.name]})"
    assert {n.attrs["src"] for n in imported.tree.walk() if n.type == "image"} == set(
        imported.images
    )
    assert round_trip(imported.tree).differences == []
    assert text == {"comments.docx": "Ouch.", "text-box.docx": "Datum plane"}.get(path.name, text)


@pytest.mark.parametrize("format", ["docx", "odt", "pdf"])
def test_a_cropped_picture_and_a_turned_one_come_as_word_shows_them(tmp_path, format):
    path = SHARED / "faults/image-crop-turn.docx"
    if format != "docx":
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        command = ["soffice", profile, "--headless", "--convert-to", format, path]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
        path = tmp_path / path.with_suffix(f".{format}").name
    imported = read_file(path.name, path.read_bytes())
    cropped, turned = (
        Image.open(BytesIO(imported.images[each.attrs["src"]])).convert("RGB")
        for each in imported.tree.walk()
        if each.type == "image"
    )
    assert cropped.width == pytest.approx(cropped.height, abs=2)
    assert cropped.resize((1, 1)).getpixel((0, 0)) == pytest.approx((0, 128, 0), abs=5)
    arrow_head = (turned.width // 2, turned.height // 4)
    assert turned.getpixel(arrow_head) == pytest.approx((255, 0, 0), abs=10)


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    office = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
    for command in (
        [sys.executable, SHARED / "office/make_report.py", "40", "."],
        ["pandoc", "report.md", "-o", "report.docx"],
        [*office, "--convert-to", "odt", "report.docx"],
        [*office, "--convert-to", "pdf", "report.docx"],
    ):
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder


@pytest.mark.parametrize(("format", "share"), [("docx", 1), ("odt", 1), ("pdf", 0.9)])
def test_a_long_report_keeps_every_marker_and_its_headings(report, format, share):
    def markers(tree):
        return sorted(re.findall(r"mk\d{5}", tree.plain_text()))

    def headings(tree):
        found = (each for each in tree.walk() if each.type == "heading")
        return {(each.attrs["level"], each.plain_text().replace("’", "'")) for each in found}

    def count(kind, tree):
        return sum(each.type == kind for each in tree.walk())

    source = read_markdown((report / "report.md").read_text("utf-8")).tree
    tree = read_file(f"report.{format}", (report / f"report.{format}").read_bytes()).tree
    assert markers(tree) == markers(source)
    assert len(headings(tree) & headings(source)) >= share * len(headings(source))
    for kind in ("heading", "listItem", "tableRow", "codeBlock", "footnoteDefinition", "image"):
        assert count(kind, tree) == pytest.approx(count(kind, source), rel=1 - share), kind
    notes = [each for each in tree.content if each.type == "footnoteDefinition"]
    assert [markers(each) for each in notes] == [
        markers(each) for each in source.content if each.type == "footnoteDefinition"
    ]
    assert round_trip(tree).differences == []
