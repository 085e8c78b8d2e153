"""Guards: what an update takes for granted about the updates that its author had not seen.

The CRDT cannot move text, so an editor moves, splits or retypes a block by deleting it and writing
a copy. Such an update must never cross typing in that block. Whichever of the two comes second
breaks its guard and is refused, and its author merges them. docs/sync.md has the whole story.
"""

import time
from collections import deque
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from coscribe.storage import log
from coscribe.sync.id_sets import IdSet, Run
from coscribe.sync.operations import Contents, contents, has_deletions

_REMEMBERED_SECONDS = 10
"""An update whose author had seen nothing of the log for longer is refused, and comes again."""
_LONGEST_UPLOAD_SECONDS = 600


class Footprint(NamedTuple):
    deleted: IdSet
    neighbours: IdSet
    """What the update inserts beside, or into."""

    @classmethod
    def of(cls, update: bytes) -> "Footprint":
        held = contents(update)
        neighbours = IdSet(run for runs in _relatives(held) for run in runs)
        return cls(IdSet.of_deletions(held.deletions), neighbours)

    def breaks(self, standing: IdSet, undisturbed: IdSet) -> bool:
        return self.deleted.overlaps(standing) or self.neighbours.overlaps(undisturbed)


class Applied:
    """An update that a room has applied. It is read only if a guard needs it."""

    def __init__(self, update: bytes, tab: str | None = None) -> None:
        self.update = update
        self.tab = tab

    @cached_property
    def footprint(self) -> Footprint:
        return Footprint.of(self.update)


class Guard:
    def __init__(self, seen: int, standing: bytes, undisturbed: bytes) -> None:
        """The author had applied the log up to the entry `seen`.

        None of the ids in `standing` may have been deleted since, and nothing may have been
        inserted beside or into those in `undisturbed`.
        """
        self.seen = seen
        self.minds_insertions = bool(undisturbed)
        self._written = (standing, undisturbed)

    @cached_property
    def _ids(self) -> list[IdSet]:
        return [IdSet.read(written) for written in self._written]

    def is_broken_by(self, unseen: Iterable[Applied]) -> bool:
        return any(
            applied.footprint.breaks(*self._ids)
            for applied in unseen
            if self.minds_insertions or has_deletions(applied.update)
        )


class _Commit(NamedTuple):
    seq: int
    at: float
    updates: list[Applied]


class RecentUpdates:
    """The updates of a room's last few seconds, each with the tab that sent it."""

    def __init__(self, seq: int) -> None:
        self._commits: deque[_Commit] = deque()
        self._complete_after = seq
        self._last_deletion = seq

    def add(self, seq: int, updates: list[Applied], deletes: bool) -> None:
        self._commits.append(_Commit(seq, time.monotonic(), updates))
        if deletes:
            self._last_deletion = seq

    def add_entry(self, entry: log.Entry) -> None:
        """Add what another writer has logged. A snapshot does not say what came when."""
        if entry.kind == log.SNAPSHOT:
            self._commits.clear()
            self._complete_after = self._last_deletion = entry.seq
        else:
            self.add(entry.seq, [Applied(entry.data)], has_deletions(entry.data))

    def forget_old(self, awaited: Iterable[int]) -> None:
        """`awaited` has, for each member whose work is on its way, the last entry that it saw."""
        needed_after = min(awaited, default=None)
        while self._commits:
            oldest = self._commits[0]
            is_needed = needed_after is not None and oldest.seq > needed_after
            kept_for = _LONGEST_UPLOAD_SECONDS if is_needed else _REMEMBERED_SECONDS
            if time.monotonic() - oldest.at < kept_for:
                return
            self._complete_after = self._commits.popleft().seq

    def admit(self, guard: Guard, tab: str | None) -> bool:
        """Whether the guard surely holds against what other tabs have committed."""
        if not guard.minds_insertions and guard.seen >= self._last_deletion:
            return True
        if guard.seen < self._complete_after:
            return False
        return not guard.is_broken_by(from_others(self._after(guard.seen), tab))

    def _after(self, seq: int) -> Iterator[Applied]:
        for commit in reversed(self._commits):
            if commit.seq <= seq:
                return
            yield from commit.updates


def from_others(updates: Iterable[Applied], tab: str | None) -> Iterator[Applied]:
    return (applied for applied in updates if applied.tab != tab)


class PatchGuard:
    """The guard of a patch that was made on the server, which knows ids only from its update."""

    def __init__(self, patch: bytes, tombstones: bytes) -> None:
        """`tombstones` deletes all that the document has lost, if the patch rebuilds a block."""
        own = Footprint.of(patch)
        self._deleted = own.deleted
        self._standing = own.deleted | own.neighbours
        self._dead = Footprint.of(tombstones).deleted

    def is_broken_by(self, update: bytes) -> bool:
        # Typing that holds on to deleted text alone could be in any block.
        is_adrift = any(not IdSet(runs) - self._dead for runs in _relatives(contents(update)))
        return is_adrift or Footprint.of(update).breaks(self._standing, self._deleted)


def _relatives(held: Contents) -> Iterator[list[Run]]:
    """For each insertion, its neighbours or else its parent."""
    for operations in held.operations.values():
        for operation in operations:
            if operation.relatives:
                yield [(client, clock, clock + 1) for client, clock in operation.relatives]
