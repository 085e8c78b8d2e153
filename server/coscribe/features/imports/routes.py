"""Importing files, downloading their originals, and listing those that failed."""

from typing import Annotated

from fastapi import Query, Response, UploadFile
from typing_extensions import TypedDict

from coscribe.documents.service import Place
from coscribe.features.imports.importer import MOST_DOCUMENTS
from coscribe.features.imports.service import Imports
from coscribe.features.imports.views import (
    FailedImportView,
    ImportOutcome,
    ImportReport,
    OriginalView,
)
from coscribe.http.authentication import CurrentActor
from coscribe.http.bodies import body_limit
from coscribe.http.connections import provided
from coscribe.http.replies import attachment, media
from coscribe.http.routing import Feature, api_router
from coscribe_document.errors import TooLarge

ImportService = Annotated[Imports, provided(Imports)]
JobId = Annotated[str | None, Query(pattern=r"^[A-Za-z0-9_-]{16,64}$")]
_ANY_FILE = "application/octet-stream"

router = api_router("imports")


class Origin(TypedDict):
    original: OriginalView | None


class FailureList(TypedDict):
    failures: list[FailedImportView]


def _too_large(megabytes: float) -> TooLarge:
    return TooLarge(
        "import_too_large",
        "This is over the limit of {megabytes:g} MB. If it is a project's zip, download the "
        "project with its documents only, import that, and then add its files.",
        megabytes=megabytes,
    )


@router.post("/documents/import", status_code=201, summary="Import files")
@body_limit(files=MOST_DOCUMENTS, refusal=_too_large)
async def import_files(
    file: list[UploadFile],
    actor: CurrentActor,
    imports: ImportService,
    project_id: str | None = None,
    folder_id: str | None = None,
    job_id: JobId = None,
) -> ImportReport | ImportOutcome:
    files = [(upload.filename or "", await upload.read()) for upload in file]
    outcome = await imports.add(actor, files, Place(project_id, folder_id), job_id)
    return outcome.reply()


@router.get("/imports/{id}", summary="Tell what an import's job has done so far")
async def get_outcome(id: str, actor: CurrentActor, imports: ImportService) -> ImportOutcome:
    return await imports.outcome_of(actor, id)


@router.get("/documents/{id}/import", summary="Tell which file a document came from")
async def get_origin(id: str, actor: CurrentActor, imports: ImportService) -> Origin:
    return {"original": await imports.origin(actor, id)}


@router.get(
    "/documents/{id}/original",
    response_class=Response,
    responses=media(_ANY_FILE),
    summary="Download the file that was imported",
)
async def get_original(id: str, actor: CurrentActor, imports: ImportService) -> Response:
    original = await imports.original(actor, id)
    return attachment(original.name, _ANY_FILE, original.data, [])


@router.get("/failed-imports", summary="List your failed imports")
async def list_failures(actor: CurrentActor, imports: ImportService) -> FailureList:
    return {"failures": await imports.failures(actor)}


@router.delete("/failed-imports/{id}", status_code=204, summary="Dismiss a failed import")
async def dismiss_failure(id: str, actor: CurrentActor, imports: ImportService) -> None:
    await imports.dismiss(actor, id)


FEATURE = Feature(router.routes, services=[Imports])
