import json
import threading

import pytest
from httpx_sse import connect_sse

from coscribe_document.tree_json import to_json
from tests.builders import p
from tests.scripted_model import call, chunk
from tests.sync_client import SyncClient

MEETING = "The meeting is on Monday. Bring a pen.\n"
FIRST_SENTENCE = {"index": 0, "blocks": [to_json(p(MEETING.strip()))], "from": 1, "to": 26}
CHANGE = json.dumps({"changes": [{"find": "Monday", "replace": "Friday"}]})


@pytest.fixture
def document(author):
    return author.create(MEETING)


def names(events):
    return [name for name, _ in events if name != "text"]


def test_a_question_is_one_call_streamed_and_stored(author, model, document):
    model.says("It is on Monday, as written.")
    events = author.chat(document, "When is it?")
    assert "".join(data["text"] for _, data in events[:-1]) == "It is on Monday, as written."
    assert (names(events), len(model.requests)) == (["done"], 1)
    stored = [(m["role"], m["text"], m["status"]) for m in author.thread(document)]
    assert stored == [
        ("user", "When is it?", "complete"),
        ("assistant", "It is on Monday, as written.", "complete"),
    ]
    system, question = model.requests[0]["messages"]
    assert "Monday" not in system["content"]
    assert f"<document>\n{MEETING}</document>" in question["content"]


def test_an_emoji_cut_between_two_chunks_arrives_whole(author, model, document):
    model.streams(chunk(content="Yes \ud83d"), chunk(content="\ude00"), chunk("stop"))
    assert names(author.chat(document, "Well?")) == ["done"]
    assert author.thread(document)[1]["text"] == "Yes 😀"


def test_the_thread_shows_what_really_changed_and_the_model_is_told(author, model, document):
    model.edits(("on Monday", "on Friday"), {"append": "See you."}, text="I rewrote everything.")
    assert names(author.chat(document, "Move it")) == ["edit", "done"]
    assert author.markdown(document) == f"{MEETING.replace('Monday', 'Friday')}\nSee you.\n"
    edit = author.thread(document)[1]["edit"]
    changed = [s["text"] for c in edit["changes"] for s in c["diff"] if s["op"] != "same"]
    assert (changed, len(model.requests)) == (["Monday", "Friday", "See you."], 2)
    author.post(f"/api/edits/{edit['id']}/undo").raise_for_status()
    model.says("Fine.")
    author.chat(document, "Never mind")
    assert "status: undone" in model.requests[2]["messages"][-1]["content"]


def test_typing_during_the_turn_is_kept(author, model, document):
    release = threading.Event()
    model.edits(("Monday", "Friday"), text="On it.", wait=release)
    path = f"/api/documents/{document}/chat"
    with connect_sse(author, "POST", path, json={"message": "Move it"}) as source:
        events = source.iter_sse()
        next(each for each in events if each.event == "text")
        with SyncClient(author, document, "tab") as typist:
            typist.type(" (room 4)", after="meeting")
            typist.until_saved()
        release.set()
        assert [each.event for each in events] == ["step", "edit", "done"]
    assert author.markdown(document).startswith("The meeting (room 4) is on Friday.")


def test_a_refused_edit_gets_one_more_try_with_the_reason(author, model, document):
    model.edits(("Sunday", "Friday"))
    model.edits(("Monday", "Friday"))
    assert names(author.chat(document, "Move it")) == ["edit", "done"]
    assert '"Sunday" is not in the document' in model.requests[1]["messages"][-1]["content"]


def test_a_model_cannot_talk_its_way_past_a_refused_edit(author, model, document):
    model.edits(("Sunday", "Friday"))
    model.says("Done!")
    assert author.chat(document, "Move it")[-1][1]["code"] == "missing_target"
    assert author.thread(document)[1]["status"] == "failed"


@pytest.mark.parametrize(
    "stream",
    [[call(CHANGE)], [call(CHANGE), chunk("length")], [call(CHANGE[:-3]), chunk("tool_calls")]],
    ids=["dropped", "out of room", "broken JSON"],
)
def test_a_cut_reply_is_never_executed(author, model, document, stream):
    model.streams(*stream)
    ((name, error),) = author.chat(document, "Move it")
    assert (name, error["code"], author.markdown(document)) == ("error", "model_cut", MEETING)
    question, answer = author.thread(document)
    assert (question["text"], answer["status"], answer["error"]) == ("Move it", "failed", error)


def test_a_ready_action_is_a_plain_rewrite(author, model, document):
    model.says("The meeting is on Friday.")
    events = author.chat(document, "Correct", selection=FIRST_SENTENCE, action="correct")
    assert [name for name, _ in events] == ["edit", "done"]
    assert author.markdown(document) == MEETING.replace("Monday", "Friday")
    assert "tools" not in model.requests[0]
    assert "Bring" not in json.dumps(model.requests[0])
    assert author.thread(document)[0]["quote"] == "The meeting is on Monday."


def test_a_question_on_a_selection_is_answered_not_written_in(author, model, document):
    model.says("A day of the week.")
    assert names(author.chat(document, "What is this ?", selection=FIRST_SENTENCE)) == ["done"]
    assert author.markdown(document) == MEETING
    assert (
        "<selection>\nThe meeting is on Monday.\n" in model.requests[0]["messages"][-1]["content"]
    )


def test_a_viewers_chat_is_private_and_cannot_edit(author, colleague, model, document):
    author.share(document, colleague, "viewer")
    model.edits(("Monday", "Friday"))
    model.edits(("Monday", "Friday"))
    assert names(colleague.chat(document, "Move it")) == ["error"]
    assert "edit_document" not in json.dumps(model.requests[0])
    assert (author.markdown(document), author.thread(document)) == (MEETING, [])
