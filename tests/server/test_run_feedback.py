"""The model is told what really became of its requests, and what will become of its changes."""

import threading

import pytest

from tests.runs import finished, followed, order, renaming, started
from tests.scripted_model import chunk

ONLY_PROPOSED = "will only be proposed"


@pytest.fixture
def project(author):
    return author.project("Orders")


@pytest.fixture
def orders(author, project):
    return [author.create(order(number), project_id=project) for number in range(3)]


def offered(model):
    return {tool["function"]["name"] for tool in model.requests[-1]["tools"]}


def test_a_request_that_failed_is_known_however_often_it_is_retried(author, model):
    document = author.create()
    for message in ("Write a poem on bees", *["Try again"] * 4):
        model.fails(500)
        author.chat(document, message)
    model.says("Buzz.")
    author.chat(document, "Once more")
    assert "Write a poem on bees" in model.told()
    assert model.told().count("It failed.") == 2


def test_a_request_that_was_stopped_is_known_as_such(author, model):
    document = author.create()
    held = threading.Event()
    model.streams(held, chunk("stop"))
    with started(author, document, "Write a poem on bees") as (run, _):
        assert model.asked.wait(30)
        author.post(f"/api/runs/{run}/stop").raise_for_status()
    held.set()
    model.says("Buzz.")
    author.chat(document, "Go on after all")
    assert "Write a poem on bees" in model.told()
    assert "The person stopped it" in model.told()


def test_each_change_of_a_partly_accepted_edit_has_its_status(author, model):
    document = author.create(order(1))
    changes = [{"find": "Dupont", "replace": "Martin"}, {"find": "Monday", "replace": "Friday"}]
    model.calls("edit_document", changes=changes, propose=True)
    (edit,) = finished(author, document, "Suggest something")["edits"]
    author.post(f"/api/edits/{edit['id']}/accept", json={"only": [1]}).raise_for_status()
    model.says("Well.")
    author.chat(document, "Well?")
    outcome = model.told().rpartition("<outcome>")[2]
    assert "status: 1 proposed, 1 applied\nChange 1, proposed:\nremoved: Dupont" in outcome
    assert "Change 2, applied:\nremoved: Monday" in outcome


def test_asking_again_tells_of_the_document_that_was_made(author, model):
    document = author.create()
    model.calls("create_document", title="Leaflet", markdown="Come")
    (made,) = finished(author, document, "Write a leaflet")["actions"]
    model.says("It is there.")
    author.chat(document, "Write a leaflet", replaces=author.thread(document)[0]["id"])
    assert f"You made {made['document_id']} (Leaflet), and it exists." in model.told()


def test_a_search_reads_the_runs_own_changes(author, model, orders):
    made = ("create_document", {"title": "Notice", "markdown": "Martin brings our bread."})
    model.does(*renaming(orders[:2]), made)
    queries = ["Dupont", "martin bread", '"bread martin"']
    model.does(*(("search_documents", {"query": query}) for query in queries))
    finished(author, orders[0], "Dupont is now Martin")
    old, new, phrase = model.results()
    assert [document in old for document in orders] == [False, False, True]
    assert all(f"{document} Order" in new.partition("</result>")[0] for document in orders[:2])
    assert "Notice: Martin brings our bread." in new
    assert not any(document in phrase for document in orders[:2])


def test_a_list_says_that_it_lacks_the_runs_own_changes(author, model, orders):
    made = ("create_document", {"title": "Notice", "markdown": "Bread"})
    model.does(("list_documents", {}), made, ("list_documents", {}))
    finished(author, orders[0], "Write a notice")
    before, _, after = model.results()
    assert ["as before this request" in result for result in (before, after)] == [False, True]


def test_a_refusal_says_what_it_does_to_the_other_changes_for_as_long_as_it_stands(
    author, model, orders
):
    def edit(find):
        given = {"document_id": orders[1], "changes": [{"find": find, "replace": "Friday"}]}
        return "edit_document", given

    model.does(*renaming(orders[:1]), edit("Sunday"))
    model.does(*renaming(orders[2:]))
    model.does(edit("Monday"))
    run = finished(author, orders[0], "Update the orders")
    warned = [ONLY_PROPOSED in model.results(step)[-1] for step in (1, 2, 3)]
    assert warned == [True, True, False]
    assert [step.get("refused", False) for step in run["steps"]] == [False, True, False, False]


def test_a_stream_tells_again_of_a_step_once_it_is_refused(author, model):
    document = author.create(order(1))
    model.edits(("Sunday", "Friday"))
    model.calls("rename_document", label="No such argument")
    events = author.run(document, "Put it off")
    for told in (events, followed(author, events[0][1]["id"])):
        steps = {data["number"]: data.get("refused") for name, data in told if name == "step"}
        assert steps == {0: True, 1: True}


def test_a_commenter_is_offered_only_what_can_be_suggested(author, colleague, model):
    document = author.create(order(1))
    author.share(document, colleague, "commenter")
    model.says("Well.")
    colleague.chat(document, "Well?", suggest=True)
    assert {"edit_document", "answer_comment"} <= offered(model)
    filing = {f"{verb}_document" for verb in ("rename", "move", "tag", "trash")}
    assert offered(model).isdisjoint({*filing, "list_versions", "read_changes"})
    assert "apply when you finish" not in model.told()


@pytest.mark.parametrize("is_suggesting", [True, False])
def test_no_change_is_said_to_apply_when_all_will_wait(author, model, is_suggesting):
    author.patch("/api/session", json={"review": not is_suggesting}).raise_for_status()
    model.calls("rename_document", title="Bread")
    run = finished(author, author.create(order(1)), "Rename it", suggest=is_suggesting)
    assert run["actions"][0]["status"] == "proposed"
    assert "apply when you finish" not in model.told()
    assert "will be proposed" in model.results()[0]


@pytest.fixture
def report(author, model, orders):
    """Gives a function that reads two passages, writes a text, and returns what it became."""

    def write(text):
        model.does(*(("read_document", {"document_id": each}) for each in orders[1:]))
        model.edits({"append": text})
        model.says(text)
        document = author.create("Notes [77]\n")
        finished(author, document, "Report on [88]")
        written = author.markdown(document).replace("\\", "").removeprefix("Notes [77]\n\n")
        return written.strip(), author.thread(document)[-1], document

    return write


@pytest.mark.parametrize("cited", ["[1-2]", "[1–2]", "[1 – 2]", "[2, 1-2]"])
def test_a_range_cites_each_of_its_passages(author, model, orders, report, cited):
    written, answer, document = report(f"Bread comes {cited}.")
    assert ("[Order 1](" in written, "[Order 2](" in written, cited in written) == (
        True,
        True,
        False,
    )
    assert [citation["number"] for citation in answer["citations"]] == [1, 2]
    kept = author.post(f"/api/messages/{answer['id']}/document").raise_for_status().json()
    assert all(each in author.markdown(kept["id"]) for each in orders[1:])
    model.says("Well.")
    author.chat(document, "Well?")
    assert "Bread comes ." in model.told()


def test_a_number_that_is_no_passage_stays_and_the_model_is_told(model, orders, report):
    written, *_ = report("A [99], b [1, 2024], c [2-9], d [77] [88], `[66]`.")
    link = f"[Order 1](/d/{orders[1]})"
    assert written == f"A [99], b ({link}) [2024], c [2-9], d [77] [88], `[66]`."
    assert "No passage is numbered [99], [2024], [2-9]," in model.results()[0]


def test_a_new_document_and_a_reply_are_checked_for_dead_citations(author, model, orders):
    path = f"/api/documents/{orders[0]}/comments"
    thread = author.post(path, json={"quote": "bread", "text": "Why?"}).json()["id"]
    model.calls("read_document", document_id=orders[1])
    model.does(
        ("create_document", {"title": "Report", "markdown": "Bread [99]."}),
        ("answer_comment", {"thread_id": thread, "reply": "See [99]."}),
    )
    finished(author, orders[0], "Go ahead")
    assert ["No passage is numbered [99]," in result for result in model.results()] == [True] * 2
