"""Keys go where the person expects, whatever was clicked or selected just before."""

import pytest
from playwright.sync_api import expect

from tests.browser.other_site import picture

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


def with_photo(person, markdown):
    """A new document in which PHOTO stands for a stored image."""
    document = person.create(markdown)
    upload = person.post(f"/api/documents/{document}/assets", files={"file": picture(200, 100)})
    src = upload.json()["src"]
    person.edit(document, ("PHOTO", f"![]({src})")).raise_for_status()
    return document, src


def test_typing_goes_on_at_the_cursor_after_a_task_is_ticked(writing):
    window = writing("- [ ] Soup\n\nNotes\n")
    window.type(" on", after="Notes")
    window.text.get_by_role("checkbox").click()
    window.type(" the menu")
    assert window.markdown() == "- [x] Soup\n\nNotes on the menu\n"


def test_typing_goes_to_the_ticked_task_if_the_page_had_no_cursor(writing):
    window = writing("Notes\n\n- [ ] Soup\n")
    window.text.get_by_role("checkbox").click()
    window.type(" is hot")
    window.select("Notes")
    window.text.get_by_role("checkbox").click()
    window.type(" again")
    assert window.markdown() == "Notes\n\n- [ ] Soup is hot again\n"


def test_ticking_a_task_on_a_phone_opens_no_keyboard(writing):
    window = writing("- [ ] Soup\n", **PHONE)
    window.text.get_by_role("checkbox").tap()
    assert window.markdown() == "- [x] Soup\n"
    expect(window.text).not_to_be_focused()


def test_a_click_on_a_button_leaves_the_cursor_in_the_text(writing, model):
    window = writing("---\nowner: Ann\n---\n\nOn Monday\n\nNotes\n")
    model.edits(("Monday", "Friday"))
    window.ask("Move it")
    window.put_cursor(after="Notes")
    window.button("Undo", window.card).click()
    expect(window.text).to_contain_text("On Monday")
    window.type(" one")
    window.text.get_by_text("Properties", exact=True).click()
    window.type(" two")
    change = {"changes": [{"find": "On", "replace": "By"}], "propose": True}
    window.person.post(f"/api/documents/{window.document}/edits", json=change).raise_for_status()
    window.button("Accept all").click()
    expect(window.button("Accept all")).to_have_count(0)
    window.type(" three")
    assert window.markdown().endswith("By Monday\n\nNotes one two three\n")


def test_a_click_in_the_find_bar_leaves_the_cursor_in_its_box(writing):
    window = writing("Tea and tea time\n")
    window.press("Ctrl+f")
    window.type("tea")
    window.page.get_by_role("search").get_by_role("checkbox").first.click()
    window.type(" time")
    expect(window.page.get_by_role("textbox", name="Find")).to_have_value("tea time")


def test_the_letters_after_a_caption_go_under_the_photo(window_of, author):
    document, src = with_photo(author, "PHOTO\n\nEnd\n")
    window = window_of(author, document)
    window.text.locator(".picture img").click()
    window.page.get_by_label("Caption").click()
    window.type("The roof\nIt leaks")
    assert window.markdown() == f'![]({src} "The roof")\n\nIt leaks\n\nEnd\n'


@pytest.mark.parametrize("way", ["keys", "a keyboard on screen", "an input method"])
def test_typing_replaces_nothing_that_is_selected_whole(writing, way):
    window = writing("A $x$ b\n\n$$\ny\n$$\n\n---\n\n```mermaid\npie\n```\n\nEnd\n")
    select = """async ({ editor }, name) => {
        // ProseMirror reads the selection again 20 ms after a composition: no hand is that quick.
        await new Promise((later) => setTimeout(later, 30));
        let found;
        editor.state.doc.descendants((node, pos) => {
            if (node.type.name === name) found = pos;
        });
        editor.view.focus();
        editor.commands.setNodeSelection(found);
    }"""
    session = window.page.context.new_cdp_session(window.page)
    for name in ("inlineMath", "blockMath", "horizontalRule", "codeBlock"):
        window.text.evaluate(select, name)
        if way == "an input method":
            key = {"type": "rawKeyDown", "key": "Process", "windowsVirtualKeyCode": 229}
            session.send("Input.dispatchKeyEvent", key)
            place = {"selectionStart": 1, "selectionEnd": 1}
            session.send("Input.imeSetComposition", {"text": "k", **place})
        if way == "keys":
            window.type("z")
        else:
            window.keys.insert_text("z")
    assert window.markdown() == (
        "A $x$z b\n\n$$\ny\n$$\n\nz\n\n---\n\nz\n\n```mermaid\npie\n```\n\nz\n\nEnd\n"
    )


def test_ctrl_z_in_a_box_undoes_that_box_and_not_the_document(window_of, author):
    document, src = with_photo(author, "Start\n\nPHOTO\n")
    window = window_of(author, document)
    page = window.page
    window.type(" typed", after="Start")

    def undo_in(box):
        expect(box).to_be_focused()
        window.type("q")
        window.press("Ctrl+z")
        expect(box).to_have_value("")
        window.press("Ctrl+z", "Ctrl+z")
        assert window.markdown() == f"Start typed\n\n![]({src})\n"

    window.press("Ctrl+f")
    undo_in(page.get_by_role("textbox", name="Find"))
    window.press("Escape", "Ctrl+Alt+m")
    undo_in(page.get_by_label("Your comment"))
    window.text.locator(".picture img").click()
    page.get_by_label("Caption").click()
    undo_in(page.get_by_label("Caption"))
