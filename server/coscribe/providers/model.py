"""What every language model looks like from outside, and how its stream becomes a reply."""

import asyncio
import random
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from dataclasses import dataclass
from typing import Annotated, Any, NotRequired, Protocol

from typing_extensions import TypedDict

from coscribe.api_types import one_of
from coscribe.errors import Unavailable
from coscribe.providers.thinking import Answer, Habits
from coscribe.providers.tool_calls import StreamedCalls
from coscribe.providers.tool_calls import ToolCall as ToolCall
from coscribe_document.causes import Cause, Explanation
from coscribe_document.tree import whole_characters

Json = dict[str, Any]

SILENCE_SECONDS = 300
"""A model on a small processor may read a long document for minutes before its first word."""
_LONGEST_REPLY = 2_000_000
_BACK_OFF_SECONDS = (1, 3, 9)
_LONGEST_WAIT = 60
STATE = "provider_state"
"""The key of an assistant message that holds what its provider wants back, such as signatures."""
WAIT = "coscribe_wait"
"""The key of a chunk that is no part of the reply, and says why none has come yet."""
WRITTEN_AT = "coscribe_written_at"
"""In a chunk that was held back, the key of the `time.monotonic()` at which it was written."""


class Wait(TypedDict):
    """The embedded model has requests `ahead`, is being loaded, or has read so much."""

    reason: Annotated[str, one_of("queued", "loading", "reading")]
    ahead: NotRequired[int]
    percent: NotRequired[int]


class ModelFailed(Unavailable):
    code = "model_failed"
    may_quote = True
    """A model and its server repeat what they were sent, so the error log drops the message."""
    summary: Explanation | None = None
    """The message without the server's own words, if it adds them to a sentence of ours."""
    may_pass = False
    """Whether the same request may well succeed a little later."""
    wait: float | None = None
    """The seconds that the server asked to be left alone for."""


class ModelAbsent(ModelFailed):
    code = "model_absent"
    may_quote = False


class ModelUnreachable(ModelFailed):
    code = "model_unreachable"
    may_quote = False


class ModelRefused(ModelFailed):
    code = "model_refused"
    http_status = 0


class ModelHasNoTools(ModelRefused):
    """The model, or its server, takes no request that declares tools."""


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


class ModelCut(ModelFailed):
    code = "model_cut"
    may_quote = False


class OutOfRoom(ModelCut):
    """The server is sound, but the model wrote on until its context was full."""


class PromptCut(ModelFailed):
    """The server's context is smaller than the settings say, and it dropped part of the request."""

    may_quote = False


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
    error_code: Annotated[str, one_of("refused", "unreachable", "disk", "corrupt")] | None = None
    error_cause: Cause | None = None


class Model(Protocol):
    habits: Habits

    def status(self) -> Status: ...

    def stream(self, request: Json) -> AsyncGenerator[Json]:
        """Chunks in the shape of OpenAI's chat completions, for a request in that shape.

        One more chunk may hold, under `STATE`, what the provider wants back with this reply.
        """
        ...

    async def close(self) -> None: ...


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    calls: list[ToolCall]
    usage: tuple[int, int] | None
    """Tokens in and out, if the server counted them."""
    first_token_at: float
    provider_state: Json | None = None

    @property
    def message(self) -> Json:
        """The assistant message to put in the next request. It can be stored as JSON."""
        calls = [
            {
                "id": call.id,
                "type": "function",
                "function": {"name": call.name, "arguments": call.arguments},
            }
            for call in self.calls
        ]
        state = {STATE: self.provider_state} if self.provider_state else {}
        return {"role": "assistant", "content": self.text, "tool_calls": calls, **state}


@dataclass(slots=True)
class Output:
    size: int = 0
    """The characters that a model has written so far: its text, its thinking and its calls."""


async def complete(
    model: Model,
    request: Json,
    on_text: Callable[[str], None] = lambda _: None,
    output: Output | None = None,
    on_wait: Callable[[Wait | None], None] = lambda _: None,
) -> Reply:
    """Makes one streamed call. A reply that did not reach its own end raises ModelCut.

    `on_text` gets the answer as it comes, without the model's thinking. `output` measures all
    that the model writes, even if the call fails. A failure that may pass is tried again, unless
    the model has written something, which has been paid for. `on_wait` gets None when the reply
    starts.
    """
    name = request.get("model") or model.status().model
    asked = [message for message in request["messages"] if message["role"] != "assistant"]
    prompt = "\n".join(_text(message.get("content")) for message in asked)
    output = output or Output()
    pauses = iter(_BACK_OFF_SECONDS)
    while True:
        answer = Answer(model.habits.of(name), prompt, on_text)
        try:
            reply = await _read(model, request, answer, output, on_wait)
        except ModelFailed as error:
            wait = None if output.size else _wait_after(error, next(pauses, None))
            if wait is None:
                if not isinstance(error, PromptCut):
                    answer.break_off()
                raise
        else:
            model.habits.note(name, answer.habit)
            return reply
        finally:
            answer.stop_waiting()
        await asyncio.sleep(wait)


def _wait_after(error: ModelFailed, pause: float | None) -> float | None:
    """Returns the seconds to wait before another try, or None if there is to be none."""
    if pause is None or not error.may_pass:
        return None
    if error.wait is None:
        return pause * random.uniform(0.75, 1.25)  # Those refused together come back apart.
    return error.wait if error.wait <= _LONGEST_WAIT else None


async def _read(
    model: Model,
    request: Json,
    answer: Answer,
    output: Output,
    on_wait: Callable[[Wait | None], None],
) -> Reply:
    usage = state = finish = None
    first_token_at = 0.0
    calls = StreamedCalls()
    size = 0
    half_emoji = ""
    async with aclosing(model.stream(request)) as chunks:
        async for chunk in chunks:
            if WAIT in chunk:
                on_wait(chunk[WAIT])
                continue
            try:
                usage = usage_of(chunk) or usage
                choice = (chunk.get("choices") or [{}])[0]
                delta = choice.get("delta") or {}
                text = half_emoji + _text(delta.get("content"))
                thought = _text(delta.get("reasoning_content") or delta.get("reasoning"))
                for fragment in delta.get("tool_calls") or ():
                    calls.add(fragment)
            except (AttributeError, KeyError, TypeError, ValueError):
                raise ModelFailed(
                    "model_reply_not_chat", "The model's reply is not a chat completion."
                ) from None
            size += len(text) + len(thought)
            output.size = size + sum(len(call.arguments) for call in calls.found)
            if output.size and not first_token_at:
                first_token_at = chunk.get(WRITTEN_AT) or time.monotonic()
                on_wait(None)
            if output.size > _LONGEST_REPLY:
                raise ModelCut(
                    "model_reply_endless", "The model's reply never ended, so nothing was changed."
                )
            if thought:
                answer.thinking_comes_apart()
            half_emoji = text[-1:] if "\ud800" <= text[-1:] < "\udc00" else ""
            if text := whole_characters(text.removesuffix(half_emoji)):
                answer.add(text)
            finish = choice.get("finish_reason") or finish
            state = chunk.get(STATE) or state
    if not first_token_at:
        first_token_at = time.monotonic()
        on_wait(None)
    _require_whole(finish)
    answer.end()
    for call in calls.found:
        call.name = whole_characters(call.name)
        call.arguments = whole_characters(call.arguments) or "{}"
    if calls.found and request.get("tool_choice") == "none":  # Ollama ignores that option.
        return Reply(answer.text, [], usage, first_token_at)
    return Reply(answer.text, calls.found, usage, first_token_at, state)


def usage_of(chunk: Json) -> tuple[int, int] | None:
    """Returns a chunk's tokens in and out. A server that does not count may send zeros."""
    counted = chunk.get("usage") or {}
    read = int(counted.get("prompt_tokens") or 0)
    written = int(counted.get("completion_tokens") or 0)
    # Gemini charges for thinking as output, but counts it in the total alone.
    written = max(written, int(counted.get("total_tokens") or 0) - read)
    return (read, written) if read > 0 else None


def _require_whole(finish: str | None) -> None:
    if finish in ("length", "model_length"):
        raise OutOfRoom(
            "model_out_of_room", "The model ran out of room before the end, so nothing was changed."
        )
    if finish == "content_filter":
        raise ModelCut(
            "model_reply_filtered",
            "The provider's content filter stopped the reply, so nothing was changed.",
        )
    if finish in (None, "error", "insufficient_system_resource"):
        raise ModelCut(
            "model_reply_cut", "The model's reply was cut short, so nothing was changed. Try again."
        )


def _text(content: str | list[Json] | None) -> str:
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part.get("type") == "text")
    return "" + (content or "")
