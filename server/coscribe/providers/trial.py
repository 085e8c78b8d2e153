"""Trying a provider with a real tool call, and the step that follows it."""

import json
import time
from contextlib import suppress
from typing import NamedTuple

from coscribe.providers.messages import size_in_bytes, text_of
from coscribe.providers.model import Json, Model, ModelHasNoTools, Reply, ToolCall, complete
from coscribe.providers.usage import Meter
from coscribe_prompts.assembler import BYTES_PER_TOKEN, tokens

_WORD = "harbour"
_RECEIPT = "417"
_ASKED = f'Call note_word with the word "{_WORD}", then tell me the number of the receipt.'
_PARAMETERS = {"type": "object", "properties": {"word": {"type": "string"}}, "required": ["word"]}
_REQUEST: Json = {
    "messages": [{"role": "user", "content": _ASKED}],
    "tools": [
        {
            "type": "function",
            "function": {
                "name": "note_word",
                "description": "Note a word, and get a receipt.",
                "parameters": _PARAMETERS,
            },
        }
    ],
}


class Trial(NamedTuple):
    calls_tools: bool
    uses_result: bool
    seconds: float


async def try_tool_call(model: Model, meter: Meter | None) -> Trial:
    """Has the model call a tool, then answer from its result, which is where many servers fail.

    Raises ModelFailed, with the cause, if either step is not answered.
    """
    started = time.monotonic()
    try:
        first = await _ask(model, _REQUEST, meter)
    except ModelHasNoTools:
        first = await _ask(model, {"messages": [{"role": "user", "content": "Say OK."}]}, meter)
    calls_tools = any(map(_is_right, first.calls))
    uses_result = False
    if calls_tools:
        results = [
            {"role": "tool", "tool_call_id": call.id, "content": f"Receipt number {_RECEIPT}."}
            for call in first.calls
        ]
        messages = [*_REQUEST["messages"], first.message, *results]
        last = _REQUEST | {"messages": messages, "tool_choice": "none"}
        uses_result = _RECEIPT in (await _ask(model, last, meter)).text
    return Trial(calls_tools, uses_result, round(time.monotonic() - started, 2))


async def _ask(model: Model, request: Json, meter: Meter | None) -> Reply:
    reply = await complete(model, request)
    if meter:
        estimate = (size_in_bytes(request) // BYTES_PER_TOKEN, tokens(text_of([reply.message])))
        read, written = reply.usage or estimate
        await meter.record(model.status().model, read, written, estimated=reply.usage is None)
    return reply


def _is_right(call: ToolCall) -> bool:
    with suppress(AttributeError, KeyError, TypeError, ValueError):
        return call.name == "note_word" and _WORD in json.loads(call.arguments)["word"].lower()
    return False
