"""Queries on the grants that a document or a project gives to people and to groups."""

from sqlmodel import Session, col, func, select

from coscribe.errors import Conflict
from coscribe.storage import access_changes, activity, grants, links
from coscribe.storage.activity import Action
from coscribe.storage.subjects import Subject
from coscribe.storage.tables import Account, Grant, Group, GroupMember


class LastOwner(Conflict):
    code = "last_owner"

    def __init__(self) -> None:
        super().__init__("last_owner", "A project needs an owner: make someone else one first.")


def shares(session: Session, subject: Subject) -> list[tuple[Account, str]]:
    """Lists the people who have a grant of their own, with its role."""
    query = select(Account, Grant.role).join(Grant, col(Grant.account_id) == Account.id)
    return list(session.exec(query.filter_by(**subject.key).order_by(Account.email)))


def group_shares(session: Session, subject: Subject) -> list[tuple[Group, str]]:
    query = select(Group, Grant.role).join(Grant).filter_by(**subject.key)
    return list(session.exec(query.order_by(func.lower(Group.name))))


def group_members(session: Session, group_id: str) -> list[str]:
    return list(session.exec(select(GroupMember.account_id).filter_by(group_id=group_id)))


def set_share(
    session: Session, actor_id: str | None, subject: Subject, account_id: str, role: str | None
) -> bool:
    """Gives the role that an owner chose, or none. Returns whether there was no share before.

    A link to the subject that the person has opened or made no longer gives them more.
    """
    with links.ending_those_of_leavers(session, [account_id]):
        links.overrule(session, subject, account_id, role)
        earlier = set_role(session, subject, account_id, role)
    if role != earlier or role is None:
        action = Action.SHARED if role else Action.UNSHARED
        activity.record(session, actor_id, action, subject, person_id=account_id, role=role)
    return earlier is None


def leave(session: Session, subject: Subject, account_id: str) -> None:
    """Gives up the person's share, and what they had from the subject's links."""
    with links.ending_those_of_leavers(session, [account_id]):
        links.forget_uses(session, subject, account_id)
        set_role(session, subject, account_id, None)
    activity.record(session, account_id, Action.LEFT, subject)


def set_role(session: Session, subject: Subject, account_id: str, role: str | None) -> str | None:
    """Replaces the person's own grant, and returns the role that it gave.

    Raises LastOwner if that would leave a project with no owner who can sign in.
    """
    own = select(Grant).filter_by(account_id=account_id, **subject.key)
    grant = session.exec(own).first()
    earlier = grant.role if grant else None
    if grant and role:
        grant.role = role
    elif grant:
        session.delete(grant)
    elif role:
        session.add(Grant.model_validate(subject.key | {"account_id": account_id, "role": role}))
    session.flush()
    if earlier == grants.OWNER:
        owners = grants.project_owners(session, subject.id)
        if all(owner.disabled for owner in owners):
            raise LastOwner
    access_changes.record(session, account_id if subject.kind == "document" else None)
    return earlier
