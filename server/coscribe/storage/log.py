"""The update log, which orders every writer of a document."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import bindparam
from sqlalchemy import select as select_columns
from sqlmodel import Session, col, delete, insert, select, update

from coscribe.storage.tables import Document, LogEntry, Version, now

TYPING, EDIT, SNAPSHOT = "typing", "edit", "snapshot"
ENTRIES_PER_SNAPSHOT = 1000


class Entry(NamedTuple):
    seq: int
    kind: str
    data: bytes
    authors: list[str]
    edit_id: str | None
    tab: str | None


# Every keystroke and edit runs these, and building a statement costs more than running it.
_AFTER = (
    select_columns(*(getattr(LogEntry, name) for name in Entry._fields))
    .where(
        col(LogEntry.document_id) == bindparam("document"), col(LogEntry.seq) > bindparam("seen")
    )
    .order_by(col(LogEntry.seq))
)
_BUMP = (
    update(Document)
    .where(col(Document.id).in_(bindparam("ids", expanding=True)))
    .values(seq=col(Document.seq) + 1, updated_at=bindparam("at"))
    .returning(col(Document.id), col(Document.seq))
)
_BUMP_EDIT = _BUMP.values(edit_seq=col(Document.seq) + 1)
_INSERT = insert(LogEntry)


class New(NamedTuple):
    document_id: str
    data: bytes
    authors: Sequence[str]
    edit_id: str | None = None
    tab: str | None = None


def append(session: Session, kind: str, entries: Sequence[New]) -> dict[str, int]:
    """Add one entry to each of some documents, and return each one's `seq`.

    Raising a document's own `seq` locks its row.
    """
    if not entries:
        return {}
    connection, ids = session.connection(), [each.document_id for each in entries]
    bumped = connection.execute(_BUMP_EDIT if kind == EDIT else _BUMP, {"ids": ids, "at": now()})
    seqs = dict(bumped.all())
    rows = [{**each._asdict(), "kind": kind, "seq": seqs[each.document_id]} for each in entries]
    connection.execute(_INSERT, rows)
    return seqs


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


def compact(
    session: Session, document_id: str, seq: int, snapshot: bytes, tree: bytes, authors: list[str]
) -> None:
    """Keep a version, and put one snapshot in place of the entries up to `seq`."""
    document = session.get_one(Document, document_id, with_for_update=True)
    last = session.get(LogEntry, (document_id, seq))
    if last is None or last.kind == SNAPSHOT:
        return  # Another writer compacted first.
    session.add(version(document, seq, tree, authors))
    last.kind, last.data, last.authors = SNAPSHOT, snapshot, authors
    last.edit_id = last.tab = None
    older = (col(LogEntry.document_id) == document_id, col(LogEntry.seq) < seq)
    session.exec(delete(LogEntry).where(*older))
