"""The update log, which orders every writer of a document."""

import json
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import DateTime, bindparam
from sqlalchemy import select as select_columns
from sqlmodel import Session, col, delete, insert, select, update

from coscribe.storage.tables import Document, LogEntry, Version, now

TYPING, EDIT, ANCHOR, SNAPSHOT = "typing", "edit", "anchor", "snapshot"
ENTRIES_PER_SNAPSHOT = 1000
SECONDS_PER_VERSION = 300
_BYTES_PER_SNAPSHOT = 150_000
_DATE = DateTime(timezone=True)


class Entry(NamedTuple):
    seq: int
    kind: str
    data: bytes
    authors: list[str]
    edit_id: str | None
    tab: str | None


# Every edit runs these, and building a statement costs more than running it.
_AFTER = (
    select_columns(*(getattr(LogEntry, name) for name in Entry._fields))
    .where(
        col(LogEntry.document_id) == bindparam("document"), col(LogEntry.seq) > bindparam("seen")
    )
    .order_by(col(LogEntry.seq))
)
_BUMP = (
    update(Document)
    .where(col(Document.id) == bindparam("document"))
    .values(seq=col(Document.seq) + 1, updated_at=bindparam("at"))
    .returning(col(Document.seq))
)
_BUMP_EDIT = _BUMP.values(edit_seq=col(Document.seq) + 1)
_INSERT = insert(LogEntry)
_ROWS_AT_ONCE = 1000

Typed = tuple[str, int, bytes, Sequence[str]]
"""A document, the last entry that its room has seen, an update and its authors."""


class New(NamedTuple):
    document_id: str
    data: bytes
    authors: Sequence[str]
    edit_id: str | None = None
    tab: str | None = None


def append(session: Session, kind: str, entry: New) -> int:
    """Return its `seq`. Raising the document's own `seq` locks its row."""
    connection, bump = session.connection(), _BUMP_EDIT if kind == EDIT else _BUMP
    seq: int = connection.execute(bump, {"document": entry.document_id, "at": now()}).scalar_one()
    connection.execute(_INSERT, {**entry._asdict(), "kind": kind, "seq": seq})
    return seq


def held_by_others(session: Session, document_ids: Sequence[str]) -> set[str]:
    """Lock the others. Waiting for these, perhaps on a frozen node, would hold up every room."""
    if not document_ids or session.get_bind().dialect.name == "sqlite":
        return set()
    statement = "SELECT id FROM document WHERE id = ANY(%s) FOR NO KEY UPDATE SKIP LOCKED"
    locked = session.connection().exec_driver_sql(statement, (list(document_ids),)).scalars()
    skipped = set(document_ids).difference(locked)
    return set(heads(session, skipped)) if skipped else skipped


def append_typing(session: Session, typed: Sequence[Typed]) -> dict[str, int]:
    """Add one entry to each of some documents, and return the `seq` of each that still exists.

    It is in plain SQL, with one row of result for all: Python's lock is taken back at each row.
    """
    if len(typed) > _ROWS_AT_ONCE:
        return append_typing(session, typed[::2]) | append_typing(session, typed[1::2])
    if not typed:
        return {}
    connection, seqs = session.connection(), {each[0]: each[1] + 1 for each in typed}
    mark = "?" if connection.dialect.name == "sqlite" else "%s"
    these = f"id IN ({','.join([mark] * len(seqs))})"
    at = _DATE.dialect_impl(connection.dialect).bind_processor(connection.dialect)
    bump = f"UPDATE document SET seq = seq + 1, updated_at = {mark} WHERE {these}"
    connection.exec_driver_sql(bump, (at(now()) if at else now(), *seqs))
    total = connection.exec_driver_sql(
        f"SELECT count(*), sum(seq) FROM document WHERE {these}", (*seqs,)
    )
    if tuple(total.one()) != (len(seqs), sum(seqs.values())):  # Another writer came first.
        seqs = heads(session, seqs)
        if not (typed := [each for each in typed if each[0] in seqs]):
            return {}
    rows = ",".join([f"({mark},{mark},'{TYPING}',{mark},{mark})"] * len(typed))
    values = [v for key, _, data, by in typed for v in (key, seqs[key], data, _listed(*by))]
    statement = f"INSERT INTO log_entry (document_id, seq, kind, data, authors) VALUES {rows}"
    connection.exec_driver_sql(statement, tuple(values))
    return seqs


def take_back(session: Session, document_id: str, seq: int) -> None:
    """Remove the entry that this very transaction has appended."""
    session.exec(delete(LogEntry).filter_by(document_id=document_id, seq=seq))
    session.exec(update(Document).filter_by(id=document_id).values(seq=seq - 1))


@lru_cache(maxsize=1024)
def _listed(*authors: str) -> str:
    return json.dumps(authors)


def is_due_for_compaction(entries: int, size: int) -> bool:
    """Given what lies after the snapshot."""
    return entries >= ENTRIES_PER_SNAPSHOT or size >= _BYTES_PER_SNAPSHOT


def after(session: Session, document_id: str, seq: int = 0) -> list[Entry]:
    """What a follower that has seen `seq` still lacks."""
    rows = session.connection().execute(_AFTER, {"document": document_id, "seen": seq})
    return [Entry(*row) for row in rows]


def heads(session: Session, document_ids: Collection[str]) -> dict[str, int]:
    query = select(Document.id, Document.seq).where(col(Document.id).in_(document_ids))
    return dict(session.exec(query).all())


def version(document: Document, seq: int, tree: bytes, authors: Sequence[str]) -> Version:
    return Version(
        document_id=document.id,
        seq=seq,
        schema_version=document.schema_version,
        tree=tree,
        authors=list(authors),
    )


def compact(session: Session, document_id: str, seq: int, snapshot: bytes) -> None:
    """Put one snapshot in place of the entries up to `seq`. The caller holds the document."""
    last = session.get(LogEntry, (document_id, seq))
    if last is None or last.kind == SNAPSHOT:
        return  # Another writer compacted first, or there is nothing to fold.
    last.kind = SNAPSHOT
    last.data = snapshot
    last.edit_id = None
    last.tab = None
    older = (col(LogEntry.document_id) == document_id, col(LogEntry.seq) < seq)
    session.exec(delete(LogEntry).where(*older))
