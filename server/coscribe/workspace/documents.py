"""Making, listing and loading documents."""

import asyncio
import logging
from contextlib import suppress
from datetime import datetime
from importlib.resources import files
from pathlib import PurePosixPath
from typing import Any, TypedDict

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.errors import NotFound
from coscribe.storage import accounts, assets, documents, log
from coscribe.storage.store import StorageFailed, Store
from coscribe.storage.tables import Asset, Document
from coscribe.sync.rooms import Rooms
from coscribe.workers import in_worker
from coscribe.workspace import jobs
from coscribe.workspace.assets import src_of
from coscribe.workspace.look_requests import LookRequest
from coscribe.workspace.looks import resolve
from coscribe.workspace.stored import Stored
from coscribe.workspace.templates import Templates
from coscribe_document.errors import DocumentError
from coscribe_document.front_matter import MAX_TITLE_CHARACTERS
from coscribe_document.schema import SCHEMA
from coscribe_document.tree import EMPTY_DOCUMENT, node, text

logger = logging.getLogger(__name__)


class DocumentView(TypedDict):
    id: str
    title: str
    project: dict[str, str] | None
    role: str
    owner: str
    updated_at: datetime
    epoch: str
    schema_version: int


class Documents:
    def __init__(
        self, store: Store, permissions: Permissions, rooms: Rooms, templates: Templates
    ) -> None:
        self._store = store
        self._permissions = permissions
        self._rooms = rooms
        self._templates = templates

    async def create(
        self,
        actor: Actor,
        markdown: str,
        title: str,
        *,
        look: LookRequest | None = None,
        project_id: str | None = None,
        answer_id: str | None = None,
    ) -> dict[str, Any]:
        """A title alone becomes the heading. Beside Markdown, it serves until that has one.

        An answer of the chat makes one document, however often it is asked to.
        """
        title = " ".join(title.split())
        change, logo = await resolve(self._templates, actor, look) if look else (None, None)
        if markdown:
            seed = await in_worker(jobs.seed_markdown, markdown, change)
        else:
            tree = node("doc", [node("heading", [text(title)])]) if title else EMPTY_DOCUMENT
            seed, title = jobs.seed_tree(change.apply(tree) if change else tree), ""
        return await self._keep(actor, seed, title, project_id, answer_id, logo)

    async def welcome(self, actor: Actor, language: str) -> str | None:
        """The id of a document that teaches by doing, once, for someone who has no other."""
        is_first = await self._store.write(accounts.welcome, actor.id)
        if not is_first or await self.list_for(actor):
            return None
        markdown = (files(__package__) / "welcome" / f"{language}.md").read_text("utf-8")
        seed = await asyncio.to_thread(jobs.seed_markdown, markdown, None)
        return str((await self._keep(actor, seed, "", None))["id"])

    async def import_file(
        self, actor: Actor, name: str, data: bytes, project_id: str | None
    ) -> dict[str, Any]:
        seed = await in_worker(jobs.seed_file, name, data)
        return await self._keep(actor, seed, PurePosixPath(name).stem, project_id)

    async def get(self, actor: Actor, document_id: str) -> DocumentView:
        await self._permissions.require(actor, document_id, Role.VIEWER)
        with suppress(StorageFailed):  # It must open while the disk is full, to say so.
            await self._rooms.flush(document_id)
        for listed in await self._store.read(documents.visible_to, actor.who, document_id):
            return await self._view(listed)
        raise NotFound("There is no such document, or it is not shared with you.")

    async def list_for(self, actor: Actor) -> list[DocumentView]:
        visible = await self._store.read(documents.visible_to, actor.who)
        return [await self._view(listed) for listed in visible]

    async def load(self, document_id: str) -> Stored:
        """From the live state. The caller has checked the right to it."""
        await self._rooms.flush(document_id)
        document = await self._store.read(documents.get, document_id)
        return Stored(
            id=document.id,
            title=await self._title(document),
            owner=await self._store.read(accounts.email_of, document.owner_id),
            updates=[entry.data for entry in await self._store.read(log.after, document.id)],
            source=await self._store.read(documents.source, document.id),
            assets=await self._store.read(assets.of_document, document.id),
        )

    async def _keep(
        self,
        actor: Actor,
        seed: jobs.Seed,
        name: str,
        project_id: str | None,
        answer_id: str | None = None,
        logo: Asset | None = None,
    ) -> dict[str, Any]:
        if project_id is not None:
            await self._permissions.project(actor, project_id, Role.EDITOR)
        document = Document(
            owner_id=actor.id,
            project_id=project_id,
            schema_version=SCHEMA.version,
            name=name[:MAX_TITLE_CHARACTERS],
            title=seed.title,
        )
        document_id = await self._store.write(
            documents.create,
            document,
            seed.snapshot,
            seed.packed_tree,
            seed.source,
            answer_id,
            {src_of(logo): logo} if logo else {},
        )
        return {**await self.get(actor, document_id), "warnings": seed.notices}

    async def _view(self, listed: documents.Listed) -> DocumentView:
        document, project = listed.document, listed.project
        return DocumentView(
            id=document.id,
            title=await self._title(document),
            project={"id": project.id, "name": project.name} if project else None,
            role=listed.role,
            owner=listed.owner,
            updated_at=document.updated_at,
            epoch=document.epoch,
            schema_version=document.schema_version,
        )

    async def _title(self, document: Document) -> str:
        """Worked out when someone asks, so that a keystroke pays nothing for it."""
        title = document.title
        if document.title_seq < document.seq:
            entries = await self._store.read(log.after, document.id)
            try:
                title = await asyncio.to_thread(jobs.title, [entry.data for entry in entries])
                await self._store.write(documents.set_title, document.id, title, entries[-1].seq)
            except (DocumentError, StorageFailed) as error:
                # One damaged document, or a full disk, must not keep people from their list.
                logger.error("The title of %s was not brought up to date: %s", document.id, error)
        return title or document.name
