"""Giving a scratch document a past."""

from datetime import datetime

from sqlmodel import select

from coscribe.storage import documents
from coscribe.storage.store import Session
from coscribe.storage.tables import Version


def backdate(session: Session, document_id: str, moment: datetime) -> None:
    """Makes all that has been written in the document since that moment date from it."""
    document = documents.get(session, document_id)
    document.created_at = min(document.created_at, moment)
    document.updated_at = moment
    for version in session.exec(select(Version).filter_by(document_id=document_id)):
        version.created_at = min(version.created_at, moment)
