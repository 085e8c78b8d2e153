"""Who can open a document or a project, as its owner is shown it."""

from datetime import datetime
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from coscribe.api_types import RoleName, SharedRoleName
from coscribe.storage.rights import reach, tickets
from coscribe.storage.tables import Account, Grant


class Person(TypedDict):
    email: str
    name: str


class Mentionable(Person):
    id: str


class ShareView(Person):
    role: RoleName


class GivenShare(ShareView):
    """`disabled` is there if the account is, and so has no use of the share for now."""

    disabled: NotRequired[bool]


class LinkView(TypedDict):
    id: str
    role: SharedRoleName
    expires_at: datetime | None
    created_at: datetime


class UsedLink(LinkView):
    """`people` are the accounts that have opened it."""

    people: list[Person]


class IssuedLink(UsedLink):
    """Its `path` holds its secret, and is shown this once."""

    path: str


class OpenedLink(TypedDict):
    """What the link opens, and the role that the caller now has there."""

    document_id: NotRequired[str]
    project_id: NotRequired[str]
    role: RoleName


class RoleSource(TypedDict):
    """One way by which a role reaches a person."""

    kind: Literal["owner", "share", "group", "link", "project"]
    role: RoleName
    group: NotRequired[str]


class PersonAccess(Person):
    """The strongest source comes first.

    For a project, `documents` counts those on which the person may do more than `role` allows.
    For a document in a project, `creator` and `owns_project` say why they have the owner's role.
    """

    role: RoleName | None
    sources: list[RoleSource]
    documents: int
    disabled: bool
    creator: bool
    owns_project: bool


class PersonStanding(Person):
    disabled: bool


class GroupAccess(TypedDict):
    id: str
    name: str
    role: SharedRoleName
    members: list[PersonStanding]


class Invitee(TypedDict):
    """Someone who has no account yet, and gets `role` if they join before `expires_at`."""

    email: str
    role: SharedRoleName
    expires_at: datetime


class Access(TypedDict):
    """`project_links` and `project_groups` reach a document because they reach its project."""

    shares: list[ShareView]
    links: list[UsedLink]
    people: list[PersonAccess]
    groups: list[GroupAccess]
    invitations: list[Invitee]
    project_links: list[LinkView]
    project_groups: list[GroupAccess]


def person_view(account: Account) -> Person:
    return Person(email=account.email, name=account.name)


def standing_view(account: Account) -> PersonStanding:
    return PersonStanding(**person_view(account), disabled=account.disabled)


def group_access_view(shared: reach.GroupReach) -> GroupAccess:
    return GroupAccess(
        id=shared.group.id,
        name=shared.group.name,
        role=shared.role,
        members=[standing_view(account) for account in shared.members],
    )


def invitee_view(offer: tickets.Offer) -> Invitee:
    return Invitee(email=offer.email, role=offer.role, expires_at=offer.expires_at)


def link_view(link: Grant) -> LinkView:
    return LinkView(
        id=link.id, role=link.role, expires_at=link.expires_at, created_at=link.created_at
    )


def access_view(person: reach.Reach) -> PersonAccess:
    return PersonAccess(
        **person_view(person.account),
        role=person.role,
        sources=[_source_view(source) for source in person.sources],
        documents=person.documents,
        disabled=person.account.disabled,
        creator=person.is_creator,
        owns_project=person.owns_project,
    )


def _source_view(source: reach.Source) -> RoleSource:
    view = RoleSource(kind=source.kind, role=source.role)
    if source.group is not None:
        view["group"] = source.group
    return view
