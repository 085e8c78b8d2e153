import random

import pytest
from playwright.sync_api import expect

from coscribe_document.schema import SCHEMA
from coscribe_document.tree_json import from_json

TABLE = "| A   |   B |\n| --- | --: |\n| one | two |\n"
PROPERTIES = "---\nfile: 4\ntitle: Plan\n---\n\n"


def hollow_nodes(window):
    containers = {n for n, spec in SCHEMA.nodes.items() if spec.holds} - SCHEMA.textblock_types
    nodes = from_json(window.tree()).walk()
    return [each.type for each in nodes if each.type in containers and not each.content]


def rows(window):
    table = next(each for each in from_json(window.tree()).walk() if each.type == "table")
    return [[cell.plain_text() for cell in row.content] for row in table.content]


def test_markdown_typed_in_the_page_becomes_structure(writing):
    window = writing()
    window.type(
        "## Plan\n**Bold**, *slanted*, `code`, [a link](https://example.org), $x^2$ and $5 or $6 \n"
        "- one\n\ttwo\n\n\n"
        "3. three\n\n"
        "[x] done\nnext\n\n"
        "> [!TIP] Ask\n\n"
        "---```py\nx = 1"
    )
    window.press("ArrowDown")
    window.type("End")
    assert [(each.type, each.plain_text()) for each in from_json(window.tree()).content] == [
        ("heading", "Plan"),
        ("paragraph", "Bold, slanted, code, a link, x^2 and $5 or $6 "),
        ("bulletList", "one\ntwo"),
        ("orderedList", "three"),
        ("taskList", "done\nnext"),
        ("callout", "Ask"),
        ("horizontalRule", ""),
        ("codeBlock", "x = 1"),
        ("paragraph", "End"),
    ]
    for written in (
        "**Bold**, *slanted*, `code`, [a link](https://example.org), $x^2$",
        "- one\n  - two\n",
        "3. three\n",
        "- [x] done\n- [ ] next\n",
        "```py\n",
    ):
        assert written in window.markdown()


def test_a_tool_formats_all_but_the_properties_and_a_second_press_takes_it_off(writing):
    window = writing(PROPERTIES + "Words\n")
    for tool, markdown in {
        "Bold": "**Words**\n",
        "Highlight": "<mark>Words</mark>\n",
        "Bulleted list": "- Words\n",
        "Numbered list": "1. Words\n",
        "Task list": "- [ ] Words\n",
    }.items():
        window.select("Words")
        window.press("Ctrl+a")
        window.tool(tool)
        assert window.markdown() == PROPERTIES + markdown
        window.select("Words")
        expect(window.button(tool, window.toolbar)).to_have_attribute("aria-pressed", "true")
        window.tool(tool)
        assert window.markdown() == PROPERTIES + "Words\n"


def test_turning_text_into_code_drops_nothing(writing):
    window = writing("One\ntwo $x$ ![Map](map.png)\n")
    window.put_cursor(after="One")
    window.choose("Text", "Code block")
    assert window.markdown() == "```\nOne two $x$ ![Map](map.png)\n```\n"


def test_marks_and_links_reach_images_and_wrapped_lines(together):
    mine, theirs = together("See\nthe ![map](map.png) here\n")
    mine.select("See\ufffcthe \ufffc here")
    mine.press("Ctrl+b", "Ctrl+k")
    mine.page.get_by_role("combobox", name="Address").fill("example.org/map")
    mine.press("Enter")
    expect(theirs.text.locator("a strong [data-type=image]")).to_be_visible()
    mine.type("!", after="See")
    assert mine.markdown() == "[**See!\nthe ![map](map.png) here**](https://example.org/map)\n"

    theirs.select("See!\ufffcthe \ufffc here")
    theirs.press("Ctrl+b", "Ctrl+k")
    theirs.button("Remove link").click()
    assert theirs.markdown() == "See!\nthe ![map](map.png) here\n"


def test_a_link_that_would_run_code_is_kept_but_leads_nowhere(writing):
    window = writing()
    window.paste(
        html='<a href=" jaVa\tscript:alert(1)">run</a> <a href="https://example.org">go</a>'
    )
    expect(window.text.locator("a")).to_have_text(["run", "go"])
    expect(window.text.locator("a[href]")).to_have_text(["go"])


def test_pasted_html_brings_only_attributes_that_the_server_accepts(writing):
    window = writing()
    window.paste(
        html="""<h2 data-type="heading" data-attrs='{"level": 99}'>Title</h2>"""
        """<ol start="-4"><li>Item</li><li></li></ol><ul></ul>"""
        """<table><tr><td align="justify">Cell</td><td></td></tr></table>"""
    )
    assert hollow_nodes(window) == []
    assert window.markdown().startswith("# Title\n\n1. Item\n")


def test_a_table_is_made_and_reshaped_with_a_cursor_in_every_cell(writing):
    window = writing()
    window.choose("Table", "Insert a table")
    window.type("a\tb\tc\td\te\tf\tg\th\ti\tj")
    window.choose("Table", "Add a column to the right")
    window.type("\tk")
    window.put_cursor(after="e")
    window.choose("Table", "Delete the row")
    window.put_cursor(after="c")
    window.choose("Table", "Delete the column")
    assert rows(window) == [["a", "", "b"], ["g", "", "h"], ["j", "k", ""]]
    assert hollow_nodes(window) == []
    window.choose("Table", "Delete the table")
    assert window.markdown().strip() == ""


def test_a_new_row_keeps_the_table_plain_markdown(writing):
    window = writing(TABLE)
    window.type("\tsix\tten", after="two")
    assert window.markdown() == TABLE + "| six | ten |\n"
    window.choose("Table", "Add a row above")
    assert [line.count("|") for line in window.markdown().splitlines()] == [3] * 5


def test_cells_merge_and_split_and_headers_come_and_go(writing):
    window = writing(TABLE)
    headers = window.text.locator("th")
    window.put_cursor(after="two")
    for item, titles in [("column", ["A", "B", "one"]), ("row", ["A", "one"]), ("column", [])]:
        window.choose("Table", f"Header {item}")
        expect(headers).to_have_text(titles)
    window.choose("Table", "Header row")
    assert window.markdown() == TABLE

    window.select_cells("A", "B")
    window.choose("Table", "Merge the selected cells")
    assert rows(window) == [["A\nB"], ["one", "two"]]
    assert '<th colspan="2">' in window.markdown()
    window.choose("Table", "Split the cell")
    assert rows(window) == [["A\nB", ""], ["one", "two"]]


def test_the_rarer_marks_and_a_page_break_are_in_a_menu(writing):
    window = writing("H2O on the 1st\n")
    for words, item in [("2", "Superscript"), ("2", "Subscript"), ("st", "Superscript")]:
        window.select(words)
        window.choose("More", item)
    window.choose("Insert", "Page break")
    window.type("Next")
    window.put_cursor(after="Ne")
    window.choose("Insert", "Horizontal line")
    window.type("!")
    blocks = window.markdown().split("\n\n")
    assert blocks[0] == "H<sub>2</sub>O on the 1<sup>st</sup>"
    assert blocks[1:] == ['<div style="page-break-after: always;"></div>', "Ne", "_" * 70, "!xt\n"]


@pytest.mark.parametrize("seed", range(2))
def test_no_key_or_tool_leaves_a_hollow_container_or_touches_the_properties(writing, seed):
    body = f"- a\n  - [ ] b\n- ***\n\n> $$\n> c\n> $$\n\n> 1. d\n\n{TABLE}\ne[^n]\n\n[^n]: f\n\n"
    window = writing(PROPERTIES + body * 3)
    properties = window.tree()["content"][0]
    select_somewhere = """(page, [place, length]) => {
        const { state, view } = page.editor;
        const Selection = Object.getPrototypeOf(state.selection.constructor);
        const size = state.doc.content.size;
        const near = (pos) => Selection.near(state.doc.resolve(Math.min(pos, size)));
        const start = near(Math.floor(place * size));
        view.dispatch(state.tr.setSelection(start));
        if (length && start.empty) {
            const { to } = Selection.findFrom(near(start.from + length).$to, -1, true);
            page.editor.commands.setTextSelection({ from: start.from, to });
        }
        view.focus();
    }"""
    keys = ["Backspace", "Delete", "Ctrl+x", "Ctrl+v", "Enter", "Tab", "Shift+Tab"]
    chance = random.Random(seed)
    window.select("two")
    window.press("Ctrl+c")
    for action in chance.choices([*keys * 2, "Task list", "Numbered list"], k=40):
        window.text.evaluate(select_somewhere, [chance.random(), chance.choice([0, 0, 4, 12])])
        (window.press if action in keys else window.tool)(action)
        assert hollow_nodes(window) == [], action
    assert window.tree()["content"][0] == properties
    assert window.markdown().startswith(PROPERTIES.strip())


def test_a_container_that_a_merge_emptied_can_be_typed_in(writing, author):
    window = writing()
    empty = """(page, depth) => {
        let container = page.editor.state["y-sync$"].type.get(1);
        if (depth) container = container.get(0);
        container.delete(0, container.length);
    }"""
    cases = [("> x", 0, "blockquote"), ("- x", 0, "ul"), ("- x", 1, "li"), (TABLE, 0, "tbody")]
    for markdown, depth, target in cases:
        window.visit(author.create(f"Above\n\n{markdown}")).text.evaluate(empty, depth)
        window.type("!", after="Above")
        assert len(hollow_nodes(window)) == 1, target
        window.text.locator(target).click()
        window.type("Back")
        expect(window.text.locator(target)).to_have_text("Back")
        assert "Back" in window.markdown()


def test_properties_change_in_their_own_box_only(writing):
    window = writing(PROPERTIES + "Body\n")
    window.put_cursor(before="Body")
    window.press("Backspace", "Backspace", "Ctrl+Home")
    window.type("My ")
    assert window.markdown() == PROPERTIES + "My Body\n"

    window.text.get_by_text("Properties", exact=True).click()
    window.page.get_by_label("Properties, in YAML").click()
    window.press("Ctrl+End")
    window.type(" B\nlang: en")
    expect(window.page).to_have_title("Plan B · Coscribe")
    assert window.markdown() == "---\nfile: 4\ntitle: Plan B\nlang: en\n---\n\nMy Body\n"
    window.button("Remove the properties").click()
    assert window.markdown() == "My Body\n"


def test_the_source_of_a_formula_or_a_diagram_is_edited_beside_its_preview(writing):
    window = writing("Area $r^2$ here\n\n```mermaid\nflowchart LR\n  A --> B\n```\n")
    window.text.locator(".katex").click()
    window.page.get_by_label("Formula, in LaTeX").fill("\\pi r^2")
    window.press("Enter")
    window.type(",")
    expect(window.text.locator(".katex")).to_contain_text("π")

    expect(window.text.get_by_text("flowchart LR")).to_be_hidden()
    window.text.get_by_role("img", name="Diagram").click()
    window.type(" --> [")
    expect(window.text).to_contain_text("This cannot be drawn")
    window.press("Backspace", "C")
    expect(window.text.get_by_role("img", name="Diagram")).to_be_visible()
    assert window.markdown() == (
        "Area $\\pi r^2$, here\n\n```mermaid\nflowchart LR\n  A --> B --> C\n```\n"
    )
