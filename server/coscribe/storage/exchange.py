"""What a room trades with the log in one transaction: its keystrokes, for the others' entries."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sqlmodel import Session

from coscribe.storage import edits, log, recovered


class Outgoing(NamedTuple):
    document_id: str
    seen: int
    data: bytes | None
    authors: Sequence[str]
    reports: Sequence[tuple[str, str]]
    """The steps that a tab undid or redid, and their new status."""
    is_crossed_by: Callable[[log.Entry], bool]
    """Whether `data` must not follow this entry of another writer."""
    recover: Callable[[Callable[[], list[log.Entry]]], list[recovered.NewText]] | None
    """Gives the text to keep for its authors, and may read the log to find it."""

    @property
    def writes(self) -> bool:
        return bool(self.data or self.reports or self.recover)


class Incoming(NamedTuple):
    seq: int
    others: Sequence[log.Entry] = ()
    reported: Sequence[tuple[str, str]] = ()
    has_recovered: bool = False


DELETED, LOCKED = Incoming(0), Incoming(-1)
"""Nothing was written: the document is no more, or another writer has it for now."""
CROSSED = Incoming(-2)
"""Nothing was written: another writer changed the same text first."""


def exchange(session: Session, rooms: Sequence[Outgoing]) -> list[Incoming]:
    """No two of the rooms are on one document."""
    held = log.held_by_others(session, [each.document_id for each in rooms if each.writes])
    free = [each for each in rooms if each.document_id not in held]
    typed = [(each.document_id, each.seen, each.data, each.authors) for each in free if each.data]
    quiet = [each.document_id for each in free if not each.data]
    heads = log.append_typing(session, typed) | (log.heads(session, quiet) if quiet else {})
    return [
        _incoming(session, room, head)
        if (head := heads.get(room.document_id))
        else (LOCKED if room.document_id in held else DELETED)
        for room in rooms
    ]


def _incoming(session: Session, room: Outgoing, head: int) -> Incoming:
    if head - bool(room.data) == room.seen and not (room.reports or room.recover):
        return Incoming(head)
    others = log.after(session, room.document_id, room.seen)
    if room.data:
        others.pop()  # Its own is the last, since it holds the document's lock.
        if any(map(room.is_crossed_by, others)):
            log.take_back(session, room.document_id, head)
            return CROSSED
    elif others:
        head = others[-1].seq
    reports = (edits.report(session, room.document_id, *each) for each in room.reports)
    reported = [each for each in reports if each]
    texts = room.recover(lambda: log.after(session, room.document_id)) if room.recover else []
    for text in texts:
        recovered.keep(session, room.document_id, text)
    return Incoming(head, others, reported, bool(texts))
