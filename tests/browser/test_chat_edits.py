"""The chat as a collaborator, from the message to the page."""

import json
import threading

from playwright.sync_api import expect

from tests.scripted_model import chunk
from tests.server_process import Server

TWINS = "# Menus\n\n## Notes\n\nNone.\n\n# Budget\n\n## Notes\n\nNone.\n"
TABLE = "| Item | Cost |\n| ---- | ---- |\n| Oven | 900  |\n"

# The lights may have faded before a slow machine comes to look.
WATCH_LIGHTS = """(page) => {
    window.lit = new Promise((resolve) => page.editor.on("update", () => {
        resolve([...page.querySelectorAll(".just-edited")].map((each) => each.textContent));
    }));
}"""


def test_a_table_is_restored_under_its_heading_and_lights_up_for_everyone(together, model):
    mine, theirs = together("# Budget\n\nDue on Monday.\n\n# Menus\n\nSoup.\n")
    model.edits({"append": TABLE, "under": "Budget"}, ("Soup", "**Soup**"), ("Monday", "Friday"))
    theirs.type("!", after="Menus")
    for window in (mine, theirs):
        expect(window.saved().text).to_contain_text("Menus!")
        window.text.evaluate(WATCH_LIGHTS)
    mine.send("Put the table back under Budget")
    for window in (mine, theirs):
        assert window.page.evaluate("lit") == ["Friday", "Item", "Cost", "Oven", "900", "Soup."]
    theirs.type("Not ", before="Due")
    expect(mine.text).to_contain_text("Not Due")
    assert mine.markdown() == f"# Budget\n\nNot Due on Friday.\n\n{TABLE}\n# Menus!\n\n**Soup**.\n"
    expect(mine.text.locator(".just-edited")).to_have_count(0)


def test_a_question_costs_one_call_and_is_marked_as_changing_nothing(writing, model):
    window = writing(TWINS)
    untouched = window.crdt_state()
    model.says("There are two. I have merged them.")
    window.ask("How many notes are there?")
    expect(window.chat).to_contain_text("Document unchanged")
    assert (window.crdt_state(), len(model.requests)) == (untouched, 1)

    expect(window.chat).not_to_contain_text("scripted")
    window.button("Details of this turn").click()
    expect(window.chat.get_by_role("definition")).to_contain_text(["scripted", "1"])


def test_a_missing_target_is_reported_with_the_nearest_text(writing, model):
    window = writing("The meeting is on Monday.\n")
    for _ in range(2):
        model.edits(("The meeting is on Sunday", "It is off"), text="Done!")
    window.ask("Cancel the meeting")
    expect(window.alert).to_contain_text("The meeting is on Monday")
    expect(window.chat).to_contain_text("Document unchanged")
    assert window.markdown() == "The meeting is on Monday.\n"


def test_twin_headings_are_named_and_then_told_apart(writing, model):
    window = writing(TWINS)
    for _ in range(2):
        model.edits(("None.", "Late."))
    window.ask("Note that it is late")
    for heading in ("Menus", "Budget"):
        expect(window.alert).to_contain_text(heading)
    assert window.markdown() == TWINS

    model.edits({"section": "Budget > Notes", "replace": "## Notes\n\nLate."})
    window.ask("Put it in the budget's notes")
    assert window.markdown() == TWINS.removesuffix("None.\n") + "Late.\n"


def test_all_that_is_typed_during_the_turn_is_kept(together, model):
    mine, theirs = together("The vote is on Monday at noon.\n")
    finish = threading.Event()
    model.edits(("on Monday", "on Friday"), text="Moving it.", wait=finish)
    mine.send("Move the vote")
    expect(mine.chat).to_contain_text("Moving it.")
    theirs.type(" final", after="The")
    mine.type(" sharp", after="noon")
    finish.set()
    theirs.type(" budget")
    expect(mine.card).to_contain_text("Edit applied")
    mine.type(", room 4")
    expect(theirs.text).to_have_text("The final budget vote is on Friday at noon sharp, room 4.")


def test_the_card_undoes_after_a_restart_and_keeps_later_typing(own_server, window_of, model):
    author = own_server.person("Author")
    window = window_of(author, author.create("Monday at noon.\n"))
    model.edits(("Monday", "Friday"))
    window.ask("Move it")
    window.type(" sharp", after="noon")
    window.saved()
    own_server.kill()
    own_server.start()
    window.open(author, window.document).button("Undo", window.card).click()
    expect(window.text).to_have_text("Monday at noon sharp.")

    window.type("Easter ", before="Monday")
    window.select("Monday")
    window.type("Sunday")
    window.button("Redo", window.card).click()
    expect(window.card.get_by_role("alert")).to_contain_text("changed")
    assert window.markdown() == "Easter Sunday at noon sharp.\n"


def test_a_drafted_letter_opens_alone_and_back_returns_to_its_link(writing, model):
    window = writing("Notes\n")
    letter = "# Request for a bench\n\nDear Mayor,\n"
    model.calls("create_document", title="Request for a bench", markdown=letter)
    window.send("Write a letter to the town hall")
    expect(window.text).to_have_text("Request for a benchDear Mayor,")
    expect(window.page).to_have_title("Request for a bench · Coscribe")
    window.page.go_back()
    expect(window.text).to_have_text("Notes")
    expect(window.chat.get_by_role("link", name="Request for a bench")).to_be_visible()


def test_a_new_document_does_not_open_over_the_next_message(writing, model):
    window = writing("Notes\n")
    held = threading.Event()
    model.does(("create_document", {"title": "Leaflet", "markdown": "Come"}), wait=held)
    with window.turn():
        window.send("Write a leaflet")
        window.box.fill("Then add the d")
        held.set()
    expect(window.chat.get_by_role("link", name="Leaflet")).to_be_visible()
    expect(window.box).to_have_value("Then add the d")
    expect(window.page).to_have_url(f"/d/{window.document}")


def test_forty_pages_are_proofread_in_8000_tokens_and_land_as_one_edit(tmp_path, window_of, model):
    words = "the committee heard each member and wrote down what was agreed that day"
    paragraph = "Point {}: we recieve " + ", ".join([words] * 6) + ".\n\n"
    pages = [
        f"## Page {page}\n\n" + "".join(paragraph.format(f"{page}.{n}") for n in range(6))
        for page in range(40)
    ]
    report = "".join(pages).removesuffix("\n")
    assert len(report.split()) > 40 * 450
    with Server(tmp_path, model.env | {"COSCRIBE_MODEL_CONTEXT": "8000"}) as server:
        author = server.person("Author")
        window = window_of(author, author.create(report))
        model.rewrites(lambda text: text.replace("recieve", "receive"))
        held = threading.Event()
        model.calls("revise_document", instruction="Correct the spelling.")
        model.says("Half done.")
        model.streams(held, chunk("stop"))
        window.send("Proofread this")
        expect(window.chat).to_contain_text("1 of ")
        window.button("Stop").click()
        expect(window.chat).to_contain_text("Stopped · Document unchanged")
        held.set()

        model.calls("revise_document", instruction="Correct the spelling.")
        model.streams(chunk(content="## Pa"), chunk("length"))
        with window.turn():
            window.button("Ask again").click()
        expect(window.chat).to_contain_text("One section was left untouched")
        kept = window.markdown().count("recieve")
        assert 0 < kept < 20
        fixed = report.replace("recieve", "receive")
        assert window.markdown() == fixed.replace("receive", "recieve", kept)
        sizes = [len(json.dumps(each, ensure_ascii=False).encode()) for each in model.requests]
        assert max(sizes) < 8000 * 3

        expect(window.card).to_contain_text(f"{240 - kept} changes")
        expect(window.card.locator("ins")).to_have_count(10)
        window.card.get_by_role("button", name="Show more").click()
        expect(window.card.locator("ins")).to_have_count(60)
        window.press("Ctrl+z")
        expect(window.card).to_contain_text("Edit undone")
        assert window.markdown() == report
