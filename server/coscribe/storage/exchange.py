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
    """Edits that a tab undid or redid: their id and new status."""


class Incoming(NamedTuple):
    seq: int
    others: list[log.Entry]
    reported: list[tuple[str, str]]


def exchange(session: Session, rooms: Sequence[Outgoing]) -> list[Incoming]:
    return [_exchange(session, room) for room in rooms]


def _exchange(session: Session, room: Outgoing) -> Incoming:
    reported = [each for each in room.reports if edits.report(session, room.document_id, *each)]
    if room.data is None:
        others = log.after(session, room.document_id, room.seen)
        return Incoming(others[-1].seq if others else room.seen, others, reported)
    seq = log.append(session, room.document_id, log.TYPING, room.data, room.authors)
    others = log.after(session, room.document_id, room.seen)[:-1] if seq > room.seen + 1 else []
    return Incoming(seq, others, reported)
