"""Queries on edits. An edit's status and its entry in the log commit together."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import bindparam
from sqlmodel import Session, col, select, update

from coscribe.errors import Conflict, NotFound
from coscribe.storage import log, notifications
from coscribe.storage.rights import grants
from coscribe.storage.tables import Account, Comment, Document, Edit

PROPOSED, APPLIED, REJECTED, UNDONE = "proposed", "applied", "rejected", "undone"

_LAST_EDIT = (
    select(Document.edit_seq)
    .where(col(Document.id) == bindparam("document"))
    .with_for_update(key_share=True)
)


class Overtaken(Exception):
    """Another change came first, or this one's status changed meanwhile. Nothing was written."""


class Update(NamedTuple):
    """A Yjs update that was made on the server."""

    data: bytes
    seen: int
    """The last log entry that the CRDT held."""
    is_crossed_by: Callable[[bytes], bool]
    """Whether it must not follow an update that has been logged since."""
    detached: Mapping[str, Sequence[str]]
    """By thread, the passages of comments that it removes."""


class Patch(NamedTuple):
    step: str
    """See `step_id`."""
    update: Update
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


def pending(session: Session, document_id: str) -> list[tuple[Edit, str]]:
    """Oldest first, each with its author's name."""
    query = (
        select(Edit, Account.name)
        .join(Account)
        .where(Edit.document_id == document_id, Edit.pending)
    )
    return list(session.exec(query.order_by(col(Edit.created_at))))


def save(session: Session, edit: Edit, was: list[str] | None, patch: Patch | None = None) -> None:
    require_first(session, edit.document_id, patch)
    stored = edit if was is None else session.get(Edit, edit.id)
    if stored is None or was not in (None, stored.statuses):
        raise Overtaken
    set_statuses(stored, edit.statuses)
    session.add(stored)
    if patch:
        entry = log.New(edit.document_id, patch.update.data, patch.authors, patch.step, patch.tab)
        log.append(session, log.EDIT, entry)
        for thread_id, passage in patch.update.detached.items():
            thread = update(Comment).filter_by(id=thread_id, document_id=edit.document_id)
            session.exec(thread.values(lost_passage=list(passage)))


def follow_proposal(session: Session, edit: Edit, replaces: str | None) -> None:
    """Follows the saving of a new proposal.

    It takes the place of an earlier proposal of its author's, that nobody has settled. If it
    replaces none, those in charge of the document are told of it.
    """
    if replaces:
        earlier = session.get(Edit, replaces)
        same = ("author_id", "document_id", "origin")
        if (
            not earlier
            or set(earlier.statuses) != {PROPOSED}
            or any(getattr(earlier, key) != getattr(edit, key) for key in same)
        ):
            raise Conflict(
                "replaced_suggestion_settled",
                "The suggestion that this replaces has been settled meanwhile.",
            )
        edit.created_at = earlier.created_at
        session.delete(earlier)
    else:
        for owner in set(grants.in_charge(session, edit.document_id)) - {edit.author_id}:
            notifications.add(
                session, owner, "suggestion", edit.author_id, document_id=edit.document_id
            )


def change_reason(session: Session, edit_id: str, was: str, reason: str) -> Edit:
    """Gives a proposal another reason, unless it has been settled or changed meanwhile."""
    edit = session.get(Edit, edit_id, with_for_update=True)
    if edit is None or edit.reason != was or set(edit.statuses) != {PROPOSED}:
        raise Conflict(
            "edit_not_publishable", "Only a held edit of which nothing is settled can be published."
        )
    edit.reason = reason
    return edit


def set_changes(session: Session, changes: Mapping[str, list[dict[str, Any]]]) -> None:
    """Replaces the stored changes of the edits that have these ids, and leaves their statuses."""
    for edit_id, stored in changes.items():
        session.exec(update(Edit).filter_by(id=edit_id).values(changes=stored))


def set_statuses(edit: Edit, statuses: list[str]) -> None:
    edit.statuses, edit.pending = statuses, PROPOSED in statuses


def require_first(session: Session, document_id: str, patch: Patch | None) -> None:
    """Lock the document, and raise if an edit, or typing in the same text, has come first."""
    edit_seq = session.connection().scalar(_LAST_EDIT, {"document": document_id})
    if edit_seq is None:
        raise NotFound("document_just_deleted", "The document has just been deleted.")
    if patch is None:
        return
    unseen = log.after(session, document_id, patch.update.seen)
    is_crossed = any(patch.update.is_crossed_by(entry.data) for entry in unseen)
    if edit_seq > patch.resolved_at or is_crossed:
        raise Overtaken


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
