"""Any server that speaks OpenAI's chat completions: Ollama, llama.cpp, vLLM and others."""

import json
from collections.abc import AsyncGenerator, Sequence
from contextlib import suppress

import httpx2

from coscribe.providers.model import (
    SILENCE_SECONDS,
    Json,
    ModelCut,
    ModelFailed,
    ModelUnreachable,
    Status,
    explanation,
    refusal,
)
from coscribe.settings import LOOPBACK


class OpenAICompatible:
    def __init__(self, url: str, name: str, key: str = "", counts: bool = False) -> None:
        self._options = {"stream_options": {"include_usage": True}} if counts else {}
        self._name = name
        self._key = key
        address = httpx2.URL(url)
        self._place = address.netloc.decode()
        self._client = httpx2.AsyncClient(
            base_url=url,
            headers={"Authorization": f"Bearer {key}"} if key else {},
            timeout=httpx2.Timeout(SILENCE_SECONDS, connect=10),
            # A proxy named in the environment has no business reading a local model's traffic.
            trust_env=address.host not in LOOPBACK,
        )

    def status(self) -> Status:
        return Status("openai", self._name)

    async def stream(self, request: Json) -> AsyncGenerator[Json]:
        body = {"model": self._name, "stream": True, **self._options, **request}
        try:
            async with self._client.sse(
                "chat/completions", method="POST", json=body, max_event_size=None
            ) as source:
                if not source.response.is_success:
                    failed = source.response
                    await failed.aread()
                    raise refusal(failed.status_code, failed.headers, failed.text, self._key)
                async for event in source:
                    if event.data == "[DONE]":
                        return
                    if event.data:
                        yield self._chunk(event.data)
        except httpx2.SSEError:
            raise ModelFailed(
                "model_did_not_stream",
                "The server at {address} did not stream a reply. Its URL should end in /v1.",
                address=self._place,
            ) from None
        except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError) as error:
            raise self._unreachable() from error
        except httpx2.HTTPError as error:
            raise ModelCut(
                "model_stopped_answering", "The model stopped answering, so nothing was changed."
            ) from error

    async def embed(self, texts: Sequence[str]) -> list[list[float]]:
        try:
            answer = await self._client.post(
                "embeddings", json={"model": self._name, "input": texts}
            )
        except httpx2.HTTPError as error:
            raise self._unreachable() from error
        if not answer.is_success:
            raise refusal(answer.status_code, answer.headers, answer.text, self._key)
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

    def _unreachable(self) -> ModelUnreachable:
        return ModelUnreachable(
            "model_unreachable",
            "The model at {address} cannot be reached. Check that it is running.",
            address=self._place,
        )

    def _chunk(self, data: str) -> Json:
        try:
            chunk = json.loads(data)
        except ValueError:
            raise ModelCut(
                "model_reply_garbled", "The model's reply was garbled, so nothing was changed."
            ) from None
        if not isinstance(chunk, dict) or chunk.get("error"):
            raise ModelFailed(
                "model_failed", "The model failed: {reason}", reason=explanation(data, self._key)
            )
        return chunk
