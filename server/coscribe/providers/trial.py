"""Trying a provider with a real tool call."""

import json
import time
from contextlib import suppress
from typing import NamedTuple

from coscribe.providers.model import Json, Model, complete
from coscribe.providers.usage import Meter

_WORD = "harbour"
_PARAMETERS = {"type": "object", "properties": {"word": {"type": "string"}}, "required": ["word"]}
_REQUEST: Json = {
    "messages": [{"role": "user", "content": f'Call note_word with the word "{_WORD}".'}],
    "tools": [
        {
            "type": "function",
            "function": {
                "name": "note_word",
                "description": "Note a word.",
                "parameters": _PARAMETERS,
            },
        }
    ],
}


class Trial(NamedTuple):
    calls_tools: bool
    seconds: float


async def try_tool_call(model: Model, meter: Meter | None) -> Trial:
    """Raise ModelFailed, with the cause, if the model does not answer at all."""
    started, called = time.monotonic(), False
    reply = await complete(model, _REQUEST)
    if meter:
        await meter.record(model.status().model, *reply.usage or (0, 0))
    with suppress(IndexError, KeyError, TypeError, ValueError):
        call = reply.calls[0]
        called = call.name == "note_word" and _WORD in json.loads(call.arguments)["word"].lower()
    return Trial(called, round(time.monotonic() - started, 2))
