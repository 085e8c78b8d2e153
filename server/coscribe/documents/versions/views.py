"""Versions, and what differs between two of them, as the API shows them."""

from datetime import datetime

from typing_extensions import TypedDict

from coscribe.api_types import Block
from coscribe.documents.edit_views import ChangeDescription, PlacedChange


class NamedVersion(TypedDict):
    id: str
    name: str


class VersionView(NamedVersion):
    """An automatic version has an empty name."""

    seq: int
    authors: list[str]
    created_at: datetime


class History(TypedDict):
    """The versions come newest first. `authors_since` names who wrote after the newest."""

    versions: list[VersionView]
    authors_since: list[str]


DifferenceView = TypedDict(
    "DifferenceView", {"id": str, "from": int, "to": int, "added": list[Block], "text": str}
)
"""The least that can be brought back alone: its place in the version, and what replaced it."""


class VersionChange(PlacedChange, ChangeDescription):
    differences: list[DifferenceView]


class Comparison(TypedDict):
    """A version's blocks, and the changes that lead from them to the other state."""

    content: list[Block]
    changes: list[VersionChange]
