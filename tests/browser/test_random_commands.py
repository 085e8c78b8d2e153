"""Whatever people do in the editor survives Markdown. RANDOM_COMMANDS sets how many sequences."""

import json
import os
import random
from collections import Counter
from itertools import compress
from pathlib import Path

import pytest

from coscribe_document.markdown import read_markdown, write_markdown
from coscribe_document.tree_json import from_json, to_json
from coscribe_document.validator import differences
from tests.random_trees import SIGNS, WORDS

COUNT = int(os.environ.get("RANDOM_COMMANDS", "3"))
TAKE_STEPS = Path(__file__).with_name("take_steps.js").read_text(encoding="utf-8")

TABLE = "| A | B | C |\n| :- | - | -: |\n| one | *two* | six |\n| ten | | `a\\|b` |\n"
MARKDOWN = [
    TABLE,
    "## A **plan**\n\nSee [the map](/map) and\nthe $x^2$ note[^n].\n\n[^n]: Here.\n",
    "- one\n  - [ ] two\n- six\n\n> 3. ten\n>\n> 4. `code`\n",
    "> [!TIP]\n> Ask <kbd>now</kbd>\n\n```py\nx = 1\n```\n\n<div>raw</div>\n",
    '[![Map](map.png "Town")](/map)\n\n# After\n',
    " ~~a~~ <u>b</u> ",
]
PASTES = [
    *(("text/plain", each) for each in [*MARKDOWN, " two\nlines \n\n\tand more"]),
    ("text/html", '<img src="a b.png" alt="A ]" width="80">'),
    ("text/html", '<a href="/a(b"><b> bold </b><img src="c.png"></a><br>'),
    ("text/html", "<table><tr><td colspan=2>a<tr><td>b<td><ul><li>c</ul></table>"),
]
SHORTCUTS = ["# ", "- ", "2. ", "[x] ", "> ", "``` ", "---", "[TOC]", " **b**", " [a](b)", " $x$ "]
KEYS = ["Enter", "Shift+Enter", "Backspace", "Delete", "Tab", "Shift+Tab"]
KEYS += ["Alt+Shift+ArrowUp", "Alt+Shift+ArrowDown", "Alt+Shift+Backspace", "Ctrl+d"]
MARKS = ["Bold", "Italic", "Underline", "Highlight"]
BLOCKS = ["Bulleted list", "Numbered list", "Task list"]
MENUS = {
    "Block type": ["Text", "Heading 1", "Heading 3", "Code block", "Quote"],
    "More": ["Superscript", "Subscript", "Strikethrough", "Code"],
    "Insert": ["Horizontal line", "Page break", "Table of contents"],
    "Table": ["Insert a table", "Add a row above", "Add a row below", "Add a column to the left"],
}
ON_CELLS = [
    *["Merge the selected cells", "Split the cell"] * 2,
    *["Header row", "Header column", "Delete the row", "Delete the column"],
    *["Centre", "Widen the column"],
]


def random_steps(rng):
    """A selection, and one to three things done there."""
    cells = ("selectCells", rng.random(), rng.random())
    if rng.random() < 0.15:
        return [cells, ("choose", "Table", rng.choice(ON_CELLS))]
    text = ("select", rng.random(), rng.choice([0, 0, 1, 3, 8, 30]))
    menu = rng.choice(list(MENUS))
    choices = [
        *[("type", "".join(rng.choices([*SIGNS, *WORDS], k=2)).replace("\n", " "))] * 2,
        ("type", rng.choice(SHORTCUTS)),
        *(("press", key) for key in rng.choices(KEYS, k=3)),
        ("press", rng.choice(["Ctrl+z", "Ctrl+z", "Ctrl+y"])),
        *(("tool", tool) for tool in [*rng.sample(MARKS, 2), *rng.sample(BLOCKS, 2)]),
        ("choose", menu, rng.choice(MENUS[menu])),
        ("copy", rng.choice(["copy", "cut"])),
        ("paste", None),
        ("paste", *rng.choice(PASTES)),
    ]
    selection = rng.choices([text, cells, ("press", "Ctrl+a")], [40, 4, 1])
    return selection + rng.sample(choices, rng.randint(1, 3))


def name_of(step):
    return step[-1] if step[0] in ("press", "tool", "choose", "copy") else step[0]


@pytest.mark.timeout(180 + COUNT * 5)
def test_every_state_that_commands_reach_survives_markdown(writing, author, tmp_path):
    window = writing()
    effective, found = Counter(), {}
    for seed in range(COUNT):
        rng = random.Random(seed)
        window.visit(author.create("\n".join([TABLE, *rng.sample(MARKDOWN, 2)])))
        steps = [step for _ in range(20) for step in random_steps(rng)]
        states = json.loads(window.text.evaluate(TAKE_STEPS, steps))
        trees = [from_json(state) for state in states if state]
        effective.update(name_of(step) for step in compress(steps, states))
        # The export has been through the CRDT, and is written with the source's help.
        written = [
            *((tree, write_markdown(tree)) for tree in trees),
            (trees[-1], window.markdown()),
        ]
        for tree, markdown in written:
            if lost := differences(tree, read_markdown(markdown).tree):
                found[seed] = str(lost[0])
                (tmp_path / f"{seed}.json").write_text(json.dumps(to_json(tree)))
                break
        if window.faults:
            found[seed] = window.faults.pop()
    print(f"{effective.total()} states, from {effective}")
    assert found == {}, f"The states are in {tmp_path}"
    assert len(effective) > 20, "The steps no longer reach the editor's controls."
