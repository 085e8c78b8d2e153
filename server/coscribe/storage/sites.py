"""Queries on which documents are public, for the layers below the feature that publishes them."""

from sqlmodel import Session, and_, col, delete, select

from coscribe.storage.tables import Document, Site, SitePage

IS_IN_PLACE = and_(
    Document.id == SitePage.document_id,
    Document.project_id == SitePage.project_id,
    col(Document.trashed_at).is_(None),
)
"""Joins a page to its document, as long as that is in the site's project and not in the trash."""


def publication(session: Session, document_id: str) -> tuple[Site, SitePage] | None:
    """Returns the site on which anyone can read the document, and its page there."""
    query = select(Site, SitePage).join(SitePage).join(Document, IS_IN_PLACE)
    is_live = col(Site.published_at).is_not(None)
    return session.exec(query.where(SitePage.document_id == document_id, is_live)).first()


def withdraw(session: Session, document_id: str) -> None:
    """Takes the document off its site, until an owner chooses it again.

    Call it in any transaction that trashes a document or takes it out of its project.
    """
    session.exec(delete(SitePage).filter_by(document_id=document_id))
