"""Queries on the trash.

A person's trash holds their own documents, those of the projects that they own, and those that they
created in a project of which they are still a member. They cannot erase the last kind.
"""

from sqlalchemy import ColumnElement
from sqlmodel import Session, and_, col, delete, or_, select

from coscribe.storage import assets, sites
from coscribe.storage.accounts import NOBODY
from coscribe.storage.rights import access_changes, activity, grants
from coscribe.storage.rights.activity import Action
from coscribe.storage.rights.subjects import Subject
from coscribe.storage.tables import AssetLink, Document, now


def put(session: Session, actor_id: str, document_id: str) -> None:
    session.get_one(Document, document_id).trashed_at = now()
    sites.withdraw(session, document_id)
    access_changes.record(session, None)
    activity.record(session, actor_id, Action.TRASHED, Subject("document", document_id))


def restorable(session: Session, account_id: str, only: str | None = None) -> list[Document]:
    """Lists what is in the person's trash, from the latest."""
    is_their_creation = and_(
        Document.owner_id == account_id,
        col(Document.project_id).in_(grants.memberships(session, account_id)),
    )
    return _trashed(session, or_(_belongs_to(session, account_id), is_their_creation), only)


def erasable(session: Session, account_id: str, only: str | None = None) -> list[Document]:
    """Lists the part of the person's trash that they may delete for good."""
    return _trashed(session, _belongs_to(session, account_id), only)


def take_back(session: Session, account_id: str, document_id: str) -> bool:
    trashed = restorable(session, account_id, document_id)
    for document in trashed:
        document.trashed_at = None
        activity.record(session, account_id, Action.RESTORED, Subject("document", document.id))
    return bool(trashed)


def remove(session: Session, account_id: str, document_id: str) -> None:
    """Deletes a document that the person may erase, unless it was taken back meanwhile.

    Every row that names it goes with it, and so do the images that no other document shows. Only
    a project's log keeps its title.
    """
    if not erasable(session, account_id, document_id):
        return
    if account_id != NOBODY:
        activity.record(session, account_id, Action.DELETED, Subject("document", document_id))
    activity.forget_title(session, document_id)
    images = session.exec(select(AssetLink.asset_hash).filter_by(document_id=document_id)).all()
    session.exec(delete(Document).filter_by(id=document_id))
    assets.remove_unused(session, images)


def _belongs_to(session: Session, account_id: str) -> ColumnElement[bool]:
    roles = grants.project_roles(session, grants.Who(account_id))
    owned_projects = [project_id for project_id, role in roles.items() if role == grants.OWNER]
    is_personal = and_(Document.owner_id == account_id, col(Document.project_id).is_(None))
    return or_(is_personal, col(Document.project_id).in_(owned_projects))


def _trashed(session: Session, condition: ColumnElement[bool], only: str | None) -> list[Document]:
    query = select(Document).where(condition, col(Document.trashed_at).is_not(None))
    query = query.where(Document.id == only) if only is not None else query
    return list(session.exec(query.order_by(col(Document.trashed_at).desc())))
