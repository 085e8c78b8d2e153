import pytest

from coscribe_document.editing.changes import apply_changes
from coscribe_document.editing.passages import Passage, Selection
from coscribe_document.editing.replacements import UnsafeChange
from coscribe_document.markdown import definitions_in, read_markdown
from coscribe_document.schema import SCHEMA


def positions(node):
    """One character for each ProseMirror position."""
    if node.text:
        return "".join(c * (1 + (c > "\uffff")) for c in node.text)
    if SCHEMA.nodes[node.type].holds is None:
        return "·"
    return f"<{''.join(map(positions, node.content))}>"


def select(markdown):
    """The document and the passage between « and »."""
    laid_out = positions(read_markdown(markdown).tree)[1:]
    tree = read_markdown(markdown.replace("«", "").replace("»", "")).tree
    selection = Selection(0, tree.content, laid_out.index("«"), laid_out.index("»") - 1)
    return tree, Passage(selection, tree)


@pytest.mark.parametrize(
    ("document", "shown", "answer", "expected"),
    [
        ("Same. «Same.» Same.", "Same.", "Other.", "Same. Other. Same."),
        ("🙂 a« b »c", "b", "x", "🙂 a x c"),
        ("A **b «c» d**", "c", "x", "A **b x d**"),
        ("# A «b *c* d» e", "b *c* d", "x *c* y", "# A x *c* y e"),
        ("«One\ntwo three»", "One two three", "One two four", "One\ntwo four"),
        ("```\na «*b*» c\n```", "*b*", "_x_", "```\na _x_ c\n```"),
        ("Run `a «b_c» d`", "b_c", "*x*", "Run `a *x* d`"),
        ("| A |\n|---|\n| «b» |", "b", "x", "| A |\n|---|\n| x |"),
        ("a «b\n\nc» d", "b\n\nc", "x\n\ny", "a x\n\ny d"),
        ("a «b\n\nc» d", "b\n\nc", "x", "a x d"),
        ("- a\n- «b\n- c»\n- d", "- b\n- c", "- x\n- y\n- z", "- a\n- x\n- y\n- z\n- d"),
        ("Keep\n\n«a, b»", "a, b", "- a\n- b", "Keep\n\n- a\n- b"),
        ("Keep:« a, b »end", "a, b", "- a\n- b", "Keep:&#32;\n\n- a\n- b\n\n&#32;end"),
        ("«a[^n] b»\n\n[^n]: Note", "a[^n] b", "x[^n] b", "x[^n] b\n\n[^n]: Note"),
        ("In «2026. Then» so", "2026\\. Then", "2027\\. Then", "In 2027. Then so"),
        (
            "| A | «B |\n|-|-|\n| c» | d |",
            "| A | B |\n| --- | --- |\n| c | d |",
            "|x|\n|-|",
            "|x|\n|-|",
        ),
        ("# «Plan»", "Plan", "1. Plan", "# 1. Plan"),
        ("a «b»c", "b", "", "a c"),
        ("a\n\n«b»", "b", "", "a"),
        ("«Title»", "Title", "# Title", "# Title"),
        ("# «One\n\nTwo»", "# One\n\nTwo", "# Un\n\nDeux", "# Un\n\nDeux"),
    ],
)
def test_a_rewrite_changes_the_passage_and_nothing_else(document, shown, answer, expected):
    tree, passage = select(document)
    assert passage.markdown() == shown
    change = passage.rewritten(answer, definitions_in(tree.content))
    assert apply_changes(tree, [change]) == read_markdown(expected).tree


@pytest.mark.parametrize(
    ("passage", "answer", "expected"),
    [
        ("Dogs are **not** welcome", "Cats are not welcome", "Cats are **not** welcome"),
        ("Pay **4,10 €** now", "Pay 4,25 € now", "Pay **4,25 €** now"),
        ("See [the map](m.md) soon", "See the big map later", "See [the big map](m.md) later"),
        ("Two meals[^n] a week", "Three meals a week", "Three meals[^n] a week"),
        ("Keep. Not this[^n] one.", "Keep.", "Keep."),
        ("Dogs are **not** welcome", "Dogs are not welcome", "Dogs are not welcome"),
    ],
)
def test_formatting_is_only_lost_when_that_is_the_whole_change(passage, answer, expected):
    tree, selected = select(f"«{passage}»\n\n[^n]: Note")
    change = selected.rewritten(answer, definitions_in(tree.content))
    assert apply_changes(tree, [change]) == read_markdown(f"{expected}\n\n[^n]: Note").tree


@pytest.mark.parametrize(("above", "typed"), [("", " Yet."), ("New\n\nBlocks\n\n", "")])
def test_a_rewrite_never_lands_on_the_passages_twin(above, typed):
    sections = "# A\n\nNothing to say.\n\n# B\n\n{} to say."
    tree = read_markdown(sections.format("Nothing")).tree
    passage = Passage(Selection(3, tree.content[3:], 1, 8), tree)
    later, expected = (
        read_markdown(above + sections.format(w) + typed).tree for w in ("Nothing", "Much")
    )
    assert apply_changes(later, [passage.rewritten("Much", [])]) == expected


def test_a_rewrite_that_leaves_a_fence_open_is_refused():
    with pytest.raises(UnsafeChange):
        select("«One»\n\nTwo")[1].rewritten("```\nOne", [])
