"""A selected passage: shown as Markdown, and replaced by its rewrite and nothing else."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from coscribe_document.editing.changes import Change, apply_changes, change_at
from coscribe_document.editing.excerpts import write_excerpt
from coscribe_document.editing.formatting import add_marks, restore_formatting, shared_marks
from coscribe_document.editing.merge import EditConflict
from coscribe_document.editing.page import keep_spelling
from coscribe_document.editing.replacements import UnsafeChange, read_closed
from coscribe_document.editing.tokens import Close, Open, Token, flatten, rebuild, width
from coscribe_document.errors import InvalidTree
from coscribe_document.schema import SCHEMA
from coscribe_document.tree import Mark, Node, node, text
from coscribe_document.tree_json import Json, blocks_from_json, to_json

_PARAGRAPH = Open(node("paragraph"))
_EDGE = "\uf8fe"
"""A private-use sign, merged in at each end of a passage to see where the ends have gone."""


@dataclass(frozen=True, slots=True)
class Selection:
    """Top-level blocks as the editor had them, and ProseMirror positions from their start."""

    index: int
    blocks: tuple[Node, ...]
    start: int
    stop: int

    @classmethod
    def from_json(cls, data: Json) -> Self:
        return cls(data["index"], blocks_from_json(data["blocks"]), data["from"], data["to"])

    def to_json(self) -> Json:
        """Returns it as the editor would send it."""
        blocks = [to_json(block) for block in self.blocks]
        return {"index": self.index, "blocks": blocks, "from": self.start, "to": self.stop}


class Passage:
    def __init__(self, selection: Selection, tree: Node, shows_marks: bool = False) -> None:
        """`tree` is the document now, in which the passage's place is noted for later.

        Marks that cover all of the passage are hidden and kept, unless it `shows_marks`.
        """
        self.selection = selection
        self._place = change_at(tree, selection.index, selection.blocks)
        tokens = list(_characters(selection.blocks))
        start, stop = _whole_tables(tokens, *_trimmed_range(tokens, selection))
        self._head, self._body, self._tail = tokens[:start], tokens[start:stop], tokens[stop:]
        around, ending = _open_after(self._head), _open_after(tokens[:stop])
        outer = _outer_depth(around, ending, self._body)
        # The nodes that the selection starts and ends inside, and that are shown with it.
        self._opened, self._unclosed = around[outer:], ending[outer:]
        closing = [Close(each.shell.type) for each in reversed(self._unclosed)]
        self._blocks = rebuild([*self._opened, *self._body, *closing])
        self._inline = len(self._blocks) == 1 and self._blocks[0].type in SCHEMA.textblock_types
        self._shared = shared_marks(self._blocks[0].content) if self._inline else ()
        if shows_marks and not _is_code(self._shared):
            self._shared = ()
        self.is_code = self._inline and (
            self._blocks[0].type in SCHEMA.verbatim_types or _is_code(self._shared)
        )
        """Its text is then shown as it is, and not as Markdown."""
        self.quote = node("doc", self._blocks).plain_text()
        shown = [each for block in self._blocks for each in block.walk()]
        self.images = [each.attrs["src"] for each in shown if each.type == "image"]
        self.has_text = bool(self.quote.strip())
        self.quote = self.quote if self.has_text else self.markdown()

    def as_it_is_in(self, tree: Node) -> "Passage":
        """The passage between the same edges, after others changed it; else EditConflict."""
        edge = text(_EDGE)
        try:
            edged = rebuild([*self._head, edge, *self._body, edge, *self._tail])
        except InvalidTree:
            raise EditConflict(
                "selection_changed", "The selection has changed since, so nothing was done."
            ) from None
        marked = apply_changes(tree, [replace(self._place, after=edged)]).content
        touched = [index for index, block in enumerate(marked) if _EDGE in block.plain_text()]
        first, last = touched[0], touched[-1]
        tokens = list(_characters(marked[first : last + 1]))
        start, *_, stop = (at for at, each in enumerate(tokens) if each == edge)
        positions = [sum(map(width, tokens[:at])) for at in (start, stop - 1)]
        return Passage(Selection(first, tree.content[first : last + 1], *positions), tree)

    def is_in(self, blocks: Sequence[Node]) -> bool:
        return any(block in blocks for block in self._place.before)

    def markdown(self) -> str:
        """Returns its Markdown, with no wrapped lines."""
        return self._write([_unwrapped(block) for block in self._blocks])

    def rewritten(self, markdown: str, definitions: Iterable[Node], restore: bool = True) -> Change:
        """Raise UnsafeChange if the rewrite does not fit where the passage stands.

        With `restore`, formatting that the rewrite dropped altogether is put back.
        """
        answer = keep_spelling(self.markdown(), markdown, self._write(self._blocks))
        try:
            after = rebuild(self._with_answer(answer, definitions, restore))
        except InvalidTree:
            raise UnsafeChange(
                "rewrite_does_not_fit", "The rewrite does not fit in place of the selection."
            ) from None
        return replace(self._place, after=after)

    def _write(self, blocks: Sequence[Node]) -> str:
        if not self._inline:
            return write_excerpt(blocks)
        if self.is_code:
            return self.quote
        bare = (
            each.with_marks(mark for mark in each.marks if mark not in self._shared)
            for each in blocks[0].content
        )
        return write_excerpt([node("paragraph", bare)])

    def _with_answer(self, answer: str, definitions: Iterable[Node], restore: bool) -> list[Token]:
        head, tail = self._head, self._tail
        if (
            not answer
            and head[-1:] == [text(" ")]
            and (isinstance(tail[0], Close) or tail[0] == head[-1])
        ):
            head = head[:-1]  # What is deleted takes one of its spaces along.
        if self.is_code:
            return [*head, text(answer, self._shared), *tail]
        # Only a whole paragraph becomes a list because its one line starts with "1.".
        fills = self._inline and head[-1] == _PARAGRAPH and isinstance(tail[0], Close)
        stays_inline = self._inline and not fills and not re.search(r"\n|^#+ ", answer)
        blocks = read_closed(
            f"# {answer} #" if stays_inline else answer, definitions, True
        ).tree.content
        if stays_inline or (self._inline and [each.type for each in blocks] == ["paragraph"]):
            inlines = [add_marks(each, self._shared) for each in blocks[0].content]
            old = self._blocks[0].content if restore else ()
            return [*head, *restore_formatting(old, inlines), *tail]
        # Blocks go between what is left of the nodes that the selection cuts, or join them.
        tokens = list(flatten(blocks))
        opened, unclosed = self._opened, [Close(each.shell.type) for each in self._unclosed[::-1]]
        if opened and head[-len(opened) :] == opened:
            head = head[: -len(opened)]
        elif _types(tokens[: len(opened)]) == _types(opened):
            tokens = tokens[len(opened) :]
        else:
            head = [*head, *(Close(each.shell.type) for each in reversed(opened))]
        if unclosed and tail[: len(unclosed)] == unclosed:
            tail = tail[len(unclosed) :]
        elif unclosed and tokens[-len(unclosed) :] == unclosed:
            tokens = tokens[: -len(unclosed)]
        else:
            tail = [*self._unclosed, *tail]
        return [*head, *tokens, *tail]


def _characters(blocks: Sequence[Node]) -> Iterator[Token]:
    for token in flatten(blocks):
        if isinstance(token, Node) and token.text:
            yield from (token._replace(text=character) for character in token.text)
        else:
            yield token


def _trimmed_range(tokens: list[Token], selection: Selection) -> tuple[int, int]:
    """The selected tokens, from the first that shows something to the last."""
    shown, position = [], 0
    for index, token in enumerate(tokens):
        inside = selection.start <= position < selection.stop
        if inside and isinstance(token, Node) and not token.plain_text().isspace():
            shown.append(index)
        position += width(token)
    return (shown[0], shown[-1] + 1) if shown else (0, 0)


def _whole_tables(tokens: list[Token], start: int, stop: int) -> tuple[int, int]:
    """Markdown cannot show some cells alone, so a range over a cell's edge takes its table."""
    tables: list[int] = []
    crossed: set[int] = set()
    for index, token in enumerate(tokens):
        kind = token.shell.type if isinstance(token, Open) else token.type
        if kind in ("tableCell", "tableHeader") and start <= index < stop:
            crossed.add(tables[-1])
        elif kind == "table" and isinstance(token, Open):
            tables.append(index)
        elif kind == "table" and (first := tables.pop()) in crossed:
            start, stop = min(start, first), max(stop, index + 1)
    return start, stop


def _open_after(tokens: list[Token]) -> list[Open]:
    stack: list[Open] = []
    for token in tokens:
        if isinstance(token, Open):
            stack.append(token)
        elif isinstance(token, Close):
            stack.pop()
    return stack


def _outer_depth(around: list[Open], ending: list[Open], body: list[Token]) -> int:
    """How many nodes hold the whole selection, as far in as the last one that holds blocks."""
    depth = lowest = len(around)
    for token in body:
        depth += isinstance(token, Open) - isinstance(token, Close)
        lowest = min(lowest, depth)
    while lowest and SCHEMA.nodes[ending[lowest - 1].shell.type].holds != "block":
        lowest -= 1
    return lowest


def _types(tokens: Sequence[Token]) -> list[str | None]:
    return [each.shell.type if isinstance(each, Open) else None for each in tokens]


def _is_code(marks: Sequence[Mark]) -> bool:
    return any(mark.type == "code" for mark in marks)


def _unwrapped(each: Node) -> Node:
    if each.type == "softBreak":
        return text(" ", each.marks)
    return each.with_content(map(_unwrapped, each.content)) if each.content else each
