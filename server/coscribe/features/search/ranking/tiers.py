"""The order of results.

A document's rank is the first tier that it belongs to, and within a tier the latest comes first.
The index gives each tier in that order, so all matches are ranked, yet a page reads only its own.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from coscribe.features.search.parsing import Phrase, Query
from coscribe_document.index_terms import (
    IN_TITLE,
    PROMINENT,
    Pattern,
    phrase_pattern,
    title_pattern,
    words_pattern,
)


class Rows(Enum):
    """The kinds of row in the index."""

    DOCUMENTS = auto()
    PASSAGES = auto()
    COMMENTS = auto()


class Tier(NamedTuple):
    """The documents that have a row with the pattern."""

    rows: Rows
    pattern: Pattern
    is_begun: bool = False
    """The query's last word may go on."""
    is_exact: bool = False
    """It has what was typed as it was typed, and so stays ahead of any result by meaning."""
    phrases: Sequence[Phrase] = ()
    """The document must also have these, in its title or in any passage."""


def tiers(query: Query, with_comments: bool) -> list[Tier]:
    """Returns the query's tiers, best first. Those where its last word is begun come last."""
    found = [Tier(Rows.DOCUMENTS, title_pattern(query.ordered), is_exact=True)]
    found += _tiers(query, is_begun=False)
    if query.may_go_on:
        found += _tiers(query, is_begun=True)
    return [tier for tier in found if with_comments or tier.rows is not Rows.COMMENTS]


def _tiers(query: Query, is_begun: bool) -> Iterator[Tier]:
    def side_by_side(rows: Rows, marker: str = "") -> Tier:
        pattern = phrase_pattern(query.ordered, is_begun, marker)
        return Tier(rows, pattern, is_begun, is_exact=not is_begun)

    def in_one_row(rows: Rows) -> Tier:
        return Tier(rows, words_pattern(query.words, query.phrases, is_begun), is_begun)

    def in_document(marker: str = "") -> Tier:
        words = [*(term for phrase in query.phrases for term in phrase), *query.words]
        pattern = words_pattern(words, (), is_begun, marker)
        return Tier(Rows.DOCUMENTS, pattern, is_begun, phrases=query.phrases)

    yield side_by_side(Rows.DOCUMENTS, IN_TITLE)
    if len(query.ordered) == 1:
        yield in_document(PROMINENT)
        yield in_document()
        yield in_one_row(Rows.PASSAGES)  # The row of a huge document lacks its last terms.
        yield in_one_row(Rows.COMMENTS)
        return
    yield side_by_side(Rows.PASSAGES)
    yield side_by_side(Rows.COMMENTS)
    if query.ordered in query.phrases:
        return
    yield in_document(IN_TITLE)
    yield in_one_row(Rows.PASSAGES)
    yield in_document(PROMINENT)
    yield in_document()
    yield in_one_row(Rows.COMMENTS)
