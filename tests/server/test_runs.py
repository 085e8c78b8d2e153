"""A run over several documents: one review, one undo, and a life of its own."""

import threading

import pytest

from tests.runs import finished, followed, order, renaming, settle, started
from tests.scripted_model import chunk
from tests.stores import query
from tests.sync_client import SyncClient

BEFORE = [order(number) for number in range(3)]
AFTER = [order(number, "Martin") for number in range(3)]
RENAME = "Dupont is now Martin"


@pytest.fixture
def project(author):
    return author.project("Orders")


@pytest.fixture
def orders(author, project):
    return [author.create(text, project_id=project) for text in BEFORE]


@pytest.fixture
def run(author, model, orders):
    model.does(*renaming(orders))
    return finished(author, orders[0], RENAME)


def texts(person, documents):
    return [person.markdown(document) for document in documents]


def statuses(run):
    return [edit["status"] for edit in run["edits"]]


def test_the_open_document_changes_and_the_others_wait_for_one_review(author, model, orders, run):
    assert (run["status"], len(model.requests)) == ("complete", 2)
    assert [edit["document_id"] for edit in run["edits"]] == orders
    assert statuses(run) == ["applied", "proposed", "proposed"]
    assert texts(author, orders) == [AFTER[0], *BEFORE[1:]]
    assert statuses(author.post(f"/api/runs/{run['id']}/accept").json()) == ["applied"] * 3
    assert texts(author, orders) == AFTER


def test_one_undo_keeps_what_was_typed_since_and_can_be_redone(author, orders, run):
    settle(author, run, "accept").raise_for_status()
    with SyncClient(author, orders[1], "tab") as typist:
        typist.type(" white", after="buy", block=1)
        typist.until_saved()
    settle(author, run, "undo").raise_for_status()
    assert texts(author, orders) == [BEFORE[0], BEFORE[1].replace("buy", "buy white"), BEFORE[2]]
    settle(author, run, "accept").raise_for_status()
    assert texts(author, orders) == [AFTER[0], AFTER[1].replace("buy", "buy white"), AFTER[2]]


def test_redoing_brings_back_what_was_undone_and_accepts_nothing(author, orders, run):
    assert settle(author, run, "redo").status_code == 409
    settle(author, run, "undo").raise_for_status()
    assert statuses(settle(author, run, "redo").json()) == ["applied", "proposed", "proposed"]
    assert texts(author, orders) == [AFTER[0], *BEFORE[1:]]


def test_redoing_an_edit_leaves_its_proposed_changes_waiting(author, model, orders):
    changes = [{"find": "Order 1", "replace": "Bill"}, {"find": "Monday", "replace": "Friday"}]
    model.does(("edit_document", {"document_id": orders[1], "changes": changes}))
    run = finished(author, orders[0], "Change the other order")
    edit = run["edits"][0]["id"]
    author.post(f"/api/edits/{edit}/accept", json={"only": [0]}).raise_for_status()
    settle(author, run, "undo").raise_for_status()
    (redone,) = settle(author, run, "redo", only=[edit]).json()["edits"]
    assert [change["status"] for change in redone["changes"]] == ["applied", "proposed"]


def test_documents_are_settled_one_by_one(author, orders, run):
    _, second, third = (edit["id"] for edit in run["edits"])
    settle(author, run, "reject", only=[second]).raise_for_status()
    settled = settle(author, run, "accept", only=[third]).json()
    assert statuses(settled) == ["applied", "rejected", "applied"]
    assert texts(author, orders) == [AFTER[0], BEFORE[1], AFTER[2]]
    assert settle(author, run, "reject").status_code == 409
    assert settle(author, run, "undo", only=["other"]).status_code == 404


@pytest.mark.parametrize("blocked", [1, 2])
@pytest.mark.parametrize("step", ["accept", "undo"])
def test_a_conflict_in_one_document_leaves_all_as_they_are(author, orders, run, step, blocked):
    if step == "undo":
        settle(author, run, "accept").raise_for_status()
    supplier = "Martin" if step == "undo" else "Dupont"
    author.edit(orders[blocked], (supplier, "Petit")).raise_for_status()
    before = texts(author, orders)
    refusal = settle(author, run, step)
    assert (refusal.status_code, refusal.json()["document_id"]) == (409, orders[blocked])
    assert f"Order {blocked}" in refusal.json()["detail"]
    assert texts(author, orders) == before
    author.edit(orders[3 - blocked], ("Monday", "Friday")).raise_for_status()
    assert texts(author, orders)[3 - blocked] == before[3 - blocked].replace("Monday", "Friday")


def test_rights_are_checked_again_on_accepting(author, colleague, model, orders):
    for document in orders:
        author.share(document, colleague)
    model.does(*renaming(orders))
    run = finished(colleague, orders[0], RENAME)
    author.delete(f"/api/documents/{orders[2]}/shares/{colleague.email}").raise_for_status()
    refusal = settle(colleague, run, "accept")
    assert (refusal.status_code, "Order 2" in refusal.text) == (409, False)
    assert texts(author, orders)[1:] == BEFORE[1:]
    assert "Order 2" not in colleague.get(f"/api/runs/{run['id']}").text
    assert statuses(settle(colleague, run, "reject").json()) == ["applied", "rejected"]


def test_what_was_rejected_can_wait_again_and_be_accepted(author, model, orders):
    model.does(*renaming(orders), ("rename_document", {"document_id": orders[1], "title": "B"}))
    run = finished(author, orders[0], RENAME)
    settle(author, run, "reject").raise_for_status()
    reopened = settle(author, run, "reopen").raise_for_status().json()
    assert statuses(reopened) == ["applied", "proposed", "proposed"]
    assert texts(author, orders)[1:] == BEFORE[1:]
    (renamed,) = settle(author, run, "accept").json()["actions"]
    assert (texts(author, orders), renamed["title"]) == (AFTER, "B")
    assert settle(author, run, "reopen").status_code == 409


def test_a_run_counts_its_documents_that_are_out_of_reach(author, orders, run):
    assert run["out_of_reach"] == 0
    author.delete(f"/api/documents/{orders[2]}").raise_for_status()
    shown = author.get(f"/api/runs/{run['id']}").json()
    assert (len(shown["edits"]), shown["out_of_reach"]) == (2, 1)


def test_a_title_follows_the_heading_that_a_run_changes(author, model, orders):
    changes = [{"find": "Order 1", "replace": "Invoice"}]
    model.calls("edit_document", document_id=orders[1], changes=changes)
    run = finished(author, orders[0], "It is an invoice")
    (edit,) = settle(author, run, "accept").json()["edits"]
    assert edit["title"] == "Invoice"
    author.post(f"/api/edits/{edit['id']}/undo", json={}).raise_for_status()
    assert author.thread(orders[0])[-1]["edit"]["title"] == "Order 1"


def test_nobody_else_sees_a_run_or_what_it_proposes(author, colleague, orders, run):
    author.share(orders[1], colleague)
    assert colleague.get(f"/api/runs/{run['id']}").status_code == 404
    assert colleague.get(f"/api/documents/{orders[1]}/suggestions").json()["edits"] == []


def test_the_model_reads_its_own_work_and_a_document_gets_one_edit(author, model, orders):
    model.edits(("Dupont", "Martin"))
    model.calls("read_document")
    model.edits(("from Martin", "from Martin and Petit"))
    (edit,) = finished(author, orders[0], RENAME)["edits"]
    assert AFTER[0] in model.results(2)[0]
    assert (len(edit["changes"]), author.markdown(orders[0])) == (1, order(0, "Martin and Petit"))


def test_removals_are_weighed_over_the_whole_run(author, model):
    document = author.create(f"{'a' * 200}\n\n{'b' * 200}\n\nRest\n")
    model.edits(("a" * 200, ""))
    model.edits(("b" * 200, ""))
    (edit,) = finished(author, document, "Tidy up")["edits"]
    assert (edit["status"], edit["reason"]) == ("proposed", "large_removal")


def test_a_run_outlives_its_request_and_any_tab_follows_it(author, model, orders):
    held = threading.Event()
    plan = [{"text": "Rename", "done": True}, {"text": "Check", "done": False}]
    model.does(("set_plan", {"items": plan}), *renaming(orders[:2]))
    model.says("Both are done.", wait=held)
    with SyncClient(author, orders[0], "other") as other_tab:
        with started(author, orders[0], RENAME) as (run, events):
            next(each for each in events if each.event == "text")
        other_tab.until(lambda: any(each["type"] == "chat" for each in other_tab.controls))
    going = author.get(f"/api/runs/{run}").json()
    assert (going["status"], going["plan"], going["edits"]) == ("running", plan, [])
    assert [step["title"] for step in going["steps"]] == ["Order 0", "Order 1"]
    assert (author.thread(orders[0])[1]["status"], texts(author, orders)) == ("streaming", BEFORE)
    held.set()
    events = followed(author, run)
    assert [name for name, _ in events] == [
        "run",
        "text",
        "plan",
        "step",
        "step",
        "edit",
        "edit",
        "citations",
        "done",
    ]
    assert author.markdown(orders[0]) == AFTER[0]


@pytest.mark.parametrize("path", ["runs/{}/stop", "jobs/{}/cancel"])
def test_stopping_leaves_nothing_half_done(server, author, model, project, orders, path):
    held = threading.Event()
    letter = ("create_document", {"title": "Letter", "markdown": "Dear Martin"})
    model.does(*renaming(orders), letter, ("rename_document", {"title": "Martin"}))
    model.says("Nearly there.", wait=held)
    with started(author, orders[0], RENAME) as (run, events):
        next(each for each in events if each.event == "text")
        author.post(f"/api/{path.format(run)}").raise_for_status()
        held.set()
        assert list(events)[-1].json() == {"stopped": True}
    answer = author.thread(orders[0])[1]
    assert (answer["status"], answer["unchanged"], answer["run"]["edits"]) == ("stopped", True, [])
    assert answer["text"] == "Nearly there." or "cancel" in path
    listed = author.get("/api/documents", params={"project_id": project}).json()["documents"]
    assert sorted(each["title"] for each in listed) == ["Order 0", "Order 1", "Order 2"]
    assert texts(author, orders) == BEFORE
    assert query(server.data, "SELECT name FROM job_step WHERE job_id = :id", id=run) == []


def test_stopping_a_run_that_has_ended_changes_nothing(author, run):
    assert author.post(f"/api/runs/{run['id']}/stop").json() == run


def test_asking_again_ends_the_run_that_it_replaces(author, model, orders):
    held = threading.Event()
    model.edits(("Dupont", "Martin"), text="One moment.", wait=held)
    model.says("No.")
    with started(author, orders[0], RENAME) as (_, events):
        next(each for each in events if each.event == "text")
        author.chat(orders[0], "Is it?", replaces=author.thread(orders[0])[0]["id"])
        held.set()
        assert list(events)[-1].json() == {"stopped": True}
    assert (len(author.thread(orders[0])), author.markdown(orders[0])) == (2, BEFORE[0])


def test_after_a_failure_the_work_so_far_is_only_proposed(author, model, project, orders):
    model.does(*renaming(orders), ("create_document", {"title": "Letter", "markdown": "Martin"}))
    model.fails(500, "Out of memory.")
    run = finished(author, orders[0], RENAME)
    assert (run["status"], texts(author, orders)) == ("failed", BEFORE)
    assert {edit["reason"] for edit in run["edits"]} == {"incomplete"}
    letter = run["actions"][0]["document_id"]
    assert author.get(f"/api/documents/{letter}").json()["project"] is None


@pytest.mark.parametrize(
    "work",
    [
        ("create_document", {"title": "Letter", "markdown": "Martin"}),
        ("replace_all", {"find": "Dupont", "replace": "Martin"}),
    ],
)
def test_a_failure_does_not_deny_the_work_that_stands_beside_it(author, model, orders, work):
    model.does(work)
    model.streams(chunk(content="And th"), chunk("content_filter"))
    error = finished(author, orders[0], RENAME)["error"]
    assert error["detail"] == "The provider's content filter stopped the reply."


def test_text_is_not_taken_out_when_its_new_place_was_refused(author, model, orders):
    letter = {"title": "A", "markdown": "It comes on Monday.", "template": "none"}
    removal = {"changes": [{"find": "It comes on Monday.", "replace": ""}]}
    model.does(("edit_document", removal), ("create_document", letter))
    model.says("Moved!")
    events = dict(author.chat(orders[0], "Move the day to a new document"))
    assert (events["edit"]["reason"], events["notice"]["code"]) == ("incomplete", "changes_refused")


@pytest.mark.parametrize(
    ("typed", "status", "expected"),
    [
        (("Monday", "Friday"), "applied", "It costs 12 euros.\n\nOn Friday.\n"),
        (("euros", "dollars"), "proposed", "It costs 10 dollars.\n\nOn Monday.\n"),
        (("10", "11"), None, "It costs 11 euros.\n\nOn Monday.\n"),
    ],
)
def test_what_is_typed_during_the_last_call_is_kept(author, model, typed, status, expected):
    document, held = author.create("It costs 10 euros.\n\nOn Monday.\n"), threading.Event()
    model.edits(("10 euros", "12 euros"))
    model.says("Done.", wait=held)
    with started(author, document, "12") as (run, events):
        next(each for each in events if each.event == "text")
        author.edit(document, typed).raise_for_status()
        held.set()
    told = dict(followed(author, run))
    assert (told.get("edit", {}).get("status"), author.markdown(document)) == (status, expected)
    assert status or told["error"]["code"] == "edit_conflict"


def test_a_right_that_is_lost_in_mid_run_stops_that_document(author, colleague, model, orders):
    held = threading.Event()
    for document in orders:
        author.share(document, colleague)
    model.does(*renaming(orders))
    model.says("Done.", wait=held)
    with started(colleague, orders[0], RENAME) as (run, events):
        next(each for each in events if each.event == "text")
        author.share(orders[0], colleague, "viewer")
        held.set()
    edits = [data for name, data in followed(colleague, run) if name == "edit"]
    assert [edit["document_id"] for edit in edits] == orders[1:]
    assert texts(author, orders) == BEFORE


def test_the_last_step_is_a_call_to_wrap_up(author, model, orders):
    for number in range(29):
        model.edits({"append": f"Line {number}"})
    model.says("I did not finish.")
    events = dict(author.chat(orders[0], "Go on for ever"))
    assert "30 steps" in model.told(0)
    assert ["tool_choice" in each for each in model.requests] == [False] * 29 + [True]
    assert "Call no more tools" in model.results()[0]
    assert (events["notice"]["code"], events["edit"]["reason"]) == ("limit_reached", "incomplete")


def test_a_run_spends_no_more_than_its_money(server, author, model, orders):
    budget = {"per_run": 0.3, "prices": {"scripted": {"input": 10}}}
    server.person("Admin", admin=True).put("/api/admin/budget", json=budget).raise_for_status()
    for _ in range(20):
        model.calls("read_document", text="Reading.")
    author.chat(orders[0], "Go on for ever")
    calls = author.thread(orders[0])[1]["manifest"]["calls"]
    assert "0.30 EUR" in model.told(0)
    assert model.requests[-1]["tool_choice"] == "none"
    assert 0.2 < sum(call["input_tokens"] for call in calls) * 10 / 1e6 <= 0.3


def test_a_model_that_is_stuck_is_not_called_thirty_times(author, model, orders):
    for _ in range(10):
        model.edits(("Sunday", "Friday"))
    assert author.chat(orders[0], "Move it")[-1][1]["code"] == "missing_target"
    assert len(model.requests) == 4


def test_a_model_with_no_tools_takes_the_path_of_small_ones(own_server, model):
    author = own_server.person("Author")
    document = author.create(BEFORE[0])
    model.fails(400, "registry.ollama.ai/library/gemma does not support tools")
    for _ in range(2):
        model.says("question")
        model.says("On Monday.")
        assert author.chat(document, "When does it come?")[-1] == ("done", {})
    assert ["tools" in each for each in model.requests] == [True, *[False] * 4]


def test_find_and_replace_has_the_same_review_and_no_model(
    author, colleague, model, project, orders
):
    author.create("Nothing of theirs.", project_id=project)
    outside = author.create(BEFORE[0])
    asked = {"find": "dupont", "replace": "Martin", "match_case": False}
    run = author.post(f"/api/projects/{project}/replace", json=asked).raise_for_status().json()
    assert dict(followed(author, run["id"]))["notice"] == {"code": "occurrences", "count": 3}
    assert texts(author, orders) == BEFORE
    author.share(orders[0], colleague)
    assert colleague.get(f"/api/documents/{orders[0]}/suggestions").json()["edits"] == []
    assert statuses(settle(author, run, "accept").json()) == ["applied"] * 3
    assert (texts(author, [*orders, outside]), model.requests) == ([*AFTER, BEFORE[0]], [])
    settle(author, run, "undo").raise_for_status()
    assert texts(author, orders) == BEFORE


PLAN = "The roof costs 500 euros. Keep this.\n\nOne\n\nTwo\n\nThree\n\nTo decide soon.\n"
TAKE = {"find": "The roof costs 500 euros. ", "replace": ""}
PUT = {"find": "soon.", "replace": "soon. The roof costs 500 euros."}


def test_half_a_move_is_not_applied_when_the_other_half_was_refused(author, model):
    document = author.create(PLAN)
    mistyped = PUT | {"find": "later."}
    model.does(*(("edit_document", {"changes": [change]}) for change in (mistyped, TAKE)))
    (edit,) = finished(author, document, "Move the roof")["edits"]
    assert (edit["reason"], author.markdown(document)) == ("incomplete", PLAN)


@pytest.mark.parametrize("edits_again", [True, False])
@pytest.mark.parametrize("is_open", [True, False])
@pytest.mark.parametrize("typed", [("500", "900"), ("To decide soon.", "Settled")])
def test_half_a_move_waits_when_a_colleague_changed_the_other_half(
    author, model, typed, is_open, edits_again
):
    document = author.create(PLAN)

    def go_on(_):
        author.edit(document, typed).raise_for_status()
        for _ in range(2 * edits_again):
            model.calls("replace_all", document_id=document, find="Two", replace="Deux")

    model.calls("edit_document", document_id=document, changes=[TAKE, PUT])
    model.decides(go_on)
    (edit,) = finished(author, document if is_open else author.create(), "Move the roof")["edits"]
    assert (edit["reason"], author.markdown(document)) == (
        "changed_meanwhile",
        PLAN.replace(*typed),
    )


def test_erasing_the_open_document_ends_its_run_and_its_steps(server, author, model, orders):
    held = threading.Event()
    model.does(*renaming(orders))
    model.says("Nearly there.", wait=held)
    with started(author, orders[0], RENAME) as (run, events):
        next(each for each in events if each.event == "text")
        author.delete(f"/api/documents/{orders[0]}").raise_for_status()
        author.delete(f"/api/trash/{orders[0]}").raise_for_status()
        assert query(server.data, "SELECT name FROM job_step WHERE job_id = :id", id=run) == []
        held.set()
        assert list(events)[-1].json() == {"stopped": True}


def test_a_replacement_that_is_too_large_is_refused(author, project):
    author.create("e " * 5000, project_id=project)
    asked = {"find": "e", "replace": "x" * 999}
    run = author.post(f"/api/projects/{project}/replace", json=asked).json()
    assert followed(author, run["id"])[-1][1]["cause"]["key"] == "too_much_to_replace"
