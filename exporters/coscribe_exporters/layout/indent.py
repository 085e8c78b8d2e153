"""Where a block stands in a word processor, whose paragraphs each say so for themselves."""

from collections.abc import Iterator
from typing import NamedTuple

from coscribe_exporters.layout.elements import Block, Signature


class Indent(NamedTuple):
    left: float = 0
    level: int = 0
    keep: bool = False
    """The end of the block stays on the page of what follows."""

    def unless(self, more_follows: bool) -> "Indent":
        """For one part of a block, of which only the last is kept with what follows."""
        return self._replace(keep=False) if more_follows and self.keep else self


def placed(blocks: list[Block], indent: Indent) -> Iterator[tuple[Block, Indent]]:
    for index, block in enumerate(blocks, 1):
        if index == len(blocks):
            yield block, indent
        else:
            yield (
                block,
                indent._replace(keep=True)
                if isinstance(blocks[index], Signature)
                else indent.unless(True),
            )
