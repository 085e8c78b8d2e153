"""The trash: a document first leaves everyone's sight, and only then the store."""

from datetime import datetime

from typing_extensions import TypedDict

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.documents.service import Documents
from coscribe.documents.working_copies import WorkingCopies
from coscribe.errors import Forbidden, NotFound
from coscribe.events import AccessChanged, Events
from coscribe.features.trash import queries
from coscribe.jobs import queries as jobs
from coscribe.storage import sites, word_index
from coscribe.storage.accounts import NOBODY
from coscribe.storage.files import trash as files
from coscribe.storage.rights.belongings import erasable, restorable, take_back
from coscribe.storage.store import Store
from coscribe.storage.tables import Document, KeptFile
from coscribe_document.causes import explain

_ABSENT = explain(
    "not_in_trash", "There is no such document in your trash, or it is not shared with you."
)


class TrashedDocument(TypedDict):
    """`erasable` is false for a document that only an owner of its project may delete for good.

    `was_public` is true for a page of a published site. Restoring it publishes it again only before
    `returns_to_site_until`, which is null once it no longer does.
    """

    id: str
    title: str
    trashed_at: datetime
    project_id: str | None
    erasable: bool
    was_public: bool
    returns_to_site_until: datetime | None


class TrashedFile(TypedDict):
    """`erasable` is false for a file that only an owner of its project may delete for good."""

    id: str
    name: str
    trashed_at: datetime
    project_id: str | None
    erasable: bool


class Trash:
    def __init__(
        self,
        store: Store,
        permissions: Permissions,
        documents: Documents,
        copies: WorkingCopies,
        events: Events,
    ) -> None:
        self._store = store
        self._permissions = permissions
        self._documents = documents
        self._copies = copies
        self._events = events

    async def put(self, actor: Actor, document_id: str) -> None:
        await self._permissions.require(actor, document_id, Role.OWNER)
        await self._documents.get(actor, document_id)  # Its title is now up to date.
        await self._store.write(queries.put, actor.id, document_id)
        self._events.publish(AccessChanged(None))

    async def list_for(self, actor: Actor) -> list[TrashedDocument]:
        erasable_ids = {item.id for item in await self._store.read(erasable, Document, actor.id)}
        trashed = await self._store.read(restorable, Document, actor.id)
        deadlines = await self._store.read(sites.return_deadlines, trashed)
        return [
            TrashedDocument(
                id=document.id,
                title=document.label,
                trashed_at=document.trashed_at,
                project_id=document.project_id,
                erasable=document.id in erasable_ids,
                was_public=document.was_public or document.id in deadlines,
                returns_to_site_until=deadlines.get(document.id),
            )
            for document in trashed
            if document.trashed_at
        ]

    async def files_for(self, actor: Actor) -> list[TrashedFile]:
        erasable_ids = {file.id for file in await self._store.read(erasable, KeptFile, actor.id)}
        return [
            TrashedFile(
                id=file.id,
                name=file.name,
                trashed_at=file.trashed_at,
                project_id=file.project_id,
                erasable=file.id in erasable_ids,
            )
            for file in await self._store.read(restorable, KeptFile, actor.id)
            if file.trashed_at
        ]

    async def take_back(self, actor: Actor, item_id: str) -> None:
        """Takes a document or a file out of the trash. Its readers can open it again."""
        if not await self._store.write(take_back, actor.id, item_id):
            raise NotFound.of(_ABSENT)

    async def empty(self, actor: Actor, only: str | None) -> None:
        """Deletes for good all that the actor may erase in their trash, or `only` that item."""
        if not await self._remove(actor.id, only) and only:
            if await self._store.read(restorable, Document, actor.id, only):
                raise Forbidden(
                    "erased_by_project_owner",
                    "This document belongs to its project: only an owner of the project can "
                    "delete it for good.",
                )
            if await self._store.read(restorable, KeptFile, actor.id, only):
                raise Forbidden(
                    "file_erased_by_project_owner",
                    "This file belongs to its project: only an owner of the project can delete it "
                    "for good.",
                )
            raise NotFound.of(_ABSENT)
        await self._store.write(jobs.remove_finished_of, actor.id)  # They name imported files.
        await self.erase()

    async def keep_up(self) -> None:
        """Finishes erasing a deleted account's documents, if the server stopped before the end."""
        has_documents = await self._store.read(erasable, Document, NOBODY)
        has_files = await self._store.read(erasable, KeptFile, NOBODY)
        if has_documents or has_files:
            await self.erase()

    async def erase(self) -> None:
        """Erases every trace of what was deleted, in steps, so that typing is not held up."""
        await self._remove(NOBODY, None)
        is_first = True
        while await self._store.write(word_index.sweep, is_first):
            is_first = False
        await self._store.erase_deleted()

    async def _remove(self, owner_id: str, only: str | None) -> bool:
        trashed = await self._store.read(erasable, Document, owner_id, only)
        for document in trashed:
            await self._store.write(queries.remove, owner_id, document.id)
            self._copies.forget(document.id)
        trashed_files = await self._store.read(erasable, KeptFile, owner_id, only)
        for file in trashed_files:
            await self._store.write(files.remove, owner_id, file.id)
        return bool(trashed or trashed_files)
