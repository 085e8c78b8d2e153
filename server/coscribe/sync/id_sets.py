"""Sets of Yjs ids. Every character, mark boundary, attribute and node of the CRDT has one id."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator

from coscribe.sync.wire import Reader

Run = tuple[int, int, int]
"""A client, and the clock of its first id and that after its last."""


class IdSet:
    """It never changes, and keeps its ids as sorted runs that do not touch."""

    def __init__(self, runs: Iterable[Run] = ()) -> None:
        self.runs: list[Run] = []
        for client, start, stop in sorted(runs):
            if self.runs and self.runs[-1][0] == client and start <= self.runs[-1][2]:
                _, first, last = self.runs[-1]
                self.runs[-1] = (client, first, max(last, stop))
            elif start < stop:
                self.runs.append((client, start, stop))

    @classmethod
    def read(cls, written: bytes) -> "IdSet":
        """Each run is written as three numbers: its client, its first clock and its length."""
        reader = Reader(written)
        runs = []
        while not reader.at_end:
            client = reader.number()
            start = reader.number()
            runs.append((client, start, start + reader.number()))
        return cls(runs)

    @classmethod
    def of_deletions(cls, deletions: dict[int, list[range]]) -> "IdSet":
        return cls(
            (client, span.start, span.stop) for client, spans in deletions.items() for span in spans
        )

    def __bool__(self) -> bool:
        return bool(self.runs)

    def __or__(self, other: "IdSet") -> "IdSet":
        return IdSet(self.runs + other.runs)

    def __sub__(self, other: "IdSet") -> "IdSet":
        left = []
        for client, start, stop in self.runs:
            done = start
            for _, cut_start, cut_stop in other.within(client, start, stop):
                left.append((client, done, cut_start))
                done = cut_stop
            left.append((client, done, stop))
        return IdSet(left)

    def overlaps(self, other: "IdSet") -> bool:
        few, many = sorted((self, other), key=lambda ids: len(ids.runs))
        return any(any(many.within(*run)) for run in few.runs)

    def within(self, client: int, start: int, stop: int) -> Iterator[Run]:
        """The parts of one run that are in the set."""
        first = bisect_right(self.runs, (client, start), key=lambda run: (run[0], run[2]))
        for index in range(first, len(self.runs)):
            owner, run_start, run_stop = self.runs[index]
            if owner != client or run_start >= stop:
                return
            yield client, max(start, run_start), min(stop, run_stop)
