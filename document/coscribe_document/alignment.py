"""Which blocks of one version became which blocks of another."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from coscribe_document.diff import Hunk, hunks, words
from coscribe_document.tree import Node

Words = Counter[str]

_ALIKE, _PLAINLY_ALIKE = 0.4, 0.7
_LOOKAHEAD, _LONGEST_LOOKAHEAD = 8, 100


def align(old: Sequence[Node], new: Sequence[Node]) -> list[Hunk]:
    """The sibling blocks that differ, in the smallest groups that belong together.

    A group is one block changed, one split or several joined, or a run inserted or removed.
    """
    groups = []
    for gap in hunks(old, new):
        before, after = old[gap.start : gap.stop], new[gap.new_start : gap.new_stop]
        if not before or not after or len(before) == len(after) == 1:
            groups.append(gap)
        else:
            groups += [each.shifted(gap.start, gap.new_start) for each in _groups(before, after)]
    return groups


def most_alike(block: Node, candidates: Sequence[Node]) -> int | None:
    """The index of the candidate that is plainly `block` with a few words changed."""
    own = word_counts(block)
    scores = [_likeness(own, word_counts(each)) for each in candidates]
    return scores.index(max(scores)) if max(scores, default=0) >= _PLAINLY_ALIKE else None


def _groups(old: Sequence[Node], new: Sequence[Node]) -> Iterator[Hunk]:
    old_words, new_words = [word_counts(each) for each in old], [word_counts(each) for each in new]
    pairs = [*_similar_pairs(old_words, new_words), (len(old), len(new))]
    done = Hunk(0, 0, 0, 0)
    for (i, j), (next_i, next_j) in pairwise(pairs):
        start, stop = _absorb(old_words, i, done.stop, next_i, new_words[j] - old_words[i])
        first, last = _absorb(new_words, j, done.new_stop, next_j, old_words[i] - new_words[j])
        yield from _unrelated(old, new, Hunk(done.stop, start, done.new_stop, first))
        done = Hunk(start, stop, first, last)
        yield done
    yield from _unrelated(old, new, Hunk(done.stop, len(old), done.new_stop, len(new)))


def word_counts(block: Node) -> Words:
    return Counter(word for word in words(block.plain_text()) if not word.isspace())


def _similar_pairs(old: list[Words], new: list[Words]) -> Iterator[tuple[int, int]]:
    reach = min(_LOOKAHEAD + abs(len(old) - len(new)), _LONGEST_LOOKAHEAD)
    free = 0
    for i, block in enumerate(old):
        scores = [_likeness(block, other) for other in new[free : free + reach]]
        best = max(scores, default=0)
        if best < _ALIKE:
            continue
        j = free + scores.index(best)
        if all(_likeness(rival, new[j]) <= best for rival in old[i + 1 : i + reach]):
            yield i, j
            free = j + 1


def _likeness(one: Words, other: Words) -> float:
    shared = sum(min(one[word], other[word]) for word in one.keys() & other.keys())
    return 2 * shared / (one.total() + other.total()) if shared else 0


def _absorb(blocks: list[Words], at: int, low: int, high: int, lacking: Words) -> tuple[int, int]:
    """Grow a block's range over the neighbours that hold the words its partner has and it lacks."""

    def belongs(index: int) -> bool:
        return 2 * (blocks[index] & lacking).total() > blocks[index].total()

    start, stop = at, at + 1
    while start > low and belongs(start - 1):
        start -= 1
        lacking -= blocks[start]
    while stop < high and belongs(stop):
        lacking -= blocks[stop]
        stop += 1
    return start, stop


def _unrelated(old: Sequence[Node], new: Sequence[Node], gap: Hunk) -> Iterator[Hunk]:
    """Blocks with no words in common still pair up by type: they were rewritten."""
    i, j = gap.start, gap.new_start
    kinds = [each.type for each in old[i : gap.stop]], [each.type for each in new[j : gap.new_stop]]
    end = Hunk(gap.stop, gap.stop, gap.new_stop, gap.new_stop)
    for other in [*(each.shifted(i, j) for each in hunks(*kinds)), end]:
        while i < other.start:
            yield Hunk(i, i + 1, j, j + 1)
            i, j = i + 1, j + 1
        if other != end:
            yield other
        i, j = other.stop, other.new_stop
