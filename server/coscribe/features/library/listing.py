"""Listing documents a page at a time, and remembering which ones a person has opened."""

from datetime import datetime
from typing import NotRequired, cast

from typing_extensions import TypedDict

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.documents.descriptions import Descriptions
from coscribe.documents.service import Documents, DocumentView
from coscribe.features.library import queries
from coscribe.features.library.pages import TOP, Listing, cursor_at, position_of
from coscribe.storage import folders
from coscribe.storage.store import Store


class ListedDocument(DocumentView):
    """It has `opened_at` in a list of what was opened."""

    opened_at: NotRequired[datetime]


class DocumentList(TypedDict):
    """It has `next` if it is a page, and another follows."""

    documents: list[ListedDocument]
    next: NotRequired[str]


class DocumentAuthor(TypedDict):
    id: str
    name: str


class FilterChoices(TypedDict):
    authors: list[DocumentAuthor]
    templates: list[str]
    kinds: list[str]


class Library:
    def __init__(
        self,
        store: Store,
        permissions: Permissions,
        documents: Documents,
        descriptions: Descriptions,
    ) -> None:
        self._store = store
        self._permissions = permissions
        self._documents = documents
        self._descriptions = descriptions

    async def page(
        self, actor: Actor, listing: Listing, cursor: str | None = None, limit: int | None = None
    ) -> DocumentList:
        """Lists `limit` documents from the cursor on, or all of them if there is no limit."""
        after = position_of(cursor, listing.order) if cursor else None
        await self._require_place(actor, listing.project_id, listing.folder_id)
        if listing.filters.template:
            await self._descriptions.catch_up(actor.who)
        elif listing.order == "title" or listing.title:
            await self._descriptions.catch_up(actor.who, titles_only=True)
        found = await self._store.read(queries.page, actor.who, listing, after, limit)
        reply = DocumentList(documents=[])
        for listed in found.documents:
            view = cast(ListedDocument, await self._documents.view(listed))
            key = found.positions[listed.document.id].key
            if listing.order == "opened" and isinstance(key, datetime):
                view["opened_at"] = key
            reply["documents"].append(view)
        if found.last:
            reply["next"] = cursor_at(found.last, listing.order)
        return reply

    async def filter_choices(self, actor: Actor, project_id: str | None) -> FilterChoices:
        """Lists the authors, templates and kinds of the actor's documents, or of a project's."""
        await self._require_place(actor, project_id, None)
        await self._descriptions.catch_up(actor.who)
        found = await self._store.read(queries.choices, actor.who, project_id)
        return FilterChoices(
            authors=[DocumentAuthor(id=key, name=name) for key, name in found.authors],
            templates=found.templates,
            kinds=found.kinds,
        )

    async def record_visit(self, actor: Actor, document_id: str) -> None:
        """Puts the document first among the actor's recent ones. Nobody else can tell."""
        await self._permissions.require(actor, document_id, Role.VIEWER)
        await self._store.write(queries.record_visit, actor.id, document_id)

    async def _require_place(
        self, actor: Actor, project_id: str | None, folder_id: str | None
    ) -> None:
        if project_id:
            await self._permissions.project(actor, project_id, Role.VIEWER)
        if folder_id and not (project_id and folder_id == TOP):
            await self._store.read(folders.require_in, project_id, folder_id)
