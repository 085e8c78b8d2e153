"""Storing, listing and loading documents."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from typing_extensions import TypedDict

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.api_types import RoleName
from coscribe.documents import seeds
from coscribe.documents.descriptions import Descriptions
from coscribe.documents.filing import Filing, markdown_name
from coscribe.documents.names import title_of_file
from coscribe.documents.stored import Stored
from coscribe.errors import Forbidden, NotFound
from coscribe.storage import accounts, assets, documents, folders, log
from coscribe.storage.document_filters import kind_of_import
from coscribe.storage.linking import document_files
from coscribe.storage.store import StorageFailed, Store
from coscribe.storage.tables import Asset, Document, Original
from coscribe.sync.rooms import Rooms
from coscribe_document.errors import Notice
from coscribe_document.schema import SCHEMA


class Place(NamedTuple):
    project_id: str | None = None
    folder_id: str | None = None


NOWHERE = Place()


class ProjectName(TypedDict):
    id: str
    name: str


class DocumentView(TypedDict):
    """`given_title` is null while `title` follows the text."""

    id: str
    title: str
    given_title: str | None
    kind: str
    tags: list[str]
    project: ProjectName | None
    folder_id: str | None
    pinned: bool
    role: RoleName
    owner: str
    created_at: datetime
    updated_at: datetime
    epoch: str
    schema_version: int


class MadeDocument(DocumentView):
    warnings: list[Notice]


class Documents:
    def __init__(
        self, store: Store, permissions: Permissions, rooms: Rooms, descriptions: Descriptions
    ) -> None:
        self._store = store
        self._permissions = permissions
        self._rooms = rooms
        self._descriptions = descriptions

    async def pin(self, actor: Actor, document_id: str, pinned: bool) -> None:
        await self._permissions.require(actor, document_id, Role.VIEWER)
        await self._store.write(documents.pin, actor.id, document_id, pinned)

    async def require_place(self, actor: Actor, place: Place) -> None:
        if place.project_id is None and actor.who.only_project:
            raise Forbidden.untranslated("This token adds documents only to its project.")
        if place.project_id is not None:
            await self._permissions.project(actor, place.project_id, Role.EDITOR)
        if place.folder_id is not None:
            await self._store.read(folders.require_in, *place)

    async def get(self, actor: Actor, document_id: str) -> DocumentView:
        await self._permissions.require(actor, document_id, Role.VIEWER)
        with suppress(StorageFailed):  # It must open while the disk is full, to say so.
            await self._rooms.flush(document_id)
        for listed in await self._store.read(documents.visible_to, actor.who, among=[document_id]):
            return await self.view(listed)
        raise NotFound(
            "no_such_document", "There is no such document, or it is not shared with you."
        )

    async def list_for(self, actor: Actor) -> list[DocumentView]:
        visible = await self._store.read(documents.visible_to, actor.who)
        return [await self.view(listed) for listed in visible]

    async def load_for(self, actor: Actor, document_id: str) -> Stored:
        """Loads a document that the actor may read both before and after, however long it takes."""
        await self._permissions.require(actor, document_id, Role.VIEWER)
        stored = await self.load(document_id)
        await self._permissions.require(actor, document_id, Role.VIEWER)
        return stored

    async def load(self, document_id: str) -> Stored:
        """Loads the document with its latest typing and its images. The caller checks access."""
        await self._rooms.flush(document_id)
        document = await self._store.read(documents.get, document_id)
        images = await self._store.read(assets.of_document, document.id)
        return Stored(
            id=document.id,
            title=await self.title(document),
            owner=await self._store.read(accounts.email_in_charge, document.id),
            updates=[entry.data for entry in await self._store.read(log.after, document.id)],
            source=await self._store.read(documents.source, document.id),
            assets={src: image.data for src, image in images.items()},
            filing=await self._filing(document),
        )

    async def _filing(self, document: Document) -> Filing:
        file = await self._store.read(document_files.get, document.id)
        name = markdown_name(file.name if file else None, document.given_title)
        return Filing(name, file.encoding, file.spellings) if file else Filing(name)

    async def keep(
        self,
        actor: Actor,
        seed: seeds.Seed,
        place: Place,
        images: Mapping[str, Asset],
        *,
        answer_id: str | None = None,
    ) -> MadeDocument:
        """Stores a new document of the actor's, made from the seed, in that place."""
        await self.require_place(actor, place)
        document, contents = new_document(actor, seed, place, images)
        document_id = await self._store.write(documents.create, document, contents, answer_id)
        return {**await self.get(actor, document_id), "warnings": seed.notices}

    async def view(self, listed: documents.Listed) -> DocumentView:
        document = listed.document
        project = listed.project
        return DocumentView(
            id=document.id,
            title=await self.title(document),
            given_title=document.given_title,
            kind=document.kind,
            tags=listed.tags,
            project={"id": project.id, "name": project.name} if project else None,
            folder_id=document.folder_id if project else None,
            pinned=listed.pinned,
            role=listed.role,
            owner=listed.owner,
            created_at=document.created_at,
            updated_at=document.updated_at,
            epoch=document.epoch,
            schema_version=document.schema_version,
        )

    async def title(self, document: Document) -> str:
        """Returns its given title, else that of its text as it is now, else its name."""
        return await self._descriptions.title(document)


def new_document(
    actor: Actor,
    seed: seeds.Seed,
    place: Place,
    images: Mapping[str, Asset],
    original: Original | None = None,
) -> tuple[Document, documents.Contents]:
    """Returns what `documents.create` stores. The caller checks the right to the place."""
    document = Document(
        owner_id=actor.id,
        project_id=place.project_id,
        folder_id=place.folder_id,
        schema_version=SCHEMA.version,
        name=seed.name,
        title=seed.title,
        given_title=seed.given_title,
        template=seed.template,
    )
    if original:
        document.kind = kind_of_import(original.name)
        if not seed.declares_title:  # Its author has named it already, in the front matter.
            document.given_title = title_of_file(seed.name)
    contents = documents.Contents(
        seed.snapshot, seed.packed_tree, seed.source, seed.passages, images, original, seed.survey
    )
    return document, contents
