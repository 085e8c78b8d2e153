"""Finds what an old sequence became in a new one, in about linear time (a patience diff)."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from coscribe_document.tree import Node

Pair = tuple[int, int]

_MAX_ROUNDS = 8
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


class Hunk(NamedTuple):
    """Items of the old sequence that gave way to items of the new one."""

    old: range
    new: range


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


def matches(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Pair]:
    """The indexes of equal items that kept their order."""
    return list(_matches(old, new, range(len(old)), range(len(new)), _MAX_ROUNDS))


def hunks(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Hunk]:
    return list(_between(matches(old, new), range(len(old)), range(len(new))))


def line_origins(old: Sequence[str], new: Sequence[str]) -> list[int | None]:
    """For each new line, the old line that it is or that it replaces."""
    pairs = matches(old, new)
    for hunk in list(_between(pairs, range(len(old)), range(len(new)))):
        pairs += zip(hunk.old, hunk.new, strict=False)
    return _origins(pairs, len(new))


def node_origins(old: Sequence[Node], new: Sequence[Node]) -> list[int | None]:
    shared: dict[Node, Likeness] = {}
    olds, news = ([shared.setdefault(n, Likeness(n)) for n in each] for each in (old, new))
    return origins(olds, news)


def origins(old: Sequence[Likeness], new: Sequence[Likeness]) -> list[int | None]:
    """For each new node, the old node that it is, or else is most like. Order is kept."""
    pairs = matches(old, new)
    for hunk in list(_between(pairs, range(len(old)), range(len(new)))):
        pairs += _most_alike(old, new, hunk)
    return _origins(pairs, len(new))


def _origins(pairs: Sequence[Pair], count: int) -> list[int | None]:
    found: list[int | None] = [None] * count
    for old, new in pairs:
        found[new] = old
    return found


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


def _between(pairs: Sequence[Pair], old: range, new: range) -> Iterator[Hunk]:
    i, j = old.start, new.start
    for next_i, next_j in (*pairs, (old.stop, new.stop)):
        if i < next_i or j < next_j:
            yield Hunk(range(i, next_i), range(j, next_j))
        i, j = next_i + 1, next_j + 1


def _matches(
    old: Sequence[Hashable], new: Sequence[Hashable], olds: range, news: range, rounds: int
) -> list[Pair]:
    head = _common(old, new, olds, news)
    pairs = list(zip(olds[:head], news[:head], strict=True))
    olds, news = olds[head:], news[head:]
    tail = _common(old, new, olds[::-1], news[::-1])
    pairs += zip(olds[len(olds) - tail :], news[len(news) - tail :], strict=True)
    olds, news = olds[: len(olds) - tail], news[: len(news) - tail]
    if olds and news and rounds and (anchors := _anchors(old, new, olds, news)):
        pairs += anchors
        for hunk in _between(anchors, olds, news):
            pairs += _matches(old, new, hunk.old, hunk.new, rounds - 1)
    return sorted(pairs)


def _common(old: Sequence[Hashable], new: Sequence[Hashable], olds: range, news: range) -> int:
    differing = (n for n, (i, j) in enumerate(zip(olds, news, strict=False)) if old[i] != new[j])
    return next(differing, min(len(olds), len(news)))


def _anchors(
    old: Sequence[Hashable], new: Sequence[Hashable], olds: range, news: range
) -> list[Pair]:
    """Items that each side has once; failing those, each item's nth with its nth."""
    places: dict[Hashable, deque[int]] = defaultdict(deque)
    for i in olds:
        places[old[i]].append(i)
    counts = Counter(new[j] for j in news)
    pairs = [(places[new[j]][0], j) for j in news if counts[new[j]] == len(places[new[j]]) == 1]
    return _longest_rising(pairs or [(places[new[j]].popleft(), j) for j in news if places[new[j]]])


def _longest_rising(pairs: Sequence[Pair]) -> list[Pair]:
    """The longest run of these pairs, which rise in their second index, to rise in the first."""
    tops: list[Pair] = []
    previous: dict[Pair, Pair | None] = {}
    for pair in pairs:
        pile = bisect_left(tops, pair)
        previous[pair] = tops[pile - 1] if pile else None
        tops[pile : pile + 1] = [pair]
    run: list[Pair] = []
    last = tops[-1] if tops else None
    while last:
        run.append(last)
        last = previous[last]
    return run[::-1]
