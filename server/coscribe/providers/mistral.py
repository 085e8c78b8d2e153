"""Mistral's API, through its own client."""

import hashlib
import re
from collections.abc import AsyncGenerator

import httpx2
from mistralai.client import Mistral
from mistralai.client.errors import MistralError

from coscribe.providers.messages import alternating, with_states
from coscribe.providers.model import SILENCE_SECONDS, Json, ModelCut, ModelUnreachable, Status
from coscribe.providers.refusals import refusal
from coscribe.providers.thinking import Habits

DEFAULT_MODEL = "mistral-medium-latest"


class MistralModel:
    def __init__(self, key: str, name: str = "", server_url: str | None = None) -> None:
        self.habits = Habits(parses_thinking=True)
        self._key = key
        self._name = name or DEFAULT_MODEL
        self._http = httpx2.AsyncClient()
        self._client = Mistral(
            api_key=key,
            server_url=server_url,
            async_client=self._http,
            timeout_ms=SILENCE_SECONDS * 1000,
        )

    def status(self) -> Status:
        return Status("mistral", self._name)

    async def stream(self, request: Json) -> AsyncGenerator[Json]:
        messages = [_with_short_ids(message) for message, _ in with_states(request["messages"], "")]
        name = request.get("model") or self._name
        request = request | {"model": name, "messages": alternating(messages)}
        try:
            async with await self._client.chat.stream_async(**request) as events:
                async for event in events:
                    yield event.data.model_dump()
        except MistralError as error:
            raise refusal(error.status_code, error.headers, error.body, self._key) from error
        except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError) as error:
            raise ModelUnreachable(
                "mistral_unreachable", "Mistral cannot be reached. Check the network."
            ) from error
        except (httpx2.HTTPError, ValueError) as error:
            raise ModelCut(
                "mistral_reply_broke_off", "Mistral's reply broke off, so nothing was changed."
            ) from error

    async def close(self) -> None:
        await self._http.aclose()


def _with_short_ids(message: Json) -> Json:
    """Mistral refuses a call's id unless it is nine letters or digits."""
    if "tool_call_id" in message:
        return message | {"tool_call_id": _short(message["tool_call_id"])}
    if "tool_calls" in message:
        calls = [call | {"id": _short(call["id"])} for call in message["tool_calls"]]
        return message | {"tool_calls": calls}
    return message


def _short(call_id: str) -> str:
    is_short = re.fullmatch("[a-zA-Z0-9]{9}", call_id)
    return call_id if is_short else hashlib.sha256(call_id.encode()).hexdigest()[:9]
