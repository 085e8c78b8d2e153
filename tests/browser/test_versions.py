import re

import pytest
from playwright.sync_api import expect

from tests.sync_client import SyncClient

FIRST = "# Outing\n\nWe leave on Monday at nine.\n\n- Bread and cheese\n- Water\n"
SECOND = "# Outing\n\nWe leave on Friday at nine.\n\n- Bread and ham\n- Water\n- A **map**\n"


def name_version(window, button, name):
    window.button(button).click()
    window.page.get_by_role("dialog").get_by_label("Name").fill(name)
    window.press("Enter")
    expect(version(window, name)).to_be_visible()


def version(window, name):
    return window.page.locator(".versions-panel [aria-current]").filter(has_text=name)


def drawn(window, removed, added):
    past = window.page.get_by_label("Text of the version")
    expect(past).to_be_visible()
    expect(past.locator(".proposed-removal")).to_have_text(removed)
    expect(past.locator(".proposed-addition")).to_have_text(added)


def test_versions_are_named_compared_by_the_word_and_restored_in_one_step(writing, author, model):
    window = writing(FIRST)
    page, document = window.page, window.document
    window.choose("More", "Version history")
    name_version(window, "Name the present version", "Draft")
    name_version(window, "Name the version Draft", "Proposal")
    model.edits(("Monday", "Friday"))
    author.chat(document, "Change Monday to Friday")
    author.edit(document, ("cheese\n- Water", "ham\n- Water\n- A **map**")).raise_for_status()
    name_version(window, "Name the present version", "Agreed")
    expect(version(window, "Agreed")).to_contain_text("the chat")
    window.type(" sharp", after="nine")
    present, untouched = window.markdown(), window.crdt_state()
    assert present == SECOND.replace("nine", "nine sharp")

    version(window, "Agreed").click()
    drawn(window, [], [" sharp"])
    page.get_by_label("Comparison").select_option(label="Compared with Proposal")
    drawn(window, ["Monday", "cheese"], ["Friday", "ham", "A map"])
    page.get_by_label("Comparison").select_option(label="This version alone")
    drawn(window, [], [])
    window.press("Ctrl+z")
    assert window.crdt_state() == untouched

    for undo in (lambda: window.press("Ctrl+z"), window.button("Undo", window.alert).click):
        version(window, "Proposal").click()
        window.button("Restore this version").click()
        window.button("Restore").click()
        expect(window.alert).to_contain_text("“Proposal” is restored")
        expect(window.text).to_be_visible()
        assert window.markdown() == FIRST
        undo()
        expect(window.text).to_contain_text("Friday at nine sharp")
        assert window.markdown() == present
    author.post(f"/api/documents/{document}/look", json={"template": "report"}).raise_for_status()
    version(window, "Agreed").click()
    expect(page.locator(".look-changes")).to_contain_text("Template: Report")
    drawn(window, [], [" sharp"])
    window.button("Close", page.get_by_role("region", name="Versions")).click()
    expect(page).to_have_url(f"/d/{document}")


SECTION = "The roof of the east wing leaks whenever the wind turns. " * 4


def open_versions(window):
    window.button("Version history").click()
    return window.page.locator(".versions-panel [aria-current]")


def test_a_deleted_section_is_brought_back_without_losing_what_came_after(writing):
    window = writing("# Minutes\n\nEnd\n")
    window.put_cursor(after="Minutes")
    window.press("Enter")
    window.keys.insert_text(SECTION.strip())
    window.saved().select(SECTION.strip())
    window.press("Backspace", "Backspace")
    window.type(" of the meeting", after="End")
    without = window.markdown()
    open_versions(window).nth(1).click()
    expect(window.button("Take out")).to_have_count(1)
    window.button("Bring back").click()
    expect(window.button("Bring back")).to_have_count(0)
    assert window.markdown() == f"# Minutes\n\n{SECTION.strip()}\n\nEnd of the meeting\n"
    window.button("Undo", window.alert).click()
    expect(window.button("Bring back")).to_have_count(1)
    assert window.markdown() == without


def test_the_comparison_keeps_its_place_as_differences_are_brought_back(writing, author):
    window = writing("".join(f"Paragraph {number}.\n\n" for number in range(100)))
    author.edit(window.document, ("Paragraph 90.", "Gone."), ("Paragraph 92.", "Lost."))
    open_versions(window).last.click()
    window.button("Bring back").first.click()
    expect(window.button("Bring back")).to_have_count(1)
    expect(window.button("Bring back")).to_be_in_viewport()


def test_a_change_of_template_is_brought_back_alone(writing, author):
    window = writing(FIRST)
    author.post(f"/api/documents/{window.document}/look", json={"template": "report"})
    window.type(" sharp", after="nine")
    open_versions(window.saved()).last.click()
    window.button("Bring back", window.page.locator(".look-changes")).click()
    expect(window.page.locator(".look-changes")).to_have_count(0)
    assert window.markdown() == FIRST.replace("nine", "nine sharp")


def test_moving_and_retyping_blocks_keeps_no_version(writing):
    window = writing(f"{SECTION.strip()}\n\n{'Something else entirely, at length. ' * 8}End\n")
    window.put_cursor(before="The roof")
    window.press("Alt+Shift+ArrowDown")
    window.saved().type("# ", before="The roof")
    assert window.markdown().endswith(f"End\n\n# {SECTION.strip()}\n")
    expect(open_versions(window)).to_have_count(2)  # The present, and the first.


def test_a_restore_says_first_what_it_will_remove_and_tells_those_present(together):
    first, second = together(FIRST)
    open_versions(first).last.click()
    second.type(" with the twins", after="nine")
    second.saved()
    first.button("Restore this version").click()
    dialog = first.page.get_by_role("dialog")
    expect(dialog.locator("del")).to_have_text(["with the twins"])
    first.button("Cancel").click()
    assert "twins" in first.markdown()

    first.button("Restore this version").click()
    first.button("Restore").click()
    expect(second.alert).to_contain_text("Author has restored an earlier version")
    expect(first.alert).to_contain_text("is restored")
    assert second.markdown() == FIRST
    open_versions(second).nth(1).click()
    expect(second.page.get_by_label("Text of the version")).to_contain_text("with the twins")


@pytest.mark.parametrize("role", ["viewer", "commenter"])
def test_versions_are_not_offered_to_whoever_cannot_edit(together, role):
    first, second = together(FIRST, role)
    expect(first.button("Version history")).to_be_visible()
    expect(second.button("Version history")).to_have_count(0)
    second.page.goto(f"/d/{second.document}?panel=versions")
    panel = second.page.get_by_role("region", name="Versions")
    expect(panel).to_contain_text("Only those who can edit this document see its versions.")
    expect(panel.get_by_role("listitem")).to_have_count(0)


def test_a_viewer_is_told_that_a_commented_passage_is_gone_and_not_what_it_said(together, author):
    first, second = together("Ann earns ninety thousand.\n\nEnd\n", "viewer")
    body = {"text": "Too much?", "quote": "ninety thousand"}
    author.post(f"/api/documents/{first.document}/comments", json=body).raise_for_status()
    second.page.locator("#comments-button").click()
    thread = second.page.locator(".comment-thread")
    expect(thread).to_contain_text("ninety thousand")
    author.edit(first.document, ("Ann earns ninety thousand.\n\n", "")).raise_for_status()
    second.page.reload()
    expect(thread).to_contain_text("no longer in the document")
    expect(thread).not_to_contain_text("ninety")


def test_a_link_deleted_in_the_page_leaves_no_address_for_a_viewer(writing, author, colleague):
    window = writing(
        "See [one](https://example.org/ninety) and [two](https://example.org/ninety).\n"
    )
    window.select("one")
    window.press("Backspace")
    window.put_cursor(after="two")
    window.press("Backspace", "Backspace", "Backspace")
    author.share(window.saved().document, colleague, "viewer")
    with SyncClient(colleague, window.document) as viewer:
        assert b"ninety" not in viewer.doc.get_update()


DESKTOP = {"width": 1440, "height": 900}
PHONE = {"width": 390, "height": 664}
on_both_screens = pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])


def expect_note_numbers(within, numbers):
    """Calls and notes, in the order of the page, show these numbers and never a label."""
    expect(within.locator("sup").filter(has_text=re.compile("."))).to_have_count(0)
    numbered = within.locator("[data-number]")
    expect(numbered).to_have_count(len(numbers))
    assert [int(mark.get_attribute("data-number")) for mark in numbered.all()] == numbers


def test_a_comparison_numbers_footnotes_as_the_newer_text_does(writing, author):
    window = writing("Soup first.\n\nThen pie.[^pie]\n\n[^pie]: Apple.\n")
    author.edit(
        window.document, ("first.", "first.[^soup]"), ("[^pie]: ", "[^soup]: Leek.\n\n[^pie]: ")
    ).raise_for_status()
    open_versions(window).last.click()
    past = window.page.get_by_label("Text of the version")
    expect(past).to_contain_text("Leek.")
    expect_note_numbers(past, [1, 2, 1, 2])


def test_a_suggested_footnote_shows_its_number_whether_added_or_removed(together):
    first, second = together("Soup first.[^soup]\n\nThen pie.\n\n[^soup]: Leek.\n", "commenter")
    second.put_cursor(after="pie.")
    second.paste({"text/plain": "Hot[^pie]\n\n[^pie]: Apple."})
    expect(first.text).to_contain_text("Apple.")
    expect_note_numbers(first.text.locator(".proposed-addition"), [2, 2])
    second.select("first.", through="Then")
    second.press("Backspace")
    expect_note_numbers(second.text.locator(".proposed-removal"), [1])


SCROLLING_AREAS = """dialog => [dialog, ...dialog.querySelectorAll("*")].filter(
    part => getComputedStyle(part).overflowY === "auto" && part.scrollHeight > part.clientHeight
).length"""


@on_both_screens
def test_a_long_restore_dialog_scrolls_as_one_and_keeps_its_buttons_in_view(
    writing, author, screen
):
    window = writing(FIRST, viewport=screen)
    items = "".join(f"\n- Item {number}" for number in range(40))
    author.edit(window.document, ("- Water", f"- Water{items}")).raise_for_status()
    fields = dict.fromkeys(["title", "subtitle", "author"], "Spring outing " * 6)
    look = {"template": "report", "fields": fields}
    author.post(f"/api/documents/{window.document}/look", json=look).raise_for_status()
    window.page.goto(f"/d/{window.document}?panel=versions")
    window.page.locator(".versions-panel [aria-current]").last.click()
    window.button("Restore this version").click()
    dialog = window.page.get_by_role("dialog")
    expect(dialog).to_contain_text("Item 39")
    assert dialog.evaluate(SCROLLING_AREAS) == 1
    for name in ("Cancel", "Restore"):
        expect(window.button(name, dialog)).to_be_in_viewport(ratio=1)


@on_both_screens
def test_a_notice_stands_above_the_suggestion_bar(together, screen):
    first, second = together(FIRST, "commenter")
    first.type(" sharp", after="nine")
    first.saved()
    second.type(" and juice", after="Water")
    bar = first.page.locator(".review-bar")
    expect(bar).to_be_visible()
    open_versions(first).last.click()
    first.button("Restore this version").click()
    first.button("Restore").click()
    expect(first.alert).to_contain_text("is restored")
    first.button("Close", first.page.get_by_role("region", name="Versions")).click()
    first.page.set_viewport_size(screen)
    expect(bar).to_be_visible()
    notice = first.page.locator(".notices").bounding_box()
    assert 0 < notice["y"] + notice["height"] <= bar.bounding_box()["y"]
