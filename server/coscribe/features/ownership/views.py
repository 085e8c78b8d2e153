"""What the API shows of the things that a person alone owns."""

from collections.abc import Sequence
from typing import Literal

from typing_extensions import TypedDict

from coscribe.storage.rights.ownership import Owned


class OwnedItem(TypedDict):
    kind: Literal["document", "project", "file"]
    id: str
    title: str


class OwnedAlone(TypedDict):
    """`shared` lists what others reach too. `private` counts what nobody else does."""

    shared: list[OwnedItem]
    private: int


class Departure(OwnedAlone):
    """What disabling an account ends, and what it leaves with no owner who can sign in.

    `shared` is empty until the account is disabled, and `shared_count` always counts it.
    """

    shared_count: int
    sessions: int
    tokens: int
    links: int
    invited: list[str]


def owned_view(owned: Sequence[Owned]) -> OwnedAlone:
    shared = [
        OwnedItem(kind=item.subject.kind, id=item.subject.id, title=item.title)
        for item in owned
        if item.is_shared
    ]
    return OwnedAlone(shared=shared, private=len(owned) - len(shared))
