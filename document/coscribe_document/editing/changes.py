"""A change: top-level blocks before and after, with enough context to find them again."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Self

from coscribe_document.alignment import align, most_alike, word_counts
from coscribe_document.diff import words
from coscribe_document.editing.field_merge import rebased_front_matter
from coscribe_document.editing.merge import EditConflict, merge
from coscribe_document.tree import EMPTY_DOCUMENT, Node
from coscribe_document.tree_json import Json, blocks_from_json, to_json

Blocks = tuple[Node, ...]

_CONTEXT = 2
_SLACK = 4
"""Blocks looked at on each side of the context, where others may have added or split some."""
_REACH = 200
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
    groups = align(old.content, new.content)
    # Hashing every block pays only when many are looked up.
    in_old, in_new = (
        Counter(each.content).__getitem__ if len(groups) > 20 else each.content.count
        for each in (old, new)
    )
    changes = []
    for start, stop, new_start, new_stop in groups:
        before, after = old.content[start:stop], new.content[new_start:new_stop]
        leading = new.content[max(new_start - _CONTEXT, 0) : new_start]
        twinned = max([*map(in_old, before[:1]), *map(in_new, after[:1])]) > 1
        trailing = old.content[stop : stop + _CONTEXT]
        changes.append(Change(new_start, before, after, leading, trailing, twinned))
    return changes


def change_at(tree: Node, index: int, blocks: Blocks) -> Change:
    """A change yet to be given its `after`, for `blocks`, seen at `index` a moment ago."""
    if not _survives(blocks, tree.content[index : index + len(blocks)]):
        index = _locate(Change(index, blocks, blocks), blocks, list(tree.content), index)[0]
    leading = tree.content[max(index - _CONTEXT, 0) : max(index, 0)]
    trailing = tree.content[index + len(blocks) :][:_CONTEXT]
    twinned = any(block == blocks[0] and at != index for at, block in enumerate(tree.content))
    return Change(index, blocks, blocks, leading, trailing, twinned)


def choose(
    changes: Sequence[Change], wanted: Container[int], made: Container[int] = ()
) -> list[Change]:
    """The `wanted` changes, placed in a document where only those numbered in `made` are made."""
    # The blocks around the changes, by their index before any change.
    known: dict[int, Node] = {}
    starts, drift = [], 0
    for change in changes:
        starts.append(start := change.index - drift)
        drift += len(change.after) - len(change.before)
        for index, block in enumerate(change.leading, start - len(change.leading)):
            known.setdefault(index, block)  # Where an earlier change stands, its `before` wins.
        known.update(enumerate(change.before + change.trailing, start))
    blocks: list[Node | None] = [known.get(index) for index in range(max(known, default=-1) + 1)]
    places, drift = [], 0
    for number, (change, start) in enumerate(zip(changes, starts, strict=True)):
        places.append(at := start + drift)
        if number in made:
            blocks[at : at + len(change.before)] = change.after
            drift += len(change.after) - len(change.before)
    chosen, drift = [], 0
    for number, (change, place) in enumerate(zip(changes, places, strict=True)):
        if number in wanted:
            at = place + drift
            stop = at + len(change.before)
            leading = _known(blocks[max(at - _CONTEXT, 0) : at][::-1])[::-1]
            trailing = _known(blocks[stop : stop + _CONTEXT])
            chosen.append(replace(change, index=at, leading=leading, trailing=trailing))
            blocks[at:stop] = change.after
            drift += len(change.after) - len(change.before)
    return chosen


def _known(blocks: Sequence[Node | None]) -> Blocks:
    return tuple(each for each in takewhile(bool, blocks) if each)


def inverse(changes: Sequence[Change]) -> list[Change]:
    return [change.inverse() for change in reversed(changes)]


def apply_changes(tree: Node, changes: Iterable[Change]) -> Node:
    """`tree` with every change merged in, or EditConflict. Other blocks stay the same objects."""
    blocks, drift = list(tree.content), 0
    for change in changes:
        if change.index == 0:
            before, after = rebased_front_matter(change.before, change.after, blocks[:1])
            change = replace(change, before=before, after=after)
        try:
            drift = _merge_in(change, blocks, drift)
        except EditConflict:
            moved = _without_context(change, blocks)
            if moved is None:
                raise
            place = slice(moved.index, moved.index + len(moved.before))
            blocks[place] = merge(moved.before, moved.after, tuple(blocks[place]))
    if _has_two_front_matters(blocks) and not _has_two_front_matters(tree.content):
        raise EditConflict(
            "front_matter_gained",
            "The document has gained front matter since, so nothing was done.",
        )
    return tree.with_content(blocks or EMPTY_DOCUMENT.content)


def _merge_in(change: Change, blocks: list[Node], drift: int) -> int:
    """Make the change in `blocks`. Return how far it stood from where it was expected."""
    base = (*change.leading, *change.before, *change.trailing)
    expected = change.index - len(change.leading)
    start, *rivals = _locate(change, base, blocks, expected + drift)
    if _stands_at(base, blocks, start):
        first = start + len(change.leading)
        blocks[first : first + len(change.before)] = change.after
        return start - expected
    # Blocks added in the midst of the context make its two ends vote for different places.
    places = [start, *(each for each in rivals if abs(each - start) <= _REACH)]
    near = slice(max(min(places) - _SLACK, 0), max(max(places) + len(base) + _SLACK, 0))
    theirs = tuple(blocks[near])
    if not _survives(change.before or base, theirs):
        raise EditConflict(
            "passage_gone", "The passage is no longer in the document, so nothing was done."
        )
    merged = merge(base, (*change.leading, *change.after, *change.trailing), theirs)
    blocks[near] = [theirs[theirs.index(each)] if each in theirs else each for each in merged]
    return start - expected


def _without_context(change: Change, blocks: list[Node]) -> Change | None:
    """The change, aimed at the one place to which its blocks have plainly been moved, if any."""
    if change.twinned:
        return None
    if not change.before:  # New blocks go on following the one that they followed.
        places = [at for at, block in enumerate(blocks) if (block,) == change.leading[-1:]]
        return Change(places[0] + 1, (), change.after) if len(places) == 1 else None
    wanted = word_counts(change.before[0])
    context = (*change.leading, *change.trailing)
    places = [at for at, block in enumerate(blocks) if block == change.before[0]] or [
        at
        for at, block in enumerate(blocks)
        if block not in context and _has_grown_from(wanted, word_counts(block))
    ]
    return Change(places[0], change.before, change.after) if len(places) == 1 else None


def _has_grown_from(old: Counter[str], new: Counter[str]) -> bool:
    return bool(old) and old <= new and new.total() <= 2 * old.total()


def _has_two_front_matters(blocks: Sequence[Node]) -> bool:
    return [each.type for each in blocks[:2]] == ["frontMatter"] * 2


def fitting(tree: Node, changes: Sequence[Change]) -> tuple[Node, int]:
    """`tree` with those of the changes that still fit, and how many did not."""
    with suppress(EditConflict):
        return apply_changes(tree, changes), 0
    left_out = 0
    for change in changes:
        try:
            tree = apply_changes(tree, [change])
        except EditConflict:
            left_out += 1
    return tree, left_out


def _stands_at(run: Blocks, blocks: list[Node], start: int) -> bool:
    return start >= 0 and tuple(blocks[start : start + len(run)]) == run


def _locate(change: Change, base: Blocks, blocks: list[Node], expected: int) -> list[int]:
    """Where `base` may start now, likeliest first. Each of its blocks that is still there votes."""
    if _stands_at(base, blocks, expected):
        return [expected]
    target = range(len(change.leading), len(change.leading) + len(change.before))
    silent = target if change.twinned else target[_CONTEXT:-_CONTEXT]
    votes: dict[int, float] = {}
    for offset, voter in enumerate(base):
        if offset not in silent:
            places = [index - offset for index, block in enumerate(blocks) if block == voter]
            for place in places:
                votes[place] = votes.get(place, 0) + (2 if offset in target else 1) / len(places)
    if not votes and target and not change.twinned:
        low = max(expected - _REACH, 0)
        found = most_alike(change.before[0], blocks[low : expected + _REACH])
        votes = {} if found is None else {low + found - target.start: 1}
    ranked = sorted(votes, key=lambda place: (-votes[place], abs(place - expected)))
    return ranked[:1] + [place for place in ranked[1:] if votes[place] >= 1] or [expected]


def _survives(passage: Blocks, blocks: Blocks) -> bool:
    wanted, present = (
        Counter(word for block in run for word in words(block.plain_text()) if word.isalnum())
        for run in (passage, blocks)
    )
    return 2 * (wanted & present).total() >= wanted.total()
