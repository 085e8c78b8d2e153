"""Models that turn a text into a vector, for search by meaning: a local one, or a provider's."""

import asyncio
from array import array
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from math import hypot
from multiprocessing import get_context
from pathlib import Path
from typing import Protocol

from coscribe.providers import onnx_process
from coscribe.providers.model import ModelFailed
from coscribe.providers.usage import Meter
from coscribe.settings import LOCAL_EMBEDDING_MODEL
from coscribe_prompts.assembler import tokens

LOCAL = LOCAL_EMBEDDING_MODEL
_LARGEST = 127


class Embedder(Protocol):
    name: str
    """Vectors made under two names cannot be compared."""

    async def embed(self, texts: Sequence[str]) -> list[list[float]]: ...

    async def close(self) -> None: ...


class LocalEmbedder:
    """In a process of its own, which downloads the default model if `folder` is to hold it."""

    def __init__(self, folder: Path, is_default: bool) -> None:
        self.name = str(folder.name)
        self._source = (folder, is_default)
        self._process: ProcessPoolExecutor | None = None

    async def embed(self, texts: Sequence[str]) -> list[list[float]]:
        self._process = self._process or ProcessPoolExecutor(1, get_context("spawn"))
        try:
            job = self._process.submit(onnx_process.embed, *self._source, texts)
            return await asyncio.wrap_future(job)
        except BrokenProcessPool:
            await self.close()
            raise ModelFailed(
                "embedding_stopped", "The embedding model stopped, perhaps short of memory."
            ) from None
        except onnx_process.Unusable as error:
            raise ModelFailed.of(error.explanation) from None

    async def close(self) -> None:
        process, self._process = self._process, None
        if process:
            # Stopping the server must not wait for a download.
            for each in list((process._processes or {}).values()):
                each.kill()
            process.shutdown(cancel_futures=True)


class ProviderEmbedder:
    def __init__(self, url: str, model: str, key: str, meter: Meter) -> None:
        from coscribe.providers.openai_compatible import OpenAICompatible

        self.name = model
        self._server = OpenAICompatible(url, model, key)
        self._meter = meter

    async def embed(self, texts: Sequence[str]) -> list[list[float]]:
        await self._meter.admit()
        vectors = await self._server.embed(texts)
        await self._meter.record(self.name, sum(map(tokens, texts)), 0, estimated=True)
        return vectors

    async def close(self) -> None:
        await self._server.close()


def packed(vector: Sequence[float]) -> bytes:
    """A byte for each number: only its direction counts."""
    largest = max(map(abs, vector))
    if not 0 < hypot(*vector) < float("inf"):
        raise ModelFailed(
            "embedding_without_direction",
            "The embedding model sent a vector that has no direction.",
        )
    return array("b", (round(_LARGEST * each / largest) for each in vector)).tobytes()
