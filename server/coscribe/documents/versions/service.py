"""Versions: a document's history, which only its editors may read.

The tree is kept whenever the log is compacted or someone names it, and as it was before each large
deletion and each restore.
"""

import asyncio
import logging
from datetime import timedelta

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.documents import seeds
from coscribe.documents.edit_views import EditView
from coscribe.documents.edits import RESTORE, EditRequest, Edits
from coscribe.documents.versions import compaction, queries
from coscribe.documents.versions.comparing import brought_back, compare
from coscribe.documents.versions.views import Comparison, History, NamedVersion, VersionView
from coscribe.errors import NotFound, WrongCall
from coscribe.events import CompactionDue, EditChanged, Events, VersionRestored
from coscribe.jobs.background import Background
from coscribe.jobs.workers import in_worker
from coscribe.storage import log
from coscribe.storage.store import Store
from coscribe.storage.tables import Version, now
from coscribe.sync.operations import has_deletions
from coscribe.sync.rooms import Rooms

CURRENT = "current"
"""In place of a version's id: the document as it is now."""
_PAUSE = timedelta(seconds=20)
"""A deletion that has stopped for this long is over."""

logger = logging.getLogger(__name__)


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
        self._events = events
        self._background = background
        self._edited: set[str] = set()
        events.subscribe(CompactionDue, self._on_due)
        events.subscribe(EditChanged, self._on_edit)

    async def list_for(self, actor: Actor, document_id: str) -> History:
        await self._permissions.require(actor, document_id, Role.EDITOR)
        await self._rooms.flush(document_id)
        uncompacted = await self._store.read(queries.uncompacted, document_id, RESTORE)
        if uncompacted:
            await self._keep_what_was_lost(document_id, uncompacted)
        versions, since, names = await self._store.read(queries.history, document_id)

        def named(authors: list[str]) -> list[str]:
            return [names.get(author, author) for author in authors]

        listed = [
            VersionView(
                id=version.id,
                seq=version.seq,
                name=version.name,
                authors=named(version.authors),
                created_at=version.created_at,
            )
            for version in versions
        ]
        return {"versions": listed, "authors_since": named(since)}

    async def add(self, actor: Actor, document_id: str, name: str) -> NamedVersion:
        """Keeps the document as it is now as a version with that name."""
        await self._permissions.require(actor, document_id, Role.EDITOR)
        name = _one_line(name)
        if not name:
            raise WrongCall("version_needs_name", "A version needs a name.")
        await self._rooms.flush(document_id)
        await self.compact(document_id)
        return {
            "id": await self._store.write(queries.name_latest, document_id, name),
            "name": name,
        }

    async def rename(self, actor: Actor, version_id: str, name: str) -> None:
        """Renames a version. With an empty name it becomes automatic again."""
        await self._find(actor, version_id)
        await self._store.write(queries.rename, version_id, _one_line(name))

    async def compare(self, actor: Actor, version_id: str, other_id: str) -> Comparison:
        version = await self._find(actor, version_id)
        other: bytes | list[bytes]
        if other_id == CURRENT:
            await self._rooms.flush(version.document_id)
            other = [entry.data for entry in await self._store.read(log.after, version.document_id)]
        else:
            other_version = await self._find(actor, other_id)
            if other_version.document_id != version.document_id:
                raise WrongCall.untranslated("The two versions are not of one document.")
            other = other_version.tree
        return await in_worker(compare, version.tree, other)

    async def restore(self, actor: Actor, version_id: str, tab: str | None) -> EditView:
        """Makes the document as the version is, and tells those present.

        The state that it replaces becomes a version when the log is next read.
        """
        version = await self._find(actor, version_id)
        tree = await in_worker(seeds.unpack, version.tree)
        request = EditRequest(actor, version.document_id, RESTORE, tab=tab)
        edit = await self._edits.make(request, lambda _: tree)
        self._events.publish(VersionRestored(version.document_id, edit["id"], actor.name))
        return edit

    async def bring_back(
        self, actor: Actor, version_id: str, difference_id: str, tab: str | None
    ) -> EditView:
        """Makes one difference from `compare` as the version has it, and leaves the rest."""
        version = await self._find(actor, version_id)
        tree = await in_worker(seeds.unpack, version.tree)
        request = EditRequest(actor, version.document_id, RESTORE, tab=tab)
        return await self._edits.make(
            request, lambda page: brought_back(tree, page.tree, difference_id)
        )

    async def compact(self, document_id: str) -> None:
        """Compacts the log into a snapshot, keeps the versions that are due, and thins old ones.

        It reads what is stored, never a room's memory, so it is safe at any moment.
        """
        uncompacted = await self._store.read(queries.uncompacted, document_id, RESTORE)
        if uncompacted is None:
            return
        await self._keep_what_was_lost(document_id, uncompacted)
        is_in_use = now() - uncompacted.changed_at < _PAUSE
        compacted = await in_worker(compaction.compact, _log_of(uncompacted), is_in_use)
        await self._store.write(
            queries.compact,
            document_id,
            compacted.present,
            compacted.snapshot_seq,
            compacted.snapshot,
        )
        await self._store.write(queries.thin, document_id, now())

    async def _keep_what_was_lost(self, document_id: str, found: queries.Uncompacted) -> None:
        """Keeps a version of the state before each large deletion and each restore in the log."""
        if not (found.restores or any(has_deletions(entry.data) for entry in found.entries[1:])):
            return
        while True:
            owed = await in_worker(compaction.owed_versions, _log_of(found))
            for seq in owed.unreadable:
                logger.error("Entry %s of %s is damaged, and has no version", seq, document_id)
            if owed.states:
                await self._store.write(queries.pin, document_id, owed.states)
            if owed.is_all:
                return
            found.pinned.update(state.seq for state in owed.states)

    def _on_due(self, event: CompactionDue) -> None:
        self._background.start(self.compact(event.document_id))

    def _on_edit(self, event: EditChanged) -> None:
        if event.document_id not in self._edited:
            self._edited.add(event.document_id)
            self._background.start(self._compact_later(event.document_id))

    async def _compact_later(self, document_id: str) -> None:
        """Compacts after a delay, since a document that only programs edit has no room to ask for
        it.
        """
        await asyncio.sleep(log.SECONDS_PER_VERSION)
        self._edited.discard(document_id)
        await self.compact(document_id)

    async def _find(self, actor: Actor, version_id: str) -> Version:
        version = await self._store.read(queries.get, version_id)
        if version is None:
            raise NotFound(
                "no_such_version", "There is no such version, or it is not shared with you."
            )
        await self._permissions.require(actor, version.document_id, Role.EDITOR)
        return version


def _log_of(found: queries.Uncompacted) -> compaction.Log:
    updates = [entry.data for entry in found.entries]
    return compaction.Log(found.entries[0].seq, updates, found.restores, found.pinned)


def _one_line(name: str) -> str:
    return " ".join(name.split())[:200]
