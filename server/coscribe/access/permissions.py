"""What someone may do: the one permission check, and the shares that feed it."""

from enum import StrEnum
from typing import TypedDict

from coscribe.access.accounts import Accounts, Actor
from coscribe.errors import Forbidden, NotFound, WrongCall
from coscribe.events import AccessChanged, Events
from coscribe.storage import accounts, projects
from coscribe.storage.store import Store
from coscribe.storage.tables import Project


class Role(StrEnum):
    """Each role may do all that those above it in this list may."""

    VIEWER = "viewer"
    COMMENTER = "commenter"
    EDITOR = "editor"
    OWNER = "owner"

    def allows(self, needed: "Role") -> bool:
        return _RANK[self] >= _RANK[needed]


_RANK = {role: rank for rank, role in enumerate(Role)}


class ShareView(TypedDict):
    email: str
    name: str
    role: str


class Permissions:
    def __init__(self, store: Store, people: Accounts, events: Events) -> None:
        self._store = store
        self._people = people
        self._events = events

    async def require(self, actor: Actor, document_id: str, needed: Role) -> Role:
        """The actor's role. To a stranger, administrators included, the document does not exist."""
        found = await self._store.read(accounts.role, document_id, actor.id)
        if found is None:
            raise NotFound("There is no such document, or it is not shared with you.")
        if not Role(found).allows(needed):
            raise Forbidden(f"This needs the {needed} role, and yours is {found}.")
        return Role(found)

    async def project(self, actor: Actor, project_id: str) -> Project:
        found = await self._store.read(projects.get, project_id)
        if found is None or found.owner_id != actor.id:
            raise NotFound("There is no such project, or it is not shared with you.")
        return found

    def require_administrator(self, actor: Actor) -> None:
        if not actor.admin:
            raise Forbidden("Only an administrator can do this.")

    async def shares(self, actor: Actor, document_id: str) -> list[ShareView]:
        await self.require(actor, document_id, Role.OWNER)
        found = await self._store.read(accounts.shares, document_id)
        return [ShareView(email=each.email, name=each.name, role=role) for each, role in found]

    async def share(self, actor: Actor, document_id: str, email: str, role: Role | None) -> Actor:
        """Give a role, or take it away with None. It takes effect on open sockets too."""
        await self.require(actor, document_id, Role.OWNER)
        person = await self._people.find(email)
        if person.id == actor.id or role is Role.OWNER:
            raise WrongCall("A document has one owner, whose role cannot be changed.")
        await self._store.write(accounts.set_share, document_id, person.id, role)
        self._events.publish(AccessChanged(person.id))
        return person
