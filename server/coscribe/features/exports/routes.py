"""Downloading a document or a project."""

from typing import Annotated

from fastapi import Query, Request, Response

from coscribe.features.exports.exporting import Export
from coscribe.features.exports.service import ZIP_TYPE, Downloads
from coscribe.http.authentication import CurrentReader, actor_or_guest
from coscribe.http.connections import origin, provided
from coscribe.http.replies import attachment, media, zip_attachment
from coscribe.http.routing import Feature, api_router
from coscribe_exporters.export import FORMATS

DownloadService = Annotated[Downloads, provided(Downloads)]
FormatName = Annotated[
    str,
    Query(
        examples=[*FORMATS],
        description=f"{', '.join(FORMATS)}; for one document, zip is Markdown with its images.",
    ),
]
_MEDIA_TYPES = [format.media_type.partition(";")[0] for format in FORMATS.values()]

router = api_router("exports")


@router.get(
    "/documents/{id}/export",
    response_class=Response,
    responses=media(*_MEDIA_TYPES, ZIP_TYPE),
    summary="Export a document",
)
async def export_document(
    id: str,
    request: Request,
    actor: CurrentReader,
    downloads: DownloadService,
    format: FormatName = "md",
) -> Response:
    file = await downloads.document(actor, id, Export([format.lower()], origin=origin(request)))
    await actor_or_guest(request)  # The session may have ended while the file was made.
    return attachment(*file)


@router.get(
    "/projects/{id}/export",
    response_class=Response,
    responses=media(ZIP_TYPE),
    summary="Export a project's documents and files",
)
async def export_project(
    id: str,
    request: Request,
    actor: CurrentReader,
    downloads: DownloadService,
    format: FormatName = "md",
    documents_only: Annotated[bool, Query(description="Without the kept files.")] = False,
) -> Response:
    wanted = Export([format.lower()], origin=origin(request))
    made = await downloads.project(actor, id, wanted, with_files=not documents_only)
    await actor_or_guest(request)  # The session may have ended while the zip was made.
    return zip_attachment(*made)


FEATURE = Feature(router.routes)
