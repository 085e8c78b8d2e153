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
    others: list[log.Entry]
    reported: list[tuple[str, str]]


def exchange(session: Session, rooms: Sequence[Outgoing]) -> list[Incoming]:
    """No two of the rooms are on one document."""
    typed = [log.New(room.document_id, room.data, room.authors) for room in rooms if room.data]
    own = log.append(session, log.TYPING, typed)
    quiet = [room.document_id for room in rooms if not room.data]
    heads = own | (log.heads(session, quiet) if quiet else {})
    return [_incoming(session, room, heads[room.document_id]) for room in rooms]


def _incoming(session: Session, room: Outgoing, head: int) -> Incoming:
    reports = (edits.report(session, room.document_id, *each) for each in room.reports)
    reported = [each for each in reports if each]
    last_other = head - bool(room.data)
    entries = log.after(session, room.document_id, room.seen) if last_other > room.seen else []
    return Incoming(head, [each for each in entries if each.seq <= last_other], reported)
