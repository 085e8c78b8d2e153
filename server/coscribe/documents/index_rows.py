"""What search keeps of a document, as worker processes make it."""

from collections.abc import Sequence

from coscribe_document.crdt.replica import Replica
from coscribe_document.digest import digest
from coscribe_document.terms import terms
from coscribe_document.tree import Node
from coscribe_exporters.applied_template import listed_title

IN_TITLE = "§"
"""Before a term, in the row of a whole document."""
_MOST_TERM_BYTES = 400_000
"""A `tsvector` holds a megabyte. Terms past this are still found in their own passage."""

Row = tuple[bool, str, str, str]
"""As `storage/passages.py` takes it, which a worker must not import."""


def rows_of(tree: Node, title: str) -> list[Row]:
    """Returns an index row for each passage, and a last one for the whole document."""
    outline, summary, pieces = digest(tree)
    passage_terms = [dict.fromkeys(terms(f"{heading} {text}")) for heading, text in pieces]
    title_terms = terms(title)
    all_terms = [
        *(IN_TITLE + term for term in title_terms),
        *title_terms,
        *(term for own in passage_terms for term in own),
    ]
    whole = " ".join(dict.fromkeys(all_terms)).encode()[:_MOST_TERM_BYTES].decode(errors="ignore")
    rows = [
        (False, *piece, " ".join(own)) for piece, own in zip(pieces, passage_terms, strict=True)
    ]
    return [*rows, (True, "\n".join(outline), summary, whole.strip())]


def of_log(
    updates: Sequence[bytes], name: str, is_imported: bool, given_title: str | None
) -> tuple[str, list[Row]]:
    """Returns the document's title, and its rows.

    A name that a title has replaced may be a copy of deleted text, so it is indexed only if it
    is that of an imported file.
    """
    tree = Replica(updates).tree()
    title = listed_title(tree.content)
    derived = f"{title} {name}" if is_imported else title or name
    return title, rows_of(tree, f"{given_title or ''} {derived}")
