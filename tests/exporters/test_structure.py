"""Titles, headings, lists, footnotes and links."""

from io import BytesIO

import docx
import pypdfium2
import pytest
from odf import opendocument

from coscribe_document.markdown import read_markdown
from coscribe_document.tree import node
from coscribe_exporters.export import export
from tests.builders import bullets, doc, h, marked, n, p
from tests.exporters.documents import EVERY_NODE, IMAGES, front, note, numbered, row
from tests.exporters.files import PRINTED, addresses, find, printed

every_format = pytest.mark.parametrize("format", PRINTED)


@every_format
@pytest.mark.parametrize("before", [(), ("A preamble",)])
def test_a_title_that_is_also_the_first_heading_prints_once(format, before):
    tree = doc(front("title: L'année\nauthor: [Clerk, Chair]"), *before, h(1, "L’année"), "Text")
    text, _ = printed(tree, format)
    assert text.count("année") == 1
    assert "Clerk, Chair" in text


@pytest.mark.parametrize(("tree", "title"), [(doc("Text"), "notes"), (doc(h(2, "A & B")), "A & B")])
def test_files_are_titled_by_the_document_or_else_by_its_name(tree, title):
    pdf, word, odt = (export(tree, each, name="notes").data for each in PRINTED)
    assert pypdfium2.PdfDocument(pdf).get_metadata_value("Title") == title
    assert docx.Document(BytesIO(word)).core_properties.title == title
    assert title in str(opendocument.load(BytesIO(odt)).meta)


@every_format
@pytest.mark.parametrize(
    ("opening", "label"),
    [
        (p("La séance est levée."), "Avertissement"),
        (p("The café is closed."), "Warning"),
        (front("lang: fr_CA"), "Avertissement"),
        (front("lang: de"), "Warning"),
    ],
)
def test_labels_follow_the_language(format, opening, label):
    assert label in printed(doc(opening, n("callout", "42", kind="Warning")), format)[0]


@every_format
def test_contents_list_numbered_sections_but_not_the_title(format):
    tree = doc(
        h(1, "Title"), h(2, "One"), h(4, "Deep"), h(3, "Next"), h(2, "Two"), h(5, "Unlisted")
    )
    overrides = {"headings.numbered": "true", "contents.show": "true"}
    text, _ = printed(tree, format, overrides=overrides)
    assert text.startswith("Title Contents 1 One")
    assert all(each in text for each in ("1.1.1 Deep", "1.2 Next", "2 Two"))
    assert [text.count(each) for each in ("Title", "Two", "Unlisted")] == [1, 2, 1]


def test_word_and_libreoffice_get_their_own_named_styles():
    word = docx.Document(BytesIO(export(EVERY_NODE, "docx", images=IMAGES).data))
    styles = {each.text: each.style.name for each in word.paragraphs}
    texts = ("Annual review", "Words", "Lists", "This is its end.", "The caption", "Eighth")
    names = ["Title", "Heading 1", "Heading 2", "Quote", "Caption", "List Paragraph"]
    assert [styles[each] for each in texts] == names
    odt = export(EVERY_NODE, "odt", images=IMAGES).data
    used = set(find(odt, "content.xml", "//@text:style-name | //@style:parent-style-name"))
    defined = {
        *find(odt, "styles.xml", "//@style:name"),
        *find(odt, "content.xml", "//@style:name"),
    }
    assert {"Title", "Heading_20_1", "Quotations", "Preformatted_20_Text"} <= used <= defined


def test_each_list_counts_for_itself():
    tree = doc(numbered("a", "b"), "-", numbered("c"), numbered("d", "e", start=7))
    assert printed(tree, "pdf")[0].startswith("1. a 2. b - 1. c 7. d 8. e")
    word = export(tree, "docx").data
    ids = find(word, "word/document.xml", "//w:numId/@w:val")
    path = "string(//w:num[@w:numId={}]//w:startOverride/@w:val)"
    assert [find(word, "word/numbering.xml", path.format(each)) for each in ids] == list("11177")
    assert len(set(ids)) == 3
    assert find(export(tree, "odt").data, "content.xml", "//@text:start-value") == list("117")


def test_an_odt_list_closes_around_a_table_and_goes_on_counting():
    tree = doc(numbered(("one", n("table", row("cell")), "after"), "two"))
    odt = export(tree, "odt").data
    assert find(odt, "content.xml", "//text:list//table:table") == []
    assert find(odt, "content.xml", "string(//text:list-header)") == "after"
    assert find(odt, "content.xml", "string(//*[@text:start-value=2])") == "two"


def test_tasks_show_their_boxes_among_bullets():
    items = (n("taskItem", "done", checked=True), n("taskItem", "open"), n("listItem", "plain"))
    tree = doc(n("bulletList", *items))
    assert printed(tree, "pdf")[0].startswith("☒ done ☐ open • plain")
    word, odt = export(tree, "docx").data, export(tree, "odt").data
    bullet = "//w:lvl[@w:ilvl=0][w:numFmt/@w:val='bullet']/w:lvlText/@w:val"
    assert find(word, "word/numbering.xml", bullet) == list("☒☐•")
    assert find(odt, "content.xml", "//*[@text:level=1]/@text:bullet-char") == list("☒☐•")


def test_footnotes_are_numbered_by_first_call_and_printed_once():
    tree = doc(
        n("footnoteDefinition", "Late", label="late"),
        n("footnoteDefinition", p("Early", note("inner"), note("early")), label="early"),
        n("footnoteDefinition", bullets("Inner"), label="inner"),
        p("a", note("EARLY"), " b", note("late"), " c", note("early")),
    )
    text, codes = printed(tree, "pdf")
    assert (text.replace(" ", ""), codes) == ("a1,2b3c11Early2,12•Inner3LatePage1of1", [])
    word, odt = export(tree, "docx").data, export(tree, "odt").data
    assert find(word, "word/document.xml", "//w:footnoteReference/@w:id") == ["1", "2", "3"]
    assert find(word, "word/footnotes.xml", "string(//*[@w:id=3][w:p])").strip() == "Late"
    assert find(odt, "content.xml", "//text:note/@text:id") == ["note1", "note2", "note3"]
    assert find(odt, "content.xml", "//text:note//text:note") == []


@every_format
def test_a_footnote_that_is_never_called_or_never_defined_keeps_its_text(format):
    tree = doc(n("footnoteDefinition", "Orphan", label="lost"), p("Text", note("gone")))
    text, codes = printed(tree, format)
    assert text.startswith("Text[^gone] [lost] Orphan")
    assert codes == ["missing_footnote", "unused_footnote"]


def test_a_link_reaches_the_heading_that_it_names():
    tree = doc(
        p(marked("See", "link", href="#d%C3%A9but-1")),
        h(2, "Début !"),
        h(2, "Début"),
        h(2, "Début"),
    )
    word, odt = export(tree, "docx").data, export(tree, "odt").data
    (anchor,) = find(word, "word/document.xml", "//w:hyperlink/@w:anchor")
    assert find(word, "word/document.xml", "//w:bookmarkStart/@w:name").index(anchor) == 2
    (href,) = find(odt, "content.xml", "//text:a/@xlink:href")
    assert find(odt, "content.xml", "//text:bookmark/@text:name").index(href[1:]) == 2
    assert b"/Dest" in export(tree, "pdf").data.split(b"/Subtype/Link")[1][:400]


@every_format
def test_links_are_well_formed_or_print_as_text(format):
    refused = ["javascript:alert(1)", "file:///etc/hosts", "http://[oops", "#nowhere", r"\\host\a"]
    hrefs = ["https://example.org/é t?a=1&b=100%", "mailto:colleague@example.org", *refused]
    tree = doc(p(*(marked("word ", "link", href=each) for each in hrefs)))
    data, notices = export(tree, format)
    assert addresses(format, data) == {
        "https://example.org/%C3%A9%20t?a=1&b=100%25",
        "mailto:colleague@example.org",
    }
    assert [each.code for each in notices] == ["bad_link"] * len(refused)
    assert printed(tree, format)[0].count("word") == len(hrefs)


@every_format
def test_a_page_break_or_contents_inside_a_block_come_after_it(format):
    tree = doc(n("blockquote", node("tableOfContents"), node("pageBreak"), "Quoted"), h(2, "Part"))
    assert printed(tree, format)[0].startswith("Quoted Contents Part")


@every_format
def test_a_link_reaches_a_place_that_raw_html_names(format):
    markdown = (
        "[a](#Old) [b](#here) [c](#cell) [d](#last) [e](#top)\n\n<a name='old'></a>\n\n## New\n\n"
        "Some <a id=here></a>text <a id=here></a>\n\n| <a name=cell></a>Key |\n|--|\n"
        + "| row |\n" * 60
        + "\n<a name=last></a>"
    )
    data, notices = export(read_markdown(markdown).tree, format)
    assert notices == []
    if format == "pdf":
        assert data.count(b"/Subtype/Link") == 4
    elif format == "docx":
        targets = find(data, "word/document.xml", "//w:hyperlink/@w:anchor")
        path = "string(//w:p[w:bookmarkStart/@w:name='{}'])"
        reached = [find(data, "word/document.xml", path.format(each)) for each in targets]
        assert [each.strip() for each in reached] == ["New", "Some text", "Key", ""]
    else:
        targets = [each[1:] for each in find(data, "content.xml", "//text:a/@xlink:href")]
        names = find(data, "content.xml", "//text:bookmark/@text:name")
        assert [names.count(each) for each in targets] == [1, 1, 1, 1]
