"""Keeps the search index current, with one job for each document that has changed.

A document is indexed at the next search, or once it has been quiet, and never by a keystroke.
Those that an earlier release indexed are indexed again in the background.
"""

import asyncio
import logging
import time
from collections.abc import Sequence
from datetime import timedelta

from coscribe.documents import index_rows
from coscribe.errors import NotFound
from coscribe.failures import code_of
from coscribe.features.search import queries
from coscribe.jobs.kinds import JobKind, RunningJob
from coscribe.jobs.queries import Capacity
from coscribe.jobs.service import Jobs, NewJob
from coscribe.jobs.workers import in_worker
from coscribe.storage import documents, passages
from coscribe.storage.store import StorageFailed, Store
from coscribe.storage.tables import now

_QUIET_SECONDS = 30
_PATIENCE_SECONDS = 3
_AT_ONCE = 8
_MOST_OUTDATED_AWAITED = 32

logger = logging.getLogger(__name__)


class Indexing:
    """Runs the jobs that index documents.

    One that cannot be indexed is tried again when it changes, or after a day.
    """

    def __init__(self, store: Store, jobs: Jobs) -> None:
        self._store = store
        self._jobs = jobs
        capacity = Capacity(on_a_node=4 * _AT_ONCE, for_a_person=4 * _AT_ONCE)
        jobs.register(JobKind(queries.INDEX, self._index, capacity, is_kept_when_done=False))

    async def catch_up(self, scope: passages.Scope) -> int:
        """Waits a little for the documents that have changed, and returns how many are behind."""
        behind = await self._store.read(passages.behind, scope)
        outdated = await self._store.read(passages.outdated, scope)
        if len(outdated) > _MOST_OUTDATED_AWAITED:  # Waiting would slow each search for minutes.
            return await self._wait_for(behind) + len(outdated)
        return await self._wait_for(behind + outdated)

    async def _wait_for(self, document_ids: Sequence[str]) -> int:
        if not document_ids:
            return 0
        pending = await self._store.read(queries.worth_indexing, document_ids)
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while pending and time.monotonic() < deadline:
            batch = pending[:_AT_ONCE]
            try:
                late = await self._index_within(batch, deadline - time.monotonic())
            except StorageFailed as failure:
                logger.error("Search was not brought up to date: %s", failure)
                break
            pending = pending[_AT_ONCE:]
            if late:
                return late + len(pending)
        return len(pending)

    async def keep_up(self) -> None:
        """Indexes the quiet documents one by one, so that a search finds no queue before it."""
        while True:
            try:
                since = now() - timedelta(seconds=_QUIET_SECONDS)
                quiet = await self._store.read(passages.behind_and_quiet, since)
                outdated = await self._store.read(passages.outdated, None)
                for change in await self._store.read(queries.worth_indexing, quiet + outdated):
                    await self._index_within([change], None)
            except StorageFailed as failure:
                logger.error("Search was not brought up to date: %s", failure)
            await asyncio.sleep(_QUIET_SECONDS)

    async def _index_within(self, changed: Sequence[queries.Changed], seconds: float | None) -> int:
        """Adds their jobs and waits that long at most. Returns how many have not ended."""
        ids = []
        for document_id, seq in changed:
            payload = {"document_id": document_id, "seq": seq}
            new = NewJob(kind=queries.INDEX, key=document_id, payload=payload)
            ids.append(await self._jobs.add(new))
        return len(await self._jobs.wait(ids, seconds))

    async def _index(self, job: RunningJob) -> None:
        document_id = job.payload["document_id"]
        try:
            document, entries = await self._store.read(documents.with_log, document_id)
        except NotFound:  # It was deleted meanwhile.
            return
        if not passages.needs_indexing(document, document.seq):
            return
        updates = [entry.data for entry in entries]
        try:
            title, rows = await in_worker(index_rows.of_log, updates)
        except Exception as error:
            logger.error("The document %s cannot be indexed: %s", document_id, code_of(error))
            raise

        # It is written in parts, since typing waits for each transaction.
        steps = await self._store.read(passages.difference, document_id, rows)
        size = passages.ROWS_AT_ONCE
        # The last part is left to `save`, which works out what is still to do.
        for start in range(0, len(steps) - size, size):
            await job.write(passages.change, document_id, document.seq, steps[start : start + size])
        await job.write(passages.save, document_id, document.seq, title, rows)
