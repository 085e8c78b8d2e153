"""Moving, tagging, deleting and downloading many documents at once."""

from typing import Annotated

from fastapi import Request, Response
from pydantic import BaseModel, Field

from coscribe.documents.service import Place
from coscribe.features.exports.exporting import Export
from coscribe.features.exports.service import ZIP_TYPE, Downloads
from coscribe.features.filing.service import Filed, Filing
from coscribe.features.tags.queries import MOST_TAGS
from coscribe.http.authentication import CurrentActor, CurrentReader, actor_or_guest
from coscribe.http.bodies import body_limit
from coscribe.http.connections import origin, provided
from coscribe.http.replies import media, zip_attachment
from coscribe.http.routing import Feature, api_router

FilingService = Annotated[Filing, provided(Filing)]

MOST_DOCUMENTS = 500
_BODY_BYTES = 50_000

router = api_router("filing")


class ChosenDocuments(BaseModel, extra="forbid"):
    ids: list[str] = Field(min_length=1, max_length=MOST_DOCUMENTS)


class DocumentsToMove(ChosenDocuments):
    project_id: str | None
    folder_id: str | None = None


class DocumentsToTag(ChosenDocuments):
    add: list[str] = Field(default=[], max_length=MOST_TAGS)
    remove: list[str] = Field(default=[], max_length=10 * MOST_TAGS)


class DocumentsToExport(ChosenDocuments):
    format: str = "md"


@router.post("/documents/move", summary="Move several documents")
@body_limit(_BODY_BYTES)
async def move_documents(
    body: DocumentsToMove, actor: CurrentActor, filing: FilingService
) -> Filed:
    return await filing.move(actor, body.ids, Place(body.project_id, body.folder_id))


@router.post("/documents/tag", summary="Add tags to documents, or take some off")
@body_limit(_BODY_BYTES)
async def tag_documents(body: DocumentsToTag, actor: CurrentActor, filing: FilingService) -> Filed:
    return await filing.tag(actor, body.ids, body.add, body.remove)


@router.post("/documents/trash", summary="Put several documents in the trash")
@body_limit(_BODY_BYTES)
async def trash_documents(
    body: ChosenDocuments, actor: CurrentActor, filing: FilingService
) -> Filed:
    return await filing.put_in_trash(actor, body.ids)


@router.post("/documents/restore", summary="Take several documents out of the trash")
@body_limit(_BODY_BYTES)
async def restore_documents(
    body: ChosenDocuments, actor: CurrentActor, filing: FilingService
) -> Filed:
    return await filing.take_back(actor, body.ids)


@router.post(
    "/documents/export",
    response_class=Response,
    responses=media(ZIP_TYPE),
    summary="Export several documents as a zip",
)
@body_limit(_BODY_BYTES)
async def export_documents(
    body: DocumentsToExport,
    request: Request,
    actor: CurrentReader,
    downloads: Annotated[Downloads, provided(Downloads)],
) -> Response:
    wanted = Export([body.format.lower()], origin=origin(request))
    file = await downloads.selection(actor, body.ids, wanted)
    await actor_or_guest(request)  # The session may have ended while the zip was made.
    return zip_attachment(*file)


FEATURE = Feature(router.routes)
