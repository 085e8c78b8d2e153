"""The page stays level with the CRDT: after an exception, a copy or a move."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_comments import comment, expect_highlighted
from tests.browser.test_suggesting import added, pending

MINUTES = "Opening words.\n\nThe vote is on Monday.\n\nClosing words.\n"
TABLE = "| A | B |\n| - | - |\n| one | two |\n"

# Each makes one part of the editor throw, `times` times, at its next piece of work.
BREAK = """({ editor }, [part, times]) => {
    const { view } = editor;
    const fail = () => { if (times-- > 0) throw new Error("Planted"); };
    const before = (holder, name) => {
        const work = holder[name];
        holder[name] = function (...given) { fail(); return work.apply(this, given); };
    };
    if (part === "drawing") before(Object.getPrototypeOf(view.docView), "updateChildren");
    if (part === "state") before(view.state.config.fields.at(-1), "apply");
    if (part === "handler") view.setProps({ handleTextInput: fail });
    if (part === "listener") view.state["y-sync$"].doc.on("beforeObserverCalls", fail);
    if (part === "binding") before(view.state["y-sync$"].binding, "createDocumentContent");
}"""


def forget_planted(window):
    assert window.faults
    assert all("Planted" in fault for fault in window.faults)
    window.faults.clear()


@pytest.mark.parametrize("key", ["Alt+Shift+Backspace", "Alt+Shift+ArrowUp"])
def test_a_paragraph_with_a_pending_suggestion_can_be_deleted_or_moved(together, key):
    owner, commenter = together(MINUTES, "commenter")
    commenter.type(" at noon", after="Monday")
    expect(added(owner)).to_have_text(" at noon")
    owner.put_cursor(after="The vote")
    owner.press(key)
    owner.type(" Typed later.", after="Closing words.")
    assert "Typed later." in owner.markdown()
    expect(commenter.text).to_contain_text("Typed later.")


def test_a_suggestion_still_fits_when_paragraphs_swap_places(together):
    owner, commenter = together(MINUTES, "commenter")
    commenter.type(" at noon", after="Monday")
    expect(added(owner)).to_have_text(" at noon")
    owner.put_cursor(after="The vote")
    owner.press("Alt+Shift+ArrowUp")
    assert pending(owner)[0]["preview"]
    expect(owner.text.locator("p").first).to_have_text("The vote is on Monday at noon.")
    owner.button("Accept", owner.text).click()
    expect(added(owner)).to_have_count(0)
    assert (
        owner.markdown() == "The vote is on Monday at noon.\n\nOpening words.\n\nClosing words.\n"
    )


@pytest.mark.parametrize("part", ["drawing", "state", "handler", "binding", "listener"])
def test_after_an_exception_the_page_is_drawn_anew_and_no_key_is_lost(together, part):
    mine, theirs = together(MINUTES)
    mine.type(" Before.", after="Opening words.")
    mine.saved()
    mine.text.evaluate(BREAK, [part, 1])
    is_on_receiving = part in ("binding", "listener")
    if is_on_receiving:
        theirs.type(" Theirs.", after="Closing words.")
        expect(mine.text).to_contain_text("Theirs.")
    mine.keys.type(" After.")
    assert mine.markdown().startswith("Opening words. Before. After.\n")
    expect(mine.text).to_contain_text("Before. After.")
    expect(theirs.text).to_contain_text("After.")
    assert mine.tree() == theirs.tree()
    assert ("Theirs." in mine.markdown()) == is_on_receiving
    mine.press("Ctrl+z")
    assert "After" not in mine.markdown()
    forget_planted(mine)


def test_a_page_that_cannot_be_drawn_anew_says_so_and_has_kept_the_key(writing):
    window = writing(MINUTES)
    window.put_cursor(after="Monday.")
    window.text.evaluate(BREAK, ["drawing", 1000])
    window.keys.type("!")
    expect(window.alert).to_contain_text("Reload to go on")
    expect(window.status).not_to_have_text("Saved")
    expect(window.text).to_have_attribute("contenteditable", "false")
    window.button("Reload").click()
    expect(window.status).to_have_text("Saved")
    assert "Monday.!" in window.markdown()
    forget_planted(window)


@pytest.mark.parametrize(("markdown", "words"), [(MINUTES, "Monday."), (f"Top\n\n{TABLE}", "one")])
def test_a_duplicate_is_written_once_and_a_colleague_can_type_in_it(together, markdown, words):
    mine, theirs = together(f"{markdown}\nThe end.\n")
    mine.put_cursor(after=words)
    mine.press("Ctrl+d")
    written = mine.saved().crdt_state()
    copy = theirs.text.locator("p").filter(has_text=words).nth(1)
    copy.click()
    theirs.press("End")
    assert mine.saved().crdt_state() == written
    theirs.type(" Mine")
    before, _, after = theirs.markdown().partition(f"{words} Mine")
    assert (before.count(words), after.count(words)) == (1, 0)


def test_a_comment_goes_with_its_block_when_it_is_moved(together):
    mine, theirs = together(MINUTES)
    comment(mine, "on Monday", "Sure?")
    theirs.put_cursor(after="The vote")
    mine.put_cursor(after="The vote")
    mine.press("Alt+Shift+ArrowUp")
    expect(theirs.text.locator("p").first).to_contain_text("The vote")
    expect_highlighted(theirs, "on Monday")
    theirs.type(" itself")
    assert theirs.markdown().startswith("The vote itself is on Monday.\n\nOpening words.")
    mine.press("Ctrl+z")
    assert mine.markdown() == MINUTES.replace("vote", "vote itself")
    expect_highlighted(theirs, "on Monday")
