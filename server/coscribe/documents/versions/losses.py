"""Where a log loses enough text for the state before it to be kept as a version."""

from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from coscribe.documents.versions.deletions import Deleted, Effect, Ledger
from coscribe.sync.operations import has_deletions

LARGE = 200
"""The number of deleted characters that makes a loss."""
_RUNS_FOLLOWED = 400


@dataclass(slots=True)
class _Run:
    """A small deletion, and those that follow it, as when Backspace is held."""

    start: int
    """The index of its first entry."""
    count: int = 0
    """How many of the characters that stood just before it have been deleted since."""
    newest: int = 0
    """The index of the entry that inserted the latest of those."""


class Losses:
    """What a log loses. Its entries are named by their index, and the first is its snapshot."""

    def __init__(self, updates: Sequence[bytes], restores: Collection[int]) -> None:
        self.before: list[int] = []
        """The state just before each of these entries is to be kept. They are in order."""
        self.within: list[int] = []
        """Each of these deletes much that it inserts itself, which no state of the log has."""
        self._runs: deque[_Run] = deque(maxlen=_RUNS_FOLLOWED)
        if not restores and not any(map(has_deletions, updates[1:])):
            return
        ledger = Ledger()
        ledger.add(updates[0])
        for index, update in enumerate(updates[1:], 1):
            self._weigh(index, ledger.add(update), index in restores)

    def unfinished(self, since: int) -> int | None:
        """Returns the first entry from `since` on that starts a deletion that may grow large."""
        starts = (run.start for run in self._runs if not self._is_kept(run))
        return next((start for start in starts if start >= since), None)

    def _weigh(self, index: int, effect: Effect, is_restore: bool) -> None:
        older = [piece for piece in effect.deleted if piece.born < index]
        if _length(effect.deleted) - _length(older) >= LARGE:
            self.within.append(index)
        # A rewrite keeps the spaces and the small words of a passage, which is gone all the same.
        size = _length(older) + min(_length(older), effect.replacement)
        if is_restore or size >= LARGE:
            self.before.append(index)
            self._runs.clear()
        elif older:
            self._runs.append(_Run(index))
            self._count(older)
            self._end_large_runs()

    def _count(self, deleted: list[Deleted]) -> None:
        """Adds the deleted text to the runs.

        Each counts only what stood before it began, so that corrections never add up.
        """
        pieces = deque(sorted(deleted, key=lambda piece: piece.born))
        count = 0
        newest = 0
        for run in self._runs:
            while pieces and pieces[0].born < run.start:
                piece = pieces.popleft()
                count += len(piece.text)
                newest = piece.born
            run.count += count
            run.newest = max(run.newest, newest)

    def _end_large_runs(self) -> None:
        large = [run for run in self._runs if run.count >= LARGE]
        for run in large:
            if not self._is_kept(run):
                self.before.append(run.start)
        while large and self._runs and self._runs[0].start <= large[-1].start:
            self._runs.popleft()

    def _is_kept(self, run: _Run) -> bool:
        """Tells whether the last state that is kept has all that the run has deleted."""
        return bool(self.before) and run.newest < self.before[-1]


def _length(deleted: list[Deleted]) -> int:
    return sum(len(piece.text) for piece in deleted)
