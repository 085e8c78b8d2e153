"""Tools that list and search documents."""

from datetime import datetime

from pydantic import BaseModel, Field

from coscribe.features.library.pages import Listing
from coscribe.features.search import results
from coscribe.storage import document_filters, folders
from coscribe.storage.passages import Conditions, in_folders, in_project
from coscribe.storage.rights.readers import comments_of
from coscribe.tools.declaring import Arguments, Effect, Result, tool
from coscribe.tools.places import Narrowed, narrowing, paths_of, spelt
from coscribe.tools.workspace import Workspace

_LISTED_AT_ONCE = 100


class Search(Narrowed):
    query: str = Field(
        max_length=1000,
        description="A few words that the document holds. Put an exact phrase in quotation marks.",
    )


class Found(Result):
    results: list[results.Result]
    next_skip: int | None = Field(exclude=True)
    """The `skip` that gives more, if there are more."""

    def sources(self) -> set[str]:
        return {
            comments_of(result["id"]) if result["thread_id"] else result["id"]
            for result in self.results
        }


async def conditions_of(workspace: Workspace, given: Narrowed) -> Conditions:
    project_id, folder_id, filters = await narrowing(workspace, given)
    conditions = [*in_project(project_id)]
    if project_id and folder_id:
        below = await workspace.services.store.read(folders.below, project_id, folder_id)
        conditions += in_folders(below)
    return [*conditions, *document_filters.conditions(filters, workspace.person.who)]


@tool(Effect.READS)
async def search_documents(workspace: Workspace, given: Search) -> Found:
    """Find the documents that have all these words in their text or in a comment, ignoring case
    and accents. Gives the 20 best, each with a snippet. A result with a thread_id shows a
    comment."""
    conditions = await conditions_of(workspace, given)
    search = workspace.services.search
    found = await search.documents(workspace.person, given.query, conditions, given.skip)
    return Found(results=found["results"], next_skip=found["next_offset"])


class Document(BaseModel):
    id: str
    title: str
    project: dict[str, str] | None
    folder: str | None
    tags: list[str]
    author: str
    role: str = Field(description="An owner or editor may edit; a commenter may only propose.")
    created_at: datetime
    updated_at: datetime
    url: str = Field(description="Its page, for the person.")


class Documents(Result):
    documents: list[Document]
    total: int

    def sources(self) -> set[str]:
        return {document.id for document in self.documents}


@tool(Effect.READS)
async def list_documents(workspace: Workspace, given: Narrowed) -> Documents:
    """List documents with their folder, tags, author and dates, last changed first, 100 at a
    time."""
    services = workspace.services
    project_id, folder_id, filters = await narrowing(workspace, given)
    listing = Listing(project_id=project_id, folder_id=folder_id, deep=True, filters=filters)
    listed = (await services.library.page(workspace.person, listing))["documents"]
    shown = listed[given.skip : given.skip + _LISTED_AT_ONCE]
    project_ids = {view["project"]["id"] for view in shown if view["project"]}
    paths = paths_of(await services.store.read(folders.of_projects, project_ids))
    for shown_project in project_ids:
        workspace.note_source(shown_project)
    documents = [
        Document.model_validate(
            {
                **view,
                "folder": spelt(paths.get(view["folder_id"] or "", [])) or None,
                "author": view["owner"],
                "created_at": workspace.local(view["created_at"]),
                "updated_at": workspace.local(view["updated_at"]),
                "url": workspace.url_of(view["id"]),
            }
        )
        for view in shown
    ]
    return Documents(documents=documents, total=len(listed))


class Project(BaseModel):
    id: str
    name: str
    instructions: str = Field(description="How its owner wants its documents written.")
    folders: list[str]
    documents: int
    role: str


class Projects(Result):
    projects: list[Project]

    def sources(self) -> set[str]:
        return {project.id for project in self.projects}


@tool(Effect.READS)
async def list_projects(workspace: Workspace, given: Arguments) -> Projects:
    """List the person's projects, which are groups of documents that are shared together."""
    views = await workspace.services.projects.list_for(workspace.person)
    ids = [view["id"] for view in views]
    paths = paths_of(await workspace.services.store.read(folders.of_projects, ids))
    projects = [
        {**view, "folders": [spelt(paths.get(folder["id"], [])) for folder in view["folders"]]}
        for view in views
    ]
    return Projects.model_validate({"projects": projects})
