"""Text stays text, and what cannot be shown is reported."""

import os
import re
import subprocess
import sys

import pypdfium2
import pytest

from coscribe_document.tree import node
from coscribe_exporters.export import export
from coscribe_exporters.glyphs import font_book
from tests.builders import doc, h, marked, n, p
from tests.exported_text import exported_text
from tests.exporters.documents import EVERY_NODE, IMAGES, front, row
from tests.exporters.files import PRINTED, box_of, characters, find, printed

every_format = pytest.mark.parametrize("format", PRINTED)
RIGHT_MARGIN = 595.28 - 70.9


@every_format
def test_text_that_looks_like_code_is_only_text(format):
    words = '#panic("x") $a$ </w:t> &amp; ]]> {page} -- "q"'
    tree = doc(front(f"title: '{words}!'"), h(2, words), words, n("codeBlock", words))
    assert printed(tree, format)[0].count(words) == 4


@pytest.mark.parametrize("format", ["docx", "odt"])
def test_spaces_and_emoji_sequences_are_kept(format):
    code = "if a:\n    b  =  1\n\n c"
    tree = doc(n("codeBlock", code), p(" a ", marked(" b", "bold"), "\t🙋‍♀️"))
    data = export(tree, format).data
    assert exported_text(format, data).startswith(f"{code}\n a  b\t🙋‍♀️\n")
    if format == "odt":
        assert not any("  " in each for each in find(data, "content.xml", "//text()"))


@every_format
def test_characters_that_xml_cannot_hold_are_replaced_and_reported(format):
    image = node("image", src="chart.png", alt="\x01", title="\x01")
    tree = doc(front('title: "a\\x01"'), h(2, "\x01"), "b\x01c\ud800", p(image))
    text, codes = printed(tree, format, images=IMAGES, overrides={"header.left": "\x01"})
    assert "b\ufffdc\ufffd" in text
    assert codes == ["bad_character"] * 2


@every_format
def test_raw_html_keeps_what_a_browser_shows(format):
    html = "<style>p {}</style><![x]><table><tr><td>a &amp;<td>b</table><ul><li>c<br>d</ul>"
    tree = doc(n("htmlBlock", html), p("Vec", node("htmlInline", html="<T>")))
    text, codes = printed(tree, format)
    assert "a & | b • c d Vec<T>" in text
    assert "{}" not in text
    assert codes == ["raw_html"]


def test_a_comment_prints_nothing_at_all():
    tree = doc("a", n("htmlBlock", "<!-- x -->"), p(node("htmlInline", html="<!-- y -->")), "b")
    data, notices = export(tree, "odt")
    assert (exported_text("odt", data), notices) == ("a\nb\n", [])


@every_format
def test_front_matter_that_cannot_be_read_is_printed_and_reported(format):
    text, codes = printed(doc(front("title: Minutes: March"), "Text"), format)
    assert text.startswith("title: Minutes: March Text")
    assert codes == ["bad_front_matter"]


def test_long_lines_and_words_stay_inside_the_margins_of_a_pdf():
    code = n("codeBlock", "x\n    " + "0" * 300 + " word" * 40)
    tree = doc(code, "W" * 200, p(marked("i" * 200, "code")), n("table", row("a", "m" * 200)))
    found = characters(export(tree, "pdf").data)
    assert max(box[2] for _, box, _ in found) <= RIGHT_MARGIN + 0.5
    text = "".join(character for character, _, _ in found)
    assert [text.count(each) for each in "0Wim"] == [300, 200, 200, 200]
    assert found[1][1][0] - found[0][1][0] == pytest.approx(4 * 0.6 * 9, abs=1)


def test_a_pdf_is_tagged_with_bookmarks_and_embedded_fonts():
    data = export(EVERY_NODE, "pdf", images=IMAGES).data
    pdf = pypdfium2.PdfDocument(data)
    assert [each.get_title() for each in pdf.get_toc()][:4] == ["Words", "Lists", "Code", "Tables"]
    tags = {each.decode() for each in re.findall(rb"/S ?/(\w+)", data)}
    assert {"H1", "P", "L", "Table", "TH", "Figure", "Formula", "Note", "TOC", "Link"} <= tags
    assert data.count(b"/FontFile") == len(re.findall(rb"/Type ?/FontDescriptor", data)) > 0


def test_a_missing_glyph_or_font_is_reported():
    tree = doc(
        "Ελληνικά, кириллица, \U0010fff0",
        n("codeBlock", "graph LR\nA[\U0010fff1]", language="mermaid"),
    )
    notices = export(tree, "pdf", overrides={"fonts.body": "No Such Font"}).notices
    assert [each.message for each in notices] == [
        "No installed font has \U0010fff1 (U+10FFF1), which a diagram shows as boxes.",
        "The font No Such Font is not installed, so the PDF uses Arimo.",
        "No installed font has \U0010fff0 (U+10FFF0), which the PDF shows as boxes.",
    ]


@pytest.mark.skipif("Noto Color Emoji" not in font_book().families(), reason="no emoji font")
def test_an_emoji_sequence_is_one_coloured_glyph():
    page = pypdfium2.PdfDocument(export(doc("🙋‍♀️"), "pdf").data)[0]
    colors = page.render(2).to_pil().convert("RGB").getcolors(99999)
    assert any(red - blue > 150 for _, (red, _, blue) in colors)


@pytest.mark.skipif(sys.platform != "linux", reason="hides fonts through fontconfig")
def test_a_pdf_needs_no_font_on_the_machine(tmp_path):
    (settings := tmp_path / "fonts.conf").write_text(
        f"<fontconfig><dir>{tmp_path}</dir></fontconfig>"
    )
    program = (
        "import sys; from coscribe_exporters.export import export;"
        "from coscribe_exporters.glyphs import font_book;"
        "from tests.exporters.documents import EVERY_NODE, IMAGES;"
        "data, notices = export(EVERY_NODE, 'pdf', images=IMAGES);"
        "assert font_book(False).families() == ['Arimo'] and len(notices) == 1;"
        "sys.stdout.buffer.write(data)"
    )
    environment = os.environ | {
        "FONTCONFIG_FILE": str(settings),
        "PYTHONPATH": os.pathsep.join(sys.path),
    }
    data = subprocess.check_output([sys.executable, "-c", program], env=environment)
    assert "Arimo" in characters(data)[0][2]
    assert "☒ Done task" in exported_text("pdf", data)


def test_arabic_and_hebrew_paragraphs_read_from_the_right():
    tree = doc("1. שלום Coscribe עולם.", h(2, "مرحبا بالعالم"), "Latin, then שלום")
    pdf, word, odt = (export(tree, each).data for each in PRINTED)
    boxes = {character: box for character, box, _ in characters(pdf)[:12]}
    assert max(box[2] for box in boxes.values()) > RIGHT_MARGIN - 100
    assert box_of(pdf, "Latin")[0] < 26
    assert len(find(word, "word/document.xml", "//w:p[w:pPr/w:bidi]")) == 2
    turned = find(word, "word/document.xml", "//w:r[w:rPr/w:rtl]/w:t/text()")
    assert turned == ["1. שלום ", " עולם.", "مرحبا بالعالم", "שלום"]
    assert find(odt, "content.xml", "//@style:writing-mode") == ["rl-tb"] * 2
