"""The toolbar, the slash menu, the bubble, the palette, the handles and the tables' controls."""

import pytest
from playwright.sync_api import expect

from coscribe_document.tree_json import from_json

TABLE = "| A   | B   | C   |\n| --- | --- | --- |\n| one | two | six |\n"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
HOLD_SENDING = """() => {
    const { send } = WebSocket.prototype;
    const held = [];
    WebSocket.prototype.send = function (data) { held.push(() => send.call(this, data)) };
    window.sendHeld = () => {
        WebSocket.prototype.send = send;
        for (const go of held) go();
    };
}"""


def blocks(window):
    return [(each.type, each.plain_text()) for each in from_json(window.tree()).content]


def lines(window):
    return window.markdown().split()


def take_handle(window, text):
    window.text.get_by_text(text, exact=True).hover()
    window.button("Move or change this block").hover()
    window.page.mouse.down()


def drag(window, text, below):
    take_handle(window, text)
    box = window.text.get_by_text(below, exact=True).bounding_box()
    window.page.mouse.move(box["x"], box["y"] + box["height"] - 2, steps=3)
    expect(window.page.locator(".landing-line")).to_be_visible()
    window.page.mouse.up()


def from_handle(window, text, *items):
    take_handle(window, text)
    window.page.mouse.up()
    for item in items:
        window.page.get_by_role("menu").get_by_text(item, exact=True).click()
    expect(window.text).to_be_focused()


def test_the_slash_menu_the_bubble_and_the_palette_run_commands(writing):
    window = writing()
    page, options = window.page, window.page.get_by_role("option")
    window.type("/NUMEROTEE")
    expect(options).to_have_text(["Numbered list1. "])
    window.press("Enter", "Ctrl+z")
    assert blocks(window) == [("paragraph", "/NUMEROTEE")]
    window.press("Ctrl+a", "Delete")
    window.type("/head")
    window.press("ArrowDown", "Enter")
    window.type("Plan\nand/tab\nhttp://a/tab\n/tab")
    window.press("Escape")
    window.type("\n/conseil\nAsk")
    expect(window.text.locator("h2")).to_have_text("Plan")
    window.button("Warning", page.get_by_role("toolbar", name="Kind of callout")).click()
    assert "> [!WARNING]\n> Ask\n" in window.markdown()
    window.type("\n\n/sommaire\n/saut\n``` /tab\nx")
    assert blocks(window)[1:] == [
        *(("paragraph", text) for text in ["and/tab", "http://a/tab", "/tab"]),
        ("callout", "Ask"),
        ("tableOfContents", ""),
        ("pageBreak", ""),
        ("codeBlock", "/tab\nx"),
    ]

    window.text.get_by_text("Ask", exact=True).dblclick(position={"x": 5, "y": 8})
    bubble = page.get_by_role("toolbar", name="Selection")
    window.button("Italic", bubble).click()
    window.press("Alt+F10")
    expect(window.button("Correct", bubble)).to_be_focused()
    window.press("Escape", "Ctrl+Shift+x")
    expect(window.text.locator("em s, s em")).to_have_text("Ask")
    with page.expect_request(lambda it: it.method == "POST" and it.url.endswith("/chat")) as asked:
        window.button("Correct", bubble).click()
    assert asked.value.post_data_json["action"] == "correct"
    assert asked.value.post_data_json["selection"]["blocks"][0]["type"] == "callout"

    window.put_cursor(after="and")
    window.press("Ctrl+k")
    window.type("theme sombre\n")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    window.press("Ctrl+k")
    window.type("quote\n!")
    expect(window.text.locator("blockquote")).to_have_text("and!/tab")
    window.press("Ctrl+k")
    with page.expect_download() as download:
        window.type("export markdown\n")
    assert download.value.suggested_filename.endswith(".md")
    window.press("Ctrl+k")
    window.type("share\n")
    expect(page.get_by_role("dialog").get_by_label("Email")).to_be_visible()
    window.press("Escape")
    expect(window.text).to_be_focused()
    window.press("Ctrl+/")
    expect(page.get_by_role("dialog", name="Shortcuts")).to_contain_text("Bold**…**Ctrl+B")
    window.press("Escape")

    page.set_viewport_size({"width": 940, "height": 800})
    expect(window.button("Highlight", window.toolbar)).to_have_count(0)
    assert window.toolbar.evaluate("bar => bar.scrollWidth <= bar.clientWidth")
    window.button("Chat").click()
    expect(window.button("Highlight", window.toolbar)).to_be_visible()


def test_blocks_and_items_move_by_handle_and_by_key_around_a_colleague(together):
    mine, theirs = together("One\n\nTwo\n\n- a\n- b\n\nEnd\n")
    theirs.put_cursor(after="End")
    drag(mine, "One", below="Two")
    drag(mine, "a", below="b")
    assert lines(mine) == ["Two", "One", "-", "b", "-", "a", "End"]
    mine.press("Ctrl+z")
    assert lines(mine) == ["Two", "One", "-", "a", "-", "b", "End"]
    drag(mine, "b", below="Two")
    assert lines(mine) == ["Two", "-", "b", "One", "-", "a", "End"]
    from_handle(mine, "b", "Turn into", "Heading 2")
    from_handle(mine, "One", "Duplicate")
    from_handle(mine, "a", "Delete the block")
    assert lines(mine) == ["Two", "##", "b", "One", "One", "End"]

    mine.put_cursor(after="Tw")
    mine.press("Alt+Shift+ArrowDown")
    mine.type("!")
    assert lines(mine) == ["##", "b", "Tw!o", "One", "One", "End"]

    expect(mine.text.locator("p", has_text="End").locator(".peer-cursor")).to_be_attached()
    theirs.page.evaluate(HOLD_SENDING)
    theirs.type("s")
    mine.put_cursor(before="End")
    mine.press("Alt+Shift+ArrowUp")
    mine.saved()
    theirs.page.evaluate("() => sendHeld()")
    expect(mine.text.locator("p")).to_have_text(["Tw!o", "One", "Ends", "One"])


def test_columns_are_aligned_and_sized_at_the_table(writing):
    window = writing(f"Before\n\n{TABLE}\n| {' | '.join(['Heading'] * 14)} |\n{'| - ' * 14}|\n")
    page, table = window.page, window.text.locator("table").first

    def widths():
        return table.locator("th").evaluate_all("cells => cells.map(cell => cell.offsetWidth)")

    table.get_by_text("two").click()
    bar = page.get_by_role("toolbar", name="Table")
    window.button("Align right", bar).click()
    assert "| --- | --: | --- |" in window.markdown()
    plain, (first, second, third) = window.markdown(), widths()

    box = table.locator("th").first.bounding_box()
    page.mouse.move(box["x"] + box["width"], box["y"] + 10)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] + 80, box["y"] + 10, steps=2)
    page.mouse.up()
    window.press("Ctrl+Alt+Shift+ArrowRight")
    chosen = pytest.approx([first + 80, second - 48, third - 32], abs=3)
    assert widths() == chosen
    window.put_cursor(after="A")
    window.choose("Table options", "Add a row above")
    assert widths() == chosen
    window.press("Ctrl+z")
    window.choose("Table options", "Automatic widths")
    assert window.markdown() == plain
    assert page.locator(".scroller").evaluate("it => it.scrollWidth <= it.clientWidth")


def test_a_phone_has_every_tool_above_its_keyboard(writing):
    window = writing("One\n\nTwo\n", **PHONE)
    page = window.page
    window.text.get_by_text("Two").tap()
    # Chromium has no keyboard to show: this is what Safari reports when it lays one over the page.
    page.evaluate("""() => {
        Object.defineProperty(visualViewport, "height", { value: 500 });
        visualViewport.dispatchEvent(new Event("resize"));
    }""")
    box = window.toolbar.bounding_box()
    assert box["y"] + box["height"] == pytest.approx(500, abs=1)
    assert window.toolbar.evaluate("bar => bar.scrollWidth <= bar.clientWidth")
    window.button("Move or change this block").tap()
    page.get_by_role("menuitem", name="Move up").tap()
    expect(window.text).to_be_focused()
    window.button("Bold").tap()
    window.choose("More", "Underline")
    expect(window.text).to_be_focused()
    window.type("!")
    expect(window.text.locator("p")).to_have_text(["Two!", "One"])
    expect(window.text.locator("strong u")).to_have_text("!")
    window.choose("More", "Link")
    window.type("example.org\n")
    expect(window.text.get_by_role("link")).to_have_attribute("href", "https://example.org")
    window.choose("More", "Find")
    window.type("one")
    expect(window.text.locator(".found.current")).to_have_text("One")
