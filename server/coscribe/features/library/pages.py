"""What a page of the list is asked by, and the cursor that leads to the next one."""

import json
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal, NamedTuple

from coscribe.errors import WrongCall
from coscribe.storage.document_filters import NO_FILTERS, Filters

Order = Literal["changed", "created", "title", "opened"]
"""Titles go from A to Z, and dates from the latest. `opened` lists only what the asker opened."""

TOP = "top"
"""As a folder's id, it stands for what a project holds outside any folder."""


class Position(NamedTuple):
    """Where a document stands in a list. `key` is what the list is sorted by."""

    is_pinned: bool
    key: datetime | bytes
    document_id: str


@dataclass(frozen=True, slots=True)
class Listing:
    """Which documents to list, and in what order."""

    project_id: str | None = None
    folder_id: str | None = None
    deep: bool = False
    """The folder's own folders count too."""
    ids: tuple[str, ...] | None = None
    title: str = ""
    """Each of these words must start a word of the title."""
    filters: Filters = NO_FILTERS
    order: Order = "changed"
    reverse: bool = False
    pinned_first: bool = False

    @property
    def descends(self) -> bool:
        return (self.order != "title") != self.reverse


def cursor_at(position: Position, order: Order) -> str:
    key = position.key.hex() if isinstance(position.key, bytes) else position.key.isoformat()
    parts = [order, position.is_pinned, key, position.document_id]
    return urlsafe_b64encode(json.dumps(parts).encode()).decode()


def position_of(cursor: str, order: Order) -> Position:
    """Reads a cursor, and raises WrongCall unless a list in that order gave it."""
    try:
        made_for, is_pinned, key, document_id = json.loads(urlsafe_b64decode(cursor))
        if made_for == order and document_id.isalnum():
            return Position(bool(is_pinned), _key(key, order), document_id)
    except (ValueError, TypeError, AttributeError, OverflowError, RecursionError):
        pass
    raise WrongCall.untranslated("The cursor must be the `next` of a list in the same order.")


def _key(written: str, order: Order) -> datetime | bytes:
    if order == "title":
        return bytes.fromhex(written)
    return datetime.fromisoformat(written).astimezone(UTC)
