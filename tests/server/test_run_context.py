"""What a run's model is told, and what the thread says of an answer that changed nothing."""

import json
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from coscribe.assistant.steps.offers import IN_ORDER_OF_NEED
from coscribe_prompts.catalogue import BLOCKS
from tests.runs import order


def test_it_knows_the_date_and_the_person(author, model):
    zone = "Pacific/Kiritimati"
    days = [datetime.now(ZoneInfo(zone))]
    model.says("Bonjour.")
    author.chat(author.create(), "Salut", time_zone=zone, locale="fr")
    days.append(datetime.now(ZoneInfo(zone)))
    told = model.told().rpartition("<now>")[2]
    assert any(f"{day:%A %Y-%m-%d}" in told for day in days)
    assert all(words in told for words in (zone, "Author", "French"))
    model.says("Hello.")
    assert author.chat(author.create(), "Hello", time_zone="../Mars")[-1][0] == "done"


def test_a_second_question_and_a_second_step_repeat_the_start_of_the_prompt(author, model):
    project = author.project("Orders", instructions="Be brief.")
    author.create(order(2), project_id=project)
    document = author.create(order(1), project_id=project)
    model.says("Dupont.")
    model.edits(("Monday", "Friday"))
    author.chat(document, "Who sells the bread?")
    author.chat(document, "Put the delivery off to Friday, since the shop is shut on Mondays")
    first, second, third = model.requests
    assert first["tools"] == second["tools"] == third["tools"]
    start, _, _ = model.told(0).partition("</catalogue>")
    assert order(1) in start
    assert model.told(1).startswith(f"{start}</catalogue>")
    assert third["messages"][:-2] == second["messages"]


def test_every_tool_and_every_block_about_one_is_offered_in_a_usual_context(author, model):
    model.says("Well.")
    author.chat(author.create(), "Well?")
    tools = {each["function"]["name"]: each["function"] for each in model.requests[0]["tools"]}
    assert tools.keys() == {tool.name for tool in IN_ORDER_OF_NEED}
    assert {name for block in BLOCKS for name in block.when if "_" in name} <= tools.keys()
    keys = list(
        tools["edit_document"]["parameters"]["properties"]["changes"]["items"]["properties"]
    )
    assert keys.index("section") < keys.index("replace")
    assert not any(word in json.dumps(tools) for word in ("$ref", "anyOf"))


def test_passages_keep_their_task_boxes(author, model):
    project = author.project("Actions")
    author.create("# May\n\n- [x] Book the hall\n- [ ] Pay the hall\n", project_id=project)
    model.says("Paying.")
    author.chat(author.create(project_id=project), "What is left to do for the hall?")
    assert "[x] Book the hall\n[ ] Pay the hall" in model.told()


def test_a_history_is_whole_while_it_fits_and_is_then_summarised_once(author, model):
    document = author.create("Notes\n")

    def answer(request):
        is_summary = "tools" not in request
        model.says("They spoke of bees." if is_summary else "A long answer. " * 500)

    for number in range(11):
        model.decides(answer)
        model.decides(answer)
        assert author.chat(document, f"Question {number}?")[-1][0] == "done"
        model.forget_replies()
    (summary,) = [n for n, request in enumerate(model.requests) if "tools" not in request]
    assert summary > 5
    assert "Question 0?" in model.told(summary - 1)
    assert "Question 0?" in model.told(summary)
    assert "<earlier>\nThey spoke of bees.\n</earlier>" in model.told()
    assert ("Question 0?" in model.told(), "Question 9?" in model.told()) == (False, True)


@pytest.mark.parametrize("has_document", [True, False])
@pytest.mark.parametrize(
    ("message", "answer", "is_said"),
    [
        ("When is it?", "On Monday.", False),
        ("Move it to Friday", "It stands on Friday.", True),
        ("The hall is booked for the 9th", "Noted.", True),
        ("Is the date right?", "No. I have corrected it.", True),
        ("La date est-elle juste ?", "Non, j’ai mis vendredi.", True),
    ],
)
def test_no_change_is_stated_unless_the_answer_is_plain(
    author, model, has_document, message, answer, is_said
):
    of = "documents" if has_document else "conversations"
    place = author.create() if has_document else author.post("/api/conversations").json()["id"]
    model.says(answer)
    author.chat(place, message, of=of)
    assert author.thread(place, of=of)[1]["unchanged"] == is_said
