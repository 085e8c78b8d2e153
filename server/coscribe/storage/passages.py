"""Queries on passages. All that read them for someone go through that person's rights."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, select
from sqlalchemy.orm import Mapped
from sqlmodel import Session, and_, col, delete, func, insert, update

from coscribe.storage import word_index
from coscribe.storage.rights import grants
from coscribe.storage.tables import Document, IndexedPassage, Original
from coscribe_document import index_terms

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
_IS_OUTDATED = col(Document.index_version) < index_terms.VERSION
ROWS_AT_ONCE = 200
"""For one transaction, since typing waits for it."""


Conditions = Sequence[ColumnElement[bool]]
"""Tests of a document's row. They may use the parameters of `grants.Who`."""


def in_project(project_id: str | None) -> Conditions:
    """Returns the conditions that keep one project's documents, or none if there is no project."""
    return [col(Document.project_id) == project_id] if project_id else []


def other_than(document_ids: Collection[str]) -> Conditions:
    return [col(Document.id).not_in(document_ids)] if document_ids else []


def in_folders(folder_ids: Collection[str]) -> Conditions:
    return [col(Document.folder_id).in_(folder_ids)]


class Scope(NamedTuple):
    """The documents that someone may read and that meet the conditions, perhaps but for one."""

    who: grants.Who
    conditions: Conditions = ()
    but: str = ""
    withheld: Collection[str] = ()
    """More documents to leave out."""

    def admits(self) -> ColumnElement[bool]:
        left_out = col(Document.id).not_in([self.but, *self.withheld])
        return and_(grants.MAY_READ, left_out, *self.conditions)

    def holds(self, document_id: Mapped[str]) -> ColumnElement[bool]:
        """Tests a row of another table by the column that names its document."""
        documents = select(Document).where(col(Document.id) == document_id, self.admits())
        return documents.correlate_except(Document).exists()

    def rows(self, session: Session, query: Select[*tuple[Any, ...]]) -> Sequence[Any]:
        return session.connection().execute(query, self.who.parameters()).all()


class Hit(NamedTuple):
    id: int
    document_id: str
    title: str
    whole: bool
    heading: str
    text: str


class Step(NamedTuple):
    """A change to one passage: with no id it is added, and with no row it is removed."""

    id: int | None
    row: Row | None


_WITHOUT_VECTOR = (
    select(_ID, _HEADING, _TEXT)
    .join(Document)
    .where(col(IndexedPassage.model) == "", col(Document.trashed_at).is_(None))
)
"""What is in the trash is sent to no model."""


def difference(session: Session, document_id: str, rows: Sequence[Row]) -> list[Step]:
    """Returns the steps that give the document these passages, removals first.

    The last row, which is for the whole document, is left to `save`. A passage whose text has
    not changed keeps its id and its vector.
    """
    stored: dict[tuple[str, str], list[tuple[int, str]]] = {}
    query = select(_ID, _HEADING, _TEXT, _TERMS).filter_by(document_id=document_id, whole=False)
    for key, heading, text, terms in session.connection().execute(query.order_by(_ID.desc())):
        stored.setdefault((heading, text), []).append((key, terms))
    steps = []
    for row in rows[:-1]:
        _, heading, text, terms = row
        if same := stored.get((heading, text)):
            key, stored_terms = same.pop()
            if stored_terms != terms:
                steps.append(Step(key, row))
        else:
            steps.append(Step(None, row))
    return [*(Step(key, None) for gone in stored.values() for key, _ in gone), *steps]


def needs_indexing(document: Document, seq: int) -> bool:
    """Tells whether passages cut from that log entry would be newer than those that it has."""
    return (document.indexed_seq, document.index_version) < (seq, index_terms.VERSION)


def change(session: Session, document_id: str, seq: int, steps: Sequence[Step]) -> Document | None:
    """Takes the steps and returns the document, unless it has gone or no longer needs them."""
    document = session.get(Document, document_id)
    if document is None or not needs_indexing(document, seq):
        return None
    connection = session.connection()
    first_id = _next_id(session)
    gone = [step.id for step in steps if step.row is None]
    own = delete(IndexedPassage).filter_by(document_id=document_id)
    for start in range(0, len(gone), ROWS_AT_ONCE):
        connection.execute(own.where(_ID.in_(gone[start : start + ROWS_AT_ONCE])))
    new: list[Row] = []
    for key, row in steps:
        if row and key is None:
            new.append(row)
        elif row:
            _, _, text, terms = row
            same = update(IndexedPassage).filter_by(id=key, document_id=document_id, text=text)
            connection.execute(same.values(terms=terms))
    _insert(session, document_id, first_id, new)
    return document


def save(session: Session, document_id: str, seq: int, title: str, rows: Sequence[Row]) -> None:
    """Makes these the document's rows, as of that log entry. The last is for the whole of it."""
    document = change(session, document_id, seq, difference(session, document_id, rows))
    if document is None:
        return
    if document.title_seq < seq:
        document.title = title
        document.title_seq = seq
    _save_whole(session, document, rows[-1], has_changed=document.indexed_seq < seq)
    document.indexed_seq = seq
    document.index_version = index_terms.VERSION


def index_title(session: Session, document: Document) -> None:
    """Makes search find the document by its present `label`, and by no earlier one.

    Call it in the transaction that renames the document.
    """
    query = select(_ID, _TERMS).filter_by(document_id=document.id, whole=True)
    for key, terms in session.execute(query).all():
        titled = index_terms.with_titles(terms, _titles(session, document))
        session.exec(update(IndexedPassage).filter_by(id=key).values(terms=titled))


def _titles(session: Session, document: Document) -> list[str]:
    """A name that a title has replaced may be a copy of deleted text, so it is indexed only if it
    is that of an imported file.
    """
    original = select(col(Original.document_id)).filter_by(document_id=document.id)
    is_imported = session.scalar(original) is not None
    return [document.label, document.name] if is_imported else [document.label]


def _save_whole(session: Session, document: Document, row: Row, has_changed: bool) -> None:
    """Results come by descending id, so the row of a document that has changed takes a new one."""
    _, outline, summary, terms = row
    terms = index_terms.with_titles(terms, _titles(session, document))
    connection = session.connection()
    key = _next_id(session)
    is_own = and_(document.id == _DOCUMENT_ID, _WHOLE)
    is_same = and_(outline == _HEADING, summary == _TEXT)
    connection.execute(delete(IndexedPassage).where(is_own, ~is_same))
    kept = update(IndexedPassage).where(is_own).values(terms=terms, id=key if has_changed else _ID)
    if not connection.execute(kept).rowcount:
        _insert(session, document.id, key, [(True, outline, summary, terms)])


def _next_id(session: Session) -> int:
    """Writers take turns, so the next id is free, and no sequence has to follow a moved store."""
    return (session.connection().scalar(select(func.max(_ID))) or 0) + 1


def _insert(session: Session, document_id: str, first_id: int, rows: Sequence[Row]) -> None:
    names = ("id", "document_id", "model", "whole", "heading", "text", "terms")
    numbered = [(key, document_id, "", *row) for key, row in enumerate(rows, first_id)]
    if numbered:
        values = [dict(zip(names, row, strict=True)) for row in numbered]
        session.connection().execute(insert(IndexedPassage), values)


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


def outdated(session: Session, scope: Scope | None) -> list[str]:
    """Lists the documents that an earlier release indexed, the latest first.

    Their rows hold no deleted text, so anyone may search them meanwhile.
    """
    stale = select(col(Document.id), col(Document.updated_at)).where(_IS_OUTDATED, ~_IS_BEHIND)
    listed = stale.cte().prefix_with("MATERIALIZED")
    query = select(listed.c.id).order_by(listed.c.updated_at.desc())
    if scope is None:
        return list(session.scalars(query))
    is_admitted = select(Document).where(col(Document.id) == listed.c.id, scope.admits()).exists()
    return [row.id for row in scope.rows(session, query.where(is_admitted))]


def matching(session: Session, scope: Scope, pattern: index_terms.Pattern, most: int) -> list[int]:
    """Returns the ids of the latest passages that have the pattern."""
    query = select(_ID).where(_WHOLE.is_(False), scope.holds(_DOCUMENT_ID))
    query, row_id = word_index.PASSAGES.holding(session, query, pattern)
    return [row.id for row in scope.rows(session, query.order_by(row_id.desc()).limit(most))]


def hits(session: Session, scope: Scope, ids: Sequence[int]) -> list[Hit]:
    """In the order given."""
    found = {hit.id: hit for hit in _hits(session, scope, _ID.in_(ids))}
    return [found[key] for key in ids if key in found]


def _hits(session: Session, scope: Scope, condition: ColumnElement[bool]) -> list[Hit]:
    query = select(_ID, Document, _WHOLE, _HEADING, _TEXT).join_from(IndexedPassage, Document)
    rows = session.execute(query.where(condition, scope.admits()), scope.who.parameters())
    return [Hit(key, document.id, document.label, *rest) for key, document, *rest in rows]


def catalogue(session: Session, scope: Scope, most: int) -> tuple[list[Hit], int]:
    """What stands for each of the latest documents, and how many there are in all."""
    latest = select(col(Document.id)).where(scope.admits())
    ids = [
        each.id for each in scope.rows(session, latest.order_by(col(Document.updated_at).desc()))
    ]
    wholes = _hits(session, scope, and_(_DOCUMENT_ID.in_(ids[:most]), _WHOLE))
    found = {hit.document_id: hit for hit in wholes}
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
