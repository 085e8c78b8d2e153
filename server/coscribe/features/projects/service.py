"""Projects: documents and their folders, which are shared together."""

from typing_extensions import TypedDict

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.api_types import RoleName
from coscribe.documents.names import checked_name
from coscribe.documents.service import Place
from coscribe.errors import Forbidden, NotFound, WrongCall
from coscribe.events import AccessChanged, Events
from coscribe.storage import documents, folders, projects
from coscribe.storage.files import records as files
from coscribe.storage.rights import grants
from coscribe.storage.store import Store
from coscribe.storage.tables import Folder, Project


class FolderView(TypedDict):
    id: str
    name: str
    parent_id: str | None


class ListedFolder(FolderView):
    """It counts what lies right in it, and not what its own folders hold."""

    documents: int
    files: int


class ProjectView(TypedDict):
    id: str
    name: str
    instructions: str
    folders: list[ListedFolder]
    documents: int
    role: RoleName


class Projects:
    def __init__(self, store: Store, permissions: Permissions, events: Events) -> None:
        self._store = store
        self._permissions = permissions
        self._events = events

    async def list_for(self, actor: Actor) -> list[ProjectView]:
        visible = await self._store.read(projects.visible_to, actor.who)
        project_ids = [project.id for project, *_ in visible]
        all_folders = await self._store.read(folders.of_projects, project_ids)
        file_counts = await self._store.read(files.counts_by_folder, project_ids)
        return [
            ProjectView(
                id=project.id,
                name=project.name,
                instructions="" if actor.links else project.instructions,
                folders=[
                    {
                        **_folder_view(folder),
                        "documents": counts.get(folder.id, 0),
                        "files": file_counts.get(folder.id, 0),
                    }
                    for folder in all_folders
                    if folder.project_id == project.id
                ],
                documents=sum(counts.values()),
                role=role,
            )
            for project, counts, role in visible
        ]

    async def create(self, actor: Actor, name: str, instructions: str = "") -> ProjectView:
        project = Project(name=checked_name(name), instructions=instructions)
        await self._store.write(projects.add, project, actor.id)
        return await self._view(actor, project.id)

    async def named(self, actor: Actor, name: str) -> str:
        """Returns the id of the actor's project with that name or id, and makes one if there is
        none.
        """
        return await self.find(actor, name) or (await self.create(actor, name))["id"]

    async def find(self, actor: Actor, name: str) -> str | None:
        """Returns the id of the actor's project with that name or id, if there is one."""
        known = await self.list_for(actor)
        ids = [
            project["id"]
            for project in known
            if name.casefold() in (project["id"], project["name"].casefold())
        ]
        if len(ids) > 1:
            raise WrongCall.untranslated(
                f"Several projects are called {name}: give one of {', '.join(ids)}."
            )
        return ids[0] if ids else None

    async def change(
        self, actor: Actor, project_id: str, name: str | None, instructions: str | None
    ) -> ProjectView:
        await self._permissions.project(actor, project_id, Role.OWNER)
        values = {} if name is None else {"name": checked_name(name)}
        if instructions is not None:
            values["instructions"] = instructions
        await self._store.write(projects.change, project_id, values)
        return await self._view(actor, project_id)

    async def remove(self, actor: Actor, project_id: str) -> None:
        """Deletes the project. Its documents become the actor's own."""
        await self._permissions.project(actor, project_id, Role.OWNER)
        await self._store.write(projects.remove, actor.id, project_id)
        self._events.publish(AccessChanged(None))

    async def move(self, actor: Actor, document_id: str, place: Place) -> None:
        """Moves a document to another place, which the actor must be able to edit.

        A project's editors may move a document between its folders. Only whoever the document
        belongs to may give it to a project, or take it out of one.
        """
        await self._permissions.require(actor, document_id, Role.VIEWER)
        seen = await self._store.read(documents.get, document_id)
        present = seen.project_id
        stays = present is not None and place.project_id == present
        if not stays:
            await self._permissions.require(actor, document_id, Role.OWNER)
        if present and not stays:
            roles = await self._store.read(grants.project_roles, actor.who)
            if roles.get(present) != Role.OWNER:
                raise Forbidden(
                    "belongs_to_project",
                    "This document belongs to its project: only an owner of the project can take "
                    "it out. You can make a copy.",
                )
        if place.project_id is not None:
            await self._permissions.project(actor, place.project_id, Role.EDITOR)
        await self._store.write(projects.move, actor.id, seen, *place)
        if not stays:
            self._events.publish(AccessChanged(None))

    async def add_folder(
        self, actor: Actor, project_id: str, name: str, parent_id: str | None
    ) -> FolderView:
        await self._permissions.project(actor, project_id, Role.EDITOR)
        folder = Folder(project_id=project_id, parent_id=parent_id, name=checked_name(name))
        await self._store.write(folders.save, folder)
        return _folder_view(folder)

    async def change_folder(
        self, actor: Actor, folder_id: str, values: dict[str, str | None]
    ) -> FolderView:
        """Renames or moves a folder: `values` holds its `name`, its `parent_id`, or both."""
        folder = (await self._folder(actor, folder_id)).sqlmodel_update(values)
        folder.name = checked_name(folder.name)
        await self._store.write(folders.save, folder)
        return _folder_view(folder)

    async def remove_folder(self, actor: Actor, folder_id: str) -> None:
        await self._store.write(folders.remove, actor.id, (await self._folder(actor, folder_id)).id)

    async def _folder(self, actor: Actor, folder_id: str) -> Folder:
        folder = await self._store.read(folders.get, folder_id)
        if folder is None:
            raise NotFound.of(folders.ABSENT)
        await self._permissions.project(actor, folder.project_id, Role.EDITOR)
        return folder

    async def _view(self, actor: Actor, project_id: str) -> ProjectView:
        await self._permissions.project(actor, project_id, Role.VIEWER)
        return next(view for view in await self.list_for(actor) if view["id"] == project_id)


def _folder_view(folder: Folder) -> FolderView:
    return FolderView(id=folder.id, name=folder.name, parent_id=folder.parent_id)
