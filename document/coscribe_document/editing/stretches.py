"""A passage counted in characters of text alone, which a tree and a CRDT agree on."""

from typing import NamedTuple

from coscribe_document.editing.page import AmbiguousTarget, MissingTarget
from coscribe_document.editing.passages import Selection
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
    def quoting(cls, quote: str, tree: Node) -> "Stretch":
        texts = ("".join(each.text for each in block.walk()) for block in tree.content)
        found = [(index, each) for index, each in enumerate(texts) if quote in each]
        if not found:
            raise MissingTarget(f"{quote[:80]!r} is not in the document's text.")
        (index, within), *others = found
        if others or within.count(quote) > 1:
            raise AmbiguousTarget(f"{quote[:80]!r} appears more than once. Quote more of it.")
        return cls(range(index, index + 1), at := within.index(quote), at + len(quote))

    def selection(self, tree: Node) -> Selection:
        blocks = tree.content[self.blocks.start : self.blocks.stop]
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
