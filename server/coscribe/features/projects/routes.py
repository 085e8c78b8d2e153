"""Making, changing and deleting projects and their folders."""

from typing import Annotated

from pydantic import BaseModel, StringConstraints
from typing_extensions import TypedDict

from coscribe.features.projects.service import FolderView, Projects, ProjectView
from coscribe.http.authentication import CurrentActor, CurrentReader
from coscribe.http.connections import provided
from coscribe.http.routing import Feature, api_router

ProjectService = Annotated[Projects, provided(Projects)]
Instructions = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000)]

router = api_router("projects")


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


class ProjectList(TypedDict):
    projects: list[ProjectView]


@router.get("/projects", summary="List your projects")
async def list_projects(actor: CurrentReader, projects: ProjectService) -> ProjectList:
    return {"projects": await projects.list_for(actor)}


@router.post("/projects", status_code=201, summary="Make a project")
async def create_project(
    body: NewProject, actor: CurrentActor, projects: ProjectService
) -> ProjectView:
    return await projects.create(actor, body.name, body.instructions)


@router.patch("/projects/{id}", summary="Change a project")
async def change_project(
    id: str, body: ProjectChange, actor: CurrentActor, projects: ProjectService
) -> ProjectView:
    return await projects.change(actor, id, body.name, body.instructions)


@router.delete("/projects/{id}", status_code=204, summary="Delete a project, but not its documents")
async def remove_project(id: str, actor: CurrentActor, projects: ProjectService) -> None:
    await projects.remove(actor, id)


@router.post("/projects/{id}/folders", status_code=201, summary="Make a folder")
async def add_folder(
    id: str, body: NewFolder, actor: CurrentActor, projects: ProjectService
) -> FolderView:
    return await projects.add_folder(actor, id, body.name, body.parent_id)


@router.patch("/folders/{id}", summary="Rename or move a folder")
async def change_folder(
    id: str, body: FolderChange, actor: CurrentActor, projects: ProjectService
) -> FolderView:
    return await projects.change_folder(actor, id, body.model_dump(exclude_unset=True))


@router.delete("/folders/{id}", status_code=204, summary="Delete a folder, but not what it holds")
async def remove_folder(id: str, actor: CurrentActor, projects: ProjectService) -> None:
    await projects.remove_folder(actor, id)


FEATURE = Feature(router.routes)
