"""How a lower layer tells the higher ones that something happened."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from coscribe_document.editing.changes import Change

Event = TypeVar("Event")


@dataclass(frozen=True, slots=True)
class AccessChanged:
    """A person's share or session changed, so their open sockets must be checked again."""

    user_id: str | None
    """None if it may be anyone's."""


@dataclass(frozen=True, slots=True)
class EditChanged:
    """An edit was made, or has a new status. Its row, if any, is in the log."""

    document_id: str
    edit_id: str
    status: str
    only_for: str | None = None
    """The one account that may know of the edit, if it is held for its private sources."""


@dataclass(frozen=True, slots=True)
class ThreadChanged:
    """A run has started, ended or been settled in a person's conversation about a document."""

    document_id: str
    account_id: str


@dataclass(frozen=True, slots=True)
class BlocksReturned:
    """An undo or a restore has brought blocks back, without the marks of their comments."""

    document_id: str
    changes: Sequence[Change]


@dataclass(frozen=True, slots=True)
class VersionRestored:
    """A whole version has taken the place of the document's text."""

    document_id: str
    edit_id: str
    by_name: str


@dataclass(frozen=True, slots=True)
class DocumentRenamed:
    document_id: str


@dataclass(frozen=True, slots=True)
class CommentsChanged:
    document_id: str


@dataclass(frozen=True, slots=True)
class PublicationChanged:
    """The document may have become public, ceased to be, or moved to another address."""

    document_id: str


@dataclass(frozen=True, slots=True)
class RecoveredTextChanged:
    document_id: str


@dataclass(frozen=True, slots=True)
class Shared:
    """Someone has been given a role that they did not have."""

    by_id: str
    by_name: str
    account_id: str
    email: str
    kind: str
    """Whether a "document" or a "project" is shared."""
    id: str


@dataclass(frozen=True, slots=True)
class CompactionDue:
    document_id: str


class Events:
    """Passes each event to the listeners of its type.

    They run at once, on the event loop, and must not block.
    """

    def __init__(self) -> None:
        self._listeners: defaultdict[type, dict[Callable[[Any], object], None]] = defaultdict(dict)

    def subscribe(self, kind: type[Event], listener: Callable[[Event], object]) -> None:
        self._listeners[kind][listener] = None

    def unsubscribe(self, kind: type[Event], listener: Callable[[Event], object]) -> None:
        del self._listeners[kind][listener]

    def publish(self, event: object) -> None:
        for listener in self._listeners[type(event)].copy():
            listener(event)
