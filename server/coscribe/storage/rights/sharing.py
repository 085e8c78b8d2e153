"""Queries on the grants that a document or a project gives to people and to groups."""

from contextlib import AbstractContextManager

from sqlmodel import Session, col, func, select

from coscribe.errors import Conflict, NotFound
from coscribe.storage.rights import access_changes, activity, grants, links
from coscribe.storage.rights.activity import Action
from coscribe.storage.rights.subjects import Subject
from coscribe.storage.tables import Account, Grant, Group, GroupMember


class LastOwner(Conflict):
    code = "last_owner"

    def __init__(self) -> None:
        super().__init__("last_owner", "A project needs an owner: make someone else one first.")


class ThroughGroup(Conflict):
    code = "through_group"


class NoSuchGroup(NotFound):
    def __init__(self) -> None:
        super().__init__("no_such_group", "There is no such group, or you are not in it.")


def shares(session: Session, subject: Subject) -> list[tuple[Account, str]]:
    """Lists the people who have a grant of their own, with its role."""
    query = select(Account, Grant.role).join(Grant, col(Grant.account_id) == Account.id)
    return list(session.exec(query.filter_by(**subject.key).order_by(Account.email)))


def group_shares(session: Session, subject: Subject) -> list[tuple[Group, str]]:
    query = select(Group, Grant.role).join(Grant).filter_by(**subject.key)
    return list(session.exec(query.order_by(func.lower(Group.name))))


def group_members(session: Session, group_id: str) -> list[Account]:
    """Lists them by address, disabled ones too."""
    query = select(Account).join(GroupMember).filter_by(group_id=group_id)
    return list(session.exec(query.order_by(Account.email)))


def set_group_share(
    session: Session, actor_id: str, subject: Subject, group: Group, role: str | None
) -> None:
    """Gives the group a role, or takes its role away with None."""
    grant = session.exec(select(Grant).filter_by(group_id=group.id, **subject.key)).first()
    if role == (grant.role if grant else None):
        return
    with _ending_links_of_leavers(session, group.id):
        _replace(session, grant, subject.key | {"group_id": group.id}, role)
    access_changes.record(session, None)
    action = Action.SHARED if role else Action.UNSHARED
    activity.record(session, actor_id, action, subject, recipient=group.name, role=role)


def set_share(
    session: Session, actor_id: str | None, subject: Subject, account_id: str, role: str | None
) -> bool:
    """Gives the role that an owner chose, or none. Returns whether there was no share before.

    A link to the subject that the person has opened or made no longer gives them more. Raises
    ThroughGroup if there is nothing to take from them but what a group gives.
    """
    has_own_way = _has_own_way(session, subject, account_id)
    if role is None and not has_own_way and (names := _groups_of(session, subject, account_id)):
        raise ThroughGroup(
            "removing_through_group",
            "This person has access through a group ({names:and}), and cannot be removed alone. "
            "Remove the group, or ask an administrator to take them out of it.",
            names=names,
        )
    with links.ending_those_of_leavers(session, [account_id]):
        links.overrule(session, subject, account_id, role)
        earlier = set_role(session, subject, account_id, role)
    if role != earlier or (role is None and has_own_way):
        action = Action.SHARED if role else Action.UNSHARED
        activity.record(session, actor_id, action, subject, person_id=account_id, role=role)
    return earlier is None


def leave(session: Session, subject: Subject, account_id: str) -> None:
    """Gives up the person's share, and what they had from the subject's links.

    Raises ThroughGroup if they have nothing to give up but what a group gives.
    """
    has_own_way = _has_own_way(session, subject, account_id)
    if not has_own_way and (names := _groups_of(session, subject, account_id)):
        raise ThroughGroup(
            "leaving_through_group",
            "Your access comes from a group ({names:and}), so you cannot give it up alone. "
            "An administrator can take you out of the group.",
            names=names,
        )
    with links.ending_those_of_leavers(session, [account_id]):
        links.forget_uses(session, subject, account_id)
        set_role(session, subject, account_id, None)
    if has_own_way:
        activity.record(session, account_id, Action.LEFT, subject)


def set_role(session: Session, subject: Subject, account_id: str, role: str | None) -> str | None:
    """Replaces the person's own grant, and returns the role that it gave.

    Raises LastOwner if that would leave a project with no owner who can sign in.
    """
    own = select(Grant).filter_by(account_id=account_id, **subject.key)
    grant = session.exec(own).first()
    earlier = grant.role if grant else None
    _replace(session, grant, subject.key | {"account_id": account_id}, role)
    if earlier == grants.OWNER:
        owners = grants.project_owners(session, subject.id)
        if all(owner.disabled for owner in owners):
            raise LastOwner
    access_changes.record(session, account_id if subject.kind == "document" else None)
    return earlier


def _replace(session: Session, grant: Grant | None, key: dict[str, str], role: str | None) -> None:
    """Changes the grant, deletes it, or makes it with the columns of `key`."""
    if grant and role:
        grant.role = role
        grant.maker_id = None  # It is now an owner's choice, and outlasts a membership.
    elif grant:
        session.delete(grant)
    elif role:
        session.add(Grant.model_validate(key | {"role": role}))
    session.flush()


def _has_own_way(session: Session, subject: Subject, account_id: str) -> bool:
    """Tells whether the person has a grant on the subject, or uses one of its live links."""
    if session.exec(select(Grant.id).filter_by(account_id=account_id, **subject.key)).first():
        return True
    opened = {link_id for link_id, user in links.users(session, subject) if user.id == account_id}
    return any(link.id in opened for link in links.live(session, subject))


def _groups_of(session: Session, subject: Subject, account_id: str) -> list[str]:
    """Lists the names of the person's groups that have a role on the subject."""
    theirs = set(session.exec(select(GroupMember.group_id).filter_by(account_id=account_id)))
    return [group.name for group, _ in group_shares(session, subject) if group.id in theirs]


def _ending_links_of_leavers(session: Session, group_id: str) -> AbstractContextManager[None]:
    """Watches only the members who have made a link, since a group may be large."""
    members = select(GroupMember.account_id).filter_by(group_id=group_id)
    makers = members.where(col(GroupMember.account_id).in_(select(Grant.maker_id)))
    return links.ending_those_of_leavers(session, session.exec(makers).all())
