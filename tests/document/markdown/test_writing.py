import pytest

from coscribe_document.errors import InvalidTree
from coscribe_document.markdown import read_markdown, write_markdown
from coscribe_document.markdown.block_writer import BLOCK_WRITERS
from coscribe_document.markdown.html_tags import FORMS, MARK_TAGS
from coscribe_document.markdown.inline_writer import NODE_WRITERS
from coscribe_document.schema import SCHEMA
from coscribe_document.tree import EMPTY_DOCUMENT, Node
from coscribe_document.validator import differences
from tests.builders import bullets, doc, h, marked, n, p

BREAK = n("hardBreak")


def row(*cells):
    return n("tableRow", *cells)


def test_every_node_and_mark_has_a_writer():
    assert BLOCK_WRITERS.keys() == SCHEMA.block_types
    assert NODE_WRITERS.keys() == SCHEMA.inline_types
    assert FORMS.keys() == SCHEMA.node_types - {"doc", "text", "softBreak"}
    assert MARK_TAGS.keys() == SCHEMA.mark_types


def test_a_node_with_no_writer_is_an_error():
    with pytest.raises(InvalidTree, match="video"):
        write_markdown(doc(Node("video")))


def test_the_empty_document_is_no_text():
    assert write_markdown(EMPTY_DOCUMENT) == ""


def test_without_a_source_the_style_is_mdformats():
    source = "Title\n===\n* _a_ __b__\n\n+ c\n\n1) x\n2) y\n\n***\n\n    code\n\na|b\n-|-:\nlong|1"
    assert write_markdown(read_markdown(source).tree) == (
        "# Title\n\n- *a* **b**\n\n* c\n\n1. x\n1. y\n\n" + "_" * 70 + "\n\n```\ncode\n```\n\n"
        "| a    |   b |\n| ---- | --: |\n| long |   1 |\n"
    )


@pytest.mark.parametrize(
    "markdown",
    [
        "[[Kitchen rota]] at https://example.org/_a_/~b?c=1&d=2, for $2 to $3\n",
        "snake_case, 2 * 3 < 7, R&D, C:\\dir, about ~5 or ~6, [sic]\n",
        "The area is $\\pi r_1^2 * \\{x\\}$.\n\n$$\na_k * b_k \\\\ \\{x\\}\n$$\n",
        "> [!NOTE]\n> Mind the step.\n",
        "---\ntags: [pears,  plums] # as typed\n---\n\nText\n",
        "See [the guide][g] and [g].\n\n[g]: /guide\n[unused]: /kept\n\n[^unused]: Kept.\n",
        "- a\n- b\n\nThen:\n\n- a\n\n- b\n",
        '<div align="center">\n  <b>Raw</b>\n</div>\n\nA <kbd>key</kbd>.\n',
    ],
)
def test_plain_markdown_gains_no_escape_and_loses_no_line(markdown):
    assert write_markdown(read_markdown(markdown).tree) == markdown


@pytest.mark.parametrize(
    ("block", "markdown"),
    [
        (p("# not *a* title"), "\\# not \\*a\\* title"),
        (p("1984. A year"), "1984\\. A year"),
        (p("[TOC]"), "\\[TOC]"),
        (bullets("[ ] no task"), "- \\[ ] no task"),
        (n("blockquote", "[!NOTE]"), "> \\[!NOTE]"),
        (p("a", marked(" b", "bold")), "a<strong> b</strong>"),
        (p("un", marked("believ", "italic"), "able"), "un*believ*able"),
        (p(marked("Done!", "bold"), "🙂"), "<strong>Done!</strong>🙂"),
        (
            p(marked("a", "underline", "bold"), marked("b", "highlight")),
            "<u>**a**</u><mark>b</mark>",
        ),
        (p("a", BREAK, "b", BREAK), "a\\\nb<br>"),
        (h(1, "a", BREAK, "b"), "# a<br>b"),
        (p(n("image", src="a.png", alt="A", width=80)), '<img src="a.png" alt="A" width="80">'),
        (p(" a "), "&#32;a&#32;"),
        (p(), "<p></p>"),
        (n("pageBreak"), '<div style="page-break-after: always;"></div>'),
        (n("bulletList", n("listItem", "a", "b")), "- a\n\n  b"),
        (n("bulletList", n("listItem", "a", bullets(p()))), "- a\n  - <p></p>"),
        (
            n("table", row(n("tableHeader", "a")), row(n("tableCell", "*", "c"))),
            "| a                    |\n| -------------------- |\n| <p>&#42;</p><p>c</p> |",
        ),
        (
            n("table", row(n("tableCell", "a", colspan=2, colwidth=[80, 90]))),
            '<table>\n<tr><td colspan="2" data-colwidth="80,90">a</td></tr>\n</table>',
        ),
        (n("htmlBlock", "<!-- open"), '<pre data-type="htmlBlock">&lt;!-- open</pre>'),
        (
            p(n("footnoteReference", label="gone")),
            '<sup data-type="footnoteReference">gone</sup>',
        ),
    ],
)
def test_an_editor_state_has_a_form_that_reads_back(block, markdown):
    tree = doc(block, h(1, "Next"))
    assert write_markdown(tree) == f"{markdown}\n\n# Next\n"
    assert differences(tree, read_markdown(write_markdown(tree)).tree) == []


def test_one_odd_block_does_not_turn_its_list_into_html():
    tree = doc(bullets("a", n("codeBlock", "x\ry"), "c"))
    assert write_markdown(tree) == '- a\n- <pre data-type="codeBlock">x&#13;y</pre>\n- c\n'
