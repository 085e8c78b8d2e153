"""Semantic search: giving passages their vectors, and finding the nearest to a question."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

from coscribe.errors import Problem
from coscribe.failures import code_of, report
from coscribe.providers.embedding import Embedder, packed
from coscribe.providers.last_call import Failure
from coscribe.providers.model import ModelBusy, ModelFailed, ModelUnreachable
from coscribe.providers.models import Models
from coscribe.storage import passages
from coscribe.storage.store import Store
from coscribe_document.causes import Explanation, explain

_AT_ONCE = 8
_HARMLESS = "A test."
_REST_SECONDS = 2
_RETRY_SECONDS = 300
_PATIENCE_SECONDS = 3
_LONGEST_TEXT = 2000
_MOST = 40
_LEAST_COSINE = 0.3
_LEAST_LEAD = 0.9


class SemanticSearch:
    def __init__(self, store: Store, models: Models) -> None:
        self._store = store
        self._models = models
        self._woken = asyncio.Event()
        self.failure: Failure | None = None

    def start_again(self) -> None:
        """Forgets the last failure, and wakes the loop that gives passages their vectors."""
        self.failure = None
        self._woken.set()

    async def nearest(self, scope: passages.Scope, question: str) -> list[int] | None:
        """Returns the ids of the passages nearest to the question, best first.

        Returns None if semantic search is off or failing, and the caller must then search by words
        alone.
        """
        try:
            async with _patience():
                if self.failure:
                    return None
                embedder = await self._models.embedder()
                if not embedder:
                    return None
                wanted = packed((await embedder.embed([question[:_LONGEST_TEXT]]))[0])
        except Exception as error:
            report("A search went without the embedding model", error)
            return None
        return await self._store.read(
            lambda session: _nearest(wanted, passages.vectors(session, scope, embedder.name))
        )

    async def keep_up(self) -> None:
        """Gives a vector to each passage that lacks one, after dropping any other model's."""
        cleared_for = None
        while True:
            self._woken.clear()
            try:
                if embedder := await self._models.embedder():
                    while cleared_for != embedder.name:
                        if not await self._store.write(
                            passages.forget_other_vectors, embedder.name
                        ):
                            cleared_for = embedder.name
                    is_busy = await self._embed_some(embedder)
                    self.failure = None
                    if is_busy:
                        continue
            except Exception as error:
                failure = Failure(code_of(error), _why(error))
                if self._woken.is_set():
                    continue
                self.failure = failure
                report("Passages were not given their vectors", error)
            with suppress(TimeoutError):
                async with asyncio.timeout(_RETRY_SECONDS if self.failure else _REST_SECONDS):
                    await self._woken.wait()

    async def _embed_some(self, embedder: Embedder) -> bool:
        if waiting := await self._store.read(passages.without_vector, _AT_ONCE):
            texts = [f"{above[:200]}\n{text}"[:_LONGEST_TEXT] for _, above, text in waiting]
            embedded = zip(waiting, await _vectors(embedder, texts), strict=True)
            rows = [(key, text, vector) for (key, _, text), vector in embedded]
            await self._store.write(passages.set_vectors, embedder.name, rows)
        return bool(waiting)


@asynccontextmanager
async def _patience() -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            yield
    except TimeoutError:
        raise ModelFailed(
            "embedding_too_slow", "It took over {seconds} seconds.", seconds=_PATIENCE_SECONDS
        ) from None


def _why(error: Exception) -> Explanation:
    """Returns the explanation that administrators see.

    It quotes no passage, because a model's refusal of one never comes this far.
    """
    if isinstance(error, Problem):
        return error.explanation
    return explain("see_error_log", "The error log says why.")


async def _vectors(embedder: Embedder, texts: Sequence[str]) -> list[bytes | None]:
    """Returns each text's packed vector, or None for a text that the model refuses while it takes
    others. Search by words still finds that one.
    """
    try:
        return [packed(vector) for vector in await embedder.embed(texts)]
    except (ModelBusy, ModelUnreachable):
        raise
    except ModelFailed as error:
        packed((await embedder.embed([_HARMLESS]))[0])
        if len(texts) > 1:
            return [(await _vectors(embedder, [text]))[0] for text in texts]
        report("A passage was given no vector", error)
        return [None]


def _nearest(wanted: bytes, batches: Iterable[Sequence[Any]]) -> list[int]:
    """Returns the ids of the vectors nearest to `wanted`, best first.

    Only those that stand out from the rest count, since some models find all texts rather alike.
    """
    import numpy as np

    def directions(vectors: Sequence[bytes]) -> Any:
        rows = np.frombuffer(b"".join(vectors), np.int8).reshape(-1, len(wanted)).astype("f4")
        return rows / np.linalg.norm(rows, axis=1, keepdims=True)

    ids: list[int] = []
    parts = []
    direction = directions([wanted])[0]
    for batch in batches:
        fitting = [row for row in batch if len(row[1]) == len(wanted)]
        ids += [row[0] for row in fitting]
        parts.append(directions([row[1] for row in fitting]) @ direction)
    if not ids:
        return []
    cosines = np.concatenate(parts)
    least = max(_LEAST_COSINE, cosines.mean() + _LEAST_LEAD * cosines.std() - 1e-6)
    return [ids[index] for index in np.argsort(-cosines)[:_MOST] if cosines[index] >= least]
