"""Ways back: versions, and the trash."""

from pydantic import BaseModel, Field
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from coscribe.web.edit_routes import FromTab
from coscribe.web.queries import query
from coscribe.web.replies import reply
from coscribe.web.requests import actor, small_body, workspace
from coscribe.workspace.versions import CURRENT


class Named(BaseModel, extra="forbid"):
    name: str


class Restoring(FromTab, extra="forbid"):
    # Other keys are refused, since a mistyped `difference` must not restore the whole version.
    difference: str | None = Field(
        default=None, max_length=100, description="The id of the one difference to bring back."
    )


class Compared(BaseModel):
    to: str = Field(default=CURRENT, description="Another version's id.")


async def list_versions(request: Request) -> Response:
    person, versions = await actor(request), workspace(request).versions
    return reply(await versions.list_for(person, request.path_params["id"]))


async def add_version(request: Request) -> Response:
    person, given = await actor(request), await small_body(request, Named)
    versions = workspace(request).versions
    return reply(await versions.add(person, request.path_params["id"], given.name), 201)


async def compare_versions(request: Request) -> Response:
    person, other = await actor(request), query(request, Compared).to
    return reply(
        await workspace(request).versions.compare(person, request.path_params["id"], other)
    )


async def rename_version(request: Request) -> Response:
    person, given = await actor(request), await small_body(request, Named)
    await workspace(request).versions.rename(person, request.path_params["id"], given.name)
    return Response(status_code=204)


async def restore_version(request: Request) -> Response:
    person, given = await actor(request), await small_body(request, Restoring)
    versions = workspace(request).versions
    version_id = request.path_params["id"]
    if given.difference is None:
        return reply(await versions.restore(person, version_id, given.tab), 201)
    return reply(await versions.bring_back(person, version_id, given.difference, given.tab), 201)


async def put_in_trash(request: Request) -> Response:
    await workspace(request).trash.put(await actor(request), request.path_params["id"])
    return Response(status_code=204)


async def list_trash(request: Request) -> Response:
    return reply({"documents": await workspace(request).trash.list_for(await actor(request))})


async def take_back(request: Request) -> Response:
    await workspace(request).trash.take_back(await actor(request), request.path_params["id"])
    return Response(status_code=204)


async def empty_trash(request: Request) -> Response:
    await workspace(request).trash.empty(await actor(request), request.path_params.get("id"))
    return Response(status_code=204)


ROUTES = [
    Route("/api/documents/{id}/versions", list_versions),
    Route("/api/documents/{id}/versions", add_version, methods=["POST"]),
    Route("/api/versions/{id}", compare_versions),
    Route("/api/versions/{id}", rename_version, methods=["PATCH"]),
    Route("/api/versions/{id}/restore", restore_version, methods=["POST"]),
    Route("/api/documents/{id}", put_in_trash, methods=["DELETE"]),
    Route("/api/trash", list_trash),
    Route("/api/trash", empty_trash, methods=["DELETE"]),
    Route("/api/trash/{id}", empty_trash, methods=["DELETE"]),
    Route("/api/trash/{id}/restore", take_back, methods=["POST"]),
]
