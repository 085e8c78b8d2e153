"""What search keeps of a document, as worker processes make it."""

from collections.abc import Sequence

from coscribe_document import index_terms
from coscribe_document.crdt.replica import Replica
from coscribe_document.digest import CELL_GAP, digest
from coscribe_document.terms import terms
from coscribe_document.tree import Node
from coscribe_exporters.applied_template import listed_title

Row = tuple[bool, str, str, str]
"""As `storage/passages.py` takes it, which a worker must not import."""


def rows_of(tree: Node) -> list[Row]:
    """Returns an index row for each passage, and a last one for the whole document.

    The store adds the document's title, since a rename changes that and no text.
    """
    digested = digest(tree)
    in_passages = [
        [terms(cell) for block in blocks for cell in block.split(CELL_GAP)]
        for blocks in digested.blocks
    ]
    rows: list[Row] = []
    in_headings: list[str] = []
    for number, (heading, text) in enumerate(digested.pieces):
        *blocks, last = in_passages[number]
        if number + 1 in digested.continuations:  # A phrase may run over the cut.
            last = last + in_passages[number + 1][0][: index_terms.LONGEST_PHRASE - 1]
        above = terms(heading)
        in_headings += above
        rows.append((False, heading, text, index_terms.of_text([*blocks, last], above)))
    everything = [term for blocks in in_passages for block in blocks for term in block]
    whole = index_terms.of_document(everything, in_headings)
    return [*rows, (True, "\n".join(digested.outline), digested.summary, whole)]


def of_log(updates: Sequence[bytes]) -> tuple[str, list[Row]]:
    """Returns the title that the document's text gives it, and its rows."""
    tree = Replica(updates).tree()
    return listed_title(tree.content), rows_of(tree)
