"""What a room trades with the log in one transaction: its keystrokes, for the others' entries."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlmodel import Session

from coscribe.storage import edits, log


class Outgoing(NamedTuple):
    document_id: str
    seen: int
    data: bytes | None
    authors: Sequence[str]
    reports: Sequence[tuple[str, str]]
    """The steps that a tab undid or redid, and their new status."""


class Incoming(NamedTuple):
    seq: int
    others: Sequence[log.Entry] = ()
    reported: Sequence[tuple[str, str]] = ()


def exchange(session: Session, rooms: Sequence[Outgoing]) -> list[Incoming]:
    """No two of the rooms are on one document."""
    log.lock(session, [room.document_id for room in rooms if room.data or room.reports])
    typed = [(each.document_id, each.seen, each.data, each.authors) for each in rooms if each.data]
    quiet = [room.document_id for room in rooms if not room.data]
    heads = log.append_typing(session, typed) | (log.heads(session, quiet) if quiet else {})
    return [_incoming(session, room, heads[room.document_id]) for room in rooms]


def _incoming(session: Session, room: Outgoing, head: int) -> Incoming:
    if head - bool(room.data) == room.seen and not room.reports:
        return Incoming(head)
    reports = (edits.report(session, room.document_id, *each) for each in room.reports)
    reported = [each for each in reports if each]
    entries = log.after(session, room.document_id, room.seen)
    if room.data:  # Its own is the last, since it holds the document's lock.
        return Incoming(head, entries[:-1], reported)
    return Incoming(entries[-1].seq if entries else head, entries, reported)
