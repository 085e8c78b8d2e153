"""Queries on edits. An edit's status and its entry in the log commit together."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from coscribe.storage import log
from coscribe.storage.tables import Document, Edit

PROPOSED, APPLIED, REJECTED, UNDONE = "proposed", "applied", "rejected", "undone"

_LAST_EDIT = (
    select(Document.edit_seq)
    .where(col(Document.id) == bindparam("document"))
    .with_for_update(key_share=True)
)


class Overtaken(Exception):
    """Another edit came first, or this one's status changed meanwhile. Nothing was written."""


class Patch(NamedTuple):
    step: str
    """See `step_id`."""
    data: bytes
    resolved_at: int
    """The last log entry that the edit was worked out from."""
    authors: list[str]
    tab: str | None


def status(edit: Edit) -> str:
    return next(each for each in (PROPOSED, APPLIED, UNDONE, REJECTED) if each in edit.statuses)


def step_id(edit: Edit, numbers: Collection[int]) -> str:
    """What a tab calls the step of its undo history that made these changes."""
    whole = len(numbers) == len(edit.statuses)
    return edit.id if whole else f"{edit.id}:{','.join(map(str, sorted(numbers)))}"


def get(session: Session, edit_id: str) -> Edit | None:
    return session.get(Edit, edit_id)


def save(session: Session, edit: Edit, was: list[str] | None, patch: Patch | None = None) -> None:
    edit_seq = session.connection().scalar(_LAST_EDIT, {"document": edit.document_id})
    if was is None:
        session.add(edit)
    elif (stored := session.get_one(Edit, edit.id)).statuses == was:
        stored.statuses = edit.statuses
    else:
        raise Overtaken
    if patch:
        if edit_seq and edit_seq > patch.resolved_at:
            raise Overtaken
        entry = log.New(edit.document_id, patch.data, patch.authors, patch.step, patch.tab)
        log.append(session, log.EDIT, entry)


def report(session: Session, document_id: str, step: str, now: str) -> tuple[str, str] | None:
    """Record that a tab undid or redid a step. Return the edit's id and status if that is news."""
    edit_id, _, listed = step.partition(":")
    edit, numbers = session.get(Edit, edit_id), listed.split(",")
    if edit is None or edit.document_id != document_id:
        return None
    was, opposite = edit.statuses, APPLIED if now == UNDONE else UNDONE
    edit.statuses = [
        now if each == opposite and (not listed or str(number) in numbers) else each
        for number, each in enumerate(was)
    ]
    return None if edit.statuses == was else (edit.id, status(edit))
