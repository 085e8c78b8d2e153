"""Queries that put a document in the trash, and erase it. `belongings` says whose trash that is."""

from sqlmodel import Session, delete, select

from coscribe.storage import assets, conversations, sites
from coscribe.storage.accounts import NOBODY
from coscribe.storage.rights import access_changes, activity, belongings
from coscribe.storage.rights.activity import Action
from coscribe.storage.rights.subjects import Subject
from coscribe.storage.tables import AssetLink, Document, now


def put(session: Session, actor_id: str, document_id: str) -> None:
    document = session.get_one(Document, document_id)
    document.was_public = sites.publication(session, document_id) is not None
    document.trashed_at = now()
    access_changes.record(session, None)
    activity.record(session, actor_id, Action.TRASHED, Subject("document", document_id))


def remove(session: Session, account_id: str, document_id: str) -> None:
    """Deletes a document that the person may erase, unless it was taken back meanwhile.

    Every row that names it goes with it, and so do the images that no other document shows. Only
    a project's log keeps its title.
    """
    if not belongings.erasable(session, Document, account_id, document_id):
        return
    if account_id != NOBODY:
        activity.record(session, account_id, Action.DELETED, Subject("document", document_id))
    activity.forget_title(session, document_id)
    images = session.exec(select(AssetLink.asset_hash).filter_by(document_id=document_id)).all()
    conversations.end_runs_about(session, document_id)
    session.exec(delete(Document).filter_by(id=document_id))
    assets.remove_unused(session, images)
