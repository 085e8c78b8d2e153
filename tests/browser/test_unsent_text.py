"""What was typed and not sent outlasts a reload, for its author alone, until they sign out."""

import pytest
from playwright.sync_api import expect

from tests.browser.other_site import picture
from tests.browser.test_comments import MINUTES, comment, expect_highlighted, panel, threads
from tests.browser.test_images import UPLOADS, hand_over, shows
from tests.browser.test_offline import until
from tests.browser.test_pages import sign_in
from tests.browser.test_suggesting import added, pending

LONG_PASTE = "The oven costs 900 euros. " * 100

PASTE_IN_BOX = """(box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""

MAY_CLOSE = "() => dispatchEvent(new Event('beforeunload', { cancelable: true }))"

# Counts each moment at which the text could be typed in without being a suggestion.
WATCH_FOR_EDITING = """
    window.editingMoments = 0;
    new MutationObserver(() => {
        const editor = document.querySelector(".ProseMirror")?.editor;
        if (editor?.view.editable && !editor.state.fork$) window.editingMoments++;
    }).observe(document, { subtree: true, childList: true, attributes: true });
"""


@pytest.fixture
def travelling(network, new_window):
    """`travelling(person, document)`: a window that can be reloaded once `network` is cut."""

    def make(person, document):
        window = network.sign_in(new_window(network.url, service_workers="allow"), person)
        window.open(person, document)
        window.page.wait_for_function("() => navigator.serviceWorker.controller")
        return window

    return make


def come_back(window, network):
    network.mend()
    window.page.evaluate("dispatchEvent(new Event('online'))")
    window.saved()


def attachments(window):
    return window.page.locator(".composer .attachment")


def suggest(window):
    window.choose("Editing", "Suggesting")
    expect(window.text).to_be_focused()


def test_a_comment_a_reply_and_an_edit_outlast_a_reload_offline(travelling, network, author):
    window = travelling(author, author.create(MINUTES))
    comment(window, "Monday", "Which one?")
    window.button("Comment options").click()
    window.page.get_by_role("menuitem", name="Edit").click()
    expect(threads(window).get_by_label("Your comment")).to_be_focused()
    network.cut()
    window.type(" In May?")
    threads(window).get_by_label("Reply").fill("The first")
    window.select("900")
    window.press("Ctrl+Alt+m")
    window.type("Too much")
    author.edit(window.document, ("The vote", "With 900 members, the vote")).raise_for_status()

    window.page.reload()
    boxes = panel(window).get_by_role("textbox")
    for rank, text in enumerate(["Too much", "Which one? In May?", "The first"]):
        expect(boxes.nth(rank)).to_have_value(text)
    come_back(window, network)
    expect(window.text).to_contain_text("900 members")
    window.page.reload()
    expect(threads(window).get_by_label("Your comment")).to_have_value("Which one? In May?")
    boxes.first.press("Enter")
    expect_highlighted(window, "Monday|900")
    expect(window.text.locator("p").last.locator("[data-type=anchor]")).to_have_text("900")
    expect(panel(window).get_by_label("Your comment")).to_have_count(1)

    window.page.reload()
    expect(threads(window).first.get_by_label("Reply")).to_have_value("The first")
    expect(panel(window).get_by_label("Your comment")).to_have_count(1)


def test_a_message_and_its_attachments_outlast_a_reload_offline(travelling, network, author, model):
    window = travelling(author, author.create("Text\n"))
    window.box.evaluate(PASTE_IN_BOX, LONG_PASTE)
    expect(attachments(window)).to_be_enabled()
    network.cut()
    window.send("How much is it?")
    expect(window.box).to_have_value("")
    with window.page.expect_file_chooser() as chooser:
        window.page.locator(".composer footer button").first.click()
    chooser.value.set_files({"name": "fridge.txt", "mimeType": "text/plain", "buffer": b"Fridge 4"})
    window.box.fill("And the fridge?")
    until(lambda: window.page.evaluate(MAY_CLOSE))

    window.page.reload()
    expect(window.box).to_have_value("How much is it?\n\nAnd the fridge?")
    expect(attachments(window)).to_contain_text(["Pasted text", "fridge.txt"])
    come_back(window, network)
    model.says("900 euros")
    with window.turn():
        window.box.press("Enter")
    window.page.reload()
    expect(window.chat.locator(".question .attachment")).to_have_count(2)
    expect(window.box).to_have_value("")
    expect(attachments(window)).to_have_count(0)


def test_a_reworded_question_and_a_message_with_no_document_outlast_a_reload(
    window_of, author, model
):
    window = window_of(author)
    page = window.page
    page.goto("/c/new")
    window.box.fill("How many?")
    page.reload()
    expect(window.box).to_have_value("How many?")
    model.says("Twelve")
    window.ask("How many?")
    window.box.fill("And then?")
    page.locator(".question").hover()
    page.locator(".question").get_by_role("button").click()
    window.type(" In all?")
    page.reload()
    expect(page.locator("article.composer textarea")).to_have_value("How many? In all?")
    expect(page.locator("div.composer textarea")).to_have_value("And then?")
    page.goto("/c/new")
    expect(window.box).to_have_value("")


def test_a_projects_instructions_outlast_a_reload_until_they_are_cancelled(window_of, author):
    project = author.post("/api/projects", json={"name": "Canteen"}).json()["id"]
    window = window_of(author)
    address = f"/?project={project}&dialog=instructions"
    box = window.page.get_by_role("dialog").get_by_role("textbox")
    window.page.goto(address)
    box.fill("Be brief.")
    window.page.reload()
    expect(box).to_have_value("Be brief.")
    window.button("Cancel").click()
    window.page.goto(address)
    expect(box).to_have_value("")


def test_two_tabs_keep_their_own_messages(writing):
    first = writing("Text\n")
    first.box.fill("One")
    second = first.another_tab().open(first.person, first.document)
    second.box.fill("Two")
    first.page.reload()
    expect(first.box).to_have_value("One")
    expect(second.box).to_have_value("Two")


def test_unsent_text_is_for_one_account_and_document_and_goes_on_signing_out(
    network, new_window, author, colleague
):
    document = author.create("# Budget\n")
    author.share(document, colleague)
    window = network.sign_in(new_window(network.url), author).open(author, document)
    page = window.page
    window.box.fill("A secret question")
    window.box.evaluate(PASTE_IN_BOX, LONG_PASTE)
    until(lambda: page.evaluate(MAY_CLOSE))
    window.open(author, author.create("# Other\n"))
    expect(window.box).to_have_value("")

    page.request.delete("/api/session")
    page.goto(f"/d/{document}")
    sign_in(window, colleague.email, colleague.password)
    expect(window.saved().box).to_have_value("")
    window.choose("Account and preferences", "Sign out")
    sign_in(window, author.email, author.password)
    expect(window.button("Account and preferences")).to_be_visible()
    window.open(author, document)
    expect(window.box).to_have_value("A secret question")

    # The copy, which gives the title, is written at once when the tab is shown or hidden.
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    window.choose("Account and preferences", "Sign out")
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    assert ["not saved on the server: Budget." in question for question in asked] == [True]
    assert "secret" not in page.evaluate("JSON.stringify(localStorage)")
    until(lambda: page.evaluate("indexedDB.databases()") == [])


def test_a_browser_that_cannot_keep_a_message_asks_before_closing(writing):
    window = writing("Text\n")
    window.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('Full'); } }")
    window.box.fill("A question")
    assert not window.page.evaluate(MAY_CLOSE)
    window.box.clear()
    assert window.page.evaluate(MAY_CLOSE)


def test_an_image_that_was_not_uploaded_outlasts_a_reload(writing):
    window = writing("Photo\n")
    window.page.route(UPLOADS, lambda route: route.abort())
    window.put_cursor(after="Photo")
    hand_over(window, "paste", "roof.png", picture(200, 100))
    expect(window.alert).to_contain_text("roof.png was not added")
    window.saved().page.unroute(UPLOADS)
    window.page.reload()
    shows(window, 200)
    assert "uploading/" not in window.markdown()


def test_suggesting_mode_outlasts_a_reload_with_no_moment_of_editing(writing):
    window = writing(MINUTES)
    suggest(window)
    window.page.add_init_script(WATCH_FOR_EDITING)
    window.page.reload()
    expect(window.button("Suggesting")).to_be_visible()
    window.saved().type(" sharp", after="noon")
    assert len(pending(window)) == 1
    assert window.markdown() == MINUTES
    assert window.page.evaluate("editingMoments") == 0

    window.page.route("**/assets/draft-*.js", lambda route: route.abort())
    window.page.reload()
    expect(window.alert.first).to_contain_text("Suggesting is not available")
    assert window.page.evaluate("editingMoments") == 0
    window.choose("Suggesting", "Editing")
    window.page.reload()
    window.saved().type("!", after="900")
    assert window.markdown() == MINUTES.replace("900", "900!")


def test_a_suggestion_outlasts_a_reload_offline_and_grows_the_one_that_was_sent(
    travelling, network, author, colleague
):
    document = author.create(MINUTES)
    author.share(document, colleague, "commenter")
    window = travelling(colleague, document)
    window.type(" sharp", after="noon")
    window.saved()
    network.cut()
    window.type(" or so")
    window.type(" euros", after="900")
    expect(window.alert).to_contain_text("kept in this browser")
    window.page.reload()
    expect(added(window)).to_have_text(["sharp or so", "euros"])

    window.type(" each", after="euros")
    window.page.goto("about:blank")
    changes = [("The vote", "# Plan\n\nThe ballot"), ("Menus", "Dishes"), ("It costs", "All costs")]
    author.edit(document, *changes).raise_for_status()
    network.mend()
    window.open(colleague, document)
    choice = {"ids": [edit["id"] for edit in pending(window)], "decision": "accept"}
    author.post(f"/api/documents/{document}/suggestions/settle", json=choice).raise_for_status()
    assert author.markdown(document) == (
        "# Plan\n\nThe ballot is on Monday at noon sharp or so.\n\n"
        "Dishes follow.\n\nAll costs 900 euros each.\n"
    )


def test_a_suggestion_whose_answer_was_lost_is_not_made_twice_after_a_reload(writing):
    window = writing(MINUTES)
    suggest(window)
    held = []
    window.page.route("**/suggestions", lambda route: held.append(route), times=1)
    with window.page.expect_request("**/suggestions"):
        window.type(" sha", after="noon")
    window.type("rp")
    held[0].fetch()
    window.page.reload()
    expect(added(window)).to_have_text(["sharp"])
    assert len(pending(window)) == 1
    expect(added(window)).to_have_text(["sharp"])


def test_a_suggestion_that_can_no_longer_be_sent_shows_until_it_is_discarded(together):
    owner, commenter = together(MINUTES, "commenter")
    commenter.page.route("**/suggestions", lambda route: route.abort())
    commenter.type(" sharp", after="noon")
    commenter.page.goto("about:blank")
    commenter.page.unroute("**/suggestions")
    owner.person.share(owner.document, commenter.person, "viewer")
    commenter.page.goto(f"/d/{owner.document}")
    expect(added(commenter)).to_have_text(["sharp"])
    commenter.page.once("dialog", lambda dialog: dialog.accept())
    commenter.button("Discard").click()
    expect(added(commenter)).to_have_count(0)
    commenter.page.reload()
    expect(commenter.saved().text).not_to_contain_text("sharp")
