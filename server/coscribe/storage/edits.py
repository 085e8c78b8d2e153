"""Queries on edits. An edit's status and its entry in the log commit together."""

from typing import NamedTuple

from sqlmodel import Session

from coscribe.storage import log
from coscribe.storage.tables import Document, Edit

PROPOSED, APPLIED, REJECTED, UNDONE = "proposed", "applied", "rejected", "undone"


class Overtaken(Exception):
    """Another edit came first, or this one's status changed meanwhile. Nothing was written."""


class Patch(NamedTuple):
    data: bytes
    resolved_at: int
    """The last log entry that the edit was worked out from."""
    authors: list[str]
    tab: str | None


def get(session: Session, edit_id: str) -> Edit | None:
    return session.get(Edit, edit_id)


def save(session: Session, edit: Edit, was: str | None, patch: Patch | None = None) -> None:
    document = session.get_one(Document, edit.document_id, with_for_update=True)
    stored = session.get(Edit, edit.id)
    if (stored.status if stored else None) != was:
        raise Overtaken
    if patch:
        if document.edit_seq > patch.resolved_at:
            raise Overtaken
        entry = log.New(document.id, patch.data, patch.authors, edit.id, patch.tab)
        log.append(session, log.EDIT, [entry])
    session.merge(edit)


def report(session: Session, document_id: str, edit_id: str, status: str) -> bool:
    """Record that a tab undid or redid an edit. False if that changes nothing."""
    edit = session.get(Edit, edit_id)
    opposite = APPLIED if status == UNDONE else UNDONE
    if edit is None or (edit.document_id, edit.status) != (document_id, opposite):
        return False
    edit.status = status
    return True
