import pytest

from coscribe_document.errors import TooLarge
from coscribe_document.limits import MAX_DEPTH, MAX_TEXT_CHARACTERS
from coscribe_document.markdown import definitions_in, read_markdown
from coscribe_document.tree import EMPTY_DOCUMENT, check
from tests.builders import bullets, doc, h, marked, n, p


def read(markdown, **options):
    return read_markdown(markdown, **options).tree


def one_cell(*blocks):
    header = n("tableRow", n("tableHeader", "a"))
    return n("table", header, n("tableRow", n("tableCell", *blocks)))


@pytest.mark.parametrize(
    ("markdown", "block"),
    [
        ("Pears\n-----", h(2, "Pears")),
        ("one\n  two  \nthree", p("one", n("softBreak"), "two", n("hardBreak"), "three")),
        (
            "*a *b* c*",
            p(marked("a ", "italic"), marked("b", "italic", depth=2), marked(" c", "italic")),
        ),
        ("~a~ ~~b~~", p(marked("a", "strike"), " ", marked("b", "strike"))),
        ("[`a`](<é b> 'T')", p(marked(marked("a", "code"), "link", href="é b", title="T"))),
        ("[![a *b*](i.png)](/x)", p(marked(n("image", src="i.png", alt="a b"), "link", href="/x"))),
        ("[](/x)", p(n("emptyLink", href="/x"))),
        ("```mermaid {a=1}\nx\n```", n("codeBlock", "x", language="mermaid", meta="{a=1}")),
        (
            "3) a\n\n4) b",
            n("orderedList", n("listItem", "a"), n("listItem", "b"), start=3, tight=False),
        ),
        ("- [X] a\n- [ ]", n("taskList", n("taskItem", "a", checked=True), n("taskItem", p()))),
        ("- [ ] a\n- b", n("bulletList", n("taskItem", "a"), n("listItem", "b"))),
        ("> [!Tip]\n> a", n("callout", "a", kind="Tip")),
        ("> [!NOTE]\n>\n> a", n("callout", "a", spaced=True)),
        ("> [!OTHER]", n("blockquote", "[!OTHER]")),
        (">", n("blockquote", p())),
        ("$$\na \\\\ b_1\n$$", n("blockMath", latex="a \\\\ b_1")),
        (
            "$a_1$ $$b$$",
            p(n("inlineMath", latex="a_1"), " ", n("inlineMath", latex="b", display=True)),
        ),
        ("[TOC]", n("tableOfContents")),
        ("[a]: /x 'T'", n("linkDefinition", label="a", href="/x", title="T")),
        ("[^a]: b\n\n    c", n("footnoteDefinition", "b", "c", label="a")),
        ("---\ntitle: a\n---", n("frontMatter", "title: a")),
        ("a |\n-|\n`x \\| y`", one_cell(p(marked("x | y", "code")))),
        ("a |\n-|\nx<br/>y", one_cell(p("x", n("hardBreak"), "y"))),
        ("a |\n-|\n| <p>x</p><ul><li>y</li></ul>", one_cell("x", bullets("y"))),
        ("H<sub>2</sub>O", p("H", marked("2", "subscript"), "O")),
        ("<img width=80 src='a.png'>", p(n("image", src="a.png", width=80))),
    ],
)
def test_each_syntax_gives_its_node(markdown, block):
    assert read(markdown) == doc(block)


@pytest.mark.parametrize(
    "markdown",
    [
        "From $2 to $3.",
        "De 2$, 3$ ou 4 $.",
        "$HOME/$USER",
        "[[Kitchen rota]]",
        "[^a-z] is no footnote",
        "https://example.org/__init__.py",
    ],
)
def test_what_only_looks_like_syntax_is_text(markdown):
    assert read(markdown) == doc(markdown)


@pytest.mark.parametrize(
    "html",
    [
        "<h2>Raw</h2>",
        '<table class="wide"><tr><td>a</td></tr></table>',
        "<table><tbody><tr><td>a</td></tr></tbody></table>",
        "<table><tr><td>a<!-- note --></td></tr></table>",
        '<table><tr><td colspan="0">a</td></tr></table>',
        "<table><tr><td>a</tr></td></table>",
        '<img src="a.png" width="50%">',
    ],
)
def test_html_that_nodes_cannot_say_exactly_stays_verbatim(html):
    assert read(html) == doc(n("htmlBlock", html))


def test_a_tag_that_is_never_closed_stays_verbatim():
    assert read("a <u>b") == doc(p("a ", n("htmlInline", html="<u>"), "b"))


def test_two_rules_around_a_sentence_are_not_front_matter():
    assert read("---\nPears\n---") == doc(n("horizontalRule"), h(2, "Pears"))


def test_a_fragment_has_no_front_matter():
    assert read("---\na: b\n---", fragment=True) == doc(n("horizontalRule"), h(2, "a: b"))


def test_a_run_of_blocks_resolves_references_as_in_its_document():
    whole = read("See [it] and[^N].\n\n> [it]: /x\n\n[^n]: Note.")
    definitions = list(definitions_in(whole.content))
    expected = (
        "See ",
        marked("it", "link", href="/x"),
        " and",
        n("footnoteReference", label="n"),
        ".",
    )
    assert whole.content[0] == p(*expected)
    assert read("See [it] and[^N].", definitions=definitions) == doc(p(*expected))


@pytest.mark.parametrize("markdown", ["", " \n\n", "\ufeff"])
def test_no_text_is_the_empty_document(markdown):
    assert read(markdown) == EMPTY_DOCUMENT


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_line_ends_and_a_bom_change_nothing(line_end):
    markdown = "---\na: b\n---\n\n- one\n  two\n\n```\nx\ny\n```\n"
    assert read("\ufeff" + markdown.replace("\n", line_end)) == read(markdown)


def test_cells_beyond_the_header_are_reported_with_their_line():
    (notice,) = read_markdown("---\na: b\n---\n\n| a |\n| - |\n| 1 | |\n| 2 | lost |\n").notices
    assert notice.code == "extra_cells"
    assert "Line 8" in notice.message
    assert '"lost"' in notice.message


def test_text_at_the_deepest_level_is_kept():
    tree = read(">" * (MAX_DEPTH - 1) + " deep")
    check(tree)
    assert tree.plain_text() == "deep"


@pytest.mark.parametrize(
    "make",
    [
        lambda: ">" * MAX_DEPTH + " deep",
        lambda: "- " * 100_000 + "deep",
        lambda: "*" * 500 + "deep" + "*" * 500,
        lambda: "a|" * 2000 + "\n" + "-|" * 2000 + "\n" + "a\n" * 2000,
        lambda: "> # a\nb\n" * 2000,
        lambda: "a" * (MAX_TEXT_CHARACTERS + 1),
    ],
)
def test_input_past_a_limit_is_refused_rather_than_cut(make):
    with pytest.raises(TooLarge):
        read(make())
