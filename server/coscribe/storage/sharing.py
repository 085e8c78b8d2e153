"""Queries on the shares and the links of documents and projects."""

from collections.abc import Collection
from datetime import datetime
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, delete, func, or_, select, update

from coscribe.storage import access_changes, grants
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


class Subject(NamedTuple):
    """What is shared."""

    kind: Literal["document", "project"]
    id: str

    @property
    def key(self) -> dict[str, str]:
        return {f"{self.kind}_id": self.id}


_SHARES: dict[str, type[Share | ProjectShare]] = {"document": Share, "project": ProjectShare}


def shares(session: Session, subject: Subject) -> list[tuple[Account, str]]:
    table = _SHARES[subject.kind]
    query = select(Account, table.role).join(table).filter_by(**subject.key)
    return list(session.exec(query.order_by(Account.email)))


def set_share(session: Session, subject: Subject, account_id: str, role: str | None) -> bool:
    """Gives the role that the owner chose, or none. Returns whether there was no share before.

    A link to the subject that the person has opened, and that gives more, no longer works for them.
    """
    stronger = grants.RANKS[grants.rank(role) + 1 :] if role else grants.RANKS
    overruled = select(Link.id).filter_by(**subject.key).where(col(Link.role).in_(stronger))
    uses = update(LinkUse).filter_by(account_id=account_id)
    session.exec(uses.where(col(LinkUse.link_id).in_(overruled)).values(barred=True))
    return _replace_share(session, subject, account_id, role)


def leave(session: Session, subject: Subject, account_id: str) -> None:
    """Gives up the person's share and their links, which they may open again unless barred."""
    its_links = select(Link.id).filter_by(**subject.key)
    uses = delete(LinkUse).filter_by(account_id=account_id, barred=False)
    session.exec(uses.where(col(LinkUse.link_id).in_(its_links)))
    _replace_share(session, subject, account_id, None)


def _replace_share(session: Session, subject: Subject, account_id: str, role: str | None) -> bool:
    table = _SHARES[subject.kind]
    found = session.get(table, (subject.id, account_id))
    if role:
        session.merge(table.model_validate(subject.key | {"account_id": account_id, "role": role}))
    else:
        if found:
            session.delete(found)
        if subject.kind == "project":
            _release_strays(session, subject.id)
    access_changes.record(session, account_id if subject.kind == "document" else None)
    return found is None


def links(session: Session, subject: Subject) -> list[Link]:
    return list(session.exec(select(Link).filter_by(**subject.key).order_by(col(Link.created_at))))


def live_links(session: Session, subject: Subject) -> list[Link]:
    query = select(Link).filter_by(**subject.key).where(_is_live())
    return list(session.exec(query.order_by(col(Link.created_at))))


def every_live_link(session: Session) -> list[tuple[Link, Document | Project, str]]:
    """Lists each with what it opens and the address of that one's owner, oldest first."""
    query = (
        select(Link, Document, Project, Account.email)
        .outerjoin(Document, col(Document.id) == Link.document_id)
        .outerjoin(Project, col(Project.id) == Link.project_id)
        .join(Account, col(Account.id) == func.coalesce(Document.owner_id, Project.owner_id))
        .where(_is_live())
        .order_by(col(Link.created_at))
    )
    rows = session.exec(query)
    return [(found, document or project, owner) for found, document, project, owner in rows]


def expire_links_of(session: Session, owner_id: str) -> None:
    """Ends the links to all that the account owns. They stay listed, with those who opened them."""
    is_theirs = or_(
        col(Link.document_id).in_(select(Document.id).filter_by(owner_id=owner_id)),
        col(Link.project_id).in_(select(Project.id).filter_by(owner_id=owner_id)),
    )
    session.exec(update(Link).where(is_theirs, _is_live()).values(expires_at=now()))


def link(session: Session, link_id: str) -> Link | None:
    return session.get(Link, link_id)


def add_link(session: Session, new: Link) -> None:
    session.add(new)


def remove_link(session: Session, link_id: str) -> None:
    if found := session.get(Link, link_id):
        session.delete(found)
        access_changes.record(session, None)
        if found.project_id:
            _release_strays(session, found.project_id)


def link_users(session: Session, subject: Subject) -> list[tuple[str, Account]]:
    """Lists the accounts that opened a link and were not barred from it, each after its id."""
    its_links = select(Link.id).filter_by(**subject.key)
    query = (
        select(LinkUse.link_id, Account)
        .join(Account)
        .where(col(LinkUse.link_id).in_(its_links), col(LinkUse.barred).is_(False))
    )
    return list(session.exec(query.order_by(Account.email)))


def any_expired(session: Session, since: datetime, until: datetime) -> bool:
    query = select(Link.id).where(col(Link.expires_at) > since, col(Link.expires_at) <= until)
    return session.exec(query.limit(1)).first() is not None


def _release_strays(session: Session, project_id: str) -> None:
    """Someone who has left a project must not go on sharing their documents with it."""
    session.flush()
    members = grants.project_members(session, project_id)
    strays = (
        update(Document)
        .filter_by(project_id=project_id)
        .where(col(Document.owner_id).not_in(members))
    )
    session.exec(strays.values(project_id=None, folder_id=None))


def current_links(session: Session, hashes: Collection[str]) -> list[Link]:
    return list(session.exec(select(Link).where(col(Link.hash).in_(hashes), _is_live())))


def use_link(session: Session, link_id: str, account_id: str) -> None:
    """Notes that the account opened the link. One that was barred from it stays so."""
    if session.get(Link, link_id) and not session.get(LinkUse, (link_id, account_id)):
        session.add(LinkUse(link_id=link_id, account_id=account_id))


def _is_live() -> ColumnElement[bool]:
    return or_(col(Link.expires_at).is_(None), col(Link.expires_at) > now())
