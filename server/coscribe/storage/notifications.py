"""Queries on what people are told of: a comment, a suggestion, a share."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import select as select_columns
from sqlmodel import Session, col, delete, or_, update

from coscribe.storage.rights import grants
from coscribe.storage.tables import Account, Comment, Document, Notification, Project

_MOST_LISTED = 100


class Listed(NamedTuple):
    notification: Notification
    by: str
    """The name of the person who caused it."""
    title: str
    comment: Comment | None


def add(session: Session, /, account_id: str, kind: str, by_id: str, **about: str) -> None:
    """In place of an earlier one that says the same."""
    same = {"account_id": account_id, "kind": kind, "by_id": by_id, **about}
    session.exec(delete(Notification).filter_by(**same))
    session.add(Notification.model_validate(same))


def latest(session: Session, account_id: str) -> list[Listed]:
    """Only about what the person may still read."""
    who = grants.Who(account_id)
    is_readable = or_(
        col(Notification.document_id).in_(select_columns(grants.READABLE.c.document_id)),
        col(Notification.project_id).in_(grants.project_roles(session, who)),
    )
    query = (
        select_columns(Notification, col(Account.name), Document, col(Project.name), Comment)
        .join(Account, col(Account.id) == Notification.by_id)
        .outerjoin(Document, col(Document.id) == Notification.document_id)
        .outerjoin(Project, col(Project.id) == Notification.project_id)
        .outerjoin(Comment, col(Comment.id) == Notification.comment_id)
        .where(col(Notification.account_id) == account_id, is_readable)
        .order_by(col(Notification.created_at).desc())
    )
    rows = session.execute(query.limit(_MOST_LISTED), who.parameters())
    return [
        Listed(notification, by, document.label if document else project, comment)
        for notification, by, document, project, comment in rows
    ]


def mark_read(session: Session, account_id: str, ids: Collection[str] | None) -> None:
    own = update(Notification).filter_by(account_id=account_id).values(read=True)
    session.exec(own if ids is None else own.where(col(Notification.id).in_(ids)))
