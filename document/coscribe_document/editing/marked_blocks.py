"""What a change did, as formatted blocks in which the removed and the added are marked.

The blocks are in the JSON form of a tree. A node that is removed, added or restyled has that `op`,
which holds for all that is inside it. An item of a numbered list has its `number`. Two types are
not the schema's:

- `gap` stands for siblings that did not change;
- `restyling`, at the end, names the formatting that went (`before`) and came (`after`).
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from coscribe_document.alignment import align
from coscribe_document.diff import Hunk
from coscribe_document.editing.marked_lines import Stretch, marked_line
from coscribe_document.schema import SCHEMA
from coscribe_document.tree import Mark, Node
from coscribe_document.tree_json import Json, marks_to_json, to_json

_FAMILIES = (
    {"bulletList", "orderedList", "taskList"},
    {"listItem", "taskItem"},
    {"tableCell", "tableHeader"},
    {"blockquote", "callout"},
    {"table"},
    {"tableRow"},
    {"footnoteDefinition"},
)
"""Containers of one family are compared child by child."""
_LISTS = _FAMILIES[0]


class _Pair(NamedTuple):
    """A block before and after. One that came or went has a single side."""

    old: Node | None
    new: Node | None
    place: int
    """Its index among its new siblings, or else among its old ones."""


def marked_blocks(before: Sequence[Node], after: Sequence[Node]) -> list[Json]:
    """Of a table or a list, only the rows or items that changed are given, under the header."""
    marking = _Marking()
    blocks = marking.children(Node("doc", content=tuple(before)), Node("doc", content=tuple(after)))
    return [*blocks, *marking.restylings.values()]


class _Marking:
    def __init__(self) -> None:
        self.restylings: dict[str, Json] = {}

    def children(self, old: Node, new: Node) -> list[Json]:
        shown: list[Json] = []
        for at, pair in enumerate(_pairs(old, new)):
            if pair.old == pair.new and not _gives_context(old, new, at):
                if new.type != "doc" and shown[-1:] != [{"type": "gap"}]:
                    shown.append({"type": "gap"})
                continue
            for block in self._blocks(pair):
                parent = old if block.get("op") == "removed" else new
                if parent.type == "orderedList":
                    block["number"] = parent.attrs["start"] + pair.place
                shown.append(block)
        return shown

    def _blocks(self, pair: _Pair) -> list[Json]:
        old, new, _ = pair
        if old and new:
            is_same_form = (old.type, old.attrs) == (new.type, new.attrs)
            is_family = any({old.type, new.type} <= family for family in _FAMILIES)
            if is_same_form and new.type in SCHEMA.textblock_types:
                return [_form(new) | {"content": self._line(old, new)}]
            if old == new and not new.content:
                return [_form(new)]
            if not is_same_form and (is_family or _has_same_words(old, new)):
                self._note([_form(old)], [_form(new)])
            if is_family:
                op = {} if is_same_form else {"op": "restyled"}
                return [_form(new) | op | {"content": self.children(old, new)}]
        sides = (("removed", old), ("added", new))
        return [_whole(block) | {"op": op} for op, block in sides if block]

    def _line(self, old: Node, new: Node) -> list[Json]:
        stretches = marked_line(old, new)
        for at, stretch in enumerate(stretches[1:]):
            if (stretches[at].op, stretch.op) == ("removed", "added"):
                was = _marks(stretches[at])
                now = _marks(stretch)
                if was != now and _words(stretches[at]) == _words(stretch):
                    self._note(marks_to_json(was), marks_to_json(now))
        return [
            to_json(inline) | ({} if op == "same" else {"op": op})
            for op, inlines in stretches
            for inline in inlines
        ]

    def _note(self, before: list[Json], after: list[Json]) -> None:
        restyling = {"type": "restyling", "before": before, "after": after}
        self.restylings.setdefault(repr(restyling), restyling)


def _pairs(old: Node, new: Node) -> Iterator[_Pair]:
    """Yields all the children of both, in reading order."""
    was = old.content
    now = new.content
    if _keeps_its_places(old, new):
        groups = [Hunk(at, at + 1, at, at + 1) for at in range(len(now))]
    else:
        groups = align(was, now)
    done = 0
    for group in groups:
        yield from (_Pair(now[at], now[at], at) for at in range(done, group.new_start))
        if len(group.old) == len(group.new) == 1:
            yield _Pair(was[group.start], now[group.new_start], group.new_start)
        else:
            yield from (_Pair(was[at], None, at) for at in group.old)
            yield from (_Pair(None, now[at], at) for at in group.new)
        done = group.new_stop
    yield from (_Pair(now[at], now[at], at) for at in range(done, len(now)))


def _keeps_its_places(old: Node, new: Node) -> bool:
    """Tells whether each cell of a row, or each row of a table, is still where it was.

    Rows of figures look too much alike to be told apart by their words.
    """
    if new.type == "table":
        return [row.content[:1] for row in old.content] == [row.content[:1] for row in new.content]
    return new.type == "tableRow" and len(old.content) == len(new.content)


def _gives_context(old: Node, new: Node, at: int) -> bool:
    """Tells whether a child is shown though it did not change: any cell, and a first child, such as
    a table's header. A list's first item says nothing of the others.
    """
    if new.type in _LISTS:
        return at == 0 and old.content == new.content
    return new.type == "tableRow" or (at == 0 and new.type != "doc")


def _whole(block: Node) -> Json:
    if block.type in SCHEMA.textblock_types or not block.content:
        return to_json(block)
    content = [_whole(child) for child in block.content]
    if block.type == "orderedList":
        for number, item in enumerate(content, block.attrs["start"]):
            item["number"] = number
    return _form(block) | {"content": content}


def _form(block: Node) -> Json:
    return to_json(block._replace(content=()))


def _has_same_words(old: Node, new: Node) -> bool:
    return bool(old.plain_text()) and old.plain_text() == new.plain_text()


def _words(stretch: Stretch) -> str:
    return "".join(inline.plain_text() for inline in stretch.inlines)


def _marks(stretch: Stretch) -> list[Mark]:
    return list(dict.fromkeys(mark for inline in stretch.inlines for mark in inline.marks))
