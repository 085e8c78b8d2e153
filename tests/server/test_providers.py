import json
import socket

import pytest

from coscribe.providers.mistral import MistralModel
from coscribe.providers.model import ModelCut, ModelRefused, ModelUnreachable, complete
from coscribe.providers.openai_compatible import OpenAICompatible
from coscribe_prompts.catalogue import tools_for
from tests.scripted_model import call, chunk

KEY = "secret-key"
HELLO = {
    "messages": [{"role": "user", "content": "Hello"}],
    "tools": tools_for({"tools", "editable"}),
}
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
