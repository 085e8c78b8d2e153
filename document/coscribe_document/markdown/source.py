"""Markdown as its author wrote it, cut into the text of each block."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from coscribe_document.markdown.definitions import Definitions
from coscribe_document.markdown.reader import BlockReader, line_range
from coscribe_document.markdown.style import Style
from coscribe_document.tree import Node


class Passage(NamedTuple):
    node: Node
    text: str
    gap: str
    """The line end and the blank lines that follow the text."""


class Source:
    """The head, then the text and the gap of each block, make up the Markdown exactly."""

    def __init__(self, markdown: str, definitions: Definitions) -> None:
        self._reader = BlockReader(markdown, definitions)
        self._lines = markdown.split("\n")
        self.definitions = self._reader.definitions
        self.blocks = self._cut(self._reader.blocks, 0)
        self.head = markdown[: len(markdown) - sum(len(b.text) + len(b.gap) for b in self.blocks)]

    @cached_property
    def items(self) -> list[Passage]:
        """The items of Markdown that is one list."""
        return self._cut(self._reader.blocks[0].content, 1)

    def style(self, otherwise: Style) -> Style:
        return otherwise.following(self._reader.tokens, self._lines)

    def _cut(self, nodes: Sequence[Node], level: int) -> list[Passage]:
        tokens = [t for t in self._reader.tokens if t.level == level and t.nesting >= 0]
        starts = [line_range(token)[0] for token in tokens] + [len(self._lines)]
        passages = []
        for node, (start, stop) in zip(nodes, pairwise(starts), strict=True):
            end = stop
            while not self._lines[end - 1].strip(" \t"):
                end -= 1
            gap = "\n".join(["", *self._lines[end:stop]]) + "\n" * (stop < len(self._lines))
            passages.append(Passage(node, "\n".join(self._lines[start:end]), gap))
        return passages
