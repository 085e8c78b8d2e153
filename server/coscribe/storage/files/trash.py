"""Queries on the files in the trash, which follow the rules of documents.

A person's trash holds their personal files, those of the projects that they own, and those that
they uploaded to a project of which they are still a member. They cannot erase the last kind.
"""

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, delete, or_, select

from coscribe.storage.accounts import NOBODY
from coscribe.storage.files import records, rights
from coscribe.storage.rights import activity, grants
from coscribe.storage.rights.activity import Action
from coscribe.storage.tables import KeptFile, now


def put(session: Session, actor_id: str, file_id: str) -> None:
    file = records.get(session, file_id)
    file.trashed_at = now()
    records.record(session, actor_id, Action.TRASHED, file)


def restorable(session: Session, account_id: str, only: str | None = None) -> list[KeptFile]:
    """Lists the files in the person's trash, from the latest."""
    theirs = rights.of(session, grants.Who(account_id))
    return _trashed(session, or_(theirs.held(), theirs.uploaded()), only)


def erasable(session: Session, account_id: str, only: str | None = None) -> list[KeptFile]:
    """Lists those among them that the person may delete for good."""
    return _trashed(session, rights.of(session, grants.Who(account_id)).held(), only)


def take_back(session: Session, account_id: str, file_id: str) -> bool:
    """Restores the file, and tells whether it was in the person's trash."""
    trashed = restorable(session, account_id, file_id)
    for file in trashed:
        file.trashed_at = None
        records.record(session, account_id, Action.RESTORED, file)
    return bool(trashed)


def remove(session: Session, account_id: str, file_id: str) -> None:
    """Deletes a file that the person may erase, unless it was taken back meanwhile.

    Only a project's log keeps its name.
    """
    for file in erasable(session, account_id, file_id):
        if account_id != NOBODY:
            records.record(session, account_id, Action.DELETED, file)
        activity.forget_title(session, file_id)
        session.exec(delete(KeptFile).filter_by(id=file_id))


def _trashed(session: Session, condition: ColumnElement[bool], only: str | None) -> list[KeptFile]:
    query = select(KeptFile).where(condition, col(KeptFile.trashed_at).is_not(None))
    query = query.where(KeptFile.id == only) if only is not None else query
    return list(session.exec(query.order_by(col(KeptFile.trashed_at).desc())))
