"""All of a person's data, as a zip of Markdown and files. docs/backups.md lists what is in it."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import PurePosixPath

from pydantic_core import to_json

from coscribe.access.accounts import Actor
from coscribe.documents.service import Documents
from coscribe.documents.stored import Stored, safe_stem
from coscribe.errors import NotSignedIn
from coscribe.failures import explanation_for, report
from coscribe.features.account import queries
from coscribe.features.account.queries import Holdings
from coscribe.features.exports.archives import Archive
from coscribe.features.exports.exporting import Export
from coscribe.features.imports import queries as imports
from coscribe.features.recovered.service import plain_text
from coscribe.features.templates.service import Templates
from coscribe.jobs.workers import in_worker
from coscribe.storage import attachments, conversations
from coscribe.storage.files import contents
from coscribe.storage.store import Store
from coscribe.storage.tables import Conversation, Document, KeptFile

_PROFILE = {"email", "name", "address", "admin", "review", "created_at"}
_SESSION_ENDED = "Your session ended, so the rest is missing. Sign in, and download it again."

SessionCheck = Callable[[], Awaitable[object]]
"""Raises once the session or the token that asked for the zip has ended."""


class OwnData:
    def __init__(self, store: Store, documents: Documents, templates: Templates) -> None:
        self._store = store
        self._documents = documents
        self._templates = templates

    async def export(self, actor: Actor, check_session: SessionCheck) -> AsyncIterator[bytes]:
        """Yields the zip in pieces: one document or conversation is in memory at a time.

        The reader sets the pace, so the zip is closed early if their session ends, and says so.
        """
        archive = Archive()
        failures: list[str] = []
        try:
            async for piece in self._fill(archive, actor, check_session, failures):
                yield piece
        except NotSignedIn:
            failures.append(_SESSION_ENDED)
        if failures:
            archive.add_file("errors", ".txt", _joined(failures))
        yield archive.close()

    async def _fill(
        self, archive: Archive, actor: Actor, check_session: SessionCheck, failures: list[str]
    ) -> AsyncIterator[bytes]:
        """Adds each part to the archive, or else a sentence to `failures`, and yields its bytes."""
        held = await self._store.read(queries.holdings, actor.id)
        places = _places(held)
        for document in held.documents:
            with _noting(failures, f"{document.label} ({document.id})"):
                await check_session()
                stored = await self._documents.load(document.id)
                await check_session()
                if await self._store.read(queries.is_still_theirs, actor.id, Document, document.id):
                    await self._add_document(archive, document, stored, places)
            yield archive.take()
        for file in held.files:
            with _noting(failures, f"{file.name} ({file.id})"):
                await check_session()
                if await self._store.read(queries.is_still_theirs, actor.id, KeptFile, file.id):
                    await self._add_file(archive, file, places)
            yield archive.take()
        for conversation in held.conversations:
            with _noting(failures, f"The conversation of {conversation.created_at:%Y-%m-%d}"):
                await check_session()
                await self._add_conversation(archive, conversation, held)
            yield archive.take()
        for saved in held.templates:
            with _noting(failures, saved.name):
                await check_session()
                toml = (await self._templates.file(actor, saved.id)).toml()
                archive.add_file(f"templates/{safe_stem(saved.name)}", ".toml", toml.encode())
        await check_session()
        archive.add_file("comments", ".md", _joined(_comments(held)))
        if held.recovered:
            archive.add_file("recovered text", ".md", _joined(_recovered(held)))
        if held.tags:
            archive.add_file("tags", ".json", to_json(_tags(held, places), indent=2))
        archive.add_file("memories", ".md", _joined(f"- {memory.text}" for memory in held.memories))
        archive.add_file("profile", ".json", to_json(_profile(held), indent=2))

    async def _add_document(
        self, archive: Archive, document: Document, stored: Stored, places: dict[str | None, str]
    ) -> None:
        place = places.get(document.folder_id or document.project_id, "")
        if file := await self._store.read(imports.original, document.id):
            await _add_as_it_is(archive, f"originals/{place}", file.name, file.data)
        output = await in_worker(Export(["md"]).run, stored)
        top = "trash" if document.trashed_at else "documents"
        await asyncio.to_thread(archive.add, stored.stem, output, f"{top}/{place}")

    async def _add_file(
        self, archive: Archive, file: KeptFile, places: dict[str | None, str]
    ) -> None:
        place = places.get(file.folder_id or file.project_id, "")
        top = "trash" if file.trashed_at else "files"
        data = await self._store.read(contents.whole, file.id)
        await _add_as_it_is(archive, f"{top}/{place}", file.name, data)

    async def _add_conversation(
        self, archive: Archive, conversation: Conversation, held: Holdings
    ) -> None:
        title = conversation.title or held.titles.get(conversation.document_id or "", "")
        stem = f"conversations/{conversation.created_at:%Y-%m-%d} {safe_stem(title)}"
        parts = [
            f"# {title}",
            *(f"- {instruction}" for instruction in conversation.instructions.values()),
        ]
        for turn in await self._store.read(conversations.thread, conversation.id):
            for speaker, message in ((held.account.name, turn.question), ("Coscribe", turn.answer)):
                parts += _remark(speaker, message.created_at, message.quote, message.text)
        await asyncio.to_thread(archive.add_file, stem, ".md", _joined(parts))
        for listed in await self._store.read(attachments.listed, conversation.id):
            file = await self._store.read(attachments.own, held.account.id, listed.id)
            text = file.markdown.encode()
            await asyncio.to_thread(archive.add_file, f"{stem}/{safe_stem(file.name)}", ".md", text)


async def _add_as_it_is(archive: Archive, folder: str, name: str, data: bytes) -> None:
    """Adds an uploaded file, under the nearest name to its own that any system allows."""
    path = PurePosixPath(name)
    suffix = f".{safe_stem(path.suffix)}" if path.suffix else ""
    await asyncio.to_thread(archive.add_file, folder + safe_stem(path.stem), suffix, data)


@contextmanager
def _noting(failures: list[str], part: str) -> Iterator[None]:
    """Turns an error into a line of `failures`, so that the person still gets the other parts.

    Only the end of their session is raised.
    """
    try:
        yield
    except NotSignedIn:
        raise
    except Exception as error:
        report("A person's data lacks a part", error)
        failures.append(f"{part}: {explanation_for(error)}")


def _places(held: Holdings) -> dict[str | None, str]:
    """Returns the path of each project and folder in the zip, by its id."""
    places: dict[str | None, str] = {
        project.id: f"{safe_stem(project.name)}/" for project in held.projects
    }
    folders = {folder.id: folder for folder in held.folders}

    def place(folder_id: str) -> str:
        folder = folders[folder_id]
        above = place(folder.parent_id) if folder.parent_id else places[folder.project_id]
        return f"{above}{safe_stem(folder.name)}/"

    return places | {folder_id: place(folder_id) for folder_id in folders}


def _comments(held: Holdings) -> Iterator[str]:
    by_document = defaultdict(list)
    for comment in held.comments:
        by_document[comment.document_id].append(comment)
    for document_id, comments in by_document.items():
        yield f"# {held.titles.get(document_id) or document_id}"
        for comment in comments:
            yield from _remark(held.account.name, comment.created_at, comment.quote, comment.text)


def _tags(held: Holdings, places: dict[str | None, str]) -> list[dict[str, object]]:
    by_document = defaultdict(list)
    for tag in held.tags:
        by_document[tag.document_id].append(tag.name)
    return [
        {
            "title": document.label,
            "folder": places.get(document.folder_id or document.project_id, ""),
            "tags": by_document[document.id],
        }
        for document in held.documents
        if document.id in by_document
    ]


def _recovered(held: Holdings) -> Iterator[str]:
    for kept in held.recovered:
        yield f"# {held.titles.get(kept.document_id) or kept.document_id}"
        yield from _remark(held.account.name, kept.created_at, None, plain_text(kept.blocks))


def _remark(author: str, moment: datetime, quote: str | None, text: str) -> list[str]:
    quoted = "\n".join(f"> {line}" for line in (quote or "").splitlines())
    return [f"## {author}, {moment:%Y-%m-%d %H:%M} UTC", quoted, text]


def _profile(held: Holdings) -> dict[str, object]:
    own = (project for project in held.projects if project.id in held.owned_project_ids)
    projects = [project.model_dump(include={"name", "instructions"}) for project in own]
    return held.account.model_dump(include=_PROFILE) | {"projects": projects}


def _joined(parts: Iterable[str]) -> bytes:
    return "\n".join(f"{part}\n" for part in parts if part).encode()
