"""Queries that read the tiers of a search in order, and what their results show."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Integer, Select, case, literal, null, select
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, func

from coscribe.features.search.parsing import Phrase, Query
from coscribe.features.search.ranking.tiers import Rows, Tier
from coscribe.storage.passages import Hit, Scope
from coscribe.storage.rights import grants
from coscribe.storage.tables import Comment, Document, IndexedComment, IndexedPassage
from coscribe.storage.word_index import COMMENTS, PASSAGES
from coscribe_document.index_terms import IN_TITLE, phrase_pattern

_DOCUMENT_ID = col(IndexedPassage.document_id)
_WHOLE = col(IndexedPassage.whole)
_FEW = 200
_ROWS_A_DOCUMENT = 5
"""A guess at how many of a tier's rows a document has, so that one read is enough as a rule."""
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


class Material(NamedTuple):
    """What a page of results is made from. It lacks what was deleted since the ranking."""

    documents: dict[str, Document]
    comments: dict[str, Comment]
    candidates: dict[str, list[Candidate]]
    """By document."""
    project_ids: Collection[str]
    """Those of the projects that the asker may see."""


def best(session: Session, scope: Scope, tiers: Sequence[Tier], most: int) -> list[Match]:
    """Returns the `most` best documents in order, each with the first tier that it belongs to."""
    ranking = _Ranking(session, scope)
    if ranking.admitted is not None:
        most = min(most, len(ranking.admitted))
    found: dict[str, Match] = {}
    for tier in tiers:
        for match in ranking.matches(tier, _ROWS_A_DOCUMENT * most):
            found.setdefault(match.document_id, match)
            if len(found) == most:
                return list(found.values())
    return list(found.values())


class _Ranking:
    """Reads the tiers of one search.

    A tier may have many rows, nearly all of documents that are out of the scope or lack a quoted
    phrase. So when few documents are left, they are listed first, and no other row is read.
    """

    def __init__(self, session: Session, scope: Scope) -> None:
        self._session = session
        self._scope = scope
        self.admitted = self._if_few(select(col(Document.id)).where(scope.admits()))
        """The ids of all the scope's documents, or None if they are many."""
        self._with_phrase: dict[Phrase, set[str] | None] = {}

    def matches(self, tier: Tier, at_first: int) -> Iterator[Match]:
        """Yields a match for each row of the tier, latest first, reading more only if asked."""
        few = self.admitted
        for phrase in tier.phrases:
            having = self._few_with(phrase)
            if having is not None:
                few = having if few is None else few & having
        if few == set():
            return
        query, row_id = self._rows(tier, few)
        query = query.add_columns(row_id).order_by(row_id.desc())
        remaining = query
        size = at_first
        while True:
            batch = self._scope.rows(self._session, remaining.limit(size))
            yield from (
                Match(document_id, tier, comment_id) for document_id, comment_id, _ in batch
            )
            if len(batch) < size:
                return
            remaining = query.where(row_id < batch[-1][-1])
            size *= 4

    def _rows(
        self, tier: Tier, few: set[str] | None
    ) -> tuple[Select[Any, Any], ColumnElement[int]]:
        """Selects the document and the comment of each of the tier's rows. Also returns their id.

        Adding nothing to a column keeps SQLite from searching the index anew for each value.
        """
        query: Select[Any, Any]
        if tier.rows is Rows.COMMENTS:
            document_id = col(Comment.document_id)
            query = select(document_id, col(Comment.id)).select_from(IndexedComment).join(Comment)
            query, row_id = COMMENTS.holding(self._session, query, tier.pattern)
            if few:
                query = query.where((document_id + "").in_(few))
        else:
            document_id = _DOCUMENT_ID
            query = select(document_id, null()).where(_WHOLE.is_(tier.rows is Rows.DOCUMENTS))
            query, row_id = PASSAGES.holding(self._session, query, tier.pattern)
            if few:
                their_rows = select(PASSAGES.id).where(_DOCUMENT_ID.in_(few)).correlate(None)
                query = query.where((row_id + 0).in_(their_rows))
            common = [phrase for phrase in tier.phrases if self._few_with(phrase) is None]
            query = query.where(*map(_document_has, common))
        if self.admitted is None:
            query = query.where(self._scope.holds(document_id))
        return query, row_id

    def _few_with(self, phrase: Phrase) -> set[str] | None:
        """Returns the documents that have the phrase in a passage or a title, if they are few."""
        if phrase not in self._with_phrase:
            found: set[str] | None = set()
            for marker in ("", IN_TITLE):
                pattern = phrase_pattern(phrase, marker=marker)
                query, _ = PASSAGES.holding(self._session, select(_DOCUMENT_ID), pattern)
                more = self._if_few(query)
                found = None if found is None or more is None else found | more
            self._with_phrase[phrase] = found
        return self._with_phrase[phrase]

    def _if_few(self, query: Select[str]) -> set[str] | None:
        """Returns the ids that the query selects, or None if they are many."""
        rows = self._scope.rows(self._session, query.limit(_FEW + 1))
        return {row[0] for row in rows} if len(rows) <= _FEW else None


def _document_has(phrase: Phrase) -> ColumnElement[bool]:
    """Tests whether a row's document has the phrase, in a passage or a title, without the index."""
    other = aliased(IndexedPassage)
    index = PASSAGES._replace(terms=col(other.terms))
    in_title = index.has_all(phrase_pattern(phrase, marker=IN_TITLE))
    in_text = index.has_all(phrase_pattern(phrase))
    has_it = case((col(other.whole), in_title), else_=in_text)
    return select(col(other.id)).where(col(other.document_id) == _DOCUMENT_ID, has_it).exists()


def material(session: Session, scope: Scope, query: Query, page: Sequence[Match | Hit]) -> Material:
    if not page:
        return Material({}, {}, {}, ())
    matches = [found for found in page if isinstance(found, Match)]
    in_text = [match for match in matches if not match.comment_id]
    candidates: dict[str, list[Candidate]] = {}
    for is_begun in (False, True):
        ids = [match.document_id for match in in_text if match.tier.is_begun == is_begun]
        candidates |= _candidates(session, ids, query, is_begun)
    return Material(
        documents=_documents(session, scope, [found.document_id for found in page]),
        comments=_comments(session, [match.comment_id for match in matches if match.comment_id]),
        candidates=candidates,
        project_ids=grants.project_roles(session, scope.who),
    )


def _documents(session: Session, scope: Scope, ids: Collection[str]) -> dict[str, Document]:
    """Returns those of the documents that are still in the scope."""
    query = select(Document).where(col(Document.id).in_(ids), scope.admits())
    return {document.id: document for document in session.scalars(query, scope.who.parameters())}


def _comments(session: Session, ids: Collection[str]) -> dict[str, Comment]:
    """Returns those of the comments that have not been deleted."""
    query = select(Comment).where(col(Comment.id).in_(ids), col(Comment.text) != "")
    return {comment.id: comment for comment in session.scalars(query)} if ids else {}


def _candidates(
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
