"""Versions: the tree is kept whenever the log is folded into a snapshot."""

from datetime import datetime
from typing import TypedDict

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.events import CompactionDue, Events
from coscribe.storage import documents, log
from coscribe.storage.store import Store
from coscribe.workers import Background, in_worker
from coscribe.workspace import jobs


class VersionView(TypedDict):
    id: str
    seq: int
    authors: list[str]
    created_at: datetime


class Versions:
    def __init__(
        self, store: Store, permissions: Permissions, events: Events, background: Background
    ) -> None:
        self._store = store
        self._permissions = permissions
        self._background = background
        events.subscribe(CompactionDue, self._schedule)

    async def list_for(self, actor: Actor, document_id: str) -> list[VersionView]:
        await self._permissions.require(actor, document_id, Role.VIEWER)
        return [
            VersionView(id=each.id, seq=each.seq, authors=names, created_at=each.created_at)
            for each, names in await self._store.read(documents.versions, document_id)
        ]

    async def compact(self, document_id: str) -> None:
        """It folds what is stored, never a room's memory, so it is safe at any moment."""
        entries = await self._store.read(log.after, document_id)
        authors = sorted({author for entry in entries[1:] for author in entry.authors})
        snapshot, tree = await in_worker(jobs.fold, [entry.data for entry in entries])
        await self._store.write(log.compact, document_id, entries[-1].seq, snapshot, tree, authors)

    def _schedule(self, event: CompactionDue) -> None:
        self._background.start(self.compact(event.document_id))
