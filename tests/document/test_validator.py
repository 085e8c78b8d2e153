import random

import pytest

from coscribe_document.markdown import read_markdown
from coscribe_document.validator import canonical, differences
from tests.builders import bullets, doc, marked, n, p
from tests.random_trees import random_document, random_edit

MINUTES = """\
Opening.

# Budget

| Item | Cost |
| ---- | ---- |
| Oven | 900<br>net |
| Pans | 40 |

- Ask for **quotes**
- See [the plan](/plan)
"""


@pytest.mark.parametrize(
    ("old", "new", "sentence"),
    [
        ("Opening.\n", "", 'The paragraph "Opening." was lost.'),
        ("# Budget", "## Budget", 'The heading "Budget" had its level changed from "1" to "2".'),
        ("Opening.", "# Opening.", 'The paragraph "Opening." became a heading.'),
        (
            "40",
            "45",
            'Under "Budget", in the table, row 3, cell 2, the text "40" became "45".',
        ),
        (
            "| Pans | 40 |\n",
            "",
            'Under "Budget", in the table, at row 3, the row "Pans 40" was lost.',
        ),
        (
            "**quotes**",
            "*quotes*",
            'Under "Budget", in the bullet list, item 1, '
            'the text "quotes" went from bold to italic.',
        ),
        ("(/plan)\n", "(/plan)\n\n***\n", 'Under "Budget", the rule was added.'),
    ],
)
def test_a_difference_names_the_node_and_its_place(old, new, sentence):
    found = differences(read_markdown(MINUTES).tree, read_markdown(MINUTES.replace(old, new)).tree)
    assert list(map(str, found)) == [sentence]


def test_a_break_turned_into_a_placeholder_is_a_lost_node():
    damaged = read_markdown(MINUTES.replace("<br>", "[hardBreak]")).tree
    found = differences(read_markdown(MINUTES).tree, damaged)
    assert n("hardBreak") in [each.expected for each in found if each.kind == "lost"]


def test_a_change_far_into_a_text_is_shown():
    (found,) = differences(doc("a " * 100 + "Monday"), doc("a " * 100 + "Friday"))
    assert "Monday" in str(found)
    assert "Friday" in str(found)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (n("blockquote"), n("blockquote", p())),
        (n("bulletList", n("taskItem", "a")), n("taskList", n("taskItem", "a"))),
        (bullets("a"), bullets("a").with_attrs(tight=False)),
        (p("a", n("softBreak"), "b"), p("a b")),
        (p(marked("a", "link", title="")), p(marked("a", "link"))),
    ],
)
def test_what_no_reader_can_tell_apart_is_equal(first, second):
    assert differences(doc(first), doc(second)) == []


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (doc("a", p()), doc("a")),
        (doc("a b"), doc("a  b")),
        (doc(bullets("a", "b")), doc(bullets("a", "b").with_attrs(tight=False))),
        (doc(p(marked("a", "link", href="/x"))), doc(p(marked("a", "link", href="/y")))),
        (doc("a", n("linkDefinition")), doc("a")),
    ],
)
def test_small_losses_are_seen(first, second):
    assert len(differences(first, second)) == 1


def test_trees_have_differences_exactly_when_their_canonical_forms_differ():
    for seed in range(200):
        rng = random.Random(seed)
        tree = random_document(rng)
        edited = random_edit(rng, tree)
        sentences = list(map(str, differences(tree, edited)))
        assert bool(sentences) == (canonical(tree) != canonical(edited)), seed
        assert canonical(canonical(tree)) == canonical(tree), seed
