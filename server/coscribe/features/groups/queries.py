"""Queries on groups and their members. Each change is logged, and acts on rights at once."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import count
from typing import NamedTuple
from unicodedata import normalize

from sqlmodel import Session, col, select

from coscribe.errors import Conflict
from coscribe.storage.rights import access_changes, activity, links, sharing
from coscribe.storage.rights.activity import Action, Item
from coscribe.storage.tables import Account, Grant, Group, GroupMember

_LONGEST_STEM = 88
"""What is kept of a name that is taken, so that its suffix fits."""


class Listed(NamedTuple):
    group: Group
    members: list[tuple[Account, bool]]
    """Each with whether the provider put them there."""
    shares: int


def every(session: Session) -> list[Listed]:
    members = defaultdict(list)
    memberships = select(GroupMember, Account).join(Account).order_by(Account.email)
    for membership, account in session.exec(memberships):
        members[membership.group_id].append((account, membership.claimed))
    shares = Counter(session.exec(select(Grant.group_id).where(col(Grant.group_id).is_not(None))))
    groups = sorted(session.exec(select(Group)), key=lambda group: _compared(group.name))
    return [Listed(group, members[group.id], shares[group.id]) for group in groups]


def add(session: Session, actor_id: str, name: str) -> Group:
    group = Group(name=name)
    _require_free_name(session, group.id, name)
    session.add(group)
    activity.record(session, actor_id, Action.GROUP_MADE, _item(group))
    return group


def change(
    session: Session, actor_id: str, group_id: str, name: str | None, claim: str | None
) -> None:
    """Leaves what is None as it is. An empty claim unties the group from the provider."""
    group = _get(session, group_id)
    if name is not None and name != group.name:
        _require_free_name(session, group_id, name)
        former = group.name
        group.name = name
        activity.record(session, actor_id, Action.GROUP_RENAMED, _item(group), recipient=former)
    if claim is not None and claim != (group.claim or ""):
        _set_claim(session, group, claim)
        activity.record(session, actor_id, Action.CLAIM_SET, _item(group), recipient=claim)


def remove(session: Session, actor_id: str, group_id: str) -> None:
    """Deletes the group. The log of each thing that was shared with it says so."""
    group = _get(session, group_id)
    for grant in session.exec(select(Grant).filter_by(group_id=group_id)).all():
        sharing.set_group_share(session, actor_id, links.subject_of(grant), group, None)
    activity.record(session, actor_id, Action.DELETED, _item(group))
    session.delete(group)


def add_member(session: Session, actor_id: str, group_id: str, account_id: str) -> None:
    """Adds the person by hand, so that they stay whatever the provider says."""
    group = _get(session, group_id)
    present = session.get(GroupMember, (group_id, account_id))
    if present and not present.claimed:
        return
    session.merge(GroupMember(group_id=group_id, account_id=account_id, claimed=False))
    access_changes.record(session, account_id)
    activity.record(session, actor_id, Action.MEMBER_ADDED, _item(group), person_id=account_id)


def remove_member(session: Session, actor_id: str, group_id: str, account_id: str) -> None:
    group = _get(session, group_id)
    membership = session.get(GroupMember, (group_id, account_id))
    if membership is None:
        return
    with links.ending_those_of_leavers(session, [account_id]):
        session.delete(membership)
    access_changes.record(session, account_id)
    activity.record(session, actor_id, Action.MEMBER_REMOVED, _item(group), person_id=account_id)


def follow_provider(session: Session, account_id: str, names: Mapping[str, str]) -> bool:
    """Puts the person in the provider's groups, and out of those that it no longer names.

    `names` maps each claim to the name that its group gets if it is new. Returns whether anything
    changed.
    """
    wanted = _claimed_groups(session, names)
    theirs = session.exec(select(GroupMember).filter_by(account_id=account_id)).all()
    joined = sorted(wanted - {membership.group_id for membership in theirs})
    left = [held for held in theirs if held.claimed and held.group_id not in wanted]
    if not joined and not left:
        return False
    # One wrapper for both, since moving between two groups of a project is not leaving it.
    with links.ending_those_of_leavers(session, [account_id]):
        for group_id in joined:
            session.add(GroupMember(group_id=group_id, account_id=account_id, claimed=True))
            item = _item(_get(session, group_id))
            activity.record(session, None, Action.MEMBER_CLAIMED, item, person_id=account_id)
        for membership in left:
            item = _item(_get(session, membership.group_id))
            activity.record(session, None, Action.MEMBER_UNCLAIMED, item, person_id=account_id)
            session.delete(membership)
    access_changes.record(session, account_id)
    return True


def _claimed_groups(session: Session, names: Mapping[str, str]) -> set[str]:
    """Returns the ids of the claims' groups, and makes those that are missing.

    A group is never found by its name: at some providers, anyone can make one called "Board".
    """
    groups = session.exec(select(Group)).all()
    by_claim = {group.claim: group for group in groups}
    taken = {_compared(group.name) for group in groups}
    for claim in sorted(names.keys() - by_claim.keys()):
        by_claim[claim] = Group(name=_free_name(names[claim], taken), claim=claim)
        taken.add(_compared(by_claim[claim].name))
        session.add(by_claim[claim])
    session.flush()
    return {by_claim[claim].id for claim in names}


def _free_name(name: str, taken: set[str]) -> str:
    if _compared(name) not in taken:
        return name
    suffixes = (f"SSO {number}" if number > 1 else "SSO" for number in count(1))
    candidates = (f"{name[:_LONGEST_STEM]} ({suffix})" for suffix in suffixes)
    return next(candidate for candidate in candidates if _compared(candidate) not in taken)


def _set_claim(session: Session, group: Group, claim: str) -> None:
    """With no claim, the provider's members stay, as if they had been added by hand."""
    other = session.exec(select(Group).filter_by(claim=claim)).first()
    if other:
        raise Conflict(
            "claim_taken",
            'The group "{name}" already stands for this group of the sign-in service. '
            "Delete it or untie it first.",
            name=other.name,
        )
    group.claim = claim or None
    if not claim:
        for membership in session.exec(select(GroupMember).filter_by(group_id=group.id)):
            membership.claimed = False


def _require_free_name(session: Session, group_id: str, name: str) -> None:
    others = session.exec(select(Group.name).where(Group.id != group_id))
    if _compared(name) in map(_compared, others):
        raise Conflict("group_name_taken", 'There is already a group called "{name}".', name=name)


def _compared(name: str) -> str:
    return normalize("NFD", name).casefold()


def _get(session: Session, group_id: str) -> Group:
    group = session.get(Group, group_id)
    if group is None:
        raise sharing.NoSuchGroup
    return group


def _item(group: Group) -> Item:
    return Item("group", group.id, group.name, None)
