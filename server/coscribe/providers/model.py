"""What every language model looks like from outside, and how its stream becomes a reply."""

import asyncio
import json
import secrets
import time
from collections.abc import AsyncGenerator, Callable, Mapping
from contextlib import aclosing, suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from typing import Annotated, Any, Protocol

from coscribe.api_types import one_of
from coscribe.errors import Unavailable
from coscribe_document.causes import Cause, Explanation, explain
from coscribe_document.tree import whole_characters

Json = dict[str, Any]

SILENCE_SECONDS = 300
"""A model on a small processor may read a long document for minutes before its first word."""
_LONGEST_REPLY = 2_000_000
_RETRIES, _LONGEST_WAIT = 2, 30


class ModelFailed(Unavailable):
    code = "model_failed"
    may_quote = True
    """A model and its server repeat what they were sent, so the error log drops the message."""


class ModelAbsent(ModelFailed):
    code = "model_absent"
    may_quote = False


class ModelUnreachable(ModelFailed):
    code = "model_unreachable"
    may_quote = False


class ModelRefused(ModelFailed):
    code = "model_refused"


class KeyRefused(ModelRefused):
    may_quote = False


class ModelBusy(ModelRefused):
    code = "model_busy"
    may_quote = False

    def __init__(self, wait: float | None) -> None:
        if wait is None:
            super().__init__(
                "model_busy", "The model's server is busy or over its quota. Try again later."
            )
        else:
            super().__init__(
                "model_busy_for",
                "The model's server is busy or over its quota. Try again in {count:.0f} seconds.",
                count=round(wait, 0),
            )
        self.wait = wait


class ModelHasNoTools(ModelRefused):
    pass


class ModelCut(ModelFailed):
    code = "model_cut"
    may_quote = False


class OutOfRoom(ModelCut):
    """The server is sound, but the model wrote on until its context was full."""


class BadCall(ModelFailed):
    """The model called a tool that it was not offered, or gave it the wrong arguments."""


@dataclass(frozen=True, slots=True)
class Status:
    provider: Annotated[str, one_of("openai", "mistral", "embedded")]
    model: str
    state: Annotated[str, one_of("ready", "absent", "downloading", "failed")] = "ready"
    size: int | None = None
    received: int = 0
    error: str | None = None
    error_code: Annotated[str, one_of("refused", "unreachable", "disk")] | None = None
    error_cause: Cause | None = None


class Model(Protocol):
    def status(self) -> Status: ...

    def stream(self, request: Json) -> AsyncGenerator[Json]:
        """Chunks in the shape of OpenAI's chat completions, for a request in that shape."""
        ...

    async def close(self) -> None: ...


@dataclass(slots=True)
class ToolCall:
    name: str = ""
    arguments: str = ""
    id: str = field(default_factory=lambda: secrets.token_hex(5)[:9])
    """Our own: some servers send none, and Mistral wants nine letters or digits."""


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    calls: list[ToolCall]
    usage: tuple[int, int] | None
    """Tokens in and out, if the server counted them."""
    first_token_at: float

    @property
    def message(self) -> Json:
        made = [
            {"id": c.id, "type": "function", "function": {"name": c.name, "arguments": c.arguments}}
            for c in self.calls
        ]
        return {"role": "assistant", "content": self.text, "tool_calls": made}


async def complete(
    model: Model, request: Json, on_text: Callable[[str], None] = lambda _: None
) -> Reply:
    """One streamed call. A reply that did not reach its own end raises ModelCut."""
    for _ in range(_RETRIES):
        try:
            return await _read(model, request, on_text)
        except ModelBusy as busy:
            if busy.wait is None or busy.wait > _LONGEST_WAIT:
                raise
            await asyncio.sleep(busy.wait)
    return await _read(model, request, on_text)


async def _read(model: Model, request: Json, on_text: Callable[[str], None]) -> Reply:
    usage, first_token_at = None, 0.0
    parts: list[str] = []
    calls = _Calls()
    finish, size, held = None, 0, ""
    async with aclosing(model.stream(request)) as chunks:
        async for chunk in chunks:
            first_token_at = first_token_at or time.monotonic()
            try:
                if counted := chunk.get("usage"):
                    usage = int(counted["prompt_tokens"]), int(counted["completion_tokens"])
                choice = (chunk.get("choices") or [{}])[0]
                delta = choice.get("delta") or {}
                text = held + _text(delta.get("content"))
                size += len(text) + sum(map(calls.add, delta.get("tool_calls") or ()))
            except (AttributeError, KeyError, TypeError, ValueError):
                raise ModelFailed(
                    "model_reply_not_chat", "The model's reply is not a chat completion."
                ) from None
            if size > _LONGEST_REPLY:
                raise ModelCut(
                    "model_reply_endless", "The model's reply never ended, so nothing was changed."
                )
            held = text[-1:] if "\ud800" <= text[-1:] < "\udc00" else ""  # Half an emoji.
            if text := whole_characters(text.removesuffix(held)):
                parts.append(text)
                on_text(text)
            finish = choice.get("finish_reason") or finish
    if finish in ("length", "model_length"):
        raise OutOfRoom(
            "model_out_of_room", "The model ran out of room before the end, so nothing was changed."
        )
    if finish in (None, "error", "content_filter"):
        raise ModelCut(
            "model_reply_cut", "The model's reply was cut short, so nothing was changed. Try again."
        )
    for call in calls.found:
        call.name, call.arguments = whole_characters(call.name), whole_characters(call.arguments)
    return Reply("".join(parts), calls.found, usage, first_token_at)


def refusal(status: int, headers: Mapping[str, str], body: str, key: str) -> ModelRefused:
    """What a person can do about an HTTP error from a model's server."""
    if status in (401, 403):
        return KeyRefused(
            "key_refused", "The model's server refused the key. An administrator must check it."
        )
    wait = _seconds(headers.get("retry-after", ""))
    if status == 429 or (status == 503 and wait is not None):
        return ModelBusy(wait)
    return ModelRefused(
        "model_refused",
        "The model's server answered {status}: {reason}",
        status=status,
        reason=explanation(body, key),
    )


def _seconds(retry_after: str) -> float | None:
    with suppress(ValueError):
        return max(0, float(retry_after))
    with suppress(ValueError):
        return max(0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return None


def explanation(body: str, key: str) -> str | Explanation:
    """The server's own words, on one line."""
    try:
        found = json.loads(body)
        found = found.get("error", found)
        found = found if isinstance(found, str) else found.get("message", body)
    except (ValueError, AttributeError):
        found = body
    words = str(found).replace(key, "[key]") if key else str(found)
    return " ".join(whole_characters(words).split())[:300] or explain(
        "no_reason_given", "it gave no reason."
    )


def _text(content: str | list[Json] | None) -> str:
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part.get("type") == "text")
    return "" + (content or "")


class _Calls:
    """Servers send a call whole or in fragments, and some put every call at index 0."""

    def __init__(self) -> None:
        self.found: list[ToolCall] = []
        self._latest: dict[int, ToolCall] = {}

    def add(self, fragment: Json) -> int:
        function, index = fragment.get("function") or {}, fragment.get("index") or 0
        arguments = function.get("arguments") or ""
        arguments = arguments if isinstance(arguments, str) else json.dumps(arguments)
        call = self._latest.get(index)
        if call is None or (function.get("name") and _is_json(call.arguments)):
            call = self._latest[index] = ToolCall()
            self.found.append(call)
        call.name = call.name or function.get("name") or ""
        call.arguments += arguments
        return len(arguments)


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except ValueError:
        return False
    return True
