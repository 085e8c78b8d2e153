"""Queries on who may reach which document: as its owner, by a share, a project or a link."""

from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import Select, String, Subquery, bindparam, exists, func, literal, select, union_all
from sqlmodel import Session, and_, col, or_

from coscribe.storage.tables import (
    Account,
    Document,
    Link,
    LinkUse,
    Project,
    ProjectShare,
    Share,
    now,
)

RANKS = ("viewer", "commenter", "editor", "owner")


class Who(NamedTuple):
    """An account, or someone with none who holds some links."""

    id: str
    links: Collection[str] = ()

    def parameters(self) -> dict[str, Any]:
        return {"account": self.id, "links": list(self.links), "now": now()}


def _held_links() -> Subquery:
    is_current = or_(col(Link.expires_at).is_(None), col(Link.expires_at) > bindparam("now"))
    subject = (col(Link.document_id), col(Link.project_id))
    used = select(*subject, col(LinkUse.account_id), col(Link.role)).join(LinkUse)
    used = used.where(col(LinkUse.barred).is_(False))
    guest = select(*subject, bindparam("account", type_=String), literal("viewer"))
    guest = guest.where(col(Link.id).in_(bindparam("links", expanding=True)))
    return union_all(used.where(is_current), guest.where(is_current)).subquery()


def _on_projects() -> Subquery:
    links = _held_links()
    owned: Select[Any, Any, Any] = select(
        col(Project.id).label("project_id"),
        col(Project.owner_id).label("account_id"),
        literal("owner").label("role"),
    )
    return union_all(
        owned,
        select(col(ProjectShare.project_id), col(ProjectShare.account_id), col(ProjectShare.role)),
        select(links.c.project_id, links.c.account_id, links.c.role),
    ).subquery()


def _direct() -> list[Select[Any, Any, Any]]:
    links = _held_links()
    owned: Select[Any, Any, Any] = select(
        col(Document.id).label("document_id"),
        col(Document.owner_id).label("account_id"),
        literal("owner").label("role"),
    )
    return [
        owned,
        select(col(Share.document_id), col(Share.account_id), col(Share.role)),
        select(links.c.document_id, links.c.account_id, links.c.role),
    ]


def _on_documents() -> Subquery:
    projects = _on_projects()
    # A document has one owner, and a project's edits those that others put in it.
    role = func.replace(projects.c.role, "owner", "editor")
    inside = select(col(Document.id), projects.c.account_id, role)
    inside = inside.join(projects, projects.c.project_id == Document.project_id)
    return union_all(*_direct(), inside).subquery()


_ON_PROJECTS, _ON_DOCUMENTS = _on_projects(), _on_documents()
_DIRECT = union_all(*_direct()).subquery()
_IS_ENABLED = ~exists().where(col(Account.id) == bindparam("account"), col(Account.disabled))
_OF_ASKER: Select[Any] = (
    select(_ON_DOCUMENTS)
    .join(Document, col(Document.id) == _ON_DOCUMENTS.c.document_id)
    .where(col(Document.trashed_at).is_(None), _IS_ENABLED)
    .where(_ON_DOCUMENTS.c.account_id == bindparam("account"))
)
_ROLE = _OF_ASKER.where(_ON_DOCUMENTS.c.document_id == bindparam("document"))
READABLE = _OF_ASKER.subquery()
"""A row for each way that the asker reaches each document. It takes `Who.parameters`."""
_SHARED = union_all(*_direct()[1:]).subquery()
MAY_READ = and_(
    col(Document.trashed_at).is_(None),
    _IS_ENABLED,
    or_(
        col(Document.owner_id) == bindparam("account"),
        col(Document.id).in_(
            select(_SHARED.c.document_id).where(_SHARED.c.account_id == bindparam("account"))
        ),
        col(Document.project_id).in_(
            select(_ON_PROJECTS.c.project_id).where(
                _ON_PROJECTS.c.account_id == bindparam("account")
            )
        ),
    ),
)
"""The same as a test of one document's row, which does not list all that the asker owns."""
MAY_EDIT = col(Document.id).in_(
    select(READABLE.c.document_id).where(READABLE.c.role.in_(("editor", "owner")))
)
"""A test of a document's row too. It takes `Who.parameters`."""


def rank(role: str) -> int:
    """A role may do all that those of a lower rank may."""
    return RANKS.index(role)


def best(roles: Collection[str]) -> str | None:
    return max(roles, key=rank, default=None)


def role(session: Session, document_id: str, who: Who) -> str | None:
    rows = session.connection().execute(_ROLE, who.parameters() | {"document": document_id})
    return best([each.role for each in rows])


def project_roles(session: Session, who: Who) -> dict[str, str]:
    query = select(_ON_PROJECTS).where(
        _ON_PROJECTS.c.account_id == bindparam("account"), _IS_ENABLED
    )
    rows = session.connection().execute(query, who.parameters())
    ranked = sorted(rows, key=lambda each: rank(each.role))
    return {each.project_id: each.role for each in ranked if each.project_id}


def people(session: Session, document_id: str) -> list[Account]:
    """All the accounts that may read it."""
    direct = select(_DIRECT.c.account_id).where(_DIRECT.c.document_id == document_id)
    ids = set(session.scalars(direct, Who("").parameters()))
    if (document := session.get(Document, document_id)) and document.project_id:
        ids |= project_members(session, document.project_id)
    query = select(Account).where(col(Account.id).in_(ids), col(Account.disabled).is_(False))
    return list(session.scalars(query.order_by(col(Account.name))))


def project_members(session: Session, project_id: str) -> set[str]:
    query = select(_ON_PROJECTS.c.account_id).where(_ON_PROJECTS.c.project_id == project_id)
    return set(session.scalars(query, Who("").parameters()))


def direct_in_project(session: Session, project_id: str) -> list[tuple[str, str, str]]:
    """Lists the document, the account and the role of each right that is not the project's own."""
    query: Select[Any] = (
        select(_DIRECT)
        .join(Document, col(Document.id) == _DIRECT.c.document_id)
        .where(col(Document.project_id) == project_id, col(Document.trashed_at).is_(None))
    )
    rows = session.connection().execute(query, Who("").parameters())
    return [(row.document_id, row.account_id, row.role) for row in rows]


def editable_among(session: Session, who: Who, ids: Collection[str]) -> set[str]:
    query = select(col(Document.id)).where(col(Document.id).in_(ids), MAY_EDIT)
    return set(session.scalars(query, who.parameters()))


def readable_among(session: Session, who: Who, ids: Collection[str]) -> dict[str, Document]:
    query = select(Document).where(col(Document.id).in_(ids), MAY_READ)
    return {each.id: each for each in session.scalars(query, who.parameters())}
