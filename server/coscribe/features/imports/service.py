"""Files become documents. Each keeps its original, and one that fails stays listed."""

import asyncio
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.documents.files import File, read_limited
from coscribe.documents.names import tidy_name
from coscribe.documents.service import Documents, Place
from coscribe.errors import NotFound, Unavailable
from coscribe.failures import report, request_id
from coscribe.features.images import cleaning
from coscribe.features.images.service import asset_of
from coscribe.features.imports import queries, reading
from coscribe.features.imports.bundles import Bundle
from coscribe.features.imports.views import (
    FailedImportView,
    ImportedDocument,
    ImportReport,
    OriginalView,
)
from coscribe.features.projects.service import Projects
from coscribe.jobs.workers import in_worker
from coscribe.storage import folders
from coscribe.storage.store import StorageFailed, Store
from coscribe.storage.tables import Asset, FailedImport, Original
from coscribe_document.archive import unpack
from coscribe_document.errors import DocumentError, Notice, TooLarge, Unreadable, notice
from coscribe_document.importers.omissions import CONCEALED
from coscribe_document.tree import whole_characters

MOST_DOCUMENTS = 1000
_ON_THE_WEB = re.compile(r"https?:|//", re.IGNORECASE)
_LONGEST_NAME = 300

Beside = Callable[[list[str]], dict[str, bytes]]
"""The bytes of those of a document's images that came with it, by `src`."""


@dataclass(slots=True)
class Outcome:
    documents: list[ImportedDocument] = field(default_factory=list)
    failures: list[FailedImportView] = field(default_factory=list)
    warnings: list[Notice] = field(default_factory=list)
    """About the files as a whole."""
    first_error: Exception | None = None

    def report(self) -> ImportReport:
        """Raises the first error if no file became a document."""
        if self.first_error and not self.documents:
            raise self.first_error
        report = ImportReport(**self.documents[0], documents=self.documents, failures=self.failures)
        report["warnings"] = [*report["warnings"], *self.warnings]
        return report


class Imports:
    def __init__(
        self, store: Store, permissions: Permissions, documents: Documents, projects: Projects
    ) -> None:
        self._store = store
        self._permissions = permissions
        self._documents = documents
        self._projects = projects

    async def add(self, actor: Actor, files: Sequence[tuple[str, bytes]], place: Place) -> Outcome:
        """Documents, their images, and zips of them. It carries on past a file that fails."""
        await self._documents.require_place(actor, place)
        outcome = Outcome()
        zips = [each for each in files if _is_zip(each[0])]
        await self._add_bundle(actor, Bundle(e for e in files if not _is_zip(e[0])), place, outcome)
        for name, data in zips:
            try:
                bundle = Bundle((await in_worker(unpack, name, data)).items())
                if not bundle.documents:
                    raise Unreadable(
                        "zip_without_document", '"{name}" holds no document.', name=name
                    )
                if len(bundle.documents) > MOST_DOCUMENTS:
                    raise TooLarge(
                        "zip_too_many_documents",
                        '"{name}" holds over {most:,} documents.',
                        name=name,
                        most=MOST_DOCUMENTS,
                    )
            except (DocumentError, Unavailable) as error:
                await self._fail(actor, name, place, error, outcome)
                continue
            await self._store.write(queries.forget_failure, actor.id, place.project_id, name)
            own = place
            if place.project_id is None and len(bundle.documents) > 1:
                project = await self._projects.create(actor, tidy_name(PurePosixPath(name).stem))
                own = Place(project["id"])
            await self._add_bundle(actor, bundle, own, outcome)
        return outcome

    async def add_from_disk(self, actor: Actor, file: File, place: Place) -> Outcome:
        outcome, path = Outcome(), whole_characters(file.relative.as_posix())
        try:
            data = await asyncio.to_thread(read_limited, file.path)
        except (OSError, TooLarge) as error:
            cause = (
                Unreadable("file_not_opened", "{reason}.", reason=error.strerror)
                if isinstance(error, OSError)
                else error
            )
            await self._fail(actor, path, place, cause, outcome)
            return outcome
        if _is_zip(path):
            return await self.add(actor, [(path, data)], place)
        await self._add_file(actor, path, data, file.images, place, outcome)
        return outcome

    async def _add_file(
        self, actor: Actor, path: str, data: bytes, beside: Beside, place: Place, outcome: Outcome
    ) -> None:
        """In a project, the folders of `path` become its own."""
        *above, name = [each for each in path.split("/") if each.strip(".")] or [""]
        try:
            seed, held, wanted, _ = await _read(name, data, beside)
        except (DocumentError, Unavailable) as error:
            return await self._fail(actor, path, place, error, outcome)
        wanted = [src for src in wanted if not _ON_THE_WEB.match(src)]
        kept = {src: asset_of(*each) for src, each in held.items()}
        kept |= await _cleaned(await asyncio.to_thread(beside, wanted))
        seed.notices.extend(reading.image_not_kept(src) for src in wanted if src not in kept)
        if place.project_id and above:
            await self._documents.require_place(actor, Place(place.project_id))
            names = list(map(tidy_name, above))
            inside = await self._store.write(
                folders.along, place.project_id, place.folder_id, names
            )
            place = place._replace(folder_id=inside)
        notices = [asdict(each) for each in seed.notices]
        original = Original(document_id="", name=name[-_LONGEST_NAME:], notices=notices, data=data)
        made = await self._documents.keep(actor, seed, place, kept, original=original)
        outcome.documents.append(ImportedDocument(**made, file=path))
        await self._store.write(queries.forget_failure, actor.id, place.project_id, path)
        return None

    async def _fail(
        self,
        actor: Actor,
        path: str,
        place: Place,
        error: DocumentError | Unavailable,
        outcome: Outcome,
    ) -> None:
        if isinstance(error, StorageFailed):
            raise error
        if request_id.get():  # A command prints its own failures.
            report("A file was not imported", error)
        failure = FailedImport(
            owner_id=actor.id,
            project_id=place.project_id,
            name=path[-_LONGEST_NAME:],
            code=error.code,
            detail=str(error),
            cause=error.cause,
        )
        await self._store.write(queries.add_failure, failure)
        outcome.failures.append(_view(failure))
        outcome.first_error = outcome.first_error or error

    async def failures(self, actor: Actor) -> list[FailedImportView]:
        return [_view(each) for each in await self._store.read(queries.failures, actor.id)]

    async def dismiss(self, actor: Actor, failure_id: str) -> None:
        if not await self._store.write(queries.dismiss, actor.id, failure_id):
            raise NotFound(
                "no_such_failed_import",
                "There is no such failed import, or it is not shared with you.",
            )

    async def origin(self, actor: Actor, document_id: str) -> OriginalView | None:
        """Describes the imported file to editors alone, since its notices may quote it."""
        role = await self._permissions.require(actor, document_id, Role.VIEWER)
        found = await self._store.read(queries.origin, document_id)
        if found is None or not role.allows(Role.EDITOR):
            return None
        name, notices = found
        return OriginalView(
            name=name,
            warnings=[
                Notice(stored["code"], stored["message"], stored.get("cause")) for stored in notices
            ],
            needs=_role_for_original(notices),
        )

    async def original(self, actor: Actor, document_id: str) -> Original:
        """Returns the file as it was sent, to those who may see what the import left out of it."""
        await self._permissions.require(actor, document_id, Role.EDITOR)
        found = await self._store.read(queries.original, document_id)
        if found is None:
            raise NotFound("not_imported", "This document was not imported from a file.")
        await self._permissions.require(actor, document_id, _role_for_original(found.notices))
        return found

    async def _add_bundle(
        self, actor: Actor, bundle: Bundle, place: Place, outcome: Outcome
    ) -> None:
        # With no document to belong to, an image is tried as one, and fails with the reason.
        for path, data in bundle.documents or bundle.unused():
            await self._add_file(actor, path, data, partial(bundle.images, path), place, outcome)
        if bundle.documents and (unused := bundle.unused()):
            names = ", ".join(path for path, _ in unused[:10]) + "…" * (len(unused) > 10)
            outcome.warnings.append(
                notice(
                    "unused_images",
                    'No document shows these images, which were left out: "{names}".',
                    names=names,
                )
            )


def _role_for_original(notices: list[dict[str, Any]]) -> Role:
    """Comments and deleted text are for editors, but what was hidden is for the owner alone."""
    is_concealing = any(stored["code"] in CONCEALED for stored in notices)
    return Role.OWNER if is_concealing else Role.EDITOR


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


async def _read(name: str, data: bytes, beside: Beside) -> reading.Read:
    """A page that crops the images beside it is read a second time, with those."""
    first = await in_worker(reading.read, name, data)
    to_crop = await asyncio.to_thread(beside, first.to_crop)
    return await in_worker(reading.read, name, data, to_crop) if to_crop else first


async def _cleaned(found: dict[str, bytes]) -> dict[str, Asset]:
    """One that is not a sound image is left out, and so reported as missing."""
    kept = {}
    for src, data in found.items():
        with suppress(DocumentError):
            kept[src] = asset_of(*await in_worker(cleaning.clean, data))
    return kept


def _view(failure: FailedImport) -> FailedImportView:
    return FailedImportView(
        id=failure.id,
        project_id=failure.project_id,
        name=failure.name,
        code=failure.code,
        detail=failure.detail,
        cause=failure.cause,
        created_at=failure.created_at,
    )
