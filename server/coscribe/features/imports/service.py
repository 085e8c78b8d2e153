"""Files become documents. Each keeps its original, and one that fails stays listed."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.documents.files import File, read_limited
from coscribe.documents.service import Documents, Place
from coscribe.errors import NotFound
from coscribe.features.imports import queries, steps
from coscribe.features.imports.importer import LOOSE, Importer, Upload, is_zip, not_imported
from coscribe.features.imports.views import (
    FailedImportView,
    ImportedDocument,
    ImportOutcome,
    ImportReport,
    OriginalView,
)
from coscribe.features.links.paths import Sent
from coscribe.features.links.service import Links
from coscribe.jobs import queries as job_queries
from coscribe.jobs import recorded_errors
from coscribe.jobs.kinds import JobKind, RunningJob
from coscribe.jobs.service import Jobs, NewJob
from coscribe.storage.rights import grants
from coscribe.storage.store import Session, Store
from coscribe.storage.tables import FailedImport, Job, Original
from coscribe_document.errors import Notice, TooLarge, Unreadable
from coscribe_document.importers.omissions import CONCEALED
from coscribe_document.tree import whole_characters

IMPORT = "import"
"""The kind of its jobs."""


@dataclass(slots=True)
class Outcome:
    documents: list[ImportedDocument] = field(default_factory=list)
    failures: list[FailedImportView] = field(default_factory=list)
    warnings: list[Notice] = field(default_factory=list)
    """About the files as a whole."""
    first_error: Exception | None = None
    images: set[str] = field(default_factory=set)
    """The paths of the image files that its documents show."""
    bundles: dict[str, Sent] = field(default_factory=dict)
    """What came in each zip, and under `LOOSE` what came in none."""

    def reply(self) -> ImportReport | ImportOutcome:
        """Does as `report`, but files that were kept are a success even with no document."""
        if not self.documents and any(bundle.kept for bundle in self.bundles.values()):
            return ImportOutcome(documents=[], failures=self.failures, warnings=self.warnings)
        return self.report()

    def report(self) -> ImportReport:
        """Raises the first error if no file became a document."""
        if self.first_error and not self.documents:
            raise self.first_error
        if not self.documents:
            raise NotFound("import_just_deleted", "The document has just been deleted.")
        report = ImportReport(**self.documents[0], documents=self.documents, failures=self.failures)
        report["warnings"] = [*report["warnings"], *self.warnings]
        return report


class Imports:
    def __init__(
        self, store: Store, permissions: Permissions, documents: Documents, jobs: Jobs, links: Links
    ) -> None:
        self._store = store
        self._permissions = permissions
        self._documents = documents
        self._jobs = jobs
        self._links = links
        jobs.register(JobKind(IMPORT, self._run, on_failure=_list_the_rest_as_failed))

    async def add(
        self, actor: Actor, files: Sequence[Upload], place: Place, job_id: str | None = None
    ) -> Outcome:
        """Imports documents, their images, and zips of them, as a job that it waits for."""
        await self._documents.require_place(actor, place)
        first_name, _ = files[0]
        new = NewJob(
            kind=IMPORT,
            id=job_id,
            owner_id=actor.id,
            title=first_name[-steps.LONGEST_NAME :],
            payload=place._asdict(),
            files=files,
        )
        taken = await self._jobs.result(await self._jobs.add(new))
        return await self._outcome(actor, taken)

    async def outcome_of(self, actor: Actor, job_id: str) -> ImportOutcome:
        """Returns what one of the actor's imports has done so far."""
        await self._store.read(job_queries.owned, job_id, actor.id, IMPORT)
        outcome = await self._outcome(actor, await self._store.read(job_queries.steps, job_id))
        return ImportOutcome(
            documents=outcome.documents, failures=outcome.failures, warnings=outcome.warnings
        )

    async def add_from_disk(self, actor: Actor, file: File, place: Place) -> Outcome:
        """Imports one file for a command, in this process and with no job.

        Once all its files are in, the command calls `connect`.
        """
        journal = steps.CommandJournal(self._store)
        place_name = await self._store.read(queries.place_name, *place)
        importer = Importer(self._documents, actor, journal, place_name)
        path = whole_characters(file.relative.as_posix())
        try:
            data = await asyncio.to_thread(read_limited, file.path)
        except (OSError, TooLarge) as error:
            cause = (
                Unreadable("file_not_opened", "{reason}.", reason=error.strerror)
                if isinstance(error, OSError)
                else error
            )
            await importer.fail(path, path, place, cause)
        else:
            if is_zip(path):
                await importer.add_uploads([(path, data)], place)
            else:
                shown: list[str] = []

                def beside(sources: list[str]) -> dict[str, bytes]:
                    found = file.images(sources)
                    shown.extend(str(file.image_file(src)) for src in found)
                    return found

                await importer.add_file(f"{LOOSE}/0", (path, data), place, beside, shown.copy)
        return await self._outcome(actor, journal.steps)

    async def connect(self, actor: Actor, outcomes: Sequence[Outcome]) -> None:
        """Links the files that a command has imported one by one to each other."""
        loose = Sent({}, {})
        zips = []
        for outcome in outcomes:
            for name, bundle in outcome.bundles.items():
                if name == LOOSE:
                    loose.documents.update(bundle.documents)
                else:
                    zips.append(bundle)
        await self._links.connect(actor, [loose, *zips])

    async def failures(self, actor: Actor) -> list[FailedImportView]:
        return [_view(failure) for failure in await self._store.read(queries.failures, actor.id)]

    async def dismiss(self, actor: Actor, failure_id: str) -> None:
        if not await self._store.write(queries.dismiss, actor.id, failure_id):
            raise NotFound(
                "no_such_failed_import",
                "There is no such failed import, or it is not shared with you.",
            )

    async def origin(self, actor: Actor, document_id: str) -> OriginalView | None:
        """Describes the imported file to editors alone, since its notices may quote it."""
        role = await self._permissions.require(actor, document_id, Role.VIEWER)
        origin = await self._store.read(queries.origin, document_id)
        if origin is None or not role.allows(Role.EDITOR):
            return None
        name, notices = origin
        return OriginalView(
            name=name,
            warnings=[_notice(stored) for stored in notices],
            needs=_role_for_original(notices),
        )

    async def original(self, actor: Actor, document_id: str) -> Original:
        """Returns the file as it was sent, to those who may see what the import left out of it."""
        await self._permissions.require(actor, document_id, Role.EDITOR)
        original = await self._store.read(queries.original, document_id)
        if original is None:
            raise NotFound("not_imported", "This document was not imported from a file.")
        await self._permissions.require(actor, document_id, _role_for_original(original.notices))
        return original

    async def _run(self, job: RunningJob) -> None:
        assert job.owner_id
        actor = Actor(job.owner_id)
        place = Place(**job.payload)
        place_name = await self._store.read(queries.place_name, *place)
        importer = Importer(self._documents, actor, job, place_name)
        await importer.add_uploads(await job.files(), place)
        await self._links.connect(actor, list(_bundles(job.steps).values()))

    async def _outcome(self, actor: Actor, taken: job_queries.Steps) -> Outcome:
        outcome = Outcome(bundles=_bundles(taken))
        for step in taken.values():
            for warning in map(_notice, step.get("warnings", ())):
                if warning not in outcome.warnings:
                    outcome.warnings.append(warning)
            outcome.images.update(step.get("images", ()))
            if "document_id" in step:
                with suppress(NotFound):  # Its owner has deleted it while the others came in.
                    outcome.documents.append(await self._imported(actor, step))
            elif "failure" in step:
                outcome.failures.append(_view(FailedImport.model_validate(step["failure"])))
                outcome.first_error = outcome.first_error or recorded_errors.revive(step["error"])
            elif "warning" in step:
                outcome.warnings.append(_notice(step["warning"]))
        return outcome

    async def _imported(self, actor: Actor, step: steps.Step) -> ImportedDocument:
        document = await self._documents.get(actor, step["document_id"])
        origin = await self._store.read(queries.origin, document["id"])
        warnings = [_notice(stored) for stored in origin[1]] if origin else []
        return ImportedDocument(**document, warnings=warnings, file=step["file"])


def _bundles(taken: job_queries.Steps) -> dict[str, Sent]:
    """Returns the paths that those steps have brought in, by the name of their bundle."""
    bundles: dict[str, Sent] = {}
    for name, step in taken.items():
        bundle = bundles.setdefault(name.partition("/")[0], Sent({}, {}))
        if "document_id" in step:
            bundle.documents[step["document_id"]] = step["file"]
        elif "file_id" in step:
            bundle.kept[step["file_id"]] = step["file"]
    return bundles


def _list_the_rest_as_failed(
    session: Session, job: Job, error: recorded_errors.RecordedError
) -> None:
    """Lists each upload that a failed job did not finish, in its project if the owner sees that."""
    assert job.owner_id
    project_id = Place(**job.payload).project_id
    if project_id not in grants.project_roles(session, grants.Who(job.owner_id)):
        project_id = None
    names = job_queries.file_names(session, job.id)
    for path in not_imported(names, job_queries.steps(session, job.id)):
        steps.add_failure(session, job.owner_id, project_id, path, error)


def _notice(stored: dict[str, Any]) -> Notice:
    """Rebuilds a stored notice. One that was stored in format 0004 has no cause."""
    return Notice(stored["code"], stored["message"], stored.get("cause"))


def _role_for_original(notices: list[dict[str, Any]]) -> Role:
    """Returns the role that may download the original.

    Comments and deleted text are for editors, but what was hidden is for the owner alone.
    """
    is_concealing = any(notice["code"] in CONCEALED for notice in notices)
    return Role.OWNER if is_concealing else Role.EDITOR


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
