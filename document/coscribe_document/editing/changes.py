"""A change: top-level blocks before and after, with enough context to find them again."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from coscribe_document.alignment import align
from coscribe_document.diff import words
from coscribe_document.editing.merge import EditConflict, merge
from coscribe_document.tree import EMPTY_DOCUMENT, Node
from coscribe_document.tree_json import Json, blocks_from_json, to_json

Blocks = tuple[Node, ...]

_CONTEXT = 2
_SLACK = 4
"""Blocks looked at on each side of the context, where others may have added or split some."""
_RUNS = ("leading", "before", "after", "trailing")


@dataclass(frozen=True, slots=True)
class Change:
    index: int
    """Where `before` stood among the document's blocks. Only a hint, once others have typed."""
    before: Blocks
    after: Blocks
    leading: Blocks = ()
    trailing: Blocks = ()
    twinned: bool = False
    """The same blocks stood elsewhere too, so only the context tells which is meant."""

    def inverse(self) -> Self:
        return replace(self, before=self.after, after=self.before)

    def to_json(self) -> Json:
        runs = {run: [to_json(block) for block in getattr(self, run)] for run in _RUNS}
        return {"index": self.index, "twinned": self.twinned, **runs}

    @classmethod
    def from_json(cls, data: Json) -> Self:
        runs = {run: blocks_from_json(data[run]) for run in _RUNS}
        return cls(index=data["index"], twinned=data["twinned"], **runs)


def changes_between(old: Node, new: Node) -> list[Change]:
    """The changes that, applied in order, turn one document into the other."""
    changes = []
    for start, stop, new_start, new_stop in align(old.content, new.content):
        before, after = old.content[start:stop], new.content[new_start:new_stop]
        leading = new.content[max(new_start - _CONTEXT, 0) : new_start]
        twinned = any(old.content.count(block) > 1 for block in before[:1]) or any(
            new.content.count(block) > 1 for block in after[:1]
        )
        trailing = old.content[stop : stop + _CONTEXT]
        changes.append(Change(new_start, before, after, leading, trailing, twinned))
    return changes


def inverse(changes: Sequence[Change]) -> list[Change]:
    return [change.inverse() for change in reversed(changes)]


def apply_changes(tree: Node, changes: Iterable[Change]) -> Node:
    """`tree` with every change merged in, or EditConflict. Other blocks stay the same objects."""
    blocks = list(tree.content)
    for change in changes:
        base = (*change.leading, *change.before, *change.trailing)
        start = _locate(change, base, blocks)
        if start >= 0 and tuple(blocks[start : start + len(base)]) == base:
            start += len(change.leading)
            blocks[start : start + len(change.before)] = change.after
            continue
        near = slice(max(start - _SLACK, 0), max(start + len(base) + _SLACK, 0))
        theirs = tuple(blocks[near])
        if not _survives(change.before or base, theirs):
            raise EditConflict("The passage is no longer in the document, so nothing was done.")
        merged = merge(base, (*change.leading, *change.after, *change.trailing), theirs)
        blocks[near] = [theirs[theirs.index(each)] if each in theirs else each for each in merged]
    return tree.with_content(blocks or EMPTY_DOCUMENT.content)


def _locate(change: Change, base: Blocks, blocks: list[Node]) -> int:
    """Where `base` starts now: each of its blocks that is still there votes for a place."""
    expected = change.index - len(change.leading)
    if tuple(blocks[expected : expected + len(base)]) == base:
        return expected
    target = range(len(change.leading), len(change.leading) + len(change.before))
    silent = target if change.twinned else target[_CONTEXT:-_CONTEXT]
    votes: dict[int, float] = {expected: 0}
    for offset, voter in enumerate(base):
        if offset not in silent:
            places = [index - offset for index, block in enumerate(blocks) if block == voter]
            for place in places:
                votes[place] = votes.get(place, 0) + (2 if offset in target else 1) / len(places)
    return max(votes, key=lambda place: (votes[place], -abs(place - expected)))


def _survives(passage: Blocks, blocks: Blocks) -> bool:
    wanted, present = (
        Counter(word for block in run for word in words(block.plain_text()) if word.isalnum())
        for run in (passage, blocks)
    )
    return 2 * (wanted & present).total() >= wanted.total()
