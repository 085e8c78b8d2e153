"""The same promises, against a stand-in for each provider."""

import asyncio
import json
import socket
from types import SimpleNamespace

import pytest

from coscribe.providers.choice import choose_provider
from coscribe.providers.model import (
    ModelCut,
    ModelFailed,
    ModelRefused,
    ModelUnreachable,
    PromptCut,
    complete,
)
from coscribe.providers.presets import kind_at
from coscribe.settings import ModelSettings
from tests import provider_stand_ins as stand_ins
from tests.provider_stand_ins import READ, SIGNATURE, THOUGHT, WRITTEN, connected

WITH_STATE = {
    stand_ins.OpenAI: SIGNATURE,
    stand_ins.Anthropic: SIGNATURE,
    stand_ins.Gemini: SIGNATURE,
    stand_ins.OpenRouter: SIGNATURE,
    stand_ins.DeepSeek: THOUGHT,
}
ALL = [
    *WITH_STATE,
    stand_ins.OpenAIGateway,
    stand_ins.Qwen,
    stand_ins.Ollama,
    stand_ins.Mistral,
    stand_ins.MistralOnVllm,
]
PROTOCOLS = [stand_ins.OpenAI, stand_ins.Anthropic, stand_ins.Gemini, stand_ins.Mistral]

PROPERTIES = {name: {"type": "string"} for name in ("word", "section", "replace", "title")}
SCHEMA = {"type": "object", "properties": PROPERTIES, "required": ["word"]}
NOTE = {"name": "note", "description": "Notes a word.", "parameters": SCHEMA}
TOOLS = [{"type": "function", "function": NOTE}]
ASKED = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Note it."}]


def each_of(servers):
    return pytest.mark.parametrize("server", servers, indirect=True)


@pytest.fixture
def server(request):
    with request.param() as running:
        yield running


async def first_step(server):
    """Returns the messages of the second step, as they come out of the store after a restart."""
    async with connected(server) as model:
        reply = await complete(model, {"messages": ASKED, "tools": TOOLS})
    (call,) = reply.calls
    assert (reply.text, call.name, call.arguments) == ("", "note", stand_ins.ARGUMENTS)
    result = {"role": "tool", "tool_call_id": call.id, "content": "Noted."}
    return json.loads(json.dumps([*ASKED, reply.message, result], sort_keys=True))


async def ask(server, messages, on_text=lambda _: None, **options):
    async with connected(server) as model:
        return await complete(model, {"messages": messages, "tools": TOOLS, **options}, on_text)


@each_of(ALL)
async def test_two_steps_give_an_answer_with_its_counts_and_no_thinking(server):
    heard = []
    reply = await ask(server, await first_step(server), heard.append)
    assert (reply.text, heard) == ("I read: Noted.", ["I read: ", "Noted."])
    assert reply.usage == (READ, WRITTEN)
    assert json.dumps(SCHEMA["properties"]) in json.dumps(server.requests[-1]["tools"])


@each_of(WITH_STATE)
async def test_what_a_model_signed_goes_back_to_it_and_to_no_other(server):
    messages = await first_step(server)
    await ask(server, messages)
    assert WITH_STATE[type(server)] in json.dumps(server.requests[-1])
    assert server.refusals == []
    with type(server)() as other:
        assert (await ask(other, messages)).text == "I read: Noted."
    assert SIGNATURE not in json.dumps(other.requests)
    assert THOUGHT not in json.dumps(other.requests)


@each_of(ALL)
async def test_a_conversation_from_elsewhere_goes_on_and_is_wrapped_up(server):
    def step(call_id, arguments):
        function = {"name": "note", "arguments": arguments}
        calls = [{"id": call_id, "type": "function", "function": function}]
        yield {"role": "assistant", "content": "", "tool_calls": calls}
        yield {"role": "tool", "tool_call_id": call_id, "content": "Noted."}

    earlier = [{"role": "assistant", "content": "Which?", "tool_calls": []}, ASKED[1]]
    messages = [*ASKED, *earlier, *step("call_first_one", '{"wor'), *step("second", "{}")]
    assert (await ask(server, messages)).text == "I read: Noted."
    last = await ask(server, [*messages, {"role": "user", "content": "End."}], tool_choice="none")
    assert (last.text, last.calls) == ("I read: End.", [])
    assert server.requests[-1]["tools"]


@each_of([stand_ins.OpenAI, stand_ins.Anthropic])
async def test_a_message_that_was_changed_is_sent_as_it_now_is(server):
    messages = await first_step(server)
    messages[2]["tool_calls"][0]["function"]["arguments"] = '{"word": "shortened"}'
    await ask(server, messages)
    assert "shortened" in json.dumps(server.requests[-1])
    assert "harbour" not in json.dumps(server.requests[-1])


@each_of([stand_ins.Anthropic])
async def test_anthropic_is_told_to_cache_the_tools_the_instructions_and_the_messages(server):
    await ask(server, await first_step(server))
    sent = server.requests[-1]
    for blocks in (sent["tools"], sent["system"], sent["messages"][-1]["content"]):
        assert blocks[-1]["cache_control"]["type"] == "ephemeral"
    assert sent["max_tokens"] >= 16_000


@each_of([stand_ins.OpenAI])
async def test_openai_is_told_to_keep_nothing(server):
    await first_step(server)
    assert server.requests[0]["store"] is False


@each_of(PROTOCOLS)
async def test_an_image_and_another_models_name_reach_the_server(server):
    image = {"type": "image_url", "image_url": {"url": "data:image/png;base64,iVBORw0KGgo="}}
    messages = [{"role": "user", "content": [image, {"type": "text", "text": "See."}]}]
    assert (await ask(server, messages, model="small", tool_choice="none")).text == "I read: See."
    assert server.requests[0]["model"] == "small"
    assert "iVBORw0KGgo=" in json.dumps(server.requests[0])


@each_of(PROTOCOLS)
async def test_a_stream_that_breaks_off_is_never_taken_for_a_reply(server):
    server.alter = lambda events: events[:-3]
    with pytest.raises(ModelCut):
        await ask(server, ASKED)


@each_of(PROTOCOLS)
@pytest.mark.parametrize("status", [403, 502])
async def test_a_proxys_page_is_told_by_its_title(server, status):
    page = "<!DOCTYPE html><html><head><title>Gate &amp; way</title><style>p {}</style></head>"
    server.page = (status, "text/html", page)
    with pytest.raises(ModelRefused, match=f"web page.*{status}: Gate & way. Check") as raised:
        await ask(server, ASKED)
    assert "<" not in str(raised.value)
    assert len(server.requests) == (4 if status == 502 else 1)


@each_of(PROTOCOLS)
async def test_a_sign_in_page_is_no_reply(server):
    server.page = (200, "text/html", "<html><title>Sign in</title></html>")
    with pytest.raises(ModelFailed) as raised:
        await ask(server, ASKED)
    assert "<" not in str(raised.value)
    assert "/v1" not in str(raised.value)


@each_of([stand_ins.Qwen])
@pytest.mark.parametrize(("path", "is_advised"), [("", True), ("/v1", False), ("/v1/", False)])
async def test_only_an_address_that_lacks_its_version_is_told_to_add_it(server, path, is_advised):
    server.url = server.origin + path
    server.page = (200, "text/html", "<html><title>Sign in</title></html>")
    with pytest.raises(ModelFailed) as raised:
        await ask(server, ASKED)
    assert ("/v1" in str(raised.value)) == is_advised


@each_of(PROTOCOLS)
async def test_a_refusal_keeps_the_providers_reason(server):
    server.page = (400, "application/json", json.dumps(server.error("Too many tokens.")))
    with pytest.raises(ModelRefused, match=r"400: Too many tokens\.$"):
        await ask(server, ASKED)


@each_of([stand_ins.OpenAI, stand_ins.Anthropic])
async def test_a_wrong_name_is_not_taken_for_a_gateway(server):
    with pytest.raises(ModelRefused, match=r"404: .*absent"):
        await ask(server, ASKED, model="absent")
    assert len(server.requests) == 1


@each_of([stand_ins.Anthropic])
async def test_an_overload_in_mid_stream_is_tried_again(server):
    def overload(events):
        server.alter = lambda events: events
        error = {"type": "overloaded_error", "message": "Overloaded"}
        return [events[0], {"type": "error", "error": error}]

    server.alter = overload
    assert len((await ask(server, ASKED)).calls) == 1
    assert len(server.requests) == 2


@each_of(PROTOCOLS)
async def test_text_follows_no_redirect(server):
    with type(server)() as other:
        server.page = (307, "text/plain", f"{other.url}/chat/completions")
        with pytest.raises(ModelFailed):
            await ask(server, ASKED)
    assert other.requests == []


@pytest.mark.parametrize("kind", ["openai", "anthropic", "compatible", "mistral"])
async def test_cancelling_closes_the_request(kind):
    with stand_ins.Silent() as server:
        async with connected(server, kind=kind) as model:
            call = asyncio.create_task(complete(model, {"messages": ASKED}))
            assert await asyncio.to_thread(server.asked.wait, 60)
            call.cancel()
            assert await asyncio.to_thread(server.left.wait, 60)


@pytest.mark.parametrize("kind", ["openai", "anthropic"])
async def test_a_provider_that_cannot_be_reached_is_named(kind):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(ModelUnreachable, match=place):
            await ask(SimpleNamespace(url=f"http://{place}/v1", kind=kind), ASKED)


@each_of([stand_ins.Uncounting])
async def test_a_server_that_refuses_to_count_is_asked_once(server):
    async with connected(server) as model:
        for _ in range(2):
            assert (await complete(model, {"messages": ASKED})).usage is None
    assert len(server.refusals) == 1


@each_of([stand_ins.Ollama])
async def test_a_prompt_that_ollama_cuts_is_an_error_and_not_an_answer(server):
    long = {"messages": [{"role": "user", "content": "The hall is booked. " * 1500}]}
    heard = []
    async with connected(server, context=32_768) as model:
        assert (await complete(model, {"messages": ASKED})).text
        with pytest.raises(PromptCut, match=r"4,096 tokens.*OLLAMA_CONTEXT_LENGTH=32768"):
            await complete(model, long, heard.append)
        assert heard == []
        server.lists_models = False
        with pytest.raises(PromptCut, match="read only 2,050 tokens"):
            await complete(model, long)
        server.context = 32_768
        server.lists_models = True
        assert (await complete(model, long)).text


async def test_an_address_in_the_environment_tells_its_provider(tmp_path):
    assert kind_at("https://api.openai.com/v1") == "openai"
    assert kind_at("https://town.openai.azure.com/openai/v1") == "openai"
    assert kind_at("https://api.anthropic.com/v1") == "anthropic"
    assert kind_at("https://api.openai.com.example.org/v1") == "compatible"
    ollama = choose_provider(ModelSettings(url="http://localhost:11434/v1", name="any"), tmp_path)
    assert ollama.context_tokens == 4096
    await ollama.model.close()
