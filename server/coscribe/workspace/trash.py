"""The trash: a document first leaves everyone's sight, and only then the store."""

from typing import Any

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.errors import NotFound
from coscribe.events import AccessChanged, Events
from coscribe.storage import own_data, trash, word_index
from coscribe.storage.accounts import NOBODY
from coscribe.storage.store import Store
from coscribe.workspace.documents import Documents
from coscribe.workspace.working_copies import WorkingCopies

_ABSENT = "There is no such document in your trash, or it is not shared with you."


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
        await self._store.write(trash.put, document_id)
        self._events.publish(AccessChanged(None))

    async def list_for(self, actor: Actor) -> list[dict[str, Any]]:
        return [
            {"id": each.id, "title": each.label, "trashed_at": each.trashed_at}
            for each in await self._store.read(trash.of_owner, actor.id)
        ]

    async def take_back(self, actor: Actor, document_id: str) -> None:
        """With its shares."""
        if not await self._store.write(trash.take_back, actor.id, document_id):
            raise NotFound(_ABSENT)

    async def empty(self, actor: Actor, only: str | None) -> None:
        if not await self._remove(actor.id, only) and only:
            raise NotFound(_ABSENT)
        await self.erase()

    async def erase_account(self, actor: Actor) -> None:
        """With all that it owns. What it wrote in other people's documents stays, unnamed."""
        await self._store.write(own_data.remove_account, actor.id)
        self._events.publish(AccessChanged(None))
        await self.erase()

    async def finish_erasing(self) -> None:
        """The server may have stopped before a deleted account's documents were all gone."""
        if await self._store.read(trash.of_owner, NOBODY):
            await self.erase()

    async def erase(self) -> None:
        """Leave no trace of what was deleted. It goes in steps, so that typing is not held up."""
        await self._remove(NOBODY, None)
        is_first = True
        while await self._store.write(word_index.sweep, is_first):
            is_first = False
        await self._store.erase_deleted()

    async def _remove(self, owner_id: str, only: str | None) -> bool:
        found = await self._store.read(trash.of_owner, owner_id, only)
        for each in found:
            await self._store.write(trash.remove, owner_id, each.id)
            self._copies.forget(each.id)
        return bool(found)
