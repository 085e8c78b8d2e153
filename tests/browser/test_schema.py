import json
from importlib.resources import files
from pathlib import Path

from playwright.sync_api import expect

from coscribe_document.schema import ANCHOR, SCHEMA
from coscribe_document.tree_json import MARKS_ATTRIBUTE, from_json

DECLARED = json.loads(files("coscribe_document").joinpath("schema.json").read_bytes())
EVERY_NODE = Path(__file__).with_name("every_node.md").read_text(encoding="utf-8")

DESCRIBE_SCHEMA = """page => {
    const describe = (type) => ({
        name: type.name,
        content: type.spec.content ?? null,
        group: type.spec.group ?? null,
        marks: type.spec.marks ?? null,
        inline: type.isInline ?? false,
        excludes: type.excluded?.map((other) => other.name) ?? null,
        defaults: Object.fromEntries(
            Object.entries(type.spec.attrs ?? {}).map(([name, each]) => [name, each.default]),
        ),
    });
    const { nodes, marks } = page.editor.schema;
    return [...Object.values(nodes), ...Object.values(marks)].map(describe);
}"""


def described(name, declared):
    defaults = {key: each["default"] for key, each in declared.get("attrs", {}).items()}
    inline = name in SCHEMA.inline_types
    excludes = [] if declared.get("overlaps") else [name]
    return {
        "name": name,
        **{key: declared.get(key) for key in ("content", "group", "marks")},
        "inline": inline,
        "excludes": excludes if name in DECLARED["marks"] else None,
        "defaults": defaults | ({MARKS_ATTRIBUTE: None} if inline and name != "text" else {}),
    }


def test_the_editors_schema_is_the_declared_one(writing):
    declared = (DECLARED["nodes"] | DECLARED["marks"]).items()
    assert writing().text.evaluate(DESCRIBE_SCHEMA) == [described(*each) for each in declared]


def test_the_sample_holds_every_node_and_mark(writing):
    nodes = list(from_json(writing(EVERY_NODE).tree()).walk())
    assert any(each.attrs.get("rowspan") == 2 for each in nodes)
    assert {each.type for each in nodes} == SCHEMA.node_types
    assert {mark.type for each in nodes for mark in each.marks} == set(SCHEMA.marks) - {ANCHOR}


def test_opening_and_looking_through_a_document_writes_nothing(together):
    mine, theirs = together(EVERY_NODE)
    untouched = mine.crdt_state()
    assert len(untouched) == 1, "Only the server has written."
    theirs.put_cursor(after="Plain")
    theirs.press(*["ArrowDown"] * 25)
    theirs.choose("Account and preferences", "Dark")
    theirs.select("The end")
    expect(mine.text.locator(".peer-selection")).to_have_text("The end")
    assert theirs.crdt_state() == untouched


def test_every_node_survives_typing_beside_it(writing):
    window = writing(EVERY_NODE)
    before = window.tree()
    ends = window.text.evaluate(
        """page => {
            const ends = [];
            page.editor.state.doc.descendants((node, pos) => {
                if (node.isTextblock && !node.isAtom) ends.push(pos + node.nodeSize - 1);
                else if (node.isInline && !node.isText) ends.push(pos, pos + 1);
                return !node.isAtom;
            });
            return ends;
        }"""
    )
    put_cursor = """end => {
        const { editor } = document.querySelector(".ProseMirror");
        editor.commands.setTextSelection(end);
        editor.view.focus();
    }"""
    for end in ends:
        window.page.evaluate(put_cursor, end)
        window.press("q", "Backspace")
    assert len(window.crdt_state()) == 2, "This window has written too."
    assert window.tree() == before
    assert window.markdown() == EVERY_NODE


def test_every_node_survives_a_copy_into_another_document(writing, author):
    window = writing(EVERY_NODE)
    copied = window.tree()
    window.put_cursor(after="Plain")
    window.press("Ctrl+a", "Ctrl+c")
    window.open(author, author.create())
    expect(window.text).to_be_focused()
    window.press("Ctrl+v")
    expect(window.text).to_contain_text("The end")
    assert window.saved().tree() == copied
    assert window.open(author, window.document).tree() == copied


def test_formulas_and_diagrams_are_drawn_and_raw_html_stays_text(writing):
    window = writing(EVERY_NODE)
    expect(window.text.locator(".katex")).to_have_count(4)
    expect(window.text.get_by_role("img", name="Diagram")).not_to_have_js_property(
        "naturalWidth", 0
    )
    expect(window.text.get_by_role("navigation")).to_contain_text("Sources")
    expect(window.text.locator("a strong [data-type=image]")).to_contain_text("A badge")
    expect(window.text.locator(".is-figure")).to_contain_text("On example.org")
    expect(window.text.get_by_role("link", name="Note 1")).to_have_attribute("data-number", "1")
    window.text.get_by_text("<script>document.title").click()
    expect(window.text.locator("script, kbd, [onclick]")).to_have_count(0)
    expect(window.page).to_have_title("Every node · Coscribe")


def test_content_that_the_schema_rejects_pauses_editing_and_is_not_deleted(
    network, new_window, author
):
    window = network.sign_in(new_window(network.url), author).open(author, author.create("Known\n"))
    paused = window.alert.filter(has_text="Editing is paused")
    network.cut()  # This server would refuse it.
    newer_client = """(page, change) => {
        const fragment = page.editor.state["y-sync$"].type;
        fragment.doc.gc = true; // So the server is never sent the node, even as a deleted one.
        if (change === "add") fragment.push([new (fragment.get(0).constructor)("tableRow")]);
        if (change === "remove") fragment.delete(1);
        return fragment.length;
    }"""
    window.text.evaluate(newer_client, "add")
    expect(paused).to_be_visible()
    expect(window.text).to_have_attribute("contenteditable", "false")
    assert window.text.evaluate(newer_client, "count") == 2
    assert window.faults.pop().startswith("The document does not fit the schema")

    window.text.evaluate(newer_client, "remove")
    expect(paused).to_have_count(0)
    network.mend()
    window.type(" again", after="Known")
    assert window.markdown() == "Known again\n"


def test_a_document_that_a_merge_left_with_no_block_can_be_typed_in_again(writing):
    window = writing("First\n\nSecond\n")
    window.text.evaluate("""page => page.editor.state["y-sync$"].type.delete(0, 2)""")
    assert window.faults.pop().startswith("The document does not fit the schema")
    expect(window.saved().text).to_have_attribute("contenteditable", "true")
    window.text.click()
    window.type("Afresh")
    assert window.markdown() == "Afresh\n"
