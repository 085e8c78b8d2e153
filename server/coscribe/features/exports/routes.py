"""Downloading a document or a project."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated

from fastapi import Query, Request, Response

from coscribe.features.exports.exporting import Export
from coscribe.features.exports.service import ZIP_TYPE, Download, Downloads
from coscribe.http.authentication import CurrentReader, actor_or_guest
from coscribe.http.connections import origin, provided
from coscribe.http.replies import attachment, media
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
    return await _download(request, format, partial(downloads.document, actor, id))


@router.get(
    "/projects/{id}/export",
    response_class=Response,
    responses=media(ZIP_TYPE),
    summary="Export a project's documents",
)
async def export_project(
    id: str,
    request: Request,
    actor: CurrentReader,
    downloads: DownloadService,
    format: FormatName = "md",
) -> Response:
    return await _download(request, format, partial(downloads.project, actor, id))


async def _download(
    request: Request, format: str, make: Callable[[Export], Awaitable[Download]]
) -> Response:
    """Makes the file, and sends it unless the session has ended while it was being made."""
    file = await make(Export([format.lower()], origin=origin(request)))
    await actor_or_guest(request)
    return attachment(*file)


FEATURE = Feature(router.routes)
