"""A document's editors set its tags, and all who have an account and may read it see them."""

from collections.abc import Sequence
from unicodedata import normalize

from typing_extensions import TypedDict

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.documents.names import checked_name
from coscribe.features.tags import queries
from coscribe.storage.store import Store
from coscribe.storage.tables.title_keys import name_key


class TagView(TypedDict):
    name: str
    documents: int


class Tags:
    def __init__(self, store: Store, permissions: Permissions) -> None:
        self._store = store
        self._permissions = permissions

    async def list_for(self, actor: Actor, project_id: str | None = None) -> list[TagView]:
        """Lists the tags of all the documents that the actor may read, or of one project's."""
        if project_id:
            await self._permissions.project(actor, project_id, Role.VIEWER)
        in_use = await self._store.read(queries.in_use, actor.who, project_id)
        return [TagView(name=name, documents=count) for name, count in in_use]

    async def spelt_as_usual(self, actor: Actor, names: Sequence[str]) -> list[str]:
        """Checks the names. Each takes the case of a tag that the actor already sees, if any."""
        usual = {name_key(tag["name"]): tag["name"] for tag in await self.list_for(actor)}
        checked = [checked_name(normalize("NFC", name)) for name in names]
        return [usual.get(name_key(name), name) for name in checked]

    async def change(
        self, actor: Actor, document_id: str, added: Sequence[str], removed: Sequence[str]
    ) -> None:
        await self._permissions.require(actor, document_id, Role.EDITOR)
        added = [checked_name(name) for name in added]
        removed = [checked_name(name) for name in removed]
        await self._store.write(queries.change, document_id, added, removed)
