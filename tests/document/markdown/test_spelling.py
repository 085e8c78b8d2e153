"""With a source, what an edit did not touch keeps its bytes."""

import re

import pytest

from coscribe_document.markdown import MarkdownView, read_markdown, write_markdown
from coscribe_document.markdown.block_writer import BlockWriter
from coscribe_document.validator import differences
from tests.builders import bullets, doc, h, marked, n, p

SOURCE = """\
---
title:   word
...


A word title
===
Some _word_ and __word__, caf&eacute; \\_word\\_ [word][ref]\x20\x20
   wrapped word, with a [link](</a b> 'T') and a word[^n].

 *  word
 *  a word that
wraps lazily, word
     + [X] word

       ~~~~ py
       word = 1
       ~~~~

7) word
7) word

>[!Tip]
>word
> > word

word | b
:-|-
`word` | a \\| word | beyond

    word

### word ###
<!-- word -->
<table>
  <tr> <td colspan=2>word</td> </tr>
</table>

[ref]:
   /x  (T)
[^n]:  word
    word"""


def edited(source, old, new):
    assert old in source
    return write_markdown(read_markdown(source.replace(old, new, 1)).tree, source)


@pytest.mark.parametrize(
    "source",
    [
        SOURCE,
        "\ufeff" + SOURCE.replace("\n", "\r\n"),
        SOURCE.replace("\n", "\r\n", 9).replace("word\n7", "word\r7"),
        "\n\n" + SOURCE + "\n \n\n",
    ],
    ids=["lf", "bom and crlf", "mixed", "blank lines"],
)
def test_changing_one_word_changes_that_word_alone(source):
    assert write_markdown(read_markdown(source).tree, source) == source
    for word in re.finditer("word", source):
        expected = source[: word.start()] + "other text" + source[word.end() :]
        assert write_markdown(read_markdown(expected).tree, source) == expected


@pytest.mark.parametrize("source", ["", "\n \n", "\ufeff", "<p></p>", "---\na: b\n---", "a\0b"])
def test_a_nearly_empty_file_comes_back_too(source):
    assert write_markdown(read_markdown(source).tree, source) == source


@pytest.mark.parametrize(
    ("source", "old", "new"),
    [
        ("*   a\n*   b\n", "*   b", "*   new\n*   b"),
        ("* a\n    + b\n    + c\n", "    + b\n", ""),
        ("+ a\n+ b\n", "a\n", "a\n\n"),
        ("- [ ] _a_\n- [X] b\n", "[ ]", "[x]"),
        ("1. a\n2. b\n", "2. b", "2. new\n3. b"),
        ("1. a\n1. b\n", "b\n", "b\n1. c\n"),
        ("> [!NOTE]\n> a\nlazy\n", "NOTE", "TIP"),
        (">a\n>\n>* b\n", "* b\n", "* b\n> * c\n"),
        ("| a   |   b |\n|-----|----:|\n| x   |   1 |\n", "| x", "| new |   2 |\n| x"),
        ("a|b\n---|---\n1|2\n", "---\n", "--:\n"),
        ("    a\n    b\n", "a\n", "a\n    new\n"),
        ("one two\n  _three_\n", "two", "**two**"),
        ("a\r\n\r\n* b\r\n", "b\r\n", "b\r\n* c\r\n"),
        ("_a_\n\n\n\nb\n\nTitle\n===\n\nc\n", "Title\n===\n\nc", "c\n\nTitle\n==="),
    ],
)
def test_an_edit_changes_only_its_own_lines(source, old, new):
    assert edited(source, old, new) == source.replace(old, new, 1)


def test_a_new_item_does_not_renumber_a_long_list():
    source = "".join(f"{number}. item {number}\n" for number in range(1, 200))
    assert edited(source, "3. ", "3. new\n3. ") == source.replace("3. ", "3. new\n3. ", 1)


def test_new_blocks_follow_the_documents_style():
    source = "A\r\n===\r\n\r\n+ _a_ __b__\r\n\r\n1) a\r\n2) b\r\n\r\n~~~\r\n~~~\r\n\r\n***\r\n"
    added = [
        h(2, "New"),
        bullets(p(marked("x", "italic"), " ", marked("y", "bold"))),
        n("orderedList", n("listItem", "x"), n("listItem", "y")),
        n("codeBlock", "x"),
        n("horizontalRule"),
    ]
    written = write_markdown(doc(*read_markdown(source).tree.content, *added), source)
    expected = "\nNew\n---\n\n+ _x_ __y__\n\n1) x\n2) y\n\n~~~\nx\n~~~\n\n***\n"
    assert written == source + expected.replace("\n", "\r\n")


@pytest.mark.parametrize(
    ("source", "kept"),
    [
        ("- a\n\nx\n\n- b\n", [0, 2]),
        ("- a\n\nx\n\n    code\n", [0, 2]),
        ("a\n# x\nb\n", [0, 2]),
        ("a\n\n```\nnever closed\n", [1, 0]),
        ("[a] b[^n]\n\n[a]: /x\n\n[^n]: note\n", [0]),
        ("x\n\n---\na: b\n---\n", [1, 2]),
    ],
)
def test_the_tree_wins_where_the_old_spelling_would_now_mean_something_else(source, kept):
    blocks = read_markdown(source).tree.content
    tree = doc(*(blocks[index] for index in kept))
    assert differences(tree, read_markdown(write_markdown(tree, source)).tree) == []


def test_text_is_escaped_once_a_new_definition_would_make_it_a_link():
    view, tree = MarkdownView("[a]\n"), doc("[a]")
    assert view.pieces(tree) == ["[a]\n"]
    defined = doc(*tree.content, n("linkDefinition", label="a", href="/x"))
    assert view.pieces(defined) == ["\\[a]\n\n", "[a]: /x\n"]


def test_each_piece_is_a_block_with_the_blank_lines_after_it():
    source = "\ufeff---\na: b\n---\n\n# T\ntext\n\n\n- a\n\n- b\n"
    pieces = MarkdownView(source).pieces(read_markdown(source).tree)
    assert pieces == ["\ufeff---\na: b\n---\n\n", "# T\n", "text\n\n\n", "- a\n\n- b\n"]


@pytest.mark.parametrize("has_source", [True, False])
def test_a_view_reads_back_only_the_changed_block_and_its_neighbours(monkeypatch, has_source):
    source = "".join(f"Paragraph {number}.\n\n" for number in range(100))
    blocks = list(read_markdown(source).tree.content)
    view = MarkdownView(source if has_source else None)
    blocks[10] = p("An earlier edit.")
    view.pieces(doc(*blocks))
    seen, read = [], BlockWriter.read
    monkeypatch.setattr(BlockWriter, "read", lambda self, md: seen.append(md) or read(self, md))
    blocks[50] = p("Paragraph 50, changed.")
    assert view.pieces(doc(*blocks))[50] == "Paragraph 50, changed.\n\n"
    assert {"50"} <= set(re.findall(r"\d+|earlier", "".join(seen))) <= {"49", "50", "51"}


def test_an_edit_at_the_deepest_level_keeps_its_margin():
    source = ">" * 99 + " a word\n"
    assert edited(source, "word", "change") == source.replace("word", "change")
