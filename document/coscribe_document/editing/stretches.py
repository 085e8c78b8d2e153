"""A passage counted in characters of text alone, which a tree and a CRDT agree on."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from coscribe_document.editing.page import AmbiguousTarget, MissingTarget
from coscribe_document.editing.passages import Selection
from coscribe_document.editing.quotations import Quotation
from coscribe_document.editing.tokens import flatten, width
from coscribe_document.tree import Node


class Stretch(NamedTuple):
    blocks: range
    """The top-level blocks that it touches."""
    start: int
    stop: int

    @classmethod
    def of(cls, selection: Selection) -> "Stretch":
        positions = _positions(selection.blocks)
        start, stop = (
            sum(at < end for at, _ in positions) for end in (selection.start, selection.stop)
        )
        return cls(range(selection.index, selection.index + len(selection.blocks)), start, stop)

    @classmethod
    def quoting(cls, quote: str, tree: Node, among: Iterable[int] | None = None) -> "Stretch":
        """Within one top-level block. White space counts for nothing, since breaks are no text."""
        wanted, found = "".join(quote.split()), []
        for index in range(len(tree.content)) if among is None else among:
            text = "".join(each.text for each in tree.content[index].walk())
            packed = "".join(text.split())
            found += (
                [(index, text, packed.index(wanted))] * packed.count(wanted)
                if wanted and wanted in packed
                else []
            )
        if not found:
            raise MissingTarget(
                "quote_not_in_text", "{quote!r} is not in the document's text.", quote=quote[:80]
            )
        if len(found) > 1:
            raise AmbiguousTarget(
                "quote_repeated",
                "{quote!r} appears more than once. Quote more of it.",
                quote=quote[:80],
            )
        ((index, text, start),) = found
        shown = [at for at, each in enumerate(text) if not each.isspace()]
        return cls(range(index, index + 1), shown[start], shown[start + len(wanted) - 1] + 1)

    @classmethod
    def finding(cls, passage: Quotation, tree: Node, among: list[int]) -> "Stretch | None":
        """The place that fits the passage best in these top-level blocks, if one does."""
        texts = ["".join(part.text for part in tree.content[at].walk()) for at in among]
        start = passage.find("".join(texts))
        if start is None:
            return None
        ends = list(accumulate(map(len, texts)))
        first = bisect_right(ends, start)
        last = bisect_left(ends, start + len(passage.text))
        if among[last] - among[first] != last - first:
            return None
        start -= ends[first] - len(texts[first])
        return cls(range(among[first], among[last] + 1), start, start + len(passage.text))

    def selection(self, blocks: tuple[Node, ...]) -> Selection:
        """`blocks` are those that it touches."""
        positions = _positions(blocks)
        return Selection(
            self.blocks.start, blocks, positions[self.start][0], positions[self.stop - 1][1]
        )


def _positions(blocks: tuple[Node, ...]) -> list[tuple[int, int]]:
    """Where ProseMirror has each character start and end."""
    found, at = [], 0
    for token in flatten(blocks):
        if isinstance(token, Node) and token.text:
            for character in token.text:
                found.append((at, at := at + 1 + (character > "\uffff")))
        else:
            at += width(token)
    return found
