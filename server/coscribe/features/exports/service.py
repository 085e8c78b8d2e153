"""Stored documents as files: one by itself, or a project as a zip."""

import asyncio
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.documents.service import Documents
from coscribe.documents.stored import Stored, safe_stem
from coscribe.errors import NotFound, Problem, WrongCall
from coscribe.extras import MissingExtra
from coscribe.features.exports.archives import Archive
from coscribe.features.exports.exporting import Export
from coscribe.jobs.workers import in_worker
from coscribe.storage import activity, documents, grants, projects
from coscribe.storage.activity import Action, Item
from coscribe.storage.store import Session, Store
from coscribe_document.causes import Explanation, explain
from coscribe_document.errors import DocumentError, Notice
from coscribe_exporters.export import FORMATS

Result = TypeVar("Result")

ZIP = "zip"
"""Markdown with its images."""
ZIP_TYPE = "application/zip"


class Download(NamedTuple):
    file_name: str
    media_type: str
    data: bytes
    notices: list[Notice]


class Downloads:
    def __init__(self, store: Store, permissions: Permissions, documents: Documents) -> None:
        self._store = store
        self._permissions = permissions
        self._documents = documents

    async def document(self, actor: Actor, document_id: str, wanted: Export) -> Download:
        stored = await self._documents.load_for(actor, document_id)
        format = _format_among(wanted, [*FORMATS, ZIP])
        if format != ZIP:
            file = await _exported(actor, wanted.alone, stored)
            return Download(f"{stored.stem}.{format}", FORMATS[format].media_type, *file)
        archive = Archive()
        output = await in_worker(Export(["md"]).run, stored)
        await asyncio.to_thread(archive.add, stored.stem, output)
        return Download(f"{stored.stem}.zip", ZIP_TYPE, archive.close(), output.notices)

    async def project(self, actor: Actor, project_id: str, wanted: Export) -> Download:
        """Zips the project's documents. One that fails is named, in the notices and in the zip.

        It takes long, so it lacks a document that the actor can no longer read when its turn comes,
        and is refused if they have lost the project by the end.
        """
        project = await self._permissions.project(actor, project_id, Role.VIEWER)
        _format_among(wanted, list(FORMATS))
        archive = Archive()
        notices = []
        failures = []
        for document_id in await self._store.read(documents.ids, project_id):
            try:
                stored = await self._documents.load_for(actor, document_id)
            except NotFound:  # It has left their reach since the list was made.
                continue
            try:
                output = await _exported(actor, wanted.run, stored)
            except (DocumentError, Problem) as error:
                failures.append(_of_document(stored.stem, "failed", error.explanation))
                continue
            await asyncio.to_thread(archive.add, stored.stem, output)
            notices += [
                _of_document(stored.stem, notice.code, notice.explanation)
                for notice in output.notices
            ]
        await self._permissions.project(actor, project_id, Role.VIEWER)
        await self._store.write(
            activity.record,
            None if actor.links else actor.id,
            Action.EXPORTED,
            Item("project", project.id, project.name, project.id),
        )
        if failures:
            archive.add_file(
                "errors", ".txt", "\n".join(failure.message for failure in failures).encode()
            )
        name = f"{safe_stem(project.name)}.zip"
        return Download(name, ZIP_TYPE, archive.close(), failures + notices)

    async def selection(self, actor: Actor, ids: Sequence[str], wanted: Export) -> Download:
        """Zips some documents. One that fails, or that the actor may not read, is named instead."""
        _format_among(wanted, list(FORMATS))
        archive = Archive()
        notices = []
        failures = []
        exported = []
        for document_id in dict.fromkeys(ids):
            name = safe_stem(document_id)
            try:
                stored = await self._documents.load_for(actor, document_id)
                name = stored.stem
                output = await _exported(actor, wanted.run, stored)
            except (DocumentError, Problem) as error:
                failures.append(_of_document(name, "failed", error.explanation))
                continue
            await asyncio.to_thread(archive.add, name, output)
            notices += [_of_document(name, each.code, each.explanation) for each in output.notices]
            exported.append(document_id)
        await self._store.write(_record_exports, actor, exported)
        if failures:
            report = "\n".join(failure.message for failure in failures)
            archive.add_file("errors", ".txt", report.encode())
        return Download("Documents.zip", ZIP_TYPE, archive.close(), failures + notices)

    async def for_command(self, wanted: list[str]) -> list[Stored]:
        """Loads every document, or those of the projects named.

        It checks no access, since a command holds the store itself.
        """
        document_ids: list[str] = [] if wanted else await self._store.read(documents.ids)
        known = await self._store.read(projects.every)
        for name in wanted:
            named = [
                project
                for project in known
                if name.casefold() in (project.id, project.name.casefold())
            ]
            if not named:
                raise WrongCall.untranslated(f"There is no project called {name!r:.100}.")
            if len(named) > 1:
                ids = ", ".join(project.id for project in named)
                raise WrongCall.untranslated(
                    f"Several projects are called {name}: give one of {ids}."
                )
            document_ids += await self._store.read(documents.ids, named[0].id)
        return [
            await self._documents.load(document_id) for document_id in dict.fromkeys(document_ids)
        ]


def _record_exports(session: Session, actor: Actor, ids: Sequence[str]) -> None:
    """Logs each document that belongs to a project, or a selection would be a way around the log.

    It raises NotFound if the actor has lost one of the documents while the zip was made.
    """
    readable = grants.readable_among(session, actor.who, ids)
    if len(readable) < len(ids):
        raise NotFound(
            "no_such_document", "There is no such document, or it is not shared with you."
        )
    for document in readable.values():
        if document.project_id:
            item = Item("document", document.id, document.label, document.project_id)
            activity.record(session, None if actor.links else actor.id, Action.EXPORTED, item)


async def _exported(actor: Actor, export: Callable[[Stored], Result], stored: Stored) -> Result:
    """Runs the export in a worker.

    If an extra is missing, only an administrator is told the command that adds it, since that names
    the server's folders.
    """
    try:
        return await in_worker(export, stored)
    except MissingExtra:
        if actor.admin:
            raise
        raise MissingExtra(
            "extra_missing_for_export",
            "The server lacks a part that this export needs. "
            "`coscribe doctor` tells an administrator how to add it.",
        ) from None


def _format_among(wanted: Export, known: list[str]) -> str:
    (format,) = wanted.formats
    if format not in known:
        raise WrongCall.untranslated(f"The format must be one of {', '.join(known)}.")
    return format


def _of_document(name: str, code: str, reason: Explanation) -> Notice:
    """Returns a notice that names which document of a project it is about."""
    return Notice.of(code, explain("in_document", "{name}: {reason}", name=name, reason=reason))
