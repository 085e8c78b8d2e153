"""A change is shown as formatted blocks, in which what went and what came is marked."""

import json
import random

import pytest

from coscribe_document.editing.changes import changes_between
from coscribe_document.editing.marked_blocks import marked_blocks
from coscribe_document.markdown import read_markdown

SIGNS = {"removed": "[-{}]", "added": "[+{}]", "restyled": "[~{}]", None: "{}"}
TEXT_BLOCKS = ("paragraph", "heading", "codeBlock")


def marked(before, after):
    return marked_blocks(*(read_markdown(source).tree.content for source in (before, after)))


def spelt(nodes, between=" / "):
    def one(node):
        if node["type"] == "restyling":
            sides = ("+".join(form["type"] for form in node[side]) for side in ("before", "after"))
            return ">".join(sides)
        inner = {"tableRow": "|", **dict.fromkeys(TEXT_BLOCKS, "")}.get(node["type"], " / ")
        words = node.get("text") or spelt(node.get("content", []), inner) or node["type"]
        number = f"{node['number']}. " if "number" in node else ""
        return SIGNS[node.get("op")].format(number + words)

    return between.join(map(one, nodes))


@pytest.mark.parametrize(
    ("before", "after", "shown"),
    [
        ("## On Monday", "## On Friday", "On [-Monday][+Friday]"),
        (
            "The vote is on Monday at noon.",
            "The vote is on Friday at ten.",
            "The vote is on [-Monday][+Friday] at [-noon][+ten].",
        ),
        (
            "Hello. We met and agreed to buy the oven. Bye.",
            "Hello. The board decided to purchase an oven. Bye.",
            "Hello. [-We met and agreed to buy the oven.]"
            "[+The board decided to purchase an oven.] Bye.",
        ),
        ("Hot soup", "Hot **soup**", "Hot [-soup][+soup] / >bold"),
        ("[Map](/a)", "[Map](/b)", "[-Map][+Map] / link>link"),
        ("Menus", "## Menus", "[-Menus] / [+Menus] / paragraph>heading"),
        ("- [ ] Tea\n- [ ] Pie", "- [ ] Tea\n- [x] Pie", "gap / [~Pie] / taskItem>taskItem"),
        ("- Tea\n- Pie", "1. Tea\n2. Pie", "[~1. Tea / gap] / bulletList>orderedList"),
        ("3. Tea\n4. Pie\n5. Jam", "3. Tea\n4. Jam", "gap / [-4. Pie] / gap"),
        ("- Tea\n  - Hot", "- Tea\n  - Hot\n  - Iced", "Tea / gap / [+Iced]"),
        ("|A|\n|-|\n|1|", "|A|B|\n|-|-|\n|1|2|", "A|[+B] / 1|[+2]"),
    ],
)
def test_a_change_is_marked_where_it_is(before, after, shown):
    assert spelt(marked(before, after)) == shown


def table(rows):
    return "| Item | Cost |\n|-|-|\n" + "".join(f"| Item {n} | {cost} |\n" for n, cost in rows)


def test_a_huge_table_shows_its_header_and_the_row_that_changed():
    costs = dict.fromkeys(range(1000), 5)
    shown = marked(table(costs.items()), table((costs | {700: 6}).items()))
    assert spelt(shown) == "Item|Cost / gap / Item 700|[-5][+6] / gap"
    assert len(json.dumps(shown)) < 1000


@pytest.mark.parametrize("before", ["", table((n, 5) for n in range(300))])
def test_every_row_that_changed_is_given_however_many_they_are(before):
    rows = marked(before, table((n, 6) for n in range(300)))[-1]["content"]
    assert len(rows) == 301
    assert "Item 299" in spelt(rows[-1:])


def test_every_change_of_formatting_is_named_once():
    before, after = (
        "\n\n".join(f"Line {n} has a [link](/{side}{n % 15})" for n in range(30)) for side in "ab"
    )
    assert [node["type"] for node in marked(before, after)].count("restyling") == 15


def words_marked(nodes, wanted, inherited=None):
    for node in nodes:
        op = node["op"] if node.get("op") in ("removed", "added") else inherited
        if op == wanted:
            yield from node.get("text", "").replace(".", " ").split()
        yield from words_marked(node.get("content", []), wanted, op)


@pytest.mark.parametrize("seed", range(30))
def test_every_word_that_comes_or_goes_is_marked(seed):
    chance = random.Random(seed)
    forms = [
        "{} {}. {}\n\n",
        "- {} **{}**\n  - {}\n",
        "> {} {} {}\n\n",
        "\n|{}|{}|\n|-|-|\n|{}|\n\n",
    ]
    shapes = [chance.choice(forms) for _ in range(8)]
    old = [f"w{n}" for n in range(24)]
    new = [word if chance.random() < 0.7 else f"n{word}" for word in old]
    reshaped = [shape if chance.random() < 0.8 else chance.choice(forms) for shape in shapes]
    before = read_markdown("".join(shapes).format(*old)).tree
    after = read_markdown("".join(reshaped).format(*new)).tree
    changes = changes_between(before, after)
    shown = [block for change in changes for block in marked_blocks(change.before, change.after)]
    assert set(old) - set(new) <= set(words_marked(shown, "removed")) <= set(old)
    assert set(new) - set(old) <= set(words_marked(shown, "added")) <= set(new)
