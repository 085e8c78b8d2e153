"""Projects: named sets of one person's documents."""

from typing import TypedDict

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.errors import WrongCall
from coscribe.storage import projects
from coscribe.storage.store import Store
from coscribe.storage.tables import Project


class ProjectView(TypedDict):
    id: str
    name: str
    documents: int


class Projects:
    def __init__(self, store: Store, permissions: Permissions) -> None:
        self._store = store
        self._permissions = permissions

    async def list_for(self, actor: Actor) -> list[ProjectView]:
        found = await self._store.read(projects.owned_by, actor.id)
        return [ProjectView(id=each.id, name=each.name, documents=count) for each, count in found]

    async def create(self, actor: Actor, name: str) -> ProjectView:
        return await self._named(actor, Project(owner_id=actor.id, name=""), name)

    async def rename(self, actor: Actor, project_id: str, name: str) -> ProjectView:
        return await self._named(actor, await self._permissions.project(actor, project_id), name)

    async def remove(self, actor: Actor, project_id: str) -> None:
        """Its documents stay, in no project."""
        await self._permissions.project(actor, project_id)
        await self._store.write(projects.remove, project_id)

    async def move(self, actor: Actor, document_id: str, project_id: str | None) -> None:
        await self._permissions.require(actor, document_id, Role.OWNER)
        if project_id is not None:
            await self._permissions.project(actor, project_id)
        await self._store.write(projects.move, document_id, project_id)

    async def _named(self, actor: Actor, project: Project, name: str) -> ProjectView:
        project.name = " ".join(name.split())
        if not (0 < len(project.name) <= 100 and project.name.isprintable()):
            raise WrongCall("A project's name has 1 to 100 characters.")
        await self._store.write(projects.save, project)
        return next(each for each in await self.list_for(actor) if each["id"] == project.id)
