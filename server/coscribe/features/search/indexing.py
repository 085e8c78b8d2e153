"""Keeping passages level with the log. A keystroke pays nothing: a search does, or a lull."""

import asyncio
import logging
from datetime import timedelta

from coscribe.documents import index_rows
from coscribe.errors import NotFound, Problem
from coscribe.features.imports import queries as imports
from coscribe.jobs.background import Background
from coscribe.jobs.workers import in_worker
from coscribe.storage import documents, passages
from coscribe.storage.store import StorageFailed, Store
from coscribe.storage.tables import now
from coscribe_document.errors import DocumentError

_LULL_SECONDS = 30
_PATIENCE_SECONDS, _AT_ONCE = 3, 8

logger = logging.getLogger(__name__)


class Indexing:
    def __init__(self, store: Store, background: Background) -> None:
        self._store = store
        self._background = background
        self._running: dict[str, asyncio.Task[None]] = {}
        self._unreadable: dict[str, int] = {}
        """The log entry at which each failed, so that it is not tried at every search."""

    async def catch_up(self, scope: passages.Scope) -> int:
        """Wait a little for those that have changed. Return how many are still behind."""
        behind = await self._store.read(passages.behind, scope)
        deadline = asyncio.get_running_loop().time() + _PATIENCE_SECONDS
        for done in range(0, len(behind), _AT_ONCE):
            if (left := deadline - asyncio.get_running_loop().time()) <= 0:
                return len(behind) - done
            tasks = [self._start(each) for each in behind[done : done + _AT_ONCE]]
            if late := (await asyncio.wait(tasks, timeout=left))[1]:
                return len(behind) - done - len(tasks) + len(late)
        return 0

    async def keep_up(self) -> None:
        while True:
            try:
                since = now() - timedelta(seconds=_LULL_SECONDS)
                for document_id in await self._store.read(passages.behind_and_quiet, since):
                    await asyncio.wait([self._start(document_id)])
            except StorageFailed as failure:
                logger.error("Search was not brought up to date: %s", failure)
            await asyncio.sleep(_LULL_SECONDS)

    def _start(self, document_id: str) -> asyncio.Task[None]:
        if document_id not in self._running:
            task = self._running[document_id] = self._background.start(self._index(document_id))
            task.add_done_callback(lambda _: self._running.pop(document_id))
        return self._running[document_id]

    async def _index(self, document_id: str) -> None:
        try:
            document, entries = await self._store.read(documents.with_log, document_id)
        except NotFound:
            return
        if self._unreadable.get(document_id) == document.seq:
            return
        is_imported = await self._store.read(imports.origin, document_id) is not None
        try:
            updates = [each.data for each in entries]
            title, rows = await in_worker(index_rows.of_log, updates, document.name, is_imported)
        except (DocumentError, Problem) as error:
            self._unreadable[document_id] = document.seq
            logger.error("The document %s cannot be indexed: %s", document_id, error.code)
        else:
            await self._save(document_id, document.seq, title, rows)

    async def _save(self, document_id: str, seq: int, title: str, rows: list[passages.Row]) -> None:
        gone, new = await self._store.read(passages.difference, document_id, rows)
        step = passages.ROWS_AT_ONCE
        for start in range(step, max(len(gone), len(new)), step):
            some = gone[start : start + step], new[start : start + step]
            await self._store.write(passages.change, document_id, seq, *some)
        await self._store.write(passages.save, document_id, seq, title, rows)
