"""Importing files, their originals, and those that failed."""

from pydantic import BaseModel
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from coscribe.web.queries import query
from coscribe.web.replies import attachment, reply
from coscribe.web.requests import actor, uploads, workspace
from coscribe.workspace.documents import Place
from coscribe.workspace.imports import MOST_DOCUMENTS


class Destination(BaseModel):
    project_id: str = ""
    folder_id: str = ""


async def import_files(request: Request) -> Response:
    person, files = await actor(request), await uploads(request, MOST_DOCUMENTS)
    into = query(request, Destination)
    place = Place(into.project_id or None, into.folder_id or None)
    outcome = await workspace(request).imports.add(person, files, place)
    if outcome.first_error and not outcome.documents:
        raise outcome.first_error
    first = outcome.documents[0]
    every = {"documents": outcome.documents, "failures": outcome.failures}
    return reply(first | every | {"warnings": [*first["warnings"], *outcome.warnings]}, 201)


async def get_origin(request: Request) -> Response:
    person, imports = await actor(request), workspace(request).imports
    return reply({"original": await imports.origin(person, request.path_params["id"])})


async def get_original(request: Request) -> Response:
    person, imports = await actor(request), workspace(request).imports
    found = await imports.original(person, request.path_params["id"])
    return attachment(found.name, "application/octet-stream", found.data, [])


async def list_failures(request: Request) -> Response:
    return reply({"failures": await workspace(request).imports.failures(await actor(request))})


async def dismiss_failure(request: Request) -> Response:
    await workspace(request).imports.dismiss(await actor(request), request.path_params["id"])
    return Response(status_code=204)


ROUTES = [
    Route("/api/documents/import", import_files, methods=["POST"]),
    Route("/api/documents/{id}/import", get_origin),
    Route("/api/documents/{id}/original", get_original),
    Route("/api/failed-imports", list_failures),
    Route("/api/failed-imports/{id}", dismiss_failure, methods=["DELETE"]),
]
