"""Where servers that speak OpenAI's chat completions differ, and what each wants back."""

import re
from enum import Enum

from coscribe.providers.messages import alternating, with_states
from coscribe.providers.model import Json
from coscribe.providers.tool_calls import StreamedCalls
from coscribe_document.tree import whole_characters

_UNSIGNED = {"google": {"thought_signature": "skip_thought_signature_validator"}}
"""What Google asks for on a call that another model made."""


class Quirk(Enum):
    """A server's demand, with the words by which its refusal makes it known.

    An address says little of what is behind it, so each is learnt from one refused request.
    """

    NO_COUNTS = "stream_options|include_usage"
    NO_REASONING_WITH_TOOLS = "tools with reasoning_effort"
    EVERY_CALL_SIGNED = "missing a .?thought_signature"
    REASONING_IN_EVERY_MESSAGE = (
        "reasoning_content.*(passed back|missing)|missing.*reasoning_content"
    )
    ALTERNATING_ROLES = "roles must alternate|unexpected role|system message must be at the beg"


def quirks_named_in(reason: str) -> set[Quirk]:
    return {quirk for quirk in Quirk if re.search(quirk.value, reason, re.I)}


def body_for(request: Json, origin: str, quirks: set[Quirk]) -> Json:
    """Returns the body of a streamed request, for a server that has these quirks."""
    pairs = with_states(request["messages"], origin)
    messages = [_with_reasoning(message, state, quirks) for message, state in pairs]
    if Quirk.ALTERNATING_ROLES in quirks:
        messages = alternating(messages)
    body = request | {"messages": messages, "stream": True}
    if Quirk.NO_COUNTS not in quirks:
        body["stream_options"] = {"include_usage": True}
    if not body.get("tools"):
        body.pop("tools", None)
        body.pop("tool_choice", None)
    elif Quirk.NO_REASONING_WITH_TOOLS in quirks:
        body["reasoning_effort"] = "none"
    return body


def _with_reasoning(message: Json, state: Json, quirks: set[Quirk]) -> Json:
    if message["role"] != "assistant":
        return message
    blank = {"reasoning_content": ""} if Quirk.REASONING_IN_EVERY_MESSAGE in quirks else {}
    message = {**message, **blank, **state.get("message", {})}
    if "tool_calls" in message:
        signatures = dict(state.get("calls", {}))
        if Quirk.EVERY_CALL_SIGNED in quirks:
            signatures.setdefault("0", _UNSIGNED)  # Of calls made together, the first is signed.
        message["tool_calls"] = [
            call | {"extra_content": signatures[str(place)]} if str(place) in signatures else call
            for place, call in enumerate(message["tool_calls"])
        ]
    return message


class Reasoning:
    """Gathers from a stream what its server wants back with the reply.

    That is DeepSeek's `reasoning_content`, the signature in a call's `extra_content` for Gemini,
    and OpenRouter's `reasoning_details`.
    """

    def __init__(self) -> None:
        self._thoughts: list[str] = []
        self._details: list[Json] = []
        self._calls = StreamedCalls()
        self._signatures: dict[str, Json] = {}

    def add(self, chunk: Json) -> None:
        delta = (chunk.get("choices") or [{}])[0].get("delta") or {}
        if isinstance(delta.get("reasoning_content"), str):
            self._thoughts.append(delta["reasoning_content"])
        if isinstance(delta.get("reasoning_details"), list):
            for detail in delta["reasoning_details"]:
                self._add_detail(detail)
        for fragment in delta.get("tool_calls") or ():
            call = self._calls.add(fragment)
            if fragment.get("extra_content"):
                self._signatures[str(self._calls.found.index(call))] = fragment["extra_content"]

    def state(self, origin: str) -> Json | None:
        message: Json = {}
        if self._thoughts:
            message["reasoning_content"] = whole_characters("".join(self._thoughts))
        if self._details:
            message["reasoning_details"] = self._details
        if not (message or self._signatures):
            return None
        return {"origin": origin, "message": message, "calls": self._signatures}

    def _add_detail(self, detail: Json) -> None:
        """A block of text comes in pieces, and its signature holds for the whole."""
        last = self._details[-1] if self._details else {}
        is_text = detail.get("type") == last.get("type") == "reasoning.text"
        if is_text and detail.get("index") == last.get("index"):
            text = (last.get("text") or "") + (detail.get("text") or "")
            last |= {key: value for key, value in detail.items() if value} | {"text": text}
        else:
            self._details.append(dict(detail))
