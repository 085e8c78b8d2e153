"""Choosing the provider in the page, its key, the budget, and search by meaning."""

import asyncio
import time

import httpx
import pytest

from tests import provider_stand_ins
from tests.provider_stand_ins import Gemini, Silent
from tests.scripted_model import ScriptedModel, call, chunk
from tests.server_process import Server
from tests.stores import query

KEY = "sk-very-secret-key"
PROVIDER = "/api/admin/provider"


@pytest.fixture
def server(tmp_path_factory):
    """No model is named in its environment."""
    with Server(tmp_path_factory.mktemp("administered")) as running:
        yield running
    assert KEY not in running.log.read_text()


@pytest.fixture
def admin(server, model):
    person = server.person("Admin", admin=True)
    chosen = {"provider": {"kind": "compatible", "url": model.url, "model": "big"}, "key": KEY}
    person.put(PROVIDER, json=chosen).raise_for_status()
    return person


def test_a_key_is_used_but_never_shown_stored_or_sent_elsewhere(server, admin, author, model):
    document = author.create("Text")
    model.says("Hello.")
    author.chat(document, "Hello")
    assert model.headers[0]["Authorization"] == f"Bearer {KEY}"
    assert admin.get(PROVIDER).json()["key"] == "stored"
    assert KEY not in admin.get(PROVIDER).text + str(query(server.data, "SELECT * FROM setting"))

    renamed = {"kind": "compatible", "url": model.url, "model": "bigger"}
    assert admin.put(PROVIDER, json={"provider": renamed}).json()["key"] == "stored"
    with ScriptedModel() as other:
        moved = {"provider": renamed | {"url": other.url}}
        other.passes_the_trial()
        assert admin.post(f"{PROVIDER}/test", json=moved).json()["calls_tools"]
        assert admin.put(PROVIDER, json=moved).json()["key"] == "none"
        other.says("Hello.")
        author.chat(document, "Hello")
        assert [each["Authorization"] for each in other.headers] == [None, None, None]
    for wrong in ({"kind": "mistral"}, renamed | {"url": "http://127.0.0.300/v1"}):
        assert admin.put(PROVIDER, json={"provider": wrong}).status_code == 422


def test_a_key_under_a_lost_secret_is_asked_for_again(server, admin, author):
    (server.data / "secret.key").unlink()
    assert admin.get(PROVIDER).json()["key"] == "unreadable"
    refused = author.post(f"/api/documents/{author.create()}/chat", json={"message": "Hello"})
    assert refused.json()["code"] == "key_unreadable"


def test_the_test_makes_a_real_tool_call(admin, model):
    model.says("I would rather not.")
    assert admin.post(f"{PROVIDER}/test").json()["calls_tools"] is False
    assert model.requests[0]["tools"][0]["function"]["name"] == "note_word"
    model.fails(401)
    assert admin.post(f"{PROVIDER}/test").json()["code"] == "model_refused"


def test_the_test_takes_a_second_step_and_tells_how_it_went(admin, model):
    with Gemini() as gemini:
        chosen = {"kind": "compatible", "url": gemini.url, "model": "gemini-3"}
        tried = admin.post(
            f"{PROVIDER}/test", json={"provider": chosen, "key": provider_stand_ins.KEY}
        )
        assert tried.json()["uses_result"]
    model.calls("note_word", word="harbour")
    model.says("Done.")
    trial = admin.post(f"{PROVIDER}/test").json()
    assert (trial["calls_tools"], trial["uses_result"]) == (True, False)
    model.calls("note_word", word="harbour")
    model.fails(400, "No second step here.")
    assert "No second step here." in admin.post(f"{PROVIDER}/test").json()["detail"]
    model.fails(400, "gemma:2b does not support tools")
    model.says("OK.")
    assert admin.post(f"{PROVIDER}/test").json()["calls_tools"] is False


async def test_leaving_a_test_closes_its_request_to_the_model(server, admin):
    with Silent() as silent:
        chosen = {"provider": {"kind": "compatible", "url": silent.url, "model": "slow"}}
        async with httpx.AsyncClient(headers=admin.headers, cookies=admin.cookies) as client:
            test = asyncio.create_task(client.post(f"{server.url}{PROVIDER}/test", json=chosen))
            assert await asyncio.to_thread(silent.asked.wait, 60)
            assert admin.put(PROVIDER, json=chosen).is_success
            test.cancel()
            assert await asyncio.to_thread(silent.left.wait, 60)


def test_usage_says_which_totals_hold_an_estimate(admin, model):
    def own_usage():
        month = admin.get("/api/admin/usage").json()
        (own,) = (each for each in month["usage"] if each["model"] == name)
        return own["calls"], own["estimated"], month["spent_is_estimated"]

    name = "sometimes-counted"
    admin.put(PROVIDER, json={"provider": {"kind": "compatible", "url": model.url, "model": name}})
    admin.put("/api/admin/budget", json={"prices": {name: {"input": 1}}})
    counted = {"choices": [], "usage": {"prompt_tokens": 1000, "completion_tokens": 2}}
    model.streams(chunk(content="Yes."), chunk("stop"), counted)
    admin.chat(admin.create("Text"), "Well?")
    assert own_usage() == (1, False, False)
    model.says("Yes.")
    admin.chat(admin.create("Text"), "Well?")
    assert own_usage() == (2, True, True)


def test_thinking_and_tool_calls_that_are_cut_short_are_counted(admin, model):
    name = "cut-short"
    admin.put(PROVIDER, json={"provider": {"kind": "compatible", "url": model.url, "model": name}})
    overloaded = {"error": {"code": 503, "message": "Overloaded"}}
    model.streams(chunk(reasoning_content="a" * 3000), call("b" * 3000), overloaded)
    admin.chat(admin.create("Text"), "Well?")
    usage = admin.get("/api/admin/usage").json()["usage"]
    assert [each["output_tokens"] for each in usage if each["model"] == name] == [2000]


def test_a_request_may_cost_two_until_another_limit_or_none_is_set(admin):
    for sent, limit in [({}, 2), ({"per_run": 0.5}, 0.5), ({"per_run": None}, None)]:
        admin.put("/api/admin/budget", json=sent).raise_for_status()
        assert admin.get("/api/admin/usage").json()["budget"]["per_run"] == limit
    assert admin.put("/api/admin/budget", json={"per_run": -1}).status_code == 422


def test_the_budget_warns_then_stops_the_model_and_never_the_writing(server, admin, model):
    person = server.person("Spender")
    document = person.create("Monday")
    budget = {"monthly": 10, "prices": {"big": {"input": 1000, "output": 3000}}}
    admin.put("/api/admin/budget", json=budget).raise_for_status()

    def ask():
        counted = {"choices": [], "usage": {"prompt_tokens": 1000, "completion_tokens": 1000}}
        model.streams(chunk(content="Yes."), chunk("stop"), counted)
        return dict(person.chat(document, "Well?"))

    assert "notice" not in ask()
    assert ask()["notice"] == {"code": "budget_low", "count": 80}
    assert "done" in ask()
    assert (ask()["error"]["code"], len(model.requests)) == ("budget_spent", 3)
    assert person.edit(document, ("Monday", "Friday")).is_success
    usage = admin.get("/api/admin/usage").json()
    (own,) = (each for each in usage["usage"] if (each["person"] or {}).get("name") == "Spender")
    assert (own["model"], own["calls"], own["input_tokens"], own["cost"]) == ("big", 3, 3000, 12)
    admin.put("/api/admin/budget", json={})
    assert "done" in ask()


def test_search_by_meaning_is_off_until_chosen_and_keeps_to_ones_rights(server, admin, model):
    owner, stranger = server.person("Breeder"), server.person("Stranger")
    near, worded = owner.create("The puppy barks."), owner.create("No dog, no car.")
    owner.create("A vehicle.")
    owner.create("Void, which gets no vector")
    assert ([each["id"] for each in owner.search("dog")], model.embedded) == ([worded], [])
    for _ in range(5):
        owner.create("Nothing")

    admin.put("/api/admin/meaning", json={"model": "vectors"}).raise_for_status()
    deadline = time.monotonic() + 30
    while admin.get("/api/admin/meaning").json()["waiting"] and time.monotonic() < deadline:
        time.sleep(0.05)
    assert [each["id"] for each in owner.search("dog")] == [worded, near]
    assert [owner.search("dog", limit=1, offset=n)[0]["id"] for n in (0, 1)] == [worded, near]
    assert [each["id"] for each in owner.search('"dog"')] == [worded]
    assert stranger.search("dog") == []
    model.says("It barks.")
    owner.chat(owner.post("/api/conversations").json()["id"], "And the dog?", of="conversations")
    assert (
        "The puppy barks."
        in model.requests[-1]["messages"][-1]["content"].partition("<passages>")[2]
    )

    elsewhere = {"kind": "compatible", "url": "http://127.0.0.1:9/v1", "model": "big"}
    admin.put(PROVIDER, json={"provider": elsewhere})
    assert admin.get("/api/admin/meaning").json()["model"] == ""
    admin.put("/api/admin/meaning", json={"model": "vectors"})
    assert [each["id"] for each in owner.search("dog")] == [worded]
    admin.put("/api/admin/meaning", json={"model": ""})
