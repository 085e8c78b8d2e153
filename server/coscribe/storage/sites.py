"""Queries on which documents are public, for the layers below the feature that publishes them."""

from datetime import datetime, timedelta

from sqlmodel import Session, and_, col, delete, select

from coscribe.storage.tables import Document, Site, SitePage, now

_TIME_TO_UNDO = timedelta(hours=1)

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

    Call it in any transaction that takes a document out of its project.
    """
    session.exec(delete(SitePage).filter_by(document_id=document_id))


def return_deadlines(session: Session, trashed: list[Document]) -> dict[str, datetime]:
    """Returns, by id, until when restoring each of these documents makes it public again.

    A page keeps its row while it is in the trash, where `IS_IN_PLACE` hides it. An owner who saves
    the site replaces all its rows, so the page then has nothing to return to.
    """
    deadlines = {document.id: _deadline(document) for document in trashed}
    recent = [document_id for document_id, deadline in deadlines.items() if deadline > now()]
    query = select(SitePage.document_id).join(Site).where(col(Site.published_at).is_not(None))
    waiting = session.exec(query.where(col(SitePage.document_id).in_(recent)))
    return {document_id: deadlines[document_id] for document_id in waiting}


def withdraw_if_late(session: Session, trashed: Document) -> None:
    """Keeps a document off its site if it has been long in the trash. Call it before restoring."""
    if _deadline(trashed) <= now():
        withdraw(session, trashed.id)


def _deadline(trashed: Document) -> datetime:
    return (trashed.trashed_at or now()) + _TIME_TO_UNDO
