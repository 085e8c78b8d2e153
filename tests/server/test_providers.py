import asyncio
import json
import re
import socket
import threading
from itertools import pairwise
from random import Random
from types import SimpleNamespace

import pytest

from coscribe import failures
from coscribe.assistant.steps.offers import declaration
from coscribe.providers.mistral import MistralModel
from coscribe.providers.model import (
    ModelCut,
    ModelFailed,
    ModelHasNoTools,
    ModelRefused,
    ModelUnreachable,
    complete,
)
from coscribe.providers.openai_compatible import OpenAICompatible
from coscribe.tools.editing import edit_document
from tests.provider_stand_ins import Failing, connected
from tests.scripted_model import call, chunk

KEY = "secret-key"
HELLO = {
    "messages": [{"role": "user", "content": "Hello"}],
    "tools": [declaration(edit_document)],
}
QUESTION = {"messages": HELLO["messages"]}
PROVIDERS = {
    "openai": lambda origin: OpenAICompatible(f"{origin}/v1", "name", KEY),
    "mistral": lambda origin: MistralModel(KEY, "name", server_url=origin),
}


@pytest.fixture(params=PROVIDERS)
def kind(request):
    return request.param


@pytest.fixture
async def provider(kind, model):
    made = PROVIDERS[kind](model.origin)
    yield made
    await made.close()


@pytest.fixture
def waits(monkeypatch):
    """The seconds of each back-off, which are noted and not waited for."""
    noted = []

    async def note(seconds):
        noted.append(seconds)

    monkeypatch.setattr("coscribe.providers.model.asyncio", SimpleNamespace(sleep=note))
    return noted


async def test_the_request_carries_the_key_the_model_and_the_tools(provider, model):
    model.streams(
        chunk(content="Bon"), chunk(content=[{"type": "text", "text": "jour"}]), chunk("stop")
    )
    heard = []
    reply = await complete(provider, HELLO, heard.append)
    assert (reply.text, heard) == ("Bonjour", ["Bon", "jour"])
    request = model.requests[0]
    assert (request["model"], request["stream"]) == ("name", True)
    assert request["tools"] == HELLO["tools"]
    assert model.headers[0]["Authorization"] == f"Bearer {KEY}"


@pytest.mark.parametrize(
    "stream",
    [
        [call('{"n"'), call(": 1}", name=""), call('{"n": 2}', index=1), chunk("tool_calls")],
        [call({"n": 1}), call({"n": 2}), chunk("stop")],
        [call('{"n"'), call(": 1}"), call('{"n": 2}'), chunk("tool_calls")],
    ],
    ids=["fragments", "objects at one index", "name repeated"],
)
async def test_tool_calls_are_read_in_every_shape(provider, model, stream):
    model.streams(*stream)
    calls = (await complete(provider, HELLO)).calls
    assert [(c.name, json.loads(c.arguments)) for c in calls] == [
        ("edit_document", {"n": 1}),
        ("edit_document", {"n": 2}),
    ]
    assert all(len(c.id) == 9 and c.id.isalnum() for c in calls)


async def test_a_stream_with_no_end_is_cut(provider, model):
    model.streams(chunk(content="Half"))
    with pytest.raises(ModelCut):
        await complete(provider, HELLO)


@pytest.mark.parametrize(
    ("status", "says"), [(401, "refused the key"), (429, "quota"), (400, r"400: No \[key\] here")]
)
async def test_a_refusal_says_what_to_do_and_never_shows_the_key(provider, model, status, says):
    model.fails(status, f"No {KEY} here")
    with pytest.raises(ModelRefused, match=says):
        await complete(provider, HELLO)


@pytest.mark.parametrize("wait", ["0", "Wed, 21 Oct 2015 07:28:00 GMT"])
async def test_a_short_wait_is_honoured_and_a_long_one_is_told(provider, model, wait):
    model.fails(429, retry_after=wait)
    model.says("Now")
    assert (await complete(provider, HELLO)).text == "Now"
    model.fails(503, retry_after="120")
    with pytest.raises(ModelRefused, match="in 120 seconds"):
        await complete(provider, HELLO)
    assert len(model.requests) == 3


async def test_a_server_that_is_not_running_is_unreachable(kind):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        provider = PROVIDERS[kind](f"http://127.0.0.1:{closed.getsockname()[1]}")
        with pytest.raises(ModelUnreachable):
            await complete(provider, HELLO)
        await provider.close()


async def test_a_failure_that_may_pass_is_tried_again_after_longer_and_longer_waits(waits):
    with Failing(500, 502, 429) as server:
        async with connected(server) as provider:
            assert (await complete(provider, QUESTION)).text == "I read: Hello"
    assert 0.5 < waits[0] < waits[1] < waits[2] < 15
    with Failing(*[503] * 9) as server:
        async with connected(server) as provider:
            with pytest.raises(ModelRefused, match="503: Not now"):
                await complete(provider, QUESTION)
        assert len(server.requests) == 4


@pytest.mark.parametrize(("status", "reason"), [(400, "Wrong"), (429, "insufficient_quota")])
async def test_a_failure_that_will_last_is_not_tried_again(provider, model, status, reason):
    model.fails(status, reason, retry_after="0")
    with pytest.raises(ModelRefused, match=reason):
        await complete(provider, HELLO)
    assert len(model.requests) == 1


async def test_another_try_never_repeats_what_was_shown(model, waits):
    overloaded = {"error": {"code": 503, "message": "Overloaded"}}
    async with connected(model) as provider:
        for _ in range(2):  # A model's first reply is held back, and later ones are not.
            model.streams(overloaded)
            model.says("Whole")
            heard = []
            await complete(provider, HELLO, heard.append)
            assert heard == ["Whole"]
        model.streams(chunk(content="Half"), overloaded)
        with pytest.raises(ModelFailed, match="Overloaded"):
            await complete(provider, HELLO, heard.append)
    assert (heard, len(model.requests)) == (["Whole", "Half"], 5)


async def test_a_call_that_has_cost_something_is_not_tried_again(provider, model, waits):
    model.streams(call('{"changes": ['), {"error": {"code": 503, "message": "Overloaded"}})
    with pytest.raises(ModelFailed, match="Overloaded"):
        await complete(provider, HELLO)
    assert len(model.requests) == 1


@pytest.mark.parametrize(
    ("status", "reason"),
    [
        (400, "registry.ollama.ai/library/gemma:2b does not support tools"),
        (400, '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser'),
        (400, "Function calling is not enabled for this model"),
        (404, "No endpoints found that support tool use."),
        (500, "tools param requires --jinja flag"),
    ],
)
async def test_a_model_with_no_tools_is_told_apart(provider, model, status, reason):
    model.fails(status, reason, retry_after="0")
    with pytest.raises(ModelHasNoTools) as raised:
        await complete(provider, HELLO)
    assert reason in str(raised.value)


@pytest.mark.parametrize("status", [401, 403, 429])
async def test_the_servers_reason_reaches_the_person_and_not_the_log(provider, model, status):
    model.fails(status, 'Key sk-abc****wxyz is "private" here')
    with pytest.raises(ModelRefused, match=r'Key \[key\] is "private" here') as raised:
        await complete(provider, HELLO)
    assert not re.search("private|here", failures.cause(raised.value))


async def test_an_empty_reply_is_no_error_and_is_not_sent_back(provider, model):
    model.streams(chunk("stop"), {**chunk(), "usage": {"prompt_tokens": 0, "completion_tokens": 0}})
    reply = await complete(provider, HELLO)
    assert (reply.text, reply.calls, reply.usage) == ("", [], None)
    model.says("Now")
    await complete(provider, {"messages": [*HELLO["messages"], reply.message, *HELLO["messages"]]})
    assert {message["role"] for message in model.requests[1]["messages"]} == {"user"}


async def test_a_call_that_was_forbidden_is_dropped(provider, model):
    model.calls("edit_document", text="Done.")
    reply = await complete(provider, HELLO | {"tool_choice": "none"})
    assert (reply.text, reply.calls) == ("Done.", [])


async def answer_to(provider, model, *pieces, asked="Hello"):
    """Returns the text of a reply that comes in these pieces, which must also be all that shows."""
    model.streams(*[chunk(content=piece) for piece in pieces], chunk("stop"))
    heard = []
    request = {"messages": [{"role": "user", "content": asked}]}
    reply = await complete(provider, request, heard.append)
    assert "".join(heard) == reply.text == reply.message["content"]
    return reply.text


@pytest.mark.parametrize(
    ("written", "answer"),
    [
        ("<think>Hm, <b>no</b>.</think>\n\nYes.", "Yes."),
        ("\n<think>\n\n</think>\n\nYes. <think>", "Yes. <think>"),
        ("Hm, let me see.\n</think>\n\nYes.", "Yes."),
        ("</think>Yes, </think> ends it.", "Yes, </think> ends it."),
        ("<think>Never ends", ""),
        ("It ends with `</think>`.", "It ends with `</think>`."),
        ("<thinker> < 3", "<thinker> < 3"),
        ("<thi", "<thi"),
    ],
)
async def test_thinking_is_kept_out_wherever_the_stream_is_split(model, written, answer):
    random = Random(written)
    async with connected(model, "qwen3") as provider:
        for cuts in [
            range(1, len(written)),
            [],
            *[random.sample(range(len(written)), 3) for _ in range(4)],
        ]:
            pieces = [written[a:b] for a, b in pairwise([0, *sorted(cuts), None])]
            assert await answer_to(provider, model, *pieces) == answer


async def test_a_lone_closing_tag_is_understood_whatever_the_models_name(model):
    async with connected(model, "house-model") as provider:
        assert await answer_to(provider, model, "Hm.</think>Yes.") == "Yes."
        assert await answer_to(provider, model, "Hm", "m.", "</think>", "No.") == "No."


async def test_a_document_about_these_tags_keeps_its_words(model):
    text = "Models write </think> when done."
    async with connected(model) as provider:
        assert await answer_to(provider, model, text, asked=f"Correct: {text}") == text


async def test_a_tag_that_an_answer_speaks_of_cuts_nothing(model):
    async with connected(model, "qwen3") as provider:
        for text in ("Models write </think> when done.", "It is “</think>”, in short."):
            assert await answer_to(provider, model, text) == text


async def test_thinking_is_kept_out_of_an_answer_about_these_tags(model):
    async with connected(model) as provider:
        asked = "What is </think> for?"
        assert await answer_to(provider, model, "<think>Hm.</think>So.", asked=asked) == "So."
    async with connected(model) as provider:
        text = "<think>Old</think> words"
        assert await answer_to(provider, model, text, asked=f"Correct:\n{text}") == text


async def test_one_lone_tag_does_not_hold_back_every_later_answer(model):
    async with connected(model) as provider:
        await answer_to(provider, model, "Hm.</think>Yes.")
        await answer_to(provider, model, "Yes.")
        shown = threading.Event()
        model.says("Early", wait=shown)
        async with asyncio.timeout(30):
            await complete(provider, HELLO, lambda _: shown.set())


async def test_the_answer_of_a_model_that_does_not_think_is_shown_as_it_comes(model):
    async with connected(model) as provider:
        for _ in range(2):
            shown = threading.Event()
            model.says("Early", wait=shown)
            async with asyncio.timeout(30):
                await complete(provider, HELLO, lambda _, shown=shown: shown.set())
