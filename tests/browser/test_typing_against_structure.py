"""Typing survives whatever a colleague does meanwhile to the block that it is in."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_comments import comment, expect_highlighted

MINUTES = "Opening words.\n\nThe vote is on Monday. Bring a pen.\n\n- Soup\n- Cake\n\nClosing.\n"
VOTE = "The vote is on Monday. Bring a pen."

# Leaves in the browser's copies only what release 0.1 stored, and counts the unsaved ones.
AS_FIRST_RELEASE = """async () => {
    const done = (asked) => new Promise((then) => (asked.onsuccess = () => then(asked.result)));
    const [{ name }] = await indexedDB.databases();
    const database = await done(indexedDB.open(name));
    const step = database.transaction(["updates", "unsaved"], "readwrite");
    const [updates, unsaved] = [step.objectStore("updates"), step.objectStore("unsaved")];
    for (const key of await done(updates.getAllKeys())) {
        const { copy, data } = await done(updates.get(key));
        await done(updates.put({ copy, data }, key));
    }
    for (const { copy, tab, text, reports, changes } of await done(unsaved.getAll())) {
        await done(unsaved.put({ copy, tab, text, reports, changes }));
    }
    return done(unsaved.count());
}"""


def press_at(*keys, **place):
    def act(window):
        window.put_cursor(**place)
        window.press(*keys)

    return act


def type_before_vote(shortcut):
    return lambda window: window.type(shortcut, before="The vote")


# Each is what is done, the words after which the other types " Late", and the result.
RESHAPINGS = {
    "heading": (type_before_vote("## "), "a pen.", MINUTES.replace(VOTE, f"## {VOTE} Late")),
    "list": (type_before_vote("1. "), "a pen.", MINUTES.replace(VOTE, f"1. {VOTE} Late")),
    "quote": (type_before_vote("> "), "a pen.", MINUTES.replace(VOTE, f"> {VOTE} Late")),
    "join": (
        press_at("Backspace", before="The vote"),
        "a pen.",
        MINUTES.replace(f"\n\n{VOTE}", f"{VOTE} Late"),
    ),
    "split": (
        press_at("Backspace", "Enter", before="Bring"),
        "a pen.",
        MINUTES.replace(" Bring a pen.", "\n\nBring a pen. Late"),
    ),
    "move": (
        press_at("Alt+Shift+ArrowUp", before="The vote"),
        "a pen.",
        f"{VOTE} Late\n\n" + MINUTES.replace(f"{VOTE}\n\n", ""),
    ),
    "indent": (press_at("Tab", before="Cake"), "Cake", MINUTES.replace("- Cake", "  - Cake Late")),
}


@pytest.fixture
def apart(network, away, window_of, author, colleague):
    """`apart(markdown)`: the author's window, beyond `network`, and the colleague's."""

    def make(markdown=MINUTES):
        document = author.create(markdown)
        author.share(document, colleague)
        return away(author).open(author, document), window_of(colleague, document)

    return make


def cut_off(network, window):
    network.cut()
    expect(window.status).to_have_text("Offline")


def come_back(network, window):
    network.mend()
    window.page.evaluate("dispatchEvent(new Event('online'))")
    window.saved()


def assert_all_show(markdown, *windows):
    assert windows[0].markdown() == markdown
    for window in windows[1:]:
        expect(window.text).to_have_text(windows[0].text.text_content())
        assert window.saved().tree() == windows[0].tree()


def recovered(window):
    return window.page.get_by_role("alert", name="Recovered text")


@pytest.mark.parametrize("offline", ["typist", "reshaper"])
def test_both_changes_are_kept_whoever_was_offline(network, apart, author, colleague, offline):
    far, near = apart()
    for name, (reshape, place, expected) in RESHAPINGS.items():
        document = author.create(MINUTES)
        author.share(document, colleague)
        far.visit(document).saved()
        near.visit(document).saved()
        cut_off(network, far)
        typist, reshaper = (far, near) if offline == "typist" else (near, far)
        typist.type(" Late", after=place)
        reshape(reshaper)
        near.saved()
        come_back(network, far)
        assert far.markdown() == expected, name
        assert_all_show(expected, far, near)


@pytest.mark.parametrize("sockets", ["passed", "refused"])
def test_a_typist_goes_on_in_mid_word_when_the_change_crosses_their_keys(network, apart, sockets):
    network.sockets = sockets
    far, near = apart()
    far.put_cursor(after="a pen.")
    network.hold()
    far.type(" La")
    near.type("## ", before="The vote")
    near.saved()
    network.release()
    expect(far.text.get_by_role("heading")).to_contain_text("pen. La")
    far.type("te")
    assert_all_show(MINUTES.replace(VOTE, f"## {VOTE} Late"), far, near)


def test_a_change_of_structure_that_crosses_saved_typing_keeps_it(network, apart):
    far, near = apart()
    network.hold()
    far.type("## ", before="The vote")
    near.type(" La", after="a pen.")
    near.saved()
    network.release()
    expect(near.text.get_by_role("heading")).to_contain_text("pen. La")
    near.type("te")
    assert_all_show(MINUTES.replace(VOTE, f"## {VOTE} Late"), near, far)


def test_an_edit_keeps_what_was_typed_offline_in_a_tab_that_was_closed(network, apart, author):
    far, _ = apart()
    cut_off(network, far)
    far.type(" Late", after="a pen.")
    expect(far.alert).to_contain_text("kept in this browser")
    author.edit(far.document, ("The vote is", "## The vote is")).raise_for_status()
    later = far.another_tab()
    far.page.close()
    network.mend()
    assert later.open(author, far.document).markdown() == MINUTES.replace(VOTE, f"## {VOTE} Late")


@pytest.mark.parametrize("offline", ["typist", "reshaper"])
def test_a_copy_left_by_the_first_release_is_merged_too(network, apart, author, offline):
    far, near = apart()
    cut_off(network, far)
    typist, reshaper = (far, near) if offline == "typist" else (near, far)
    typist.type(" Late", after="a pen.")
    reshaper.type("## ", before="The vote")
    near.saved()
    expect(far.alert).to_contain_text("kept in this browser")
    far.page.route("**/blank", lambda route: route.fulfill(body="", content_type="text/html"))
    far.page.goto("/blank")
    assert far.page.evaluate(AS_FIRST_RELEASE) > 0
    network.mend()
    assert far.open(author, far.document).markdown() == MINUTES.replace(VOTE, f"## {VOTE} Late")


def test_another_tab_that_has_caught_up_does_not_bury_a_closed_tab_s_typing(network, apart, author):
    far, near = apart()
    other = far.another_tab().open(author, far.document)
    cut_off(network, far)
    far.type(" Late", after="a pen.")
    expect(far.alert).to_contain_text("kept in this browser")
    far.page.close()
    near.type("## ", before="The vote")
    near.saved()
    come_back(network, other)
    expect(other.text.get_by_role("heading")).to_be_visible()
    other.page.reload()
    expect(near.text.get_by_role("heading")).to_contain_text("Late")
    assert_all_show(MINUTES.replace(VOTE, f"## {VOTE} Late"), other, near)


def test_two_tabs_that_hold_the_same_unsaved_words_put_them_back_once(network, apart, author):
    far, near = apart()
    network.hold_sockets()
    far.type(" Late", after="a pen.")
    twin = far.another_tab()
    twin.page.goto(f"/d/{far.document}")
    expect(twin.text).to_contain_text("Late")
    near.type("## ", before="The vote")
    near.saved()
    network.release()
    twin.saved()
    assert_all_show(MINUTES.replace(VOTE, f"## {VOTE} Late"), far, twin, near)


def test_an_offline_change_of_structure_keeps_a_colleague_s_comment(network, apart):
    far, near = apart()
    cut_off(network, far)
    far.type("> ", before="The vote")
    comment(near, "on Monday", "Sure?")
    come_back(network, far)
    expect(near.text.locator("blockquote")).to_be_visible()
    expect_highlighted(near, "on Monday")


def test_two_changes_of_structure_to_one_block_leave_it_once(network, apart):
    far, near = apart()
    cut_off(network, far)
    far.type("## ", before="The vote")
    press_at("Alt+Shift+ArrowUp", before="The vote")(near)
    near.saved()
    come_back(network, far)
    assert_all_show(f"## {VOTE}\n\n" + MINUTES.replace(f"{VOTE}\n\n", ""), far, near)


def test_words_typed_in_a_deleted_paragraph_go_back_to_their_author(network, apart, colleague):
    far, near = apart()
    cut_off(network, far)
    far.type(" Late **news** ", after="a pen.")
    press_at("Alt+Shift+Backspace", before="The vote")(near)
    without = MINUTES.replace(f"{VOTE}\n\n", "")
    assert near.markdown() == without
    come_back(network, far)
    expect(recovered(far)).to_contain_text("Late news")
    assert far.markdown() == without
    assert colleague.get(f"/api/documents/{far.document}/recovered").json() == {"recovered": []}
    assert far.person.get("/api/notifications").json()["notifications"][0]["kind"] == "recovered"

    far.page.reload()
    expect(recovered(far)).to_be_visible()
    far.put_cursor(after="Closing.")
    far.button("Put it back below the cursor").click()
    expect(recovered(far)).to_have_count(0)
    assert "Late **news**" in far.markdown().removeprefix(without)


def test_typing_on_after_one_s_line_has_gone_starts_a_paragraph(together):
    mine, theirs = together(MINUTES)
    mine.put_cursor(after="a pen.")
    press_at("Alt+Shift+Backspace", before="The vote")(theirs)
    expect(mine.text).not_to_contain_text("The vote")
    mine.keys.type("Late")
    assert mine.markdown() == MINUTES.replace(VOTE, "Late")


def test_an_offline_deletion_spares_the_words_that_a_colleague_saved(network, apart):
    far, near = apart()
    cut_off(network, far)
    press_at("Alt+Shift+Backspace", before="The vote")(far)
    near.type("Late", after="a pen.")
    near.saved()
    come_back(network, far)
    expect(far.page.get_by_text("Part of what you deleted is still there")).to_be_visible()
    assert_all_show(MINUTES.replace(VOTE, "Late"), far, near)


def test_undoing_a_change_of_structure_keeps_what_a_colleague_did_there_since(together):
    mine, theirs = together(MINUTES)
    press_at("Enter", before="Bring")(mine)
    expect(theirs.text.locator("p").filter(has_text="Bring")).to_have_text("Bring a pen.")
    theirs.type(" Late", after="a pen.")
    theirs.type("## ", before="The vote")
    expect(mine.text.get_by_role("heading")).to_be_visible()
    mine.press("Ctrl+z")
    assert_all_show(MINUTES.replace(VOTE, f"## {VOTE} Late"), mine, theirs)
    mine.press("Ctrl+y")
    assert "\n\nBring a pen. Late\n" in mine.markdown()


def test_a_word_typed_before_a_similar_one_survives_the_deletion_of_that_one(network, apart):
    far, near = apart()
    cut_off(network, far)
    far.type("Mond or ", before="Monday")
    near.select("Monday")
    near.press("Backspace")
    near.saved()
    come_back(network, far)
    assert_all_show(MINUTES.replace("Monday", "Mond or "), far, near)
