"""Which line or node of the source each new one comes from, and so takes its spelling from."""

import re
from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property

from coscribe_document.diff import Hunk, hunks
from coscribe_document.tree import Node

Pair = tuple[int, int]

_BAND = 12
"""How far from its expected place a changed node is looked for."""
_KIN = {
    "heading": "paragraph",
    "callout": "blockquote",
    "taskList": "bulletList",
    "orderedList": "bulletList",
    "taskItem": "listItem",
    "tableHeader": "tableCell",
}


class Likeness:
    """Stands for a node. Equal nodes share one, so comparing them costs nothing."""

    def __init__(self, node: Node) -> None:
        self.node = node
        self.kin = _KIN.get(node.type, node.type)

    @cached_property
    def words(self) -> frozenset[str]:
        spelled = (f"{each.text} {each.attrs or ''}" for each in self.node.walk())
        return frozenset(re.findall(r"\w+", " ".join(spelled)))

    def score(self, other: "Likeness") -> float:
        shared = len(self.words & other.words)
        return shared / (len(self.words) + len(other.words) - shared or 1)


def line_origins(old: Sequence[str], new: Sequence[str]) -> list[int | None]:
    """For each new line, the old line that it is or that it replaces."""
    return _origins(old, new, lambda hunk: zip(hunk.old, hunk.new, strict=False))


def node_origins(old: Sequence[Node], new: Sequence[Node]) -> list[int | None]:
    shared: dict[Node, Likeness] = {}
    olds, news = ([shared.setdefault(n, Likeness(n)) for n in each] for each in (old, new))
    return origins(olds, news)


def origins(old: Sequence[Likeness], new: Sequence[Likeness]) -> list[int | None]:
    """For each new node, the old node that it is, or else is most like. Order is kept."""
    return _origins(old, new, lambda hunk: _most_alike(old, new, hunk))


def _origins(
    old: Sequence[Hashable], new: Sequence[Hashable], pair_up: Callable[[Hunk], Iterable[Pair]]
) -> list[int | None]:
    found: list[int | None] = []
    done = 0
    for hunk in hunks(old, new):
        found += [*range(done, hunk.start), *[None] * len(hunk.new)]
        for i, j in pair_up(hunk):
            found[j] = i
        done = hunk.stop
    return [*found, *range(done, len(old))]


def _most_alike(old: Sequence[Likeness], new: Sequence[Likeness], hunk: Hunk) -> list[Pair]:
    is_one_for_one = len(hunk.old) == len(hunk.new) == 1
    candidates = [
        (0 if is_one_for_one else -old[i].score(new[j]), abs(i - hunk.old[0] - offset), i, j)
        for offset, j in enumerate(hunk.new)
        for i in _near(hunk, offset)
        if old[i].kin == new[j].kin
    ]
    chosen: list[Pair] = []
    for _, _, i, j in sorted(candidates):
        at = bisect_left(chosen, (i, j))
        fits_after = at == 0 or (chosen[at - 1][0] < i and chosen[at - 1][1] < j)
        if fits_after and (at == len(chosen) or (i < chosen[at][0] and j < chosen[at][1])):
            chosen.insert(at, (i, j))
    return chosen


def _near(hunk: Hunk, offset: int) -> set[int]:
    """The old indexes that are about as far from either end of the hunk as this new one."""
    centres = (offset, offset + len(hunk.old) - len(hunk.new))
    return {i for at in centres for i in hunk.old[max(0, at - _BAND) : max(0, at + _BAND)]}
