"""Queries on the role that someone has on a document or a project.

A document outside any project has one owner. One in a project belongs to the project: everyone has
there the role that they have on the project, and its creator is an owner for as long as they may
write there. A grant on the document itself adds to that.
"""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    FromClause,
    Select,
    String,
    Subquery,
    bindparam,
    case,
    exists,
    false,
    literal,
    select,
    true,
    union_all,
)
from sqlmodel import Session, SQLModel, and_, col, or_

from coscribe.storage.tables import Account, Document, Grant, GroupMember, LinkUse, now

RANKS = ("viewer", "commenter", "editor", "owner")
OWNER = "owner"
WRITING = ("editor", OWNER)


class Who(NamedTuple):
    """An account, or someone with none who holds some links."""

    id: str
    links: Collection[str] = ()
    only_project: str = ""
    """If it is set, they have no role on anything but this project and what it now holds."""

    def parameters(self) -> dict[str, Any]:
        return {
            "account": self.id,
            "links": list(self.links),
            "only_project": self.only_project,
            "now": now(),
        }


def has_not_expired(moment: datetime | ColumnElement[datetime]) -> ColumnElement[bool]:
    """Tests a grant's row. Only a link can expire."""
    return or_(col(Grant.expires_at).is_(None), col(Grant.expires_at) > moment)


def _is_within_limit(project_id: Any) -> ColumnElement[bool]:
    """Tests a column that names a project against `Who.only_project`."""
    only_project = bindparam("only_project", type_=String)
    return or_(only_project == "", project_id == only_project)


def _held() -> Subquery:
    """Returns a row for each grant and each account that it reaches.

    `is_member` is false for a link that cannot edit, since such a link may be on a public page.
    """
    given = (col(Grant.document_id), col(Grant.project_id), col(Grant.role))
    is_current = has_not_expired(bindparam("now"))
    to_people = select(*given, col(Grant.account_id), true().label("is_member"))
    to_groups = select(*given, col(GroupMember.account_id), true())
    to_link_users = select(*given, col(LinkUse.account_id), col(Grant.role) == "editor")
    to_guest = select(*given[:2], literal("viewer"), bindparam("account", type_=String), false())
    return union_all(
        to_people.where(col(Grant.account_id).is_not(None)),
        to_groups.join(GroupMember, col(GroupMember.group_id) == Grant.group_id),
        to_link_users.join(LinkUse).where(col(LinkUse.barred).is_(False), is_current),
        to_guest.where(col(Grant.id).in_(bindparam("links", expanding=True)), is_current),
    ).subquery()


def _on_documents(documents: FromClause) -> Subquery:
    """Returns a row for each way that an account reaches one of these rows of `Document`."""
    personal: Select[Any, Any, Any] = select(
        documents.c.id.label("document_id"),
        documents.c.owner_id.label("account_id"),
        literal(OWNER).label("role"),
    ).where(documents.c.project_id.is_(None))
    on_document = _held()
    direct = select(on_document.c.document_id, on_document.c.account_id, on_document.c.role)
    on_project = _held()
    may_write = or_(*(on_project.c.role == role for role in WRITING))
    is_creator = and_(documents.c.owner_id == on_project.c.account_id, may_write)
    inherited = select(
        documents.c.id,
        on_project.c.account_id,
        case((is_creator, OWNER), else_=on_project.c.role),
    ).join(on_project, on_project.c.project_id == documents.c.project_id)
    return union_all(personal, direct, inherited).subquery()


def _of_asker(on_documents: Subquery) -> Select[Any]:
    return (
        select(on_documents)
        .join(Document, col(Document.id) == on_documents.c.document_id)
        .where(col(Document.trashed_at).is_(None), _IS_ENABLED, IS_WITHIN_LIMIT)
        .where(on_documents.c.account_id == bindparam("account"))
    )


def _held_by_asker(column: str) -> Select[Any]:
    held = _held()
    return select(held.c[column]).where(
        held.c.account_id == bindparam("account"), held.c[column].is_not(None)
    )


_HELD = _held()
_ON_DOCUMENTS = _on_documents(SQLModel.metadata.tables["document"])
_IS_ENABLED = ~exists().where(col(Account.id) == bindparam("account"), col(Account.disabled))
IS_WITHIN_LIMIT = _is_within_limit(col(Document.project_id))
"""Whether `Who.only_project` lets the asker near a document's row. All the tests below hold it."""
_OF_ASKER = _of_asker(_ON_DOCUMENTS)
_ROLE = _OF_ASKER.where(_ON_DOCUMENTS.c.document_id == bindparam("document"))
_ON_PROJECTS: Select[Any] = select(_HELD).where(
    _HELD.c.account_id == bindparam("account"),
    _HELD.c.project_id.is_not(None),
    _IS_ENABLED,
    _is_within_limit(_HELD.c.project_id),
)
READABLE = _OF_ASKER.subquery()
"""A row for each way that the asker reaches each document. It takes `Who.parameters`."""
_IS_AMONG = col(Document.id).in_(bindparam("among", expanding=True))
_AMONG = select(Document).where(_IS_AMONG).cte().prefix_with("MATERIALIZED")
READABLE_AMONG = _of_asker(_on_documents(_AMONG)).where(_IS_AMONG).subquery()
"""The same for the ids in the parameter `among`, at a cost that follows only their number."""
IS_GRANTED = and_(col(Document.id).in_(_held_by_asker("document_id")), IS_WITHIN_LIMIT)
"""Whether the asker holds a grant on the document itself. It takes `Who.parameters`."""
MAY_READ = and_(
    col(Document.trashed_at).is_(None),
    _IS_ENABLED,
    IS_WITHIN_LIMIT,
    or_(
        and_(col(Document.owner_id) == bindparam("account"), col(Document.project_id).is_(None)),
        col(Document.id).in_(_held_by_asker("document_id")),
        col(Document.project_id).in_(_held_by_asker("project_id")),
    ),
)
"""The same as a test of one document's row, which does not list all that the asker owns."""
MAY_EDIT = col(Document.id).in_(select(READABLE.c.document_id).where(READABLE.c.role.in_(WRITING)))
"""A test of a document's row too. It takes `Who.parameters`."""


def rank(role: str) -> int:
    """A role may do all that those of a lower rank may."""
    return RANKS.index(role)


def above(role: str | None) -> tuple[str, ...]:
    """Lists the roles that may do more than this one. Any may do more than none."""
    return RANKS[rank(role) + 1 :] if role else RANKS


def best(roles: Collection[str]) -> str | None:
    return max(roles, key=rank, default=None)


def role(session: Session, document_id: str, who: Who) -> str | None:
    rows = session.connection().execute(_ROLE, who.parameters() | {"document": document_id})
    return best([row.role for row in rows])


def project_roles(session: Session, who: Who) -> dict[str, str]:
    rows = session.connection().execute(_ON_PROJECTS, who.parameters())
    return _best_of_each((row.project_id, row.role) for row in rows)


def memberships(session: Session, account_id: str) -> dict[str, str]:
    """Returns the account's role in each project that it is a member of, even if it is disabled."""
    query = select(_HELD.c.project_id, _HELD.c.role).where(
        _HELD.c.account_id == account_id, _HELD.c.project_id.is_not(None), _HELD.c.is_member
    )
    return _best_of_each(session.connection().execute(query, Who("").parameters()))


def _best_of_each(roles: Iterable[Sequence[str]]) -> dict[str, str]:
    """Takes pairs of an id and a role, and keeps the best role of each id."""
    ranked = sorted(roles, key=lambda pair: rank(pair[1]))
    return {pair[0]: pair[1] for pair in ranked}


def people(session: Session, document_id: str) -> list[Account]:
    """Lists all the accounts that may read the document."""
    document = session.get(Document, document_id)
    if document is None:
        return []
    direct = select(_HELD.c.account_id).where(_HELD.c.document_id == document_id)
    ids = set(session.scalars(direct, Who("").parameters()))
    if document.project_id:
        ids |= project_readers(session, document.project_id)
    else:
        ids.add(document.owner_id)
    query = select(Account).where(col(Account.id).in_(ids), col(Account.disabled).is_(False))
    return list(session.scalars(query.order_by(col(Account.name))))


def project_readers(session: Session, project_id: str) -> set[str]:
    """Returns the ids of the accounts that reach the project in any way, disabled ones too."""
    query = select(_HELD.c.account_id).where(_HELD.c.project_id == project_id)
    return set(session.scalars(query, Who("").parameters()))


def project_members(session: Session, project_id: str) -> dict[str, str]:
    """Returns the role of each reader, less those who came only by a link that cannot edit."""
    query = select(_HELD.c.account_id, _HELD.c.role).where(
        _HELD.c.project_id == project_id, _HELD.c.is_member
    )
    return _best_of_each(session.connection().execute(query, Who("").parameters()))


def project_owners(session: Session, project_id: str) -> list[Account]:
    """Lists them from the earliest, disabled ones too."""
    query = (
        select(Account)
        .join(Grant, col(Grant.account_id) == Account.id)
        .where(col(Grant.project_id) == project_id, col(Grant.role) == OWNER)
    )
    return list(session.scalars(query.order_by(col(Grant.created_at), col(Account.email))))


def in_charge(session: Session, document_id: str) -> list[str]:
    """Returns the ids of those who are told what happens to the document.

    That is its owner or its creator. Once a creator may no longer write in its project, it is the
    owners of that.
    """
    document = session.get(Document, document_id)
    if document is None:
        return []
    if not document.project_id or role(session, document_id, Who(document.owner_id)) == OWNER:
        return [document.owner_id]
    return [owner.id for owner in project_owners(session, document.project_id)]


def direct_in_project(session: Session, project_id: str) -> list[tuple[str, str, str]]:
    """Lists the document, the account and the role of each grant on one of its documents."""
    is_inside = and_(Document.project_id == project_id, col(Document.trashed_at).is_(None))
    granted = (
        select(_HELD.c.document_id, _HELD.c.account_id, _HELD.c.role)
        .join(Document, col(Document.id) == _HELD.c.document_id)
        .where(is_inside)
    )
    rows = session.connection().execute(granted, Who("").parameters())
    return [(document_id, account_id, given) for document_id, account_id, given in rows]


def editable_among(session: Session, who: Who, ids: Collection[str]) -> set[str]:
    query = select(col(Document.id)).where(col(Document.id).in_(ids), MAY_EDIT)
    return set(session.scalars(query, who.parameters()))


def readable_among(session: Session, who: Who, ids: Collection[str]) -> dict[str, Document]:
    query = select(Document).where(col(Document.id).in_(ids), MAY_READ)
    return {each.id: each for each in session.scalars(query, who.parameters())}
