"""Recovered text, which only its author sees, until they put it back or discard it."""

from datetime import datetime
from typing import Any

from typing_extensions import TypedDict

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.api_types import Block
from coscribe.errors import NotFound
from coscribe.events import Events, RecoveredTextChanged
from coscribe.storage import recovered
from coscribe.storage.store import Store
from coscribe_document.tree import node
from coscribe_document.tree_json import blocks_from_json


class RecoveredTextView(TypedDict):
    id: str
    blocks: list[Block]
    text: str
    created_at: datetime


class RecoveredTexts:
    def __init__(self, store: Store, permissions: Permissions, events: Events) -> None:
        self._store = store
        self._permissions = permissions
        self._events = events

    async def list_for(self, actor: Actor, document_id: str) -> list[RecoveredTextView]:
        """Lists the actor's own recovered text in one document, oldest first."""
        await self._permissions.require(actor, document_id, Role.VIEWER)
        texts = await self._store.read(recovered.of_account, actor.id, document_id)
        return [
            RecoveredTextView(
                id=kept.id,
                blocks=kept.blocks,
                text=plain_text(kept.blocks),
                created_at=kept.created_at,
            )
            for kept in texts
        ]

    async def remove(self, actor: Actor, text_id: str) -> None:
        document_id = await self._store.write(recovered.remove, actor.id, text_id)
        if document_id is None:
            raise NotFound(
                "no_such_recovered_text",
                "There is no such recovered text, or it is not shared with you.",
            )
        self._events.publish(RecoveredTextChanged(document_id))


def plain_text(blocks: list[dict[str, Any]]) -> str:
    return node("doc", blocks_from_json(blocks)).plain_text()
