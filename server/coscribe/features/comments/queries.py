"""Queries on comments. A thread is its first comment and the replies that name it."""

from collections.abc import Collection

from sqlmodel import Session, col, delete, func, select

from coscribe.errors import NotFound
from coscribe.storage import edits, log, notifications
from coscribe.storage.rights import grants
from coscribe.storage.tables import Account, Comment, IndexedComment, Notification
from coscribe_document import index_terms
from coscribe_document.terms import terms


def of_document(session: Session, document_id: str) -> list[tuple[Comment, str]]:
    """Returns the document's comments, oldest first, each with its author's name."""
    query = select(Comment, Account.name).join(Account).where(Comment.document_id == document_id)
    return list(session.exec(query.order_by(col(Comment.created_at))))


def get(session: Session, comment_id: str) -> Comment | None:
    return session.get(Comment, comment_id)


def require_thread(session: Session, document_id: str, thread_id: str) -> Comment:
    """Returns the first comment of one of the document's threads."""
    first = get(session, thread_id)
    if first is None or (first.document_id, first.thread_id) != (document_id, thread_id):
        raise NotFound("no_such_comment_here", "This document has no such comment.")
    return first


def count_open(session: Session, document_id: str) -> int:
    query = select(func.count()).select_from(Comment)
    query = query.filter_by(document_id=document_id, resolved=False)
    return session.exec(query.where(Comment.id == Comment.thread_id)).one()


def add(
    session: Session, comment: Comment, mentioned: Collection[str], mark: edits.Patch | None
) -> list[Account]:
    """Stores the comment with its anchor, and returns the people who are notified of it."""
    is_reply = comment.thread_id != comment.id
    if is_reply:
        _found(session, comment.thread_id).resolved = False
    if mark:
        anchor(session, comment.document_id, mark)
    concerned = (
        _taking_part(session, comment.thread_id)
        if is_reply
        else grants.in_charge(session, comment.document_id)
    )
    session.add(comment)
    session.flush()
    _index(session, comment)
    kinds = dict.fromkeys(concerned, "reply" if is_reply else "comment")
    return _tell(session, comment, comment.author_id, kinds | dict.fromkeys(mentioned, "mention"))


def anchor(session: Session, document_id: str, mark: edits.Patch) -> None:
    edits.require_first(session, document_id, mark)
    log.append(session, log.ANCHOR, log.New(document_id, mark.update.data, []))


def change(
    session: Session, comment_id: str, text: str, mentioned: Collection[str]
) -> list[Account]:
    """Rewords the comment, and returns the people who are notified: those newly mentioned."""
    comment = _found(session, comment_id)
    comment.text = text
    comment.edited = True
    _index(session, comment)
    told = select(Notification.account_id).filter_by(comment_id=comment_id, kind="mention")
    newly = set(mentioned).difference(session.exec(told))
    return _tell(session, comment, comment.author_id, dict.fromkeys(newly, "mention"))


def resolve(session: Session, thread_id: str, account_id: str, resolved: bool) -> None:
    first = _found(session, thread_id)
    was = first.resolved
    first.resolved = resolved
    if resolved and not was:
        _tell(
            session, first, account_id, dict.fromkeys(_taking_part(session, thread_id), "resolved")
        )


def remove(session: Session, comment_id: str) -> None:
    """Deletes the comment.

    A first comment that has replies only loses its text, so that the replies stay.
    """
    comment = _found(session, comment_id)
    comment.text = ""
    _index(session, comment)
    if comment.id != comment.thread_id:
        session.delete(comment)
    session.exec(delete(Notification).filter_by(comment_id=comment_id))
    if not any(session.exec(select(Comment.text).filter_by(thread_id=comment.thread_id))):
        session.exec(delete(Comment).filter_by(thread_id=comment.thread_id))


def _index(session: Session, comment: Comment) -> None:
    """Makes search find the comment by its present text, and by no earlier one."""
    session.exec(delete(IndexedComment).filter_by(comment_id=comment.id))
    if comment.text:
        # Writers take turns, so the next id is free.
        last = session.scalar(select(func.max(IndexedComment.id))) or 0
        row = index_terms.of_text([terms(comment.text)])
        session.add(IndexedComment(id=last + 1, comment_id=comment.id, terms=row))


def _found(session: Session, comment_id: str) -> Comment:
    if comment := session.get(Comment, comment_id):
        return comment
    raise NotFound("comment_just_deleted", "This comment has just been deleted.")


def _taking_part(session: Session, thread_id: str) -> set[str]:
    wrote = select(Comment.author_id).filter_by(thread_id=thread_id)
    named = select(Notification.account_id).join(Comment).where(Comment.thread_id == thread_id)
    return {*session.exec(wrote), *session.exec(named.where(Notification.kind == "mention"))}


def _tell(session: Session, comment: Comment, by: str, kinds: dict[str, str]) -> list[Account]:
    readers = grants.people(session, comment.document_id)
    told = [reader for reader in readers if reader.id in kinds and reader.id != by]
    for reader in told:
        about = {"document_id": comment.document_id, "comment_id": comment.id}
        notifications.add(session, reader.id, kinds[reader.id], by, **about)
    return told
