"""Any server that speaks OpenAI's chat completions: Ollama, llama.cpp, vLLM, Gemini, DeepSeek.

pydantic-ai's reader of this protocol is not used: it takes a stream that broke off for a whole
reply, and merges the calls that some of these servers send under one index.
"""

import json
import re
from collections import defaultdict
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing, suppress

import httpx2

from coscribe.providers import cut_prompts, refusals
from coscribe.providers.dialects import Quirk, Reasoning, body_for, quirks_named_in
from coscribe.providers.messages import origin
from coscribe.providers.model import (
    SILENCE_SECONDS,
    STATE,
    Json,
    ModelFailed,
    ModelRefused,
    Status,
    usage_of,
)
from coscribe.providers.thinking import Habits
from coscribe.settings import LOOPBACK

_API_VERSION = re.compile(r"/v\d")
NOT_CONNECTED = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError)


def client_for(url: str, headers: dict[str, str] | None = None) -> httpx2.AsyncClient:
    """Returns a client that follows no redirect, so that text goes to this address alone."""
    return httpx2.AsyncClient(
        base_url=url,
        headers=headers,
        timeout=httpx2.Timeout(SILENCE_SECONDS, connect=10),
        # A proxy named in the environment has no business reading a local model's traffic.
        trust_env=httpx2.URL(url).host not in LOOPBACK,
    )


class OpenAICompatible:
    def __init__(self, url: str, name: str, key: str = "", context_tokens: int = 0) -> None:
        """`context_tokens` is the context that requests are made to fit, if it is known."""
        self.habits = Habits()
        self._url = url
        self._name = name
        self._key = key
        self._context_tokens = context_tokens
        self._place = httpx2.URL(url).netloc.decode()
        self._client = client_for(url, {"Authorization": f"Bearer {key}"} if key else {})
        self._quirks: defaultdict[str, set[Quirk]] = defaultdict(set)

    def status(self) -> Status:
        return Status("openai", self._name)

    async def stream(self, request: Json) -> AsyncGenerator[Json]:
        request = request | {"model": request.get("model") or self._name}
        known = self._quirks[request["model"]]
        tried = set(known)
        while True:
            try:
                async with aclosing(self._reply(request, tried)) as chunks:
                    async for chunk in chunks:
                        known |= tried  # Only an answer shows that a refusal was understood.
                        yield chunk
                return
            except ModelRefused as error:
                named = quirks_named_in(str(error))
                if named <= tried:
                    raise
                tried |= named

    async def embed(self, texts: Sequence[str]) -> list[list[float]]:
        try:
            answer = await self._client.post(
                "embeddings", json={"model": self._name, "input": texts}
            )
        except httpx2.HTTPError as error:
            raise refusals.unreachable(self._place) from error
        if not answer.is_success:
            raise refusals.refusal(answer.status_code, answer.headers, answer.text, self._key)
        with suppress(KeyError, TypeError, ValueError):
            rows = sorted(answer.json()["data"], key=lambda each: each.get("index", 0))
            vectors = [list(map(float, each["embedding"])) for each in rows]
            if len(vectors) == len(texts) and all(vectors):
                return vectors
        raise ModelFailed(
            "no_embeddings_sent",
            "The server at {address} did not send embeddings.",
            address=self._place,
        )

    async def close(self) -> None:
        await self._client.aclose()

    async def _reply(self, request: Json, quirks: set[Quirk]) -> AsyncGenerator[Json]:
        own_origin = origin(self._url, request["model"])
        reasoning = Reasoning()
        is_first = True
        usage = None
        async with aclosing(self._chunks(body_for(request, own_origin, quirks))) as chunks:
            async for chunk in chunks:
                if is_first and chunk.get("system_fingerprint") == cut_prompts.OLLAMA_FINGERPRINT:
                    await cut_prompts.check_ollama(self._client, request, self._context_tokens)
                is_first = False
                yield chunk  # The reader refuses a chunk of the wrong shape before it is used here.
                reasoning.add(chunk)
                usage = usage_of(chunk) or usage
        if usage:
            cut_prompts.check_count(request, usage[0])
        yield {STATE: reasoning.state(own_origin)}

    async def _chunks(self, body: Json) -> AsyncGenerator[Json]:
        try:
            async with self._client.sse(
                "chat/completions", method="POST", json=body, max_event_size=None
            ) as source:
                if not source.response.is_success:
                    failed = source.response
                    await failed.aread()
                    raise refusals.refusal(
                        failed.status_code, failed.headers, failed.text, self._key
                    )
                async for event in source:
                    if event.data == "[DONE]":
                        return
                    if event.data:
                        yield self._chunk(event.data)
        except httpx2.SSEError:
            if _API_VERSION.search(httpx2.URL(self._url).path):
                raise refusals.not_a_stream(self._place) from None
            raise refusals.lacking_version(self._place) from None
        except NOT_CONNECTED as error:
            raise refusals.unreachable(self._place) from error
        except httpx2.HTTPError as error:
            raise refusals.silence() from error

    def _chunk(self, data: str) -> Json:
        try:
            chunk = json.loads(data)
        except ValueError:
            raise refusals.garbled() from None
        if not isinstance(chunk, dict) or chunk.get("error"):
            raise refusals.failure_in_stream(data, self._key)
        return chunk
