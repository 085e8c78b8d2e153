"""The chat drops no word of a model's text."""

import json

import pytest

from coscribe_document.markdown import read_markdown
from tests.scripted_model import call, chunk
from tests.server.test_chat_turns import selection

REFUND = "Bien entendu, nous rembourserons les 450 euros.\n\nMerci de votre patience.\n"
MEETING = "The meeting is on Monday.\n"
EMAIL = "Dear all, the meeting is on Monday."


def whole(markdown):
    return selection(markdown, 0, 2 * len(markdown))


@pytest.mark.parametrize("wrapping", ["{}", "<text>\n{}\n</text>"])
@pytest.mark.parametrize(
    "rewrite",
    [
        "Of course, we will refund the 450 euros.\n\nThank you for your patience.",
        "Here are the documents:\n\n- The invoice\n- The receipt",
        "We will refund you.\n\n---\n\nLet me know your account's number.",
    ],
)
def test_a_rewrite_keeps_its_first_and_last_paragraphs(author, model, rewrite, wrapping):
    document = author.create(REFUND)
    model.says(wrapping.format(rewrite))
    author.chat(document, "Translate", selection=whole(REFUND), action="translate")
    assert read_markdown(author.markdown(document)).tree == read_markdown(rewrite).tree


def test_what_stands_outside_the_tags_goes_to_the_thread(author, model):
    document = author.create(MEETING)
    model.says("Gern!\n<text>\nWe meet on Monday.\n</text>\nI kept the day.")
    author.chat(document, "Shorten", selection=whole(MEETING), action="shorten")
    assert author.markdown(document) == "We meet on Monday.\n"
    assert author.thread(document)[1]["text"] == "Gern!\n\nI kept the day."
    example = model.requests[0]["messages"][2]["content"]
    assert (example[:6], example[-7:]) == ("<text>", "</text>")


def test_a_reply_with_two_texts_replaces_nothing(author, model):
    document = author.create(MEETING)
    model.says("Either <text>Monday.</text> or <text>We meet on Monday.</text>")
    events = author.chat(document, "Shorten", selection=whole(MEETING), action="shorten")
    assert (events[-1][0], author.markdown(document)) == ("error", MEETING)


@pytest.mark.parametrize(
    "text",
    [
        "Certainly not: clause 4 forbids it.\n\nAsk the board first.",
        "Here is the draft:\n\n# Agenda\n\n---\n\nLet me know by Friday.",
        "```\nls -l\n```",
    ],
)
def test_a_kept_answer_and_a_draft_are_whole(author, model, text):
    document = author.create(MEETING)
    model.says(text)
    author.chat(document, "May we sublet?")
    kept = author.post(f"/api/messages/{author.thread(document)[1]['id']}/document").json()
    model.calls("create_document", title="Reply", markdown=text)
    drafted = dict(author.chat(document, "Write a letter"))["document"]
    assert [author.markdown(each["id"]) for each in (kept, drafted)] == [f"{text}\n"] * 2


def test_a_lasting_instruction_is_not_cut_short(author, model):
    document = author.create(MEETING)
    model.calls("remember_instruction", subject="style", instruction="Be brief. " * 40 + "Or not.")
    model.calls("remember_instruction", subject="style", instruction="Be brief.")
    events = dict(author.chat(document, "From now on, be brief"))
    assert events["instructions"]["instructions"] == [{"subject": "style", "text": "Be brief."}]


def test_a_draft_is_made_even_if_the_edit_beside_it_changes_nothing(author, model):
    change = {"changes": [{"find": "Monday", "replace": "Monday"}]}
    letter = {"title": "Letter", "markdown": "Dear all"}
    calls = [call(json.dumps(change)), call(json.dumps(letter), "create_document", index=1)]
    model.streams(*calls, chunk("tool_calls"))
    events = author.chat(author.create(MEETING), "Fix the day, and draft a letter")
    assert [name for name, _ in events] == ["document", "done"]


def test_a_selection_can_be_the_matter_of_a_new_document(author, model):
    document = author.create(MEETING)
    model.calls("create_document", title="Email", markdown=EMAIL)
    events = dict(author.chat(document, "Use this to write an email", selection=whole(MEETING)))
    assert author.markdown(events["document"]["id"]) == f"{EMAIL}\n"
    assert f"<selection>\n{MEETING}" in model.requests[0]["messages"][-1]["content"]


def test_a_later_turn_is_shown_all_of_an_answer_but_its_citations(author, model):
    document = author.create(MEETING)
    paste = author.post("/api/attachments/text", json={"text": "A ruling."}).json()["id"]
    model.says("It is in [2019] UKSC 5 [1].")
    author.chat(document, "Which ruling?", attachments=[paste])
    model.says("Yes.")
    author.chat(document, "Sure?")
    assert model.requests[-1]["messages"][2]["content"] == "It is in [2019] UKSC 5 ."
