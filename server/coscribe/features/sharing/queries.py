"""Queries on whom a person may share with, and on sharing with a group."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, true
from sqlmodel import Session, col, func, or_, select

from coscribe.storage.accounts import NOBODY
from coscribe.storage.rights import grants, reach, sharing
from coscribe.storage.rights.subjects import Subject
from coscribe.storage.tables import Account, Document, Grant, Group, GroupMember


class KnownPerson(NamedTuple):
    email: str
    name: str
    disabled: bool


class KnownGroup(NamedTuple):
    id: str
    name: str
    members: int


def known_people(session: Session, account_id: str, is_open: bool) -> list[KnownPerson]:
    """Lists the accounts that this one may be told of. `is_open` says that sign-up is."""
    query = select(Account.email, Account.name, Account.disabled).where(Account.id != NOBODY)
    if not _knows_everyone(session, account_id, is_open):
        query = query.where(_works_with(session, account_id))
    rows = session.exec(query, params=grants.Who(account_id).parameters())
    return [KnownPerson(*row) for row in rows]


def known_groups(session: Session, account_id: str, is_open: bool) -> list[KnownGroup]:
    query = select(Group.id, Group.name, func.count(col(GroupMember.account_id)))
    query = query.outerjoin(GroupMember).where(_is_known_group(session, account_id, is_open))
    return [KnownGroup(*row) for row in session.exec(query.group_by(col(Group.id)))]


def share_with_group(
    session: Session,
    actor_id: str,
    subject: Subject,
    group_id: str,
    role: str | None,
    is_open: bool,
) -> list[Account]:
    """Sets the group's role, and returns the members to whom a new share gives more than they had.

    A group that has no role there yet must be one that the actor knows, since sharing with it
    shows who is in it.
    """
    is_new = all(group.id != group_id for group, _ in sharing.group_shares(session, subject))
    query = select(Group).filter_by(id=group_id)
    if is_new:
        query = query.where(_is_known_group(session, actor_id, is_open))
    group = session.exec(query).first()
    if group is None:
        raise sharing.NoSuchGroup
    members = sharing.group_members(session, group_id) if is_new else []
    gainers = [member for member in members if role and _gains(session, subject, member, role)]
    sharing.set_group_share(session, actor_id, subject, group, role)
    return gainers


def _gains(session: Session, subject: Subject, account: Account, role: str) -> bool:
    held = reach.role_on(session, subject, account.id)
    return not account.disabled and (held is None or grants.rank(held) < grants.rank(role))


def _knows_everyone(session: Session, account_id: str, is_open: bool) -> bool:
    """An account that came from an open sign-up stays a stranger's once sign-up is closed."""
    account = session.get_one(Account, account_id)
    return account.admin or (account.email_proven and not is_open)


def _is_known_group(session: Session, account_id: str, is_open: bool) -> ColumnElement[bool]:
    if _knows_everyone(session, account_id, is_open):
        return true()
    theirs = select(GroupMember.group_id).filter_by(account_id=account_id).correlate(None)
    return col(Group.id).in_(theirs)


def _works_with(session: Session, account_id: str) -> ColumnElement[bool]:
    """Tests for those in the account's groups, and those whom its comments could mention.

    It takes `Who.parameters`.
    """
    roles = grants.project_roles(session, grants.Who(account_id))
    projects = [project_id for project_id, role in roles.items() if role != "viewer"]
    documents = select(grants.READABLE.c.document_id).where(grants.READABLE.c.role != "viewer")
    is_there = or_(col(Grant.project_id).in_(projects), col(Grant.document_id).in_(documents))
    owners = select(Document.owner_id).filter_by(project_id=None)
    is_near_group = or_(
        col(Group.id).in_(select(GroupMember.group_id).filter_by(account_id=account_id)),
        col(Group.id).in_(select(Grant.group_id).where(is_there)),
    )
    near_groups = select(Group.id).where(is_near_group)
    in_groups = select(GroupMember.account_id).where(col(GroupMember.group_id).in_(near_groups))
    return or_(
        col(Account.id).in_(select(Grant.account_id).where(is_there)),
        col(Account.id).in_(owners.where(col(Document.id).in_(documents))),
        col(Account.id).in_(in_groups),
    )
