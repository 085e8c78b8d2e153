"""One step of a model that pydantic-ai speaks to, as chunks of OpenAI's chat completions."""

import json
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing

import httpx2
from pydantic_ai import exceptions, models
from pydantic_ai.direct import model_request_stream
from pydantic_ai.messages import (
    ModelResponse,
    ModelResponseStreamEvent,
    PartDeltaEvent,
    PartStartEvent,
    TextPart,
    TextPartDelta,
)
from pydantic_ai.settings import ModelSettings as Options
from pydantic_ai.tools import ToolDefinition

from coscribe.providers import refusals
from coscribe.providers.messages import origin
from coscribe.providers.model import STATE, Json, Model, ModelFailed, ModelRefused, Status
from coscribe.providers.native.history import history_of, state_of
from coscribe.providers.openai_compatible import NOT_CONNECTED
from coscribe.providers.thinking import Habits
from coscribe.settings import ModelSettings

_NO_SUCH_ROUTE = (404, 405)


class NativeModel:
    """A gateway that lacks the provider's own protocol is spoken to through `fallback`."""

    def __init__(
        self,
        settings: ModelSettings,
        named: Callable[[str], models.Model],
        options: Options,
        http: httpx2.AsyncClient,
        fallback: Model,
    ) -> None:
        self.habits = Habits(parses_thinking=True)
        self._settings = settings
        self._named = named
        self._options = options
        self._http = http
        self._fallback = fallback
        self._is_gateway = False
        # The library loads the rest of itself at these two calls, which are off the event loop.
        named(settings.name)
        state_of(ModelResponse([]), "")

    def status(self) -> Status:
        return Status("openai", self._settings.name)

    async def stream(self, request: Json) -> AsyncGenerator[Json]:
        if not self._is_gateway:
            try:
                async with aclosing(self._step(request)) as chunks:
                    async for chunk in chunks:
                        yield chunk
                return
            except ModelRefused as error:
                is_about_model = (request.get("model") or self._settings.name) in str(error)
                if error.http_status not in _NO_SUCH_ROUTE or is_about_model:
                    raise
        async with aclosing(self._fallback.stream(request)) as chunks:
            async for chunk in chunks:
                self._is_gateway = True
                yield chunk

    async def close(self) -> None:
        await self._http.aclose()
        await self._fallback.close()

    async def _step(self, request: Json) -> AsyncGenerator[Json]:
        name = request.get("model") or self._settings.name
        own_origin = origin(self._settings.url, name)
        tools = [_tool(tool["function"]) for tool in request.get("tools") or ()]
        options = self._options.copy()
        if tools and request.get("tool_choice") == "none":
            options["tool_choice"] = "none"
        try:
            async with model_request_stream(
                self._named(name),
                history_of(request["messages"], own_origin),
                model_settings=options,
                model_request_parameters=models.ModelRequestParameters(function_tools=tools),
                instrument=False,
            ) as events:
                async for event in events:
                    yield {"choices": [{"delta": {"content": _new_text(event)}}]}
                response = events.get()
        except exceptions.AgentRunError as error:
            raise self._failure(error) from error
        except (exceptions.UserError, ValueError) as error:  # Such as an image of the wrong kind.
            raise refusals.failure_in_stream(str(error), self._settings.key) from error
        yield _last_chunk(response) | {STATE: state_of(response, own_origin)}

    def _failure(self, error: exceptions.AgentRunError) -> ModelFailed:
        key = self._settings.key
        place = self._http.base_url.netloc.decode()
        if isinstance(error, exceptions.ModelHTTPError):
            body = error.body if isinstance(error.body, str) else json.dumps(error.body or "")
            return refusals.refusal(error.status_code, error.headers or {}, body, key)
        if isinstance(error, exceptions.ModelConnectionError):
            return refusals.unreachable(place) if _never_connected(error) else refusals.silence()
        if isinstance(error, exceptions.ModelEmptyResponseError):
            return refusals.not_a_stream(place)
        if isinstance(error, exceptions.ModelInvalidResponseError):
            return refusals.garbled()
        code = getattr(error, "provider_error_code", None)
        return refusals.failure_in_stream(json.dumps({"code": code, "message": error.message}), key)


def _never_connected(error: BaseException | None) -> bool:
    while error and not isinstance(error, NOT_CONNECTED):
        error = error.__cause__
    return error is not None


def _tool(function: Json) -> ToolDefinition:
    return ToolDefinition(
        name=function["name"],
        description=function.get("description"),
        parameters_json_schema=function["parameters"],
        strict=False,
    )


def _new_text(event: ModelResponseStreamEvent) -> str:
    if isinstance(event, PartStartEvent) and isinstance(event.part, TextPart):
        return event.part.content
    if isinstance(event, PartDeltaEvent) and isinstance(event.delta, TextPartDelta):
        return event.delta.content_delta
    return ""


def _last_chunk(response: ModelResponse) -> Json:
    calls = [
        {"index": index, "function": {"name": call.tool_name, "arguments": call.args}}
        for index, call in enumerate(response.tool_calls)
    ]
    return {
        "choices": [{"delta": {"tool_calls": calls}, "finish_reason": response.finish_reason}],
        "usage": {
            "prompt_tokens": response.usage.input_tokens,
            "completion_tokens": response.usage.output_tokens,
        },
    }
