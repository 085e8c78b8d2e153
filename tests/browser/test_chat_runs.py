"""A run outlives its tab, and each of its person's tabs shows it."""

import json
import re
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect

from coscribe.assistant.steps import chat_tools
from coscribe.tools import filing
from coscribe.tools.registry import SHARED_TOOLS
from tests.scripted_model import call, chunk
from tests.server_process import Server

VOTE = "The vote is on Monday.\n"


@pytest.fixture
def held():
    """The model waits for this event, which is set at the latest when the test ends."""
    event = threading.Event()
    yield event
    event.set()


def answer(window):
    return window.page.locator(".answer").last


def expect_idle(window):
    expect(window.page.get_by_role("log")).to_have_attribute("aria-busy", "false")


def test_a_run_outlives_its_tab_and_another_watches_it_land(writing, window_of, model, held):
    asker = writing(VOTE)
    watcher = window_of(asker.person, asker.document)
    model.edits(("Monday", "Friday"), text="Moving it.", wait=held)
    asker.send("Move the vote")
    expect(answer(watcher)).to_contain_text("Moving it.")
    asker.page.close()
    watcher.page.reload()
    expect(answer(watcher)).to_contain_text("Moving it.")
    expect(watcher.button("Stop")).to_be_enabled()
    held.set()
    expect(watcher.text).to_contain_text("Friday")
    expect(watcher.card).to_contain_text("applied")
    expect_idle(watcher)
    expect(answer(watcher)).not_to_contain_text(re.compile("Stopped|unchanged"))


def test_a_run_is_stopped_from_another_tab(writing, window_of, model, held):
    asker = writing(VOTE)
    watcher = window_of(asker.person, asker.document)
    model.edits(("Monday", "Monday"))
    model.says("Still thinking", wait=held)
    asker.send("Move the vote")
    expect(answer(watcher)).to_contain_text("Still thinking")
    watcher.button("Stop").click()
    for window in (asker, watcher):
        expect(answer(window)).to_contain_text("Stopped · Document unchanged")
        expect(answer(window)).not_to_contain_text("nothing to change")
        expect_idle(window)


def test_a_double_click_sends_and_does_not_stop(writing, model, held):
    window = writing(VOTE)
    model.says("On Monday.", wait=held)
    window.box.fill("When is the vote?")
    window.button("Send").dblclick(delay=50)
    expect(answer(window)).to_contain_text("On Monday.")
    held.set()
    expect_idle(window)
    assert window.person.thread(window.document)[-1]["status"] == "complete"
    expect(answer(window).locator("footer")).to_have_text("")


def test_stop_reaches_a_run_that_has_yet_to_be_named(writing, model, held):
    window = writing(VOTE)
    model.edits(("Monday", "Friday"), wait=held)
    requests = []
    window.page.route(
        "**/chat",
        lambda route: (
            requests.append(route) if route.request.method == "POST" else route.continue_()
        ),
    )
    with window.page.expect_request(lambda request: request.method == "POST") as sent:
        window.send("Move the vote")
    window.button("Stop").click()
    requests[0].continue_()
    expect(answer(window)).to_contain_text("Stopped")
    while [each["status"] for each in window.person.thread(window.document)][1:] != ["stopped"]:
        window.page.wait_for_timeout(50)
    assert sent.value.post_data_json["locale"] == "en"


def test_a_message_whose_reply_is_lost_is_followed_all_the_same(writing, model, held):
    window = writing(VOTE)
    model.edits(("Monday", "Friday"), text="Moving it.", wait=held)

    def lose_the_reply(route):
        if route.request.method != "POST":
            return route.continue_()
        request = route.request
        with window.person.stream("POST", request.url, json=request.post_data_json):
            return route.abort()

    window.page.route("**/chat", lose_the_reply)
    window.send("Move the vote")
    expect(answer(window)).to_contain_text("Moving it.")
    expect(window.page.locator(".question")).to_have_count(1)
    expect(window.alert).to_have_count(0)


def test_after_a_cut_the_run_is_followed_again_and_ctrl_z_takes_its_edit_back(
    away, network, author, model, held
):
    window = away(author).open(author, author.create(VOTE))
    model.edits(("Monday", "Friday"), text="Moving it.", wait=held)
    window.send("Move the vote")
    expect(answer(window)).to_contain_text("Moving it.")
    network.cut()
    expect(answer(window)).to_contain_text("Reconnecting")
    expect(answer(window).locator(".error-text")).to_have_count(0)
    held.set()
    run = author.thread(window.document)[-1]["id"]
    author.get(f"/api/runs/{run}/events").raise_for_status()
    network.mend()
    expect(window.text).to_contain_text("Friday")
    expect_idle(window)
    window.press("Ctrl+z")
    expect(window.text).to_contain_text("Monday")


def test_a_run_starts_its_text_again_after_a_restart(tmp_path, window_of, model, held):
    with Server(tmp_path, model.env) as server:
        author = server.person("Author")
        window = window_of(author, author.create(VOTE))
        model.says("A first try", wait=held)
        model.says("On Monday.")
        window.send("When is the vote?")
        expect(answer(window)).to_contain_text("A first try")
        server.stop()
        expect(answer(window)).to_contain_text("Reconnecting")
        server.start()
        expect(answer(window).locator(".prose")).to_have_text("On Monday.")
        expect_idle(window)


def test_a_conversation_shows_in_two_tabs_and_a_false_done_is_contradicted(
    window_of, author, model, held
):
    conversation = author.post("/api/conversations", json={}).json()["id"]
    asker, watcher = window_of(author), window_of(author)
    for window in (asker, watcher):
        window.page.goto(f"/c/{conversation}")
        expect(window.page.locator(".empty-state")).to_be_visible()
    model.says("Done, I renamed it.", wait=held)
    asker.send("Rename the supplier")
    expect(answer(watcher)).to_contain_text("Done, I renamed it.")
    expect(watcher.button("Stop")).to_be_enabled()
    held.set()
    for window in (asker, watcher):
        expect(answer(window)).to_contain_text("Nothing was changed")


@pytest.mark.parametrize(
    ("locale", "done", "step", "silence"),
    [
        ("en-GB", "Done", "Reading “Budget”…", "Waiting for the model for 1 min"),
        ("fr-FR", "Fait", "Lit « Budget »…", "En attente du modèle depuis 1 min"),
    ],
)
def test_a_run_shows_its_plan_its_step_and_its_silence(
    writing, model, held, locale, done, step, silence
):
    window = writing("# Budget\n\nPaint costs 90.\n", locale=locale, timezone_id="Asia/Tokyo")
    items = [{"text": "Add up", "done": True}, {"text": "Check", "done": False}]
    model.calls("set_plan", items=items)
    model.calls("calculate", expressions=["1 + 1"])
    model.calls("read_document")
    model.streams(held, chunk(content="Right."), chunk("stop"))
    window.send("Is it right?")
    activity = answer(window).locator(".run-activity")
    expect(activity.locator(".working")).to_have_text(step)
    expect(activity.locator(".plan li")).to_have_text(["Add up", "Check"])
    expect(activity.get_by_role("img", name=done, exact=True)).to_have_count(1)
    expect(activity.locator("details li")).to_be_hidden()
    assert "Asia/Tokyo" in str(model.requests[0])
    window.page.clock.set_fixed_time(window.page.evaluate("Date.now()") / 1000 + 70)
    expect(activity).to_contain_text(silence)
    held.set()
    expect_idle(window)
    activity.locator("summary").click()
    expect(activity.locator("details li:visible")).to_have_count(2)


def test_each_tool_has_words_for_its_step():
    words = Path(__file__).parents[2] / "editor/src/features/chat/strings/run.ts"
    named = set(re.findall(r"^ {6}(\w+):", words.read_text("utf-8"), re.M))
    own = [each for each in vars(chat_tools).values() if isinstance(each, type(SHARED_TOOLS[0]))]
    tools = {tool.name for tool in (*SHARED_TOOLS, *own, filing.trash_document)}
    assert named == tools - {"set_plan"}


def cited(model, words):
    """Returns the number of the passage in which the model was last shown these words."""
    shown = "\n".join(each["content"] or "" for each in model.requests[-1]["messages"])
    return re.findall(r"<passage>\n\[(\d+)\]", shown.rpartition(words)[0])[-1]


def test_a_report_from_five_sets_of_minutes_cites_them_with_working_links(window_of, author, model):
    project = author.project("Council")
    filler = "Apologies were received.\n\n" * 30
    works = {"May": "roof", "June": "boiler", "July": "fence", "August": "hall", "March": "well"}
    minutes = {
        month: author.create(
            f"# {month}\n\n{filler}## Repairs\n\nWe voted to repair the {thing}.\n",
            project_id=project,
        )
        for month, thing in works.items()
    }
    asker = window_of(author, author.create("Notes\n", project_id=project))
    watcher = window_of(author, asker.document)
    model.calls("search_documents", query="voted to repair")
    model.says("Let me see.")
    asker.ask("Draft a report on the repairs")
    lines = [
        f"- The {thing} is repaired [{cited(model, f'repair the {thing}')}]."
        for thing in works.values()
    ]
    model.calls("search_documents", query="voted to repair")
    model.calls("create_document", title="Report", markdown="\n".join(lines))
    asker.button("Ask again").click()

    links = asker.text.get_by_role("link")
    expect(links).to_have_text(list(works))
    expect(asker.text).not_to_contain_text("[")
    addresses = [link.get_attribute("href") for link in links.all()]
    assert addresses == [f"/d/{document}#repairs" for document in minutes.values()]
    asker.page.goto(addresses[1])
    expect(asker.text.get_by_text("repair the boiler")).to_be_in_viewport()
    expect(watcher.chat.get_by_role("link", name="Report")).to_be_visible()
    expect(watcher.page).to_have_url(f"/d/{watcher.document}")


def test_a_run_that_makes_several_documents_opens_none(writing, model):
    window = writing(VOTE)
    calls = [
        call(json.dumps({"title": title, "markdown": "Text"}), "create_document", index)
        for index, title in enumerate(["Agenda", "Notice"])
    ]
    model.streams(*calls, chunk("tool_calls"))
    window.ask("Draft the agenda and the notice")
    expect(window.chat.get_by_role("link", name="Agenda")).to_be_visible()
    expect(window.page).to_have_url(f"/d/{window.document}")


def test_the_citation_of_a_table_opens_at_its_row(window_of, author, model):
    project = author.project("Works")
    rows = "".join(f"| Item {number} | {number} |\n" for number in range(40))
    table = f"# Prices\n\n| Item | Price |\n|---|---|\n{rows}| Boiler | 4200 |\n"
    author.create(table, project_id=project)
    window = window_of(author, author.create("Notes\n", project_id=project))
    model.says("Let me see.")
    window.ask("What is the price of the boiler?")
    model.says(f"The boiler costs 4200 [{cited(model, 'Boiler')}].")
    window.button("Ask again").click()
    answer(window).locator(".prose .citation").click()
    row = window.text.get_by_role("row").filter(has=window.page.locator(".found"))
    expect(row).to_have_text("Boiler4200")
    expect(row).to_be_in_viewport()


def test_a_find_and_replace_is_neither_asked_again_nor_reworded(window_of, author):
    project = author.project("Works")
    author.create(VOTE, project_id=project)
    phrases = {"find": "Sunday", "replace": "Friday"}
    run = author.post(f"/api/projects/{project}/replace", json=phrases).json()
    window = window_of(author)
    window.page.goto(f"/c/{run['conversation_id']}")
    expect(answer(window)).to_have_text(re.compile("^No occurrence was found."))
    window.page.locator(".question").hover()
    expect(window.page.get_by_role("log").get_by_role("button")).to_have_count(0)


def test_an_empty_chat_suggests_what_suits_the_place(together):
    mine, theirs = together(VOTE, role="viewer")
    requests = mine.chat.get_by_role("list", name="Things to ask")
    expect(requests).to_contain_text("Fix the spelling")
    expect(requests).not_to_contain_text("comments")
    path = f"/api/documents/{mine.document}/comments"
    mine.person.post(path, json={"text": "Which Monday?"}).raise_for_status()
    expect(theirs.button("What do the comments ask for?")).to_be_visible()
    expect(theirs.chat).not_to_contain_text("Fix the spelling")

    mine.button("Summarise this document").click()
    mine.button("Address the open comments").click()
    expect(mine.box).to_have_value("Address the open comments")
    expect(mine.box).to_be_focused()
    mine.box.fill("Be brief.")
    mine.button("Summarise this document").click()
    expect(mine.box).to_have_value("Be brief.\n\nSummarise this document")
