"""Queries that put a file in the trash, and erase it. `belongings` says whose trash that is."""

from sqlmodel import Session, delete

from coscribe.storage.accounts import NOBODY
from coscribe.storage.files import records
from coscribe.storage.rights import activity, belongings
from coscribe.storage.rights.activity import Action
from coscribe.storage.tables import KeptFile, now


def put(session: Session, actor_id: str, file_id: str) -> None:
    file = records.get(session, file_id)
    file.trashed_at = now()
    records.record(session, actor_id, Action.TRASHED, file)


def remove(session: Session, account_id: str, file_id: str) -> None:
    """Deletes a file that the person may erase, unless it was taken back meanwhile.

    Only a project's log keeps its name.
    """
    for file in belongings.erasable(session, KeptFile, account_id, file_id):
        if account_id != NOBODY:
            records.record(session, account_id, Action.DELETED, file)
        activity.forget_title(session, file_id)
        session.exec(delete(KeptFile).filter_by(id=file_id))
