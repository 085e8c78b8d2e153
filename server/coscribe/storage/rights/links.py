"""Queries on links: the grants that work for whoever has their secret."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime

from sqlalchemy import ColumnElement
from sqlmodel import Session, and_, col, delete, or_, select, update

from coscribe.storage.rights import access_changes, activity, grants
from coscribe.storage.rights.activity import Action
from coscribe.storage.rights.subjects import Subject
from coscribe.storage.tables import Account, Document, Grant, LinkUse, Project, now

_IS_LINK = col(Grant.link_hash).is_not(None)


def subject_of(link: Grant) -> Subject:
    if link.document_id:
        return Subject("document", link.document_id)
    return Subject("project", link.project_id or "")


def get(session: Session, link_id: str) -> Grant | None:
    return session.exec(select(Grant).filter_by(id=link_id).where(_IS_LINK)).first()


def of(session: Session, subject: Subject) -> list[Grant]:
    """Lists the subject's links from the oldest, expired ones too."""
    query = select(Grant).filter_by(**subject.key).where(_IS_LINK)
    return list(session.exec(query.order_by(col(Grant.created_at))))


def live(session: Session, subject: Subject) -> list[Grant]:
    query = select(Grant).filter_by(**subject.key).where(is_live())
    return list(session.exec(query.order_by(col(Grant.created_at))))


def live_by_hash(session: Session, hashes: Collection[str]) -> list[Grant]:
    return list(session.exec(select(Grant).where(col(Grant.link_hash).in_(hashes), is_live())))


def live_made_by(session: Session, account_id: str) -> list[Grant]:
    return list(session.exec(select(Grant).filter_by(maker_id=account_id).where(is_live())))


def every_live(session: Session) -> list[tuple[Grant, Document | Project, str]]:
    """Lists each with what it opens and the address of its maker, oldest first."""
    query = (
        select(Grant, Document, Project, Account.email)
        .outerjoin(Document, col(Document.id) == Grant.document_id)
        .outerjoin(Project, col(Project.id) == Grant.project_id)
        .join(Account, col(Account.id) == Grant.maker_id)
        .where(is_live())
        .order_by(col(Grant.created_at))
    )
    rows = session.exec(query)
    return [(link, document or project, maker) for link, document, project, maker in rows]


def any_expired(session: Session, since: datetime, until: datetime) -> bool:
    query = select(Grant.id).where(col(Grant.expires_at) > since, col(Grant.expires_at) <= until)
    return session.exec(query.limit(1)).first() is not None


def add(session: Session, link: Grant) -> None:
    session.add(link)
    activity.record(session, link.maker_id, Action.LINK_MADE, subject_of(link), role=link.role)


def remove(session: Session, actor_id: str | None, link_id: str) -> None:
    link = get(session, link_id)
    if link is None:
        return
    subject = subject_of(link)
    with ending_those_of_leavers(session, [user.id for _, user in users(session, subject)]):
        session.delete(link)
    access_changes.record(session, None)
    activity.record(session, actor_id, Action.LINK_ENDED, subject, role=link.role)


def end_those_made_by(session: Session, account_id: str) -> None:
    """Ends the account's links. They stay listed, with those who opened them."""
    _end(session, col(Grant.maker_id) == account_id)


def end_those_beyond(session: Session, subject: Subject, roles: Mapping[str, str]) -> None:
    """Ends the subject's links that give more than their maker has in `roles`."""
    too_strong = [
        link.id
        for link in live(session, subject)
        if link.role in grants.above(roles.get(link.maker_id or ""))
    ]
    _end(session, col(Grant.id).in_(too_strong))


def unsettled(session: Session) -> list[Grant]:
    """Lists the links that have run out since `settle_expired` was last called."""
    query = select(Grant).where(col(Grant.expires_at) <= now(), ~col(Grant.settled))
    return list(session.exec(query))


def settle_expired(session: Session) -> None:
    """Ends the links that were made through one that has run out, as if it had been revoked."""
    for link in unsettled(session):
        link.settled = True
        if not link.project_id or link.role not in grants.WRITING:
            continue
        user_ids = select(LinkUse.account_id).filter_by(link_id=link.id, barred=False)
        for account_id in session.exec(user_ids).all():
            _end_where_lowered(session, account_id, {link.project_id: link.role})
        access_changes.record(session, None)


def _end(session: Session, condition: ColumnElement[bool]) -> None:
    """Ends those links, and then the links that were made through them."""
    ids = session.exec(select(Grant.id).where(condition, is_live())).all()
    if not ids:
        return
    user_ids = set(session.exec(select(LinkUse.account_id).where(col(LinkUse.link_id).in_(ids))))
    with ending_those_of_leavers(session, user_ids):
        ended = update(Grant).where(col(Grant.id).in_(ids))
        session.exec(ended.values(expires_at=now(), settled=True))


@contextmanager
def ending_those_of_leavers(session: Session, account_ids: Collection[str]) -> Iterator[None]:
    """Wraps a change that may take those accounts out of projects, or lower them there.

    Each then loses the links that they made there and that give more than they still have, since
    the secret would let them back in. One who has left also loses the grants that they made.
    """
    before = {account_id: grants.memberships(session, account_id) for account_id in account_ids}
    yield
    session.flush()
    for account_id, earlier_roles in before.items():
        _end_where_lowered(session, account_id, earlier_roles)


def _end_where_lowered(session: Session, account_id: str, earlier_roles: Mapping[str, str]) -> None:
    """Ends the account's links that give more than it has, where its role has fallen."""
    roles = grants.memberships(session, account_id)
    for project_id, earlier in earlier_roles.items():
        lost = grants.above(roles.get(project_id))
        if earlier not in lost:
            continue
        inside = select(Document.id).filter_by(project_id=project_id)
        if project_id not in roles:
            as_creator = delete(Grant).filter_by(account_id=account_id, maker_id=account_id)
            session.exec(as_creator.where(col(Grant.document_id).in_(inside)))
        is_there = or_(Grant.project_id == project_id, col(Grant.document_id).in_(inside))
        _end(session, and_(Grant.maker_id == account_id, is_there, col(Grant.role).in_(lost)))


def users(session: Session, subject: Subject) -> list[tuple[str, Account]]:
    """Lists the accounts that opened a link and were not barred from it, each after its id."""
    query = (
        select(LinkUse.link_id, Account)
        .join(Account)
        .where(_is_use_of(subject), col(LinkUse.barred).is_(False))
    )
    return list(session.exec(query.order_by(Account.email)))


def use(session: Session, link_id: str, account_id: str) -> None:
    """Notes that the account opened the link. One that was barred from it stays so."""
    if get(session, link_id) and not session.get(LinkUse, (link_id, account_id)):
        session.add(LinkUse(link_id=link_id, account_id=account_id))


def overrule(session: Session, subject: Subject, account_id: str, role: str | None) -> None:
    """Keeps the subject's links from giving the person more than that role.

    They are barred from those that they have opened, and those that they made are ended. In a
    project, so are those that they made to documents that other people created.
    """
    stronger = grants.above(role)
    overruled = select(Grant.id).filter_by(**subject.key).where(col(Grant.role).in_(stronger))
    uses = update(LinkUse).filter_by(account_id=account_id)
    session.exec(uses.where(col(LinkUse.link_id).in_(overruled)).values(barred=True))
    is_overruled: ColumnElement[bool] = col(Grant.id).in_(overruled)
    if subject.kind == "project":
        inside = select(Document.id).filter_by(project_id=subject.id)
        by_others = inside.where(Document.owner_id != account_id)
        is_overruled |= and_(col(Grant.document_id).in_(by_others), col(Grant.role).in_(stronger))
    _end(session, and_(Grant.maker_id == account_id, is_overruled))


def forget_uses(session: Session, subject: Subject, account_id: str) -> None:
    """Takes away what the links gave the person, who may open them again unless barred."""
    uses = delete(LinkUse).filter_by(account_id=account_id, barred=False)
    session.exec(uses.where(_is_use_of(subject)))


def _is_use_of(subject: Subject) -> ColumnElement[bool]:
    return col(LinkUse.link_id).in_(select(Grant.id).filter_by(**subject.key))


def is_live() -> ColumnElement[bool]:
    """Tests a grant's row for a link that still works."""
    return and_(_IS_LINK, grants.has_not_expired(now()))
