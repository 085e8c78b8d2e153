"""Who can open a document or a project, as its owner is shown it."""

from datetime import datetime
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from coscribe.api_types import RoleName, SharedRoleName
from coscribe.storage import reach
from coscribe.storage.tables import Account, Grant


class Person(TypedDict):
    email: str
    name: str


class Mentionable(Person):
    id: str


class ShareView(Person):
    role: RoleName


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
    """

    role: RoleName | None
    sources: list[RoleSource]
    documents: int
    disabled: bool


class Access(TypedDict):
    """`project_links` open a document because they open its project."""

    shares: list[ShareView]
    links: list[UsedLink]
    people: list[PersonAccess]
    project_links: list[LinkView]


def person_view(account: Account) -> Person:
    return Person(email=account.email, name=account.name)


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
    )


def _source_view(source: reach.Source) -> RoleSource:
    view = RoleSource(kind=source.kind, role=source.role)
    if source.group is not None:
        view["group"] = source.group
    return view
