"""Versions: the tree is kept whenever the log is folded, and whenever someone names it."""

import asyncio
from typing import Any

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.errors import NotFound, WrongCall
from coscribe.events import CompactionDue, EditChanged, Events
from coscribe.storage import log, versions
from coscribe.storage.store import Store
from coscribe.storage.tables import Version, now
from coscribe.sync.rooms import Rooms
from coscribe.workers import Background, in_worker
from coscribe.workspace import jobs
from coscribe.workspace.comparing import compare
from coscribe.workspace.edits import RESTORE, Edits, EditView, Request

CURRENT = "current"
"""In place of a version's id: the document as it is now."""


class Versions:
    def __init__(
        self,
        store: Store,
        permissions: Permissions,
        rooms: Rooms,
        edits: Edits,
        events: Events,
        background: Background,
    ) -> None:
        self._store = store
        self._permissions = permissions
        self._rooms = rooms
        self._edits = edits
        self._background = background
        self._edited: set[str] = set()
        events.subscribe(CompactionDue, self._on_due)
        events.subscribe(EditChanged, self._on_edit)

    async def list_for(self, actor: Actor, document_id: str) -> dict[str, Any]:
        await self._permissions.require(actor, document_id, Role.VIEWER)
        await self._rooms.flush(document_id)
        found, since, names = await self._store.read(versions.history, document_id)

        def named(authors: list[str]) -> list[str]:
            return [names.get(each, each) for each in authors]

        shown = {"id", "seq", "name", "created_at"}
        listed = [
            each.model_dump(include=shown) | {"authors": named(each.authors)} for each in found
        ]
        return {"versions": listed, "authors_since": named(since)}

    async def add(self, actor: Actor, document_id: str, name: str) -> dict[str, str]:
        await self._permissions.require(actor, document_id, Role.EDITOR)
        if not (name := _one_line(name)):
            raise WrongCall("A version needs a name.")
        await self._keep_present(document_id)
        return {
            "id": await self._store.write(versions.name_latest, document_id, name),
            "name": name,
        }

    async def rename(self, actor: Actor, version_id: str, name: str) -> None:
        """With an empty name it becomes automatic again."""
        await self._find(actor, version_id, Role.EDITOR)
        await self._store.write(versions.rename, version_id, _one_line(name))

    async def compare(self, actor: Actor, version_id: str, other_id: str) -> dict[str, Any]:
        version = await self._find(actor, version_id, Role.VIEWER)
        other: bytes | list[bytes]
        if other_id == CURRENT:
            await self._rooms.flush(version.document_id)
            other = [each.data for each in await self._store.read(log.after, version.document_id)]
        else:
            found = await self._find(actor, other_id, Role.VIEWER)
            if found.document_id != version.document_id:
                raise WrongCall("The two versions are not of one document.")
            other = found.tree
        return await in_worker(compare, version.tree, other)

    async def restore(self, actor: Actor, version_id: str, tab: str | None) -> EditView:
        """What it replaces is kept as a version too."""
        version = await self._find(actor, version_id, Role.EDITOR)
        tree = await in_worker(jobs.unpack, version.tree)
        await self._keep_present(version.document_id)
        await self._store.write(versions.pin_latest, version.document_id)
        request = Request(actor, version.document_id, RESTORE, tab=tab)
        return await self._edits.make(request, lambda _: tree)

    async def compact(self, document_id: str) -> None:
        """It folds what is stored, never a room's memory, so it is safe at any moment."""
        entries = await self._store.read(log.after, document_id)
        if len(entries) > 1:
            authors = sorted({author for entry in entries[1:] for author in entry.authors})
            folded = await in_worker(jobs.fold, [entry.data for entry in entries])
            await self._store.write(log.compact, document_id, entries[-1].seq, *folded, authors)
            await self._store.write(versions.thin, document_id, now())

    def _on_due(self, event: CompactionDue) -> None:
        self._background.start(self.compact(event.document_id))

    def _on_edit(self, event: EditChanged) -> None:
        if event.document_id not in self._edited:
            self._edited.add(event.document_id)
            self._background.start(self._compact_later(event.document_id))

    async def _compact_later(self, document_id: str) -> None:
        """A document that only programs edit has no room to ask for it."""
        await asyncio.sleep(log.SECONDS_PER_VERSION)
        self._edited.discard(document_id)
        await self.compact(document_id)

    async def _keep_present(self, document_id: str) -> None:
        await self._rooms.flush(document_id)
        await self.compact(document_id)

    async def _find(self, actor: Actor, version_id: str, needed: Role) -> Version:
        version = await self._store.read(versions.get, version_id)
        if version is None:
            raise NotFound("There is no such version, or it is not shared with you.")
        await self._permissions.require(actor, version.document_id, needed)
        return version


def _one_line(name: str) -> str:
    return " ".join(name.split())[:200]
