"""What someone may do: the one permission check."""

from enum import StrEnum
from typing import Literal

from coscribe.access.accounts import Actor
from coscribe.errors import Forbidden, NotFound
from coscribe.storage import projects
from coscribe.storage.files import records as files
from coscribe.storage.rights import grants
from coscribe.storage.rights.subjects import Subject
from coscribe.storage.store import Session, Store
from coscribe.storage.tables import Project
from coscribe_document.causes import Explanation, explain


class Role(StrEnum):
    """Each role may do all that those above it in this list may."""

    VIEWER = "viewer"
    COMMENTER = "commenter"
    EDITOR = "editor"
    OWNER = "owner"

    def allows(self, needed: "Role") -> bool:
        return _RANK[self] >= _RANK[needed]


SharedRole = Literal["viewer", "commenter", "editor"]
"""The roles that a link, a group or an invitation can give."""

_RANK = {role: rank for rank, role in enumerate(Role)}
_ROLE_NAMES = {
    Role.VIEWER: explain("role_viewer", "viewer"),
    Role.COMMENTER: explain("role_commenter", "commenter"),
    Role.EDITOR: explain("role_editor", "editor"),
    Role.OWNER: explain("role_owner", "owner"),
}
_NO_DOCUMENT = explain(
    "no_such_document", "There is no such document, or it is not shared with you."
)
_NO_PROJECT = explain("no_such_project", "There is no such project, or it is not shared with you.")


class Permissions:
    """To a stranger, administrators included, a document or a project does not exist."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def require(self, actor: Actor, document_id: str, needed: Role) -> Role:
        """The actor's role."""
        found = await self._store.read(grants.role, document_id, actor.who)
        return _checked(_NO_DOCUMENT, found, needed)

    async def project(self, actor: Actor, project_id: str, needed: Role) -> Project:
        roles = await self._store.read(grants.project_roles, actor.who)
        found = await self._store.read(projects.get, project_id)
        _checked(_NO_PROJECT, roles.get(project_id) if found else None, needed)
        assert found
        return found

    async def file(self, actor: Actor, file_id: str, needed: Role) -> None:
        found = await self._store.read(files.role, file_id, actor.who)
        _checked(files.ABSENT, found, needed)

    async def on(self, actor: Actor, subject: Subject, needed: Role) -> None:
        """Checks the actor's role on a document or on a project."""
        if subject.kind == "document":
            await self.require(actor, subject.id, needed)
        else:
            await self.project(actor, subject.id, needed)


def require_role(session: Session, actor: Actor, document_id: str, needed: Role) -> None:
    """Checks a role inside a transaction, so that it holds for all that this writes."""
    session.flush()  # The transaction may have just taken the document out of the trash.
    _checked(_NO_DOCUMENT, grants.role(session, document_id, actor.who), needed)


def require_project_role(session: Session, actor: Actor, project_id: str, needed: Role) -> None:
    _checked(_NO_PROJECT, grants.project_roles(session, actor.who).get(project_id), needed)


def _checked(absent: Explanation, found: str | None, needed: Role) -> Role:
    if found is None:
        raise NotFound.of(absent)
    if not Role(found).allows(needed):
        raise Forbidden(
            "role_too_low",
            "This needs the {needed} role, and yours is {found}.",
            needed=_ROLE_NAMES[needed],
            found=_ROLE_NAMES[Role(found)],
        )
    return Role(found)
