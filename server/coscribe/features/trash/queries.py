"""Queries on the trash."""

from sqlmodel import Session, col, delete, select

from coscribe.storage import access_changes, assets
from coscribe.storage.tables import AssetLink, Document, now


def put(session: Session, document_id: str) -> None:
    session.get_one(Document, document_id).trashed_at = now()
    access_changes.record(session, None)


def of_owner(session: Session, owner_id: str, only: str | None = None) -> list[Document]:
    query = select(Document).where(
        Document.owner_id == owner_id, col(Document.trashed_at).is_not(None)
    )
    query = query.where(Document.id == only) if only else query
    return list(session.exec(query.order_by(col(Document.trashed_at).desc())))


def take_back(session: Session, owner_id: str, document_id: str) -> bool:
    trashed = of_owner(session, owner_id, document_id)
    for document in trashed:
        document.trashed_at = None
    return bool(trashed)


def remove(session: Session, owner_id: str, document_id: str) -> None:
    """Deletes a document that is in the owner's trash.

    Every row that names it goes with it, and so do the images that no other document shows.
    """
    if of_owner(session, owner_id, document_id):  # Unless it was taken back meanwhile.
        images = session.exec(select(AssetLink.asset_hash).filter_by(document_id=document_id)).all()
        session.exec(delete(Document).filter_by(id=document_id))
        assets.remove_unused(session, images)
