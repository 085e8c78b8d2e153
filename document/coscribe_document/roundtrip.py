"""A document's whole journey: tree, CRDT, tree, Markdown, tree."""

from typing import NamedTuple

from coscribe_document.crdt.replica import Replica, encode
from coscribe_document.markdown import read_markdown, write_markdown
from coscribe_document.tree import Node
from coscribe_document.validator import Difference, differences


class RoundTrip(NamedTuple):
    markdown: str
    """Written from the tree alone, without the source's help."""
    differences: list[Difference]


def round_trip(tree: Node) -> RoundTrip:
    markdown = write_markdown(Replica([encode(tree)]).tree())
    return RoundTrip(markdown, differences(tree, read_markdown(markdown).tree))
