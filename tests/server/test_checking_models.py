"""A check measures the model in use, and its result decides how far the model is relied on."""

import threading
import time

import pytest

from coscribe.assistant.checking import requests
from coscribe.assistant.checking.results import Measure, Miss, Result
from tests.checked_server import COUNT, TEXT, CheckedServer, Pupil, agree, checked, ended, spoil
from tests.scripted_model import chunk
from tests.server.test_chat_turns import event, selection

CHECK = "/api/admin/check"
HOPELESS = dict.fromkeys(range(COUNT), spoil)


@pytest.fixture
def embedded(tmp_path, model):
    with CheckedServer(tmp_path, model) as running:
        yield running


@pytest.fixture(scope="module")
def provided(tmp_path_factory, model_server):
    with CheckedServer(tmp_path_factory.mktemp("checked"), model_server, {}) as running:
        yield running


@pytest.fixture
def admin(provided, model):
    """The administrator of a server whose provider has never been checked."""
    provided.retire_people()
    person = provided.person("Admin", admin=True)
    choose(person, model, "first")
    return person


def choose(admin, model, name, **more):
    provider = {"kind": "compatible", "url": model.url, "model": name, **more}
    admin.put("/api/admin/provider", json={"provider": provider}).raise_for_status()


def standing(check):
    return tuple(check["standing"][key] for key in ("path", "passed", "trusted"))


def scores(check):
    return [(each["path"], each["right"], each["asked"]) for each in check["result"]["measures"]]


def corrected(person, model):
    """Returns the status and the reason of the edit that a ready action makes."""
    model.reset()
    model.says("sound")
    asked = {"selection": selection("suond", 1, 6), "action": "correct"}
    edit = event(person.chat(person.create("suond"), "Correct", **asked), "edit")
    return edit["status"], edit["reason"]


def test_an_embedded_model_only_proposes_until_that_very_file_has_passed(embedded, model):
    admin = embedded.person("Admin", admin=True)
    assert standing(admin.get(CHECK).json()) == ("guided", False, False)
    assert corrected(admin, model) == ("proposed", "unchecked_model")
    assert len(model.requests) == 1

    model.reset()
    Pupil(model)
    assert standing(checked(admin)) == ("tools", True, True)
    assert {request["is_background"] for request in model.requests} == {True}
    assert admin.get("/api/documents").json()["documents"][1:] == []

    assert corrected(admin, model) == ("applied", None)
    assert model.requests[-1]["is_background"] is False
    model.edits(("£35", "£40"))
    assert event(admin.chat(admin.create(TEXT), "Raise it"), "edit")["status"] == "applied"

    embedded.gguf.write_text("other weights")
    assert corrected(admin, model) == ("proposed", "unchecked_model")


def test_an_unchecked_model_makes_a_new_document_but_only_proposes_a_title(tmp_path, model):
    env = {"COSCRIBE_MODEL": str(tmp_path / "small.gguf"), "COSCRIBE_MODEL_TOOLS": "on"}
    with CheckedServer(tmp_path, model, env) as server:
        author = server.person("Author")
        document = author.create(TEXT)
        model.does(
            ("create_document", {"markdown": "# Letter\n"}), ("rename_document", {"title": "Fees"})
        )
        (_, run), *_ = author.run(document, "Draft a letter, and rename this")
        actions = author.get(f"/api/runs/{run['id']}").json()["actions"]
        assert [(action["status"], action["reason"]) for action in actions] == [
            ("applied", None),
            ("proposed", "unchecked_model"),
        ]


def test_a_result_has_its_score_its_misses_and_its_speed(admin, model):
    def slowly(model):
        pause = threading.Event()
        threading.Timer(1.5, pause.set).start()
        counted = {"choices": [], "usage": {"prompt_tokens": 9000, "completion_tokens": 30}}
        model.streams(chunk(content="Yes."), pause, chunk("stop"), counted)

    Pupil(model, {1: agree, 5: slowly})
    check = checked(admin)
    (measure,) = check["result"]["measures"]
    assert (check["result"]["model"], check["requests"]) == ("first", COUNT)
    assert (measure["right"], measure["low"], measure["high"]) == (9, 0.596, 0.982)
    assert (measure["passed"], measure["wrong_edits"]) == (True, 0)
    assert measure["misses"] == [
        {"id": "case-1", "message": "Is rule 1 fair?", "fault": "no_edit", "detail": "not changed"}
    ]
    assert measure["median_seconds"] < 1.5
    assert 10 < measure["tokens_per_second"] < 30
    usage = admin.get("/api/admin/usage").json()["usage"]
    assert sum(day["calls"] for day in usage if day["model"] == "first") >= len(model.requests)

    choose(admin, model, "second")
    assert admin.get(CHECK).json()["result"] is None
    choose(admin, model, "first")
    assert admin.get(CHECK).json()["result"] == check["result"]


def test_tools_are_given_up_early_and_the_model_is_then_guided(admin, model):
    Pupil(model, HOPELESS)
    check = checked(admin)
    assert scores(check) == [("tools", 0, 5), ("guided", 8, COUNT)]
    faults = {miss["fault"] for miss in check["result"]["measures"][0]["misses"]}
    assert faults == {"wrong_edit", "unwanted_edit"}
    assert standing(check) == ("guided", False, True)
    admin.chat(admin.create(TEXT), "Is rule 3 fair?")
    assert "tools" not in model.requests[-1]


def test_a_server_that_refuses_tools_is_measured_without(admin, model):
    refusal = dict.fromkeys(range(COUNT), lambda model: model.fails(400, "does not support tools"))
    Pupil(model, refusal)
    assert scores(checked(admin)) == [("tools", 0, 0), ("guided", 8, COUNT)]


def test_a_path_that_is_imposed_is_the_only_one_measured_and_binds_no_longer(admin, model):
    choose(admin, model, "first", tools=True)
    Pupil(model, HOPELESS)
    assert scores(checked(admin)) == [("tools", 0, COUNT)]
    choose(admin, model, "first", tools=False)
    assert scores(checked(admin)) == [("guided", 8, COUNT)]
    choose(admin, model, "first")
    assert standing(admin.get(CHECK).json()) == ("tools", False, True)


def test_an_outage_ends_the_check_and_leaves_the_earlier_result(admin, model):
    Pupil(model)
    passed = checked(admin)["result"]
    outages = [
        (lambda model: model.fails(401), "model_refused"),
        (lambda model: model.fails(429), "model_busy"),
        (lambda model: model.fails(500), "model_refused"),
        (lambda model: model.streams(chunk(content="Ye")), "model_cut"),
    ]
    for outage, code in outages:
        Pupil(model, {3: outage})
        check = checked(admin)
        assert (check["job"]["status"], check["job"]["error"]["code"]) == ("failed", code)
        assert check["result"] == passed


def test_a_budget_that_runs_out_ends_the_check(admin, model):
    choose(admin, model, "dear")
    budget = {"monthly": 1, "per_run": None, "prices": {"dear": {"input": 200}}}
    admin.put("/api/admin/budget", json=budget).raise_for_status()
    Pupil(model)
    check = checked(admin)
    assert (check["job"]["error"]["code"], check["result"]) == ("budget_spent", None)
    assert admin.post(CHECK).status_code == 402


def test_a_tool_call_that_the_embedded_server_cannot_parse_is_the_models_fault(embedded, model):
    Pupil(model, {0: lambda model: model.fails(500, "Failed to parse tool call")})
    assert scores(checked(embedded.person("Admin", admin=True))) == [("tools", 9, COUNT)]


def test_one_check_runs_at_a_time_and_any_administrator_can_cancel_it(provided, admin, model):
    pupil = Pupil(model)
    has_come, release = pupil.hold(5)
    job_id = admin.post(CHECK).json()["job"]["id"]
    assert has_come.wait(60)
    other = provided.person("Other", admin=True)
    again = other.post(CHECK).json()
    assert (again["job"]["id"], again["measuring"]) == (job_id, "tools")
    assert again["job"]["progress"] == {"done": len(pupil.asked) - 1, "total": COUNT}
    cancelled = other.post(f"{CHECK}/cancel").json()
    assert (cancelled["job"]["status"], cancelled["result"]) == ("cancelled", None)
    time.sleep(1)
    release.set()
    time.sleep(1)
    assert pupil.asked[-1] == 5


def test_a_check_is_not_credited_to_a_model_that_was_chosen_meanwhile(admin, model):
    has_come, release = Pupil(model).hold(5)
    admin.post(CHECK)
    assert has_come.wait(60)
    choose(admin, model, "second")
    release.set()
    check = ended(admin)
    assert (check["job"]["error"]["cause"]["key"], check["result"]) == ("check_other_model", None)


def test_after_a_crash_only_the_requests_that_were_left_are_asked(embedded, model):
    admin = embedded.person("Admin", admin=True)
    pupil = Pupil(model)
    has_come, release = pupil.hold(5)
    admin.post(CHECK)
    assert has_come.wait(60)
    embedded.kill()
    release.set()
    embedded.start()
    assert scores(ended(admin)) == [("tools", COUNT, COUNT)]
    assert sorted(pupil.asked) == sorted([*range(COUNT), 5])


def test_the_command_checks_alone_and_other_commands_see_its_result(tmp_path, model):
    store = CheckedServer(tmp_path, model)
    notes = tmp_path / "notes.md"
    notes.write_text(TEXT, "utf-8")

    def edit():
        model.reset()
        model.edits(("£35", "£40"))
        return store.run("edit", notes, "Raise it", "--write", COSCRIBE_MODEL_TOOLS="on")

    refused = edit()
    assert (refused.returncode, "check-model" in refused.stderr) == (1, True)
    assert notes.read_text("utf-8") == TEXT

    Pupil(model, {4: spoil})
    done = store.run("check-model")
    assert (done.returncode, "charges" in done.stderr) == (0, True)
    lines = done.stdout.splitlines()
    assert lines[1:3] == ["With tools: 9/10, 90% (95% interval 60% to 98%)", "  Wrong edits: 1"]
    assert lines[4] == '  FAIL case-4 "Is rule 4 fair?": edit that was not asked for (changed)'
    assert edit().returncode == 0
    assert "£40" in notes.read_text("utf-8")


def test_the_command_leaves_the_work_to_a_running_server(embedded, model):
    Pupil(model, HOPELESS)
    done = embedded.run("check-model")
    assert (done.returncode, "Not passed" in done.stdout) == (1, True)
    assert {request["user"] for request in model.requests} == {str(embedded.process.pid)}


def measure(path, right, asked=100, wrong_edits=0):
    faults = ["wrong_edit"] * wrong_edits + ["no_edit"] * (asked - right - wrong_edits)
    misses = [Miss(id="", message="", fault=fault, detail="") for fault in faults]
    speed = {"median_seconds": 1, "tokens_per_second": None}
    return Measure(path=path, total=100, asked=asked, misses=misses, **speed)


@pytest.mark.parametrize(
    ("tools", "guided", "path", "has_passed"),
    [
        ({"right": 80}, 80, "tools", False),
        ({"right": 80}, 81, "guided", False),
        ({"right": 89}, 90, "guided", True),
        ({"right": 98, "wrong_edits": 2}, 90, "tools", False),
        ({"right": 20, "asked": 31}, 10, "guided", False),
    ],
)
def test_the_better_score_chooses_the_path(tools, guided, path, has_passed):
    measures = [measure("tools", **tools), measure("guided", guided)]
    result = Result(model="", checked_at=0, measures=measures)
    assert (result.better_path(), result.has_passed_on(path)) == (path, has_passed)


def test_the_built_in_requests_start_with_a_mix_and_keep_to_one_document_for_a_while():
    cases = requests.built_in()
    assert len({case.id for case in cases}) == len(cases)
    assert requests.documents_of(cases).keys() == {name for case in cases for name in case.files()}
    assert len({case.document for case in cases[:5]}) == 1
    assert len({case.document for case in cases[:10]}) == 2
    assert {case.unchanged for case in cases[:10]} == {True, False}
