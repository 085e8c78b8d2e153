"""Where two sequences differ, and text cut into the words that diffs are made of."""

import re
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

# Chinese and Japanese have no spaces, so each of their characters counts as a word.
_WORD = re.compile(r"[^\W\u3040-\u30ff\u3400-\u9fff]+|\s+|.", re.DOTALL)
_LARGEST_EXACT_DIFF = 250_000_000


class Hunk(NamedTuple):
    """`old[start:stop]` became `new[new_start:new_stop]`."""

    start: int
    stop: int
    new_start: int
    new_stop: int

    @property
    def old(self) -> range:
        return range(self.start, self.stop)

    @property
    def new(self) -> range:
        return range(self.new_start, self.new_stop)

    def shifted(self, old: int, new: int) -> "Hunk":
        return Hunk(self.start + old, self.stop + old, self.new_start + new, self.new_stop + new)


class Splice(NamedTuple):
    """`text` goes in place of the characters `start:stop`."""

    start: int
    stop: int
    text: str


def splice(text: str, splices: Iterable[Splice], start: int = 0, stop: int | None = None) -> str:
    """`text[start:stop]` with the splices, which are in order, made."""
    parts = []
    for each in splices:
        parts += [text[start : each.start], each.text]
        start = each.stop
    return "".join(parts) + text[start:stop]


def words(text: str) -> list[str]:
    """Words, runs of white space and single signs. Joined, they are `text` again."""
    return _WORD.findall(text)


def hunks(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Hunk]:
    """The fewest differences, in order. No two of them touch."""
    head, tail, shortest = 0, 0, min(len(old), len(new))
    while head < shortest and old[head] == new[head]:
        head += 1
    while head + tail < shortest and old[-1 - tail] == new[-1 - tail]:
        tail += 1
    numbers: dict[Hashable, int] = {}
    a, b = (
        [numbers.setdefault(item, len(numbers)) for item in side[head : len(side) - tail]]
        for side in (old, new)
    )
    # The exact diff needs a bit for each pair of items; the other one needs linear memory.
    exact = len(a) * len(b) <= _LARGEST_EXACT_DIFF
    from rapidfuzz.distance import Indel, Levenshtein  # It is 3 MB that typing does not need.

    steps = Indel.opcodes(a, b) if exact else Levenshtein.opcodes(a, b, score_hint=1000)
    found: list[Hunk] = []
    for step in steps:
        if step.tag == "equal":
            continue
        hunk = Hunk(step.src_start, step.src_end, step.dest_start, step.dest_end)
        if found and (found[-1].stop, found[-1].new_stop) == (hunk.start, hunk.new_start):
            hunk = found.pop()._replace(stop=hunk.stop, new_stop=hunk.new_stop)
        found.append(hunk)
    return [hunk.shifted(head, head) for hunk in found]
