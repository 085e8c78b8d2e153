"""All that waits in a room for one commit."""

import asyncio
from collections.abc import Callable

from pycrdt import merge_updates

from coscribe.errors import Problem
from coscribe.storage.log import Entry
from coscribe.storage.recovered import NewText
from coscribe.sync.casualties import Casualties
from coscribe.sync.guards import Applied, Guard, from_others
from coscribe.sync.member import Member
from coscribe.sync.operations import has_deletions

_MERGED_AT_ONCE = 100


class Batch:
    __slots__ = (
        "applied",
        "authors",
        "casualties",
        "changes",
        "confirmed",
        "deletes",
        "guards",
        "joiners",
        "recovered",
        "replies",
        "reports",
        "size",
        "sole_sender",
        "waiters",
    )

    def __init__(self) -> None:
        self.changes: list[bytes] = []
        self.applied: list[Applied] = []
        """The same changes, each with its tab, and never merged."""
        self.deletes = False
        self.guards: list[Guard] = []
        self.size = 0
        self.authors: set[str] = set()
        self.sole_sender: Member | None = None
        """It sent all the changes, as they are, and needs no copy."""
        self.reports: list[tuple[str, str]] = []
        self.recovered: list[NewText] = []
        self.casualties: list[Casualties] = []
        self.joiners: dict[Member, bytes | None] = {}
        """Each with its state vector."""
        self.waiters: list[asyncio.Future[None]] = []
        self.replies: dict[Member, list[bytes]] = {}
        self.confirmed: dict[Member, int] = {}

    @property
    def has_writes(self) -> bool:
        return bool(self.changes or self.reports or self.recovered or self.casualties)

    def add(self, change: bytes, member: Member | None = None, is_as_sent: bool = False) -> None:
        """With no member, the change is the server's own."""
        sender = member if is_as_sent else None
        self.sole_sender = sender if not self.changes or sender is self.sole_sender else None
        self.changes.append(change)
        self.applied.append(Applied(change, member.tab if member else None))
        self.size += len(change)
        if has_deletions(change):
            self.deletes = True
        if member:
            self.authors.add(member.actor.id)

    def admits(self, guard: Guard, tab: str | None) -> bool:
        """Whether the guard holds against the changes of other tabs in this batch."""
        could_break = self.deletes or guard.minds_insertions
        return not (could_break and guard.is_broken_by(from_others(self.applied, tab)))

    def is_crossed_by(self, entry: Entry) -> bool:
        """Whether an entry that another writer logged first breaks one of the batch's guards."""
        unseen = [Applied(entry.data)]
        return any(guard.is_broken_by(unseen) for guard in self.guards if guard.seen < entry.seq)

    def recover(self, read_log: Callable[[], list[Entry]]) -> list[NewText]:
        """All the text that must go back to its authors."""
        log = read_log() if self.casualties else []
        return self.recovered + [text for lost in self.casualties for text in lost.recover(log)]

    def merge(self) -> bytes | None:
        """Leave one change at most, and return it."""
        if len(self.changes) > 1:
            self.changes = [merged(self.changes)]
        return self.changes[0] if self.changes else None

    def take_back(self, failed: "Batch") -> None:
        self.changes[:0], self.reports[:0] = failed.changes, failed.reports
        self.applied[:0] = failed.applied
        self.deletes |= failed.deletes
        self.guards += failed.guards
        self.recovered += failed.recovered
        self.casualties += failed.casualties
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
