"""The OpenAI-compatible path, against llama.cpp's own server running a real model."""

import json
import subprocess
import sys
from types import SimpleNamespace

import httpx
import pytest

from checks.shared_material import SHARED
from checks.small_model import small_model
from coscribe.providers.model import ModelRefused, OutOfRoom, complete
from tests.provider_stand_ins import connected

pytestmark = pytest.mark.timeout(600)

SERVE = """
import os, sys, xllamacpp
params = xllamacpp.CommonParams()
params.model.path, params.chat_template = sys.argv[1:]
params.hostnames = ["127.0.0.1"]
params.n_ctx = 1024
params.n_parallel = params.cpuparams.n_threads = params.cpuparams_batch.n_threads = 1
params.use_jinja = True
params.verbosity = 1
server = xllamacpp.Server(params)
print("\\nlistening", server.listening_address, flush=True)
sys.stdin.read()
os._exit(0)
"""
DAY = {"type": "string", "enum": ["Monday", "Friday"]}
FIND_ROOM = {
    "name": "find_room",
    "description": "Gives the room of the meeting on a day.",
    "parameters": {"type": "object", "properties": {"day": DAY}, "required": ["day"]},
}
QUESTION = {"role": "user", "content": "Which room is the meeting in on Friday?"}
MONDAY = {"name": "find_room", "arguments": '{"day": "Monday"}'}
EXAMPLE = [
    {"role": "user", "content": "Which room is the meeting in on Monday?"},
    {
        "role": "assistant",
        "content": "",
        "tool_calls": [{"id": "a", "type": "function", "function": MONDAY}],
    },
    {"role": "tool", "tool_call_id": "a", "content": "It is in room 12."},
    {"role": "assistant", "content": "Room 12."},
]
"""So small a model calls a tool only once it has seen it done."""
REQUEST = {
    "messages": [*EXAMPLE, QUESTION],
    "tools": [{"type": "function", "function": FIND_ROOM}],
    "temperature": 0,
    "max_tokens": 120,
}


@pytest.fixture(scope="module")
def llama():
    """The model's own chat template has no tools, so it is given one that has."""
    template = (SHARED / "chat" / "tools.jinja").read_text("utf-8")
    command = [sys.executable, "-c", SERVE, small_model(), template]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:
        origin = next(line for line in run.stdout if line.startswith("listening")).split()[1]
        yield SimpleNamespace(origin=origin, url=f"{origin}/v1")


def tokens_in(llama, request):
    """Counts a request's prompt with the server's own template and tokenizer."""
    with httpx.Client(base_url=llama.origin, trust_env=False, timeout=60) as client:
        prompt = client.post("/apply-template", json=request).json()["prompt"]
        return len(client.post("/tokenize", json={"content": prompt}).json()["tokens"])


async def test_a_tool_is_called_and_its_result_used_with_exact_counts(llama):
    heard = []
    async with connected(llama) as model:
        first = await complete(model, REQUEST)
        (call,) = first.calls
        assert (call.name, json.loads(call.arguments)) == ("find_room", {"day": "Friday"})
        result = {"role": "tool", "tool_call_id": call.id, "content": "It is in room 417."}
        messages = [*EXAMPLE, QUESTION, json.loads(json.dumps(first.message)), result]
        last = REQUEST | {"messages": messages, "tool_choice": "none"}
        second = await complete(model, last, heard.append)
    assert "417" in second.text
    assert "".join(heard) == second.text
    assert first.usage[0] == tokens_in(llama, REQUEST)
    assert second.usage[0] == tokens_in(llama, last) > first.usage[0]
    assert first.usage[1] > 0
    assert second.usage[1] >= len(heard) > 1


async def test_a_prompt_past_the_context_is_refused_in_the_servers_words(llama):
    async with connected(llama) as model:
        with pytest.raises(ModelRefused, match="exceeds the available context"):
            await complete(model, {"messages": [{"role": "user", "content": "word " * 2000}]})


async def test_a_reply_that_runs_out_of_room_is_not_taken_for_whole(llama):
    async with connected(llama) as model:
        with pytest.raises(OutOfRoom):
            await complete(model, {"messages": [QUESTION], "max_tokens": 2, "temperature": 0})
