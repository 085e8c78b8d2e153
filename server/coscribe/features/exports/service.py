"""Stored documents as files: one by itself, or several as a zip."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from tempfile import TemporaryFile
from typing import IO, NamedTuple, TypeVar

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.documents.stored import Stored, safe_stem
from coscribe.errors import NotFound, Problem, WrongCall
from coscribe.extras import MissingExtra
from coscribe.features.exports.archives import Archive
from coscribe.features.exports.exporting import Export
from coscribe.features.exports.folders import Outgoing, OutputFolder, under_projects
from coscribe.features.links.paths import lay_out_kept
from coscribe.features.links.service import Links
from coscribe.jobs.workers import in_worker
from coscribe.storage import documents, projects
from coscribe.storage.files import contents, records
from coscribe.storage.linking import document_files
from coscribe.storage.rights import activity, grants
from coscribe.storage.rights.activity import Action, Item
from coscribe.storage.store import Session, Store
from coscribe.storage.tables import Document, Project
from coscribe_document.archive import KEPT_LIST
from coscribe_document.causes import Explanation, explain
from coscribe_document.errors import DocumentError, Notice
from coscribe_exporters.export import FORMATS

Result = TypeVar("Result")

ZIP = "zip"
"""Markdown with its images."""
ZIP_TYPE = "application/zip"
_MOST_ZIPS_AT_ONCE = 2
_ABSENT = explain("no_such_document", "There is no such document, or it is not shared with you.")


class TooManyZips(Problem):
    status = 429
    code = "too_many_requests"


class Download(NamedTuple):
    file_name: str
    media_type: str
    data: bytes
    notices: list[Notice]


class Zip(NamedTuple):
    """A zip in a temporary file, which is deleted when it is closed."""

    file_name: str
    file: IO[bytes]
    notices: list[Notice]


class Downloads:
    def __init__(
        self, store: Store, permissions: Permissions, outgoing: Outgoing, links: Links
    ) -> None:
        self._store = store
        self._permissions = permissions
        self._outgoing = outgoing
        self._links = links
        self._in_the_making = Counter[str]()

    async def document(self, actor: Actor, document_id: str, wanted: Export) -> Download:
        stored = await self._outgoing.load(actor, document_id)
        format = _format_among(wanted, [*FORMATS, ZIP])
        if format != ZIP:
            file = await _exported(actor, wanted.alone, stored)
            return Download(f"{stored.stem}.{format}", FORMATS[format].media_type, *file)
        archive = Archive()
        output = await in_worker(Export(["md"]).run, stored)
        await asyncio.to_thread(archive.add, stored.stem, output)
        return Download(f"{stored.stem}.zip", ZIP_TYPE, archive.close(), output.notices)

    async def project(
        self, actor: Actor, project_id: str, wanted: Export, with_files: bool = True
    ) -> Zip:
        """Zips the project's documents in their folders, and its files if `with_files`.

        It takes long, so it is refused if the actor has lost the project by the end.
        """
        project = await self._permissions.project(actor, project_id, Role.VIEWER)
        format = _format_among(wanted, list(FORMATS))
        located = await self._store.read(document_files.in_project, project_id)
        paths = await self._links.paths(located)
        files = []
        if with_files:
            files = await self._store.read(document_files.kept_in_project, project_id)
        kept = lay_out_kept(files, (path.of(format) for path in paths.values()))
        with self._counted(actor) if kept else nullcontext(), _spooled() as (archive, file):
            if kept:
                await self._add_kept(archive, project_id, kept)
            notices = await self._add_documents(archive, actor, OutputFolder(paths, kept), wanted)
            await self._permissions.project(actor, project_id, Role.VIEWER)
            await self._store.write(
                activity.record,
                None if actor.links else actor.id,
                Action.EXPORTED,
                Item("project", project.id, project.name, project.id),
            )
        return Zip(f"{safe_stem(project.name)}.zip", file, notices)

    async def selection(self, actor: Actor, ids: Sequence[str], wanted: Export) -> Zip:
        """Zips some documents. One that fails, or that the actor may not read, is named instead.

        They keep their projects and folders, but for those that all of them are in.
        """
        readable = await self._store.read(grants.readable_among, actor.who, ids)
        located = await self._store.read(document_files.among, list(readable))
        visible = await self._store.read(projects.visible_to, actor.who)
        names = {project.id: project.name for project, *_ in visible}
        absent = [key for key in dict.fromkeys(ids) if key not in readable]
        _format_among(wanted, list(FORMATS))
        folder = OutputFolder(await self._links.paths(under_projects(located, names)))
        with _spooled() as (archive, file):
            notices = await self._add_documents(archive, actor, folder, wanted, absent)
            await self._store.write(_record_exports, actor, [each.document for each in located])
        return Zip("Documents.zip", file, notices)

    @contextmanager
    def _counted(self, actor: Actor) -> Iterator[None]:
        """Bounds the zips with files that one person has in the making, since each fills the disk.

        Guests are counted by the links that they hold.
        """
        askers = Counter(actor.links or [actor.id])
        if any(self._in_the_making[asker] >= _MOST_ZIPS_AT_ONCE for asker in askers):
            raise TooManyZips(
                "too_many_zips",
                "{most} zips with files are already being made for you. Wait for one to end.",
                most=_MOST_ZIPS_AT_ONCE,
            )
        self._in_the_making += askers
        try:
            yield
        finally:
            self._in_the_making -= askers

    async def _add_kept(self, archive: Archive, project_id: str, paths: Mapping[str, str]) -> None:
        """Adds the files one at a time, and the list by which an import will know them."""
        added = []
        async for file, data in contents.of_project(self._store, project_id):
            if file.id in paths:
                await asyncio.to_thread(archive.add_kept, paths[file.id], data)
                added.append(f"{paths[file.id]}\n")
        if added:
            archive.add_file(KEPT_LIST, "", "".join(added).encode())

    async def _add_documents(
        self,
        archive: Archive,
        actor: Actor,
        folder: OutputFolder,
        wanted: Export,
        absent_ids: Sequence[str] = (),
    ) -> list[Notice]:
        """Adds the documents. Those that fail or are absent are named, in notices and in the zip.

        One that the actor can no longer read when its turn comes is left out.
        """
        notices = []
        failures = [_of_document(safe_stem(key), "failed", _ABSENT) for key in absent_ids]
        for document_id, path in folder.paths.items():
            try:
                stored = await self._outgoing.load(actor, document_id, folder)
            except NotFound:  # It has left their reach since the list was made.
                continue
            try:
                output = await _exported(actor, wanted.run, stored)
            except (DocumentError, Problem) as error:
                failures.append(_of_document(path.stem, "failed", error.explanation))
                continue
            await asyncio.to_thread(archive.add_at, path, output)
            notices += [
                _of_document(path.stem, notice.code, notice.explanation)
                for notice in output.notices
            ]
        if failures:
            archive.add_file(
                "errors", ".txt", "\n".join(failure.message for failure in failures).encode()
            )
        return failures + notices

    async def for_command(self, wanted: list[str]) -> list[Stored]:
        """Loads every document, or else those of the projects named, in their folders.

        Several projects get a folder each. It checks no access, since a command holds the store.
        """
        known = await self._store.read(projects.every)
        named = {project.id: project for project in (_named(known, name) for name in wanted)}
        located = []
        for project in named.values():
            top = (project.name,) if len(named) > 1 else ()
            inside = await self._store.read(document_files.in_project, project.id)
            located += [each._replace(folders=top + each.folders) for each in inside]
        folder = OutputFolder(await self._links.paths(located)) if wanted else None
        loaded = []
        for document_id in folder.paths if folder else await self._store.read(documents.ids):
            with suppress(NotFound):  # It was deleted meanwhile.
                loaded.append(await self._outgoing.load(None, document_id, folder))
        return loaded

    async def count_kept(self, wanted: Sequence[str]) -> int:
        """Counts the files of the projects named. A command calls it, so it checks no access."""
        known = await self._store.read(projects.every)
        project_ids = {_named(known, name).id for name in wanted}
        return sum([len(await self._store.read(records.of_project, key)) for key in project_ids])


@contextmanager
def _spooled() -> Iterator[tuple[Archive, IO[bytes]]]:
    """Yields an archive and its temporary file, which stays open unless there is an error."""
    with ExitStack() as on_error:
        file = on_error.enter_context(TemporaryFile())
        with closing(Archive(file)) as archive:
            yield archive, file
        file.seek(0)
        on_error.pop_all()


def _record_exports(session: Session, actor: Actor, exported: Sequence[Document]) -> None:
    """Logs each document of a project, or a selection would be a way around the project's log."""
    for document in exported:
        if document.project_id:
            item = Item("document", document.id, document.label, document.project_id)
            activity.record(session, None if actor.links else actor.id, Action.EXPORTED, item)


def _named(known: Sequence[Project], name: str) -> Project:
    named = [each for each in known if name.casefold() in (each.id, each.name.casefold())]
    if not named:
        raise WrongCall.untranslated(f"There is no project called {name!r:.100}.")
    if len(named) > 1:
        ids = ", ".join(project.id for project in named)
        raise WrongCall.untranslated(f"Several projects are called {name}: give one of {ids}.")
    return named[0]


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
