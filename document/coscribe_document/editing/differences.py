"""The smallest differences between two trees that can each be taken back alone."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from coscribe_document.alignment import align
from coscribe_document.diff import Hunk, hunks
from coscribe_document.editing.tokens import flatten, inline_words, width
from coscribe_document.schema import SCHEMA
from coscribe_document.tree import EMPTY_DOCUMENT, Node

_MOST_BETWEEN = 5
"""Changes with no more words and spaces than this between them are one rewording."""


class Difference(NamedTuple):
    change: int
    """Which of the trees' `changes_between` it is a part of."""
    start: int
    stop: int
    """Where `old` stands in the old tree, in ProseMirror's positions."""
    old: tuple[Node, ...]
    new: tuple[Node, ...]
    """Both are sibling blocks, or else words of one block."""
    path: tuple[int, ...]
    """The indexes that lead down the new tree to `new`."""

    def taken_back(self, tree: Node) -> Node:
        """The new tree, with this one difference as the old tree has it."""
        reverted = self._spliced(tree, self.path)
        return reverted if reverted.content else EMPTY_DOCUMENT

    def _spliced(self, parent: Node, path: Sequence[int]) -> Node:
        children = _children(parent)
        index, *deeper = path
        if deeper:
            children[index] = self._spliced(children[index], deeper)
        else:
            children[index : index + len(self.new)] = self.old
        return parent.with_content(children)


def differences(old: Node, new: Node) -> Iterator[Difference]:
    """In reading order."""
    return _inside(old, new, position=0, path=(), change=None)


def _inside(
    old: Node, new: Node, position: int, path: tuple[int, ...], change: int | None
) -> Iterator[Difference]:
    before = _children(old)
    after = _children(new)
    is_text = old.type in SCHEMA.textblock_types
    groups = _rewordings(before, after) if is_text else align(before, after)
    positions = list(accumulate(map(_size, before), initial=position))
    for number, group in _properties_apart(groups, before, after):
        was = tuple(before[group.start : group.stop])
        now = tuple(after[group.new_start : group.new_stop])
        top = number if change is None else change
        place = (*path, group.new_start)
        if len(was) == len(now) == 1 and _is_divisible(was[0], now[0]):
            yield from _inside(was[0], now[0], positions[group.start] + 1, place, top)
        else:
            yield Difference(top, positions[group.start], positions[group.stop], was, now, place)


def _properties_apart(
    groups: list[Hunk], old: list[Node], new: list[Node]
) -> Iterator[tuple[int, Hunk]]:
    """The groups with their numbers. The properties are shown apart, and so come back apart."""
    for number, group in enumerate(groups):
        had = _count_properties(old[group.start : group.stop])
        has = _count_properties(new[group.new_start : group.new_stop])
        head = Hunk(group.start, group.start + had, group.new_start, group.new_start + has)
        rest = Hunk(head.stop, group.stop, head.new_stop, group.new_stop)
        for part in (head, rest):
            if old[part.start : part.stop] != new[part.new_start : part.new_stop]:
                yield number, part


def _count_properties(blocks: list[Node]) -> int:
    return sum(block.type == "frontMatter" for block in blocks[:1])


def _is_divisible(old: Node, new: Node) -> bool:
    """Half of a change to a table's columns, to code or to the properties would break them."""
    if old.type != new.type or old.attrs != new.attrs:
        return False
    if old.type == "table":
        return _widths(old) == _widths(new)
    if old.type == "tableRow":
        groups = align(old.content, new.content)
        return all(len(group.old) == len(group.new) for group in groups)
    return SCHEMA.nodes[old.type].holds not in (None, "text")


def _widths(table: Node) -> set[int]:
    return {len(row.content) for row in table.content}


def _rewordings(old: list[Node], new: list[Node]) -> list[Hunk]:
    found: list[Hunk] = []
    for hunk in hunks(old, new):
        if found and hunk.start - found[-1].stop <= _MOST_BETWEEN:
            found[-1] = found[-1]._replace(stop=hunk.stop, new_stop=hunk.new_stop)
        else:
            found.append(hunk)
    return found


def _children(parent: Node) -> list[Node]:
    if parent.type in SCHEMA.textblock_types:
        return inline_words(parent.content)
    return list(parent.content)


def _size(child: Node) -> int:
    return sum(map(width, flatten([child])))
