"""Finding a passage again by its words and by those around it."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from operator import eq
from typing import NamedTuple

CONTEXT = 40
"""The most characters that are kept on each side."""


class Quotation(NamedTuple):
    """A passage with the text on each side of it, which tells it from the same words elsewhere."""

    before: str
    text: str
    after: str

    def find(self, whole: str, skipped: Iterable[int] = ()) -> int | None:
        """Where it starts in `whole`. None if it is not there, or if two places fit as well."""
        starts = set(self.starts(whole)).difference(skipped)
        ranked = sorted(((self._fit(whole, start), start) for start in starts), reverse=True)
        is_tied = len(ranked) > 1 and ranked[0][0] == ranked[1][0]
        return ranked[0][1] if ranked and not is_tied else None

    def starts(self, whole: str) -> Iterator[int]:
        start = whole.find(self.text)
        while start >= 0:
            yield start
            start = whole.find(self.text, start + 1)

    def _fit(self, whole: str, start: int) -> int:
        stop = start + len(self.text)
        before = whole[max(start - CONTEXT, 0) : start]
        after = whole[stop : stop + CONTEXT]
        return _shared(self.before[::-1], before[::-1]) + _shared(self.after, after)


def _shared(one: str, other: str) -> int:
    """How many characters the two texts start with alike."""
    return sum(takewhile(bool, map(eq, one, other)))
