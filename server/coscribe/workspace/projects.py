"""Projects: named sets of documents, which are shared together."""

from typing import TypedDict

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.events import AccessChanged, Events
from coscribe.storage import documents, grants, projects
from coscribe.storage.store import Store
from coscribe.storage.tables import Project
from coscribe.workspace.names import checked_name


class ProjectView(TypedDict):
    id: str
    name: str
    documents: int
    role: str


class Projects:
    def __init__(self, store: Store, permissions: Permissions, events: Events) -> None:
        self._store = store
        self._permissions = permissions
        self._events = events

    async def list_for(self, actor: Actor) -> list[ProjectView]:
        found = await self._store.read(projects.visible_to, actor.who)
        return [
            ProjectView(id=each.id, name=each.name, documents=count, role=role)
            for each, count, role in found
        ]

    async def create(self, actor: Actor, name: str) -> ProjectView:
        return await self._named(actor, Project(owner_id=actor.id, name=""), name)

    async def rename(self, actor: Actor, project_id: str, name: str) -> ProjectView:
        return await self._named(
            actor, await self._permissions.project(actor, project_id, Role.OWNER), name
        )

    async def remove(self, actor: Actor, project_id: str) -> None:
        """Its documents stay, in no project."""
        await self._permissions.project(actor, project_id, Role.OWNER)
        await self._store.write(projects.remove, project_id)
        self._events.publish(AccessChanged(None))

    async def move(self, actor: Actor, document_id: str, project_id: str | None) -> None:
        """Its owner may. A project's owner may also take out one that someone put there."""
        await self._permissions.require(actor, document_id, Role.VIEWER)
        present = (await self._store.read(documents.get, document_id)).project_id
        roles = await self._store.read(grants.project_roles, actor.who)
        if project_id is not None or roles.get(present or "") != Role.OWNER:
            await self._permissions.require(actor, document_id, Role.OWNER)
        if project_id is not None:
            await self._permissions.project(actor, project_id, Role.EDITOR)
        await self._store.write(projects.move, document_id, project_id)
        self._events.publish(AccessChanged(None))

    async def _named(self, actor: Actor, project: Project, name: str) -> ProjectView:
        project.name = checked_name(name)
        await self._store.write(projects.save, project)
        return next(each for each in await self.list_for(actor) if each["id"] == project.id)
