"""Projects."""

from pydantic import BaseModel
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from coscribe.web.replies import attachment, reply
from coscribe.web.requests import actor, origin, reader, small_body, workspace
from coscribe.workspace.exports import Export


class Named(BaseModel, extra="forbid"):
    name: str


async def list_projects(request: Request) -> Response:
    return reply({"projects": await workspace(request).projects.list_for(await reader(request))})


async def create_project(request: Request) -> Response:
    person, given = await actor(request), await small_body(request, Named)
    return reply(await workspace(request).projects.create(person, given.name), 201)


async def rename_project(request: Request) -> Response:
    person, given = await actor(request), await small_body(request, Named)
    projects = workspace(request).projects
    return reply(await projects.rename(person, request.path_params["id"], given.name))


async def remove_project(request: Request) -> Response:
    await workspace(request).projects.remove(await actor(request), request.path_params["id"])
    return Response(status_code=204)


async def export_project(request: Request) -> Response:
    person, format = await reader(request), request.query_params.get("format", "md").lower()
    downloads = workspace(request).downloads
    return attachment(
        *await downloads.project(
            person, request.path_params["id"], Export([format], origin=origin(request))
        )
    )


ROUTES = [
    Route("/api/projects", list_projects),
    Route("/api/projects", create_project, methods=["POST"]),
    Route("/api/projects/{id}", rename_project, methods=["PATCH"]),
    Route("/api/projects/{id}", remove_project, methods=["DELETE"]),
    Route("/api/projects/{id}/export", export_project),
]
