"""Carries an edit over to the author's spelling, word by word.

We write a block before and after the edit in our own spelling. How the source differs from
the first is the author's spelling; how the second differs from it is the edit. A three-way
merge applies both, and where they meet, the edit wins.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator

from coscribe_document.diff import hunks

_WORD = re.compile(r"[^\W_]+| +|.", re.DOTALL)
_REACHES = (0, 1, 4, 16, 64)


def merges(source: str, before: str, after: str) -> Iterator[str]:
    """Candidates to verify. Each gives up more of the spelling around the edit than the last."""
    if source != before:
        base, spelled, edited = (_WORD.findall(each) for each in (before, source, after))
        spelling = [(h.old, "".join(spelled[j] for j in h.new)) for h in hunks(base, spelled)]
        edit = [(h.old, "".join(edited[j] for j in h.new)) for h in hunks(base, edited)]
        stops = [place.stop for place, _ in edit]
        tried = -1
        for reach in _REACHES:
            kept = [
                (place, words)
                for place, words in spelling
                if (at := bisect_right(stops, place.start - reach)) == len(edit)
                or edit[at][0].start >= place.stop + reach
            ]
            if len(kept) != tried:
                tried = len(kept)
                yield _apply(base, kept, edit)
    yield after


def _apply(
    base: list[str], spelling: list[tuple[range, str]], edit: list[tuple[range, str]]
) -> str:
    # Where both add something, indentation comes before new words, and trailing space after.
    changes = [(place.start, place.stop, 1, words) for place, words in edit]
    for place, words in spelling:
        starts_line = place.start == 0 or base[place.start - 1] == "\n"
        changes.append((place.start, place.stop, 0 if starts_line else 2, words))
    pieces, done = [], 0
    for start, stop, _, words in sorted(changes):
        pieces += [*base[done:start], words]
        done = stop
    return "".join(pieces + base[done:])
