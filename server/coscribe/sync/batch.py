"""All that waits in a room for one commit."""

import asyncio

from pycrdt import merge_updates

from coscribe.errors import Problem
from coscribe.sync.member import Member

_MERGED_AT_ONCE = 100


class Batch:
    __slots__ = (
        "authors",
        "changes",
        "confirmed",
        "joiners",
        "replies",
        "reports",
        "size",
        "sole_sender",
        "waiters",
    )

    def __init__(self) -> None:
        self.changes: list[bytes] = []
        self.size = 0
        self.authors: set[str] = set()
        self.sole_sender: Member | None = None
        """It sent all the changes, as they are, and needs no copy."""
        self.reports: list[tuple[str, str]] = []
        self.joiners: dict[Member, bytes | None] = {}
        """Each with its state vector."""
        self.waiters: list[asyncio.Future[None]] = []
        self.replies: dict[Member, list[bytes]] = {}
        self.confirmed: dict[Member, int] = {}

    @property
    def has_writes(self) -> bool:
        return bool(self.changes or self.reports)

    def add(self, change: bytes, sender: Member | None, author: str | None = None) -> None:
        self.sole_sender = sender if not self.changes or sender is self.sole_sender else None
        self.changes.append(change)
        self.size += len(change)
        if author:
            self.authors.add(author)

    def merge(self) -> bytes | None:
        """Leave one change at most, and return it."""
        if len(self.changes) > 1:
            self.changes = [merged(self.changes)]
        return self.changes[0] if self.changes else None

    def take_back(self, failed: "Batch") -> None:
        self.changes[:0], self.reports[:0] = failed.changes, failed.reports
        self.size += failed.size
        self.authors |= failed.authors
        self.sole_sender = None
        self.joiners = failed.joiners | self.joiners

    def finish(self, problem: Problem | None = None) -> None:
        for waiter in self.waiters:
            if waiter.done():
                continue
            if problem:
                waiter.set_exception(problem)
            else:
                waiter.set_result(None)


def merged(updates: list[bytes]) -> bytes:
    """In rounds, since merging takes quadratic time in the number of updates."""
    while len(updates) > 1:
        rounds = range(0, len(updates), _MERGED_AT_ONCE)
        updates = [merge_updates(*updates[at : at + _MERGED_AT_ONCE]) for at in rounds]
    return updates[0]
