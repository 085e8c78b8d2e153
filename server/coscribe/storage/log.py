"""The update log, which orders every writer of a document."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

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
    following = col(Document.seq) + 1
    bump = update(Document).where(col(Document.id).in_([each.document_id for each in entries]))
    bump = bump.values(seq=following, updated_at=now())
    if kind == EDIT:
        bump = bump.values(edit_seq=following)
    connection = session.connection()
    bumped = connection.execute(bump.returning(col(Document.id), col(Document.seq)))
    seqs = dict(bumped.all())
    rows = [{**each._asdict(), "kind": kind, "seq": seqs[each.document_id]} for each in entries]
    connection.execute(insert(LogEntry), rows)
    return seqs


def after(session: Session, document_id: str, seq: int = 0) -> list[Entry]:
    """What a follower that has seen `seq` still lacks."""
    query = select(LogEntry).where(LogEntry.document_id == document_id, LogEntry.seq > seq)
    return [
        Entry(row.seq, row.kind, row.data, row.authors, row.edit_id, row.tab)
        for row in session.exec(query.order_by(col(LogEntry.seq)))
    ]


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
