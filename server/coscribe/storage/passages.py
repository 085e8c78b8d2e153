"""Queries on passages. All that read them for someone go through that person's rights."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Integer, Select, select
from sqlmodel import Session, and_, col, delete, func, insert, update

from coscribe.storage import grants, word_index
from coscribe.storage.tables import Document, IndexedPassage

Row = tuple[bool, str, str, str]
"""A passage's `whole`, `heading`, `text` and `terms`."""

_ID, _DOCUMENT_ID, _WHOLE = (
    col(IndexedPassage.id),
    col(IndexedPassage.document_id),
    col(IndexedPassage.whole),
)
_HEADING, _TEXT, _TERMS = (
    col(IndexedPassage.heading),
    col(IndexedPassage.text),
    col(IndexedPassage.terms),
)
_IS_BEHIND = col(Document.indexed_seq) < col(Document.seq)
ROWS_AT_ONCE = 300
"""For one transaction, since typing waits for it."""


class Scope(NamedTuple):
    """The documents that someone may read: all, or those of one project, perhaps but for one."""

    who: grants.Who
    project_id: str | None = None
    but: str = ""
    withheld: Collection[str] = ()
    """More documents to leave out."""

    def admits(self) -> ColumnElement[bool]:
        inside = [col(Document.project_id) == self.project_id] if self.project_id else []
        left_out = col(Document.id).not_in([self.but, *self.withheld])
        return and_(grants.MAY_READ, left_out, *inside)

    def holds_passage(self) -> ColumnElement[bool]:
        return select(Document).where(col(Document.id) == _DOCUMENT_ID, self.admits()).exists()

    def rows(self, session: Session, query: Select[*tuple[Any, ...]]) -> Sequence[Any]:
        return session.connection().execute(query, self.who.parameters()).all()


class Hit(NamedTuple):
    id: int
    document_id: str
    title: str
    whole: bool
    heading: str
    text: str


_TITLE = func.coalesce(Document.given_title, func.nullif(Document.title, ""), Document.name)
_HITS = select(_ID, _DOCUMENT_ID, _TITLE, _WHOLE, _HEADING, _TEXT).join(Document)
_WITHOUT_VECTOR = (
    select(_ID, _HEADING, _TEXT)
    .join(Document)
    .where(col(IndexedPassage.model) == "", col(Document.trashed_at).is_(None))
)
"""What is in the trash is sent to no model."""


def difference(
    session: Session, document_id: str, rows: Sequence[Row]
) -> tuple[list[int], list[Row]]:
    """The ids to remove and the rows to add. Those that have not changed keep their vectors."""
    wanted, gone = Counter(rows), []
    stored = select(_ID, _WHOLE, _HEADING, _TEXT, _TERMS).filter_by(document_id=document_id)
    for key, whole, heading, text, terms in session.connection().execute(stored):
        wanted[same := (whole, heading, text, terms)] -= 1
        gone += [key] * (wanted[same] < 0)
    return gone, list(wanted.elements())


def change(
    session: Session, document_id: str, seq: int, gone: Sequence[int], new: Sequence[Row]
) -> Document | None:
    """Unless the document has gone, or has been cut from that log entry or a later one."""
    document, connection = session.get(Document, document_id), session.connection()
    if document is None or document.indexed_seq >= seq:
        return None
    # Writers take turns, so the next id is free, and no sequence has to follow a moved store.
    last = connection.scalar(select(func.max(_ID))) or 0
    own = delete(IndexedPassage).filter_by(document_id=document_id)
    for start in range(0, len(gone), ROWS_AT_ONCE):
        connection.execute(own.where(_ID.in_(gone[start : start + ROWS_AT_ONCE])))
    names = ("id", "document_id", "model", "whole", "heading", "text", "terms")
    if numbered := [(key, document_id, "", *row) for key, row in enumerate(new, last + 1)]:
        connection.execute(
            insert(IndexedPassage), [dict(zip(names, e, strict=True)) for e in numbered]
        )
    return document


def save(session: Session, document_id: str, seq: int, title: str, rows: Sequence[Row]) -> None:
    if document := change(session, document_id, seq, *difference(session, document_id, rows)):
        document.indexed_seq = seq
        if document.title_seq < seq:
            document.title, document.title_seq = title, seq


def behind(session: Session, scope: Scope) -> list[str]:
    """The documents that have changed since their passages were cut."""
    stale = select(col(Document.id)).where(_IS_BEHIND).cte().prefix_with("MATERIALIZED")
    is_admitted = select(Document).where(col(Document.id) == stale.c.id, scope.admits()).exists()
    return [each.id for each in scope.rows(session, select(stale).where(is_admitted))]


def behind_and_read_only(session: Session, scope: Scope) -> dict[str, int]:
    """Those of `behind` that the asker may not edit, each with its last log entry."""
    ids = behind(session, scope)
    query = select(col(Document.id), col(Document.seq)).where(_IS_BEHIND, ~grants.MAY_EDIT)
    read_only = dict(scope.rows(session, query)) if ids else {}
    return {key: read_only[key] for key in ids if key in read_only}


def not_yet_at(session: Session, wanted: Mapping[str, int]) -> list[str]:
    """Those of the documents whose passages are older than the log entry given for each."""
    query = select(col(Document.id), col(Document.indexed_seq)).where(_IS_BEHIND)
    return [key for key, seq in session.execute(query) if seq < wanted.get(key, 0)]


def behind_and_quiet(session: Session, since: datetime) -> list[str]:
    query = select(col(Document.id)).where(_IS_BEHIND, col(Document.updated_at) < since)
    return list(session.scalars(query))


def matching(
    session: Session, scope: Scope, terms: Sequence[str], begun: bool, whole: bool, most: int
) -> list[tuple[int, str]]:
    """The id and the document of the latest that have all the terms."""
    query = select(_ID, _DOCUMENT_ID).where(_WHOLE.is_(whole), scope.holds_passage()).limit(most)
    found = scope.rows(session, word_index.holding(session, query, terms, begun))
    return [(key, document_id) for key, document_id in found]


def hits(session: Session, scope: Scope, ids: Sequence[int]) -> list[Hit]:
    """In the order given."""
    rows = scope.rows(
        session, _HITS.where(_ID.in_(ids), scope.holds_passage().correlate(IndexedPassage))
    )
    found = {each[0]: Hit(*each) for each in rows}
    return [found[key] for key in ids if key in found]


def best_in(session: Session, document_id: str, terms: Collection[str]) -> str:
    """The text of its first passage among those that have the most of the terms."""
    held = [(" " + _TERMS).contains(f" {each}").cast(Integer) for each in terms]
    query = select(_TEXT).filter_by(document_id=document_id, whole=False)
    return session.scalar(query.order_by(sum(held[1:], held[0]).desc(), _ID).limit(1)) or ""


def catalogue(session: Session, scope: Scope, most: int) -> tuple[list[Hit], int]:
    """What stands for each of the latest documents, and how many there are in all."""
    latest = select(col(Document.id)).where(scope.admits())
    ids = [
        each.id for each in scope.rows(session, latest.order_by(col(Document.updated_at).desc()))
    ]
    rows = session.connection().execute(_HITS.where(_DOCUMENT_ID.in_(ids[:most]), _WHOLE))
    found = {each.document_id: Hit(*each) for each in rows}
    return [found[each] for each in ids[:most] if each in found], len(ids)


def without_vector(session: Session, most: int) -> list[tuple[int, str, str]]:
    """The id, heading and text of some."""
    rows = session.connection().execute(_WITHOUT_VECTOR.limit(most))
    return [(key, heading, text) for key, heading, text in rows]


def count_without_vector(session: Session) -> int:
    return session.scalar(_WITHOUT_VECTOR.with_only_columns(func.count(_ID))) or 0


def set_vectors(
    session: Session, model: str, made: Sequence[tuple[int, str, bytes | None]]
) -> None:
    """Each with the text that it was made from, since an id may have been given again."""
    for key, text, vector in made:
        session.exec(
            update(IndexedPassage).filter_by(id=key, text=text).values(model=model, vector=vector)
        )


def forget_other_vectors(session: Session, model: str) -> bool:
    """Some at a time. Return whether there were any."""
    others = select(_ID).where(col(IndexedPassage.model).not_in(["", model])).limit(ROWS_AT_ONCE)
    cleared = update(IndexedPassage).where(_ID.in_(others)).values(model="", vector=None)
    return bool(session.exec(cleared).rowcount)


def vectors(session: Session, scope: Scope, model: str) -> Iterator[Sequence[Any]]:
    """Batches of ids and vectors, to be read inside the transaction."""
    query = select(_ID, col(IndexedPassage.vector)).join(Document).where(scope.admits())
    query = query.where(
        col(IndexedPassage.model) == model, col(IndexedPassage.vector).is_not(None)
    ).execution_options(yield_per=ROWS_AT_ONCE)
    return session.connection().execute(query, scope.who.parameters()).partitions()
