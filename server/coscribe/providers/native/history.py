"""Turns messages in the shape of OpenAI's chat completions into pydantic-ai's, and back."""

from dataclasses import replace

from pydantic import ValidationError
from pydantic_ai.messages import (
    BinaryContent,
    ModelMessage,
    ModelMessagesTypeAdapter,
    ModelRequest,
    ModelRequestPart,
    ModelResponse,
    ModelResponsePart,
    SystemPromptPart,
    TextPart,
    ToolCallPart,
    ToolReturnPart,
    UserContent,
    UserPromptPart,
)

from coscribe.providers.messages import text_of, with_states
from coscribe.providers.model import Json


def state_of(response: ModelResponse, origin: str) -> Json:
    """Returns the whole response as JSON, since its signed thinking must go back in its place."""
    return {"origin": origin, "response": ModelMessagesTypeAdapter.dump_json([response]).decode()}


def history_of(messages: list[Json], origin: str) -> list[ModelMessage]:
    history: list[ModelMessage] = []
    calls: dict[str, ToolCallPart] = {}
    for message, state in with_states(messages, origin):
        if message["role"] == "assistant":
            response = _response(message, state)
            ids = [call["id"] for call in message.get("tool_calls", ())]
            calls |= zip(ids, response.tool_calls, strict=True)
            history.append(response)
        elif history and isinstance(history[-1], ModelRequest):
            history[-1] = replace(history[-1], parts=[*history[-1].parts, _part(message, calls)])
        else:
            history.append(ModelRequest([_part(message, calls)]))
    return history


def text_in(response: ModelResponse) -> str:
    return "".join(part.content for part in response.parts if isinstance(part, TextPart))


def _response(message: Json, state: Json) -> ModelResponse:
    """Returns the response as it came, unless the message has been changed since."""
    text = text_of([{"content": message.get("content")}])
    parts: list[ModelResponsePart] = [TextPart(text)] if text.strip() else []
    for call in message.get("tool_calls", ()):
        function = call["function"]
        parts.append(ToolCallPart(function["name"], function["arguments"], call["id"]))
    plain = ModelResponse(parts)
    kept = _kept(state)
    return kept if kept and _gist(kept) == _gist(plain) else plain


def _kept(state: Json) -> ModelResponse | None:
    """Returns None for a state that this release of the library cannot read."""
    try:
        (response,) = ModelMessagesTypeAdapter.validate_json(state["response"])
    except (KeyError, ValidationError):
        return None
    return response if isinstance(response, ModelResponse) else None


def _gist(response: ModelResponse) -> object:
    calls = [(call.tool_name, call.args_as_json_str()) for call in response.tool_calls]
    return text_in(response).strip(), calls


def _part(message: Json, calls: dict[str, ToolCallPart]) -> ModelRequestPart:
    content = message["content"]
    if message["role"] == "tool":
        call = calls[message["tool_call_id"]]
        return ToolReturnPart(call.tool_name, text_of([message]), call.tool_call_id)
    if message["role"] == "system":
        return SystemPromptPart(text_of([message]))
    return UserPromptPart(content if isinstance(content, str) else [*map(_content, content)])


def _content(part: Json) -> UserContent:
    if part["type"] == "image_url":
        return BinaryContent.from_data_uri(part["image_url"]["url"])
    return str(part["text"])
