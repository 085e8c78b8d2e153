"""Queries that read the tiers of a search in order, and what their results show."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import CompoundSelect, Integer, Select, literal, null, select, union_all
from sqlmodel import Session, col, func

from coscribe.features.search.parsing import Phrase, Query
from coscribe.features.search.ranking.tiers import Rows, Tier
from coscribe.storage.passages import Scope
from coscribe.storage.tables import Comment, Document, IndexedComment, IndexedPassage
from coscribe.storage.word_index import COMMENTS, PASSAGES
from coscribe_document.index_terms import IN_TITLE, phrase_pattern

_DOCUMENT_ID = col(IndexedPassage.document_id)
_WHOLE = col(IndexedPassage.whole)
_FEW_DOCUMENTS = 200
_MOST_CANDIDATES = 6
_MOST_WORDS_WEIGHED = 16


class Match(NamedTuple):
    document_id: str
    tier: Tier
    comment_id: str | None


class Candidate(NamedTuple):
    """A passage that a result may show."""

    text: str
    has_phrase: bool
    """It has a phrase of the query, or else the start of one that the next passage ends."""


def best(session: Session, scope: Scope, tiers: Sequence[Tier], most: int) -> list[Match]:
    """Returns the `most` best documents in order, each with the first tier that it belongs to."""
    admitted = select(col(Document.id)).where(scope.admits()).limit(_FEW_DOCUMENTS + 1)
    first_ids = [row.id for row in scope.rows(session, admitted)]
    if not first_ids:
        return []
    all_ids = first_ids if len(first_ids) <= _FEW_DOCUMENTS else None
    found: dict[str, Match] = {}
    for tier in tiers:
        for match in _matches(session, scope, all_ids, tier, 2 * most):
            found.setdefault(match.document_id, match)
            if len(found) == most:
                return list(found.values())
    return list(found.values())


def _matches(
    session: Session, scope: Scope, all_ids: list[str] | None, tier: Tier, at_first: int
) -> Iterator[Match]:
    """Yields a match for each row of the tier, latest first, reading more as they are asked for.

    `all_ids` lists the scope's documents, if they are few. Most rows are then those of others, and
    are passed over without being read.
    """
    query: Select[Any, Any]
    if tier.rows is Rows.COMMENTS:
        document_id = col(Comment.document_id)
        query = select(document_id, col(Comment.id)).select_from(IndexedComment).join(Comment)
        query, row_id = COMMENTS.holding(session, query, tier.pattern)
        if all_ids:
            query = query.where((document_id + "").in_(all_ids))
    else:
        document_id = _DOCUMENT_ID
        query = select(document_id, null()).where(_WHOLE.is_(tier.rows is Rows.DOCUMENTS))
        query, row_id = PASSAGES.holding(session, query, tier.pattern)
        tests = [_DOCUMENT_ID.in_(_with_phrase(session, phrase)) for phrase in tier.phrases]
        tests += [_DOCUMENT_ID.in_(all_ids)] if all_ids else []
        for test in tests:
            # Adding 0 keeps SQLite from searching the index anew for each of these rows.
            rows = select(PASSAGES.id).where(test).correlate(None)
            query = query.where((row_id + 0).in_(rows))
    if not all_ids:
        query = query.where(scope.holds(document_id))
    query = query.add_columns(row_id).order_by(row_id.desc())

    remaining = query
    size = at_first
    while True:
        batch = scope.rows(session, remaining.limit(size))
        yield from (Match(row[0], tier, row[1]) for row in batch)
        if len(batch) < size:
            return
        remaining = query.where(row_id < batch[-1][2])
        size *= 4


def _with_phrase(session: Session, phrase: Phrase) -> CompoundSelect[Any]:
    """Selects the ids of the documents that have the phrase, in a passage or in their title."""
    documents = select(_DOCUMENT_ID).correlate(None)
    patterns = [phrase_pattern(phrase), phrase_pattern(phrase, marker=IN_TITLE)]
    return union_all(*(PASSAGES.holding(session, documents, pattern)[0] for pattern in patterns))


def documents(session: Session, scope: Scope, ids: Collection[str]) -> dict[str, Document]:
    """Returns those of the documents that are still in the scope."""
    query = select(Document).where(col(Document.id).in_(ids), scope.admits())
    return {document.id: document for document in session.scalars(query, scope.who.parameters())}


def comments(session: Session, ids: Collection[str]) -> dict[str, Comment]:
    """Returns those of the comments that have not been deleted."""
    query = select(Comment).where(col(Comment.id).in_(ids), col(Comment.text) != "")
    return {comment.id: comment for comment in session.scalars(query)} if ids else {}


def candidates(
    session: Session, document_ids: Collection[str], query: Query, is_begun: bool
) -> dict[str, list[Candidate]]:
    """Returns a few passages of each document, from the one that has the most of the query."""
    if not document_ids:
        return {}
    # A passage that has the whole query has each of its phrases too, and so counts the most.
    phrases = [phrase_pattern(phrase) for phrase in query.phrases]
    if len(query.ordered) > 1:
        phrases.append(phrase_pattern(query.ordered, is_begun))
    stretches = [f" {word} " for word in dict.fromkeys(query.words[:_MOST_WORDS_WEIGHED])]
    if is_begun:
        stretches.append(f" {query.words[-1]}")
    zero = literal(0).cast(Integer)
    phrases_held = sum((PASSAGES.has_stretches(phrase).cast(Integer) for phrase in phrases), zero)
    words_held = sum((PASSAGES.has(stretch).cast(Integer) for stretch in stretches), zero)
    order = (phrases_held.desc(), words_held.desc(), PASSAGES.id)
    place = func.row_number().over(partition_by=_DOCUMENT_ID, order_by=order)
    ranked = (
        select(PASSAGES.id, place.label("place"))
        .where(_DOCUMENT_ID.in_(document_ids), _WHOLE.is_(False))
        .subquery()
    )
    chosen = (
        select(_DOCUMENT_ID, col(IndexedPassage.text), phrases_held)
        .join(ranked, ranked.c.id == PASSAGES.id)
        .where(ranked.c.place <= _MOST_CANDIDATES)
        .order_by(ranked.c.place)
    )
    found: dict[str, list[Candidate]] = {}
    for document_id, text, count in session.connection().execute(chosen):
        found.setdefault(document_id, []).append(Candidate(text, count > 0))
    return found
