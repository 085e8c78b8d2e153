"""Queries on the shares and the links of documents and projects."""

from collections.abc import Collection
from datetime import datetime
from typing import Literal, NamedTuple

from sqlmodel import Session, col, delete, or_, select, update

from coscribe.storage import grants
from coscribe.storage.tables import Account, Document, Link, LinkUse, ProjectShare, Share, now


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
    """Return whether the person had no share before."""
    table = _SHARES[subject.kind]
    found = session.get(table, (subject.id, account_id))
    if role:
        session.merge(table.model_validate(subject.key | {"account_id": account_id, "role": role}))
    else:
        if found:
            session.delete(found)
        its_links = select(Link.id).filter_by(**subject.key)
        session.exec(
            delete(LinkUse)
            .filter_by(account_id=account_id)
            .where(col(LinkUse.link_id).in_(its_links))
        )
        if subject.kind == "project":
            _release_strays(session, subject.id)
    return found is None


def links(session: Session, subject: Subject) -> list[Link]:
    return list(session.exec(select(Link).filter_by(**subject.key).order_by(col(Link.created_at))))


def link(session: Session, link_id: str) -> Link | None:
    return session.get(Link, link_id)


def add_link(session: Session, new: Link) -> None:
    session.add(new)


def remove_link(session: Session, link_id: str) -> None:
    if found := session.get(Link, link_id):
        session.delete(found)
        if found.project_id:
            _release_strays(session, found.project_id)


def link_users(session: Session, subject: Subject) -> list[tuple[str, Account]]:
    """Each with the id of the link that they opened."""
    its_links = select(Link.id).filter_by(**subject.key)
    query = (
        select(LinkUse.link_id, Account).join(Account).where(col(LinkUse.link_id).in_(its_links))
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
    is_current = or_(col(Link.expires_at).is_(None), col(Link.expires_at) > now())
    return list(session.exec(select(Link).where(col(Link.hash).in_(hashes), is_current)))


def use_link(session: Session, link_id: str, account_id: str) -> None:
    if session.get(Link, link_id):
        session.merge(LinkUse(link_id=link_id, account_id=account_id))
