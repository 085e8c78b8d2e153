"""What someone may do: the one permission check."""

from enum import StrEnum
from typing import Literal

from coscribe.access.accounts import Actor
from coscribe.errors import Forbidden, NotFound
from coscribe.storage import grants, projects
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


SharedRole = Literal["viewer", "commenter", "editor"]
"""The roles that an owner can give."""

_RANK = {role: rank for rank, role in enumerate(Role)}


class Permissions:
    """To a stranger, administrators included, a document or a project does not exist."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def require(self, actor: Actor, document_id: str, needed: Role) -> Role:
        """The actor's role."""
        found = await self._store.read(grants.role, document_id, actor.who)
        return _checked("document", found, needed)

    async def project(self, actor: Actor, project_id: str, needed: Role) -> Project:
        roles = await self._store.read(grants.project_roles, actor.who)
        found = await self._store.read(projects.get, project_id)
        _checked("project", roles.get(project_id) if found else None, needed)
        assert found
        return found


def _checked(kind: str, found: str | None, needed: Role) -> Role:
    if found is None:
        raise NotFound(f"There is no such {kind}, or it is not shared with you.")
    if not Role(found).allows(needed):
        raise Forbidden(f"This needs the {needed} role, and yours is {found}.")
    return Role(found)
