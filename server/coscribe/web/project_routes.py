"""Projects, and their folders."""

from typing import Annotated

from pydantic import BaseModel, StringConstraints
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from coscribe.web.queries import AsFormat, query
from coscribe.web.replies import attachment, reply
from coscribe.web.requests import actor, origin, reader, small_body, workspace
from coscribe.workspace.exports import Export

Instructions = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000)]


class NewProject(BaseModel, extra="forbid"):
    name: str
    instructions: Instructions = ""


class ProjectChange(BaseModel, extra="forbid"):
    name: str | None = None
    instructions: Instructions | None = None


class NewFolder(BaseModel, extra="forbid"):
    name: str
    parent_id: str | None = None


class FolderChange(NewFolder):
    """What is not given stays as it is."""

    name: str = ""


async def list_projects(request: Request) -> Response:
    return reply({"projects": await workspace(request).projects.list_for(await reader(request))})


async def create_project(request: Request) -> Response:
    person, given = await actor(request), await small_body(request, NewProject)
    return reply(await workspace(request).projects.create(person, **dict(given)), 201)


async def change_project(request: Request) -> Response:
    person, given = await actor(request), await small_body(request, ProjectChange)
    projects = workspace(request).projects
    return reply(await projects.change(person, request.path_params["id"], **dict(given)))


async def remove_project(request: Request) -> Response:
    await workspace(request).projects.remove(await actor(request), request.path_params["id"])
    return Response(status_code=204)


async def export_project(request: Request) -> Response:
    person = await reader(request)
    wanted = Export([query(request, AsFormat).format], origin=origin(request))
    file = await workspace(request).downloads.project(person, request.path_params["id"], wanted)
    await reader(request)  # The session may have ended while the zip was made.
    return attachment(*file)


async def add_folder(request: Request) -> Response:
    person, given = await actor(request), await small_body(request, NewFolder)
    projects = workspace(request).projects
    return reply(await projects.add_folder(person, request.path_params["id"], **dict(given)), 201)


async def change_folder(request: Request) -> Response:
    person, given = await actor(request), await small_body(request, FolderChange)
    projects, values = workspace(request).projects, given.model_dump(exclude_unset=True)
    return reply(await projects.change_folder(person, request.path_params["id"], values))


async def remove_folder(request: Request) -> Response:
    await workspace(request).projects.remove_folder(await actor(request), request.path_params["id"])
    return Response(status_code=204)


ROUTES = [
    Route("/api/projects", list_projects),
    Route("/api/projects", create_project, methods=["POST"]),
    Route("/api/projects/{id}", change_project, methods=["PATCH"]),
    Route("/api/projects/{id}", remove_project, methods=["DELETE"]),
    Route("/api/projects/{id}/export", export_project),
    Route("/api/projects/{id}/folders", add_folder, methods=["POST"]),
    Route("/api/folders/{id}", change_folder, methods=["PATCH"]),
    Route("/api/folders/{id}", remove_folder, methods=["DELETE"]),
]
