"""Queries on imported files: the originals, and those that could not be read."""

from typing import Any

from sqlmodel import Session, col, delete, select

from coscribe.storage.tables import FailedImport, Folder, Original, Project

_MOST_LISTED = 1000


def original(session: Session, document_id: str) -> Original | None:
    return session.get(Original, document_id)


def origin(session: Session, document_id: str) -> tuple[str, list[dict[str, Any]]] | None:
    """Returns the original's name and notices, without its bytes."""
    query = select(Original.name, Original.notices).filter_by(document_id=document_id)
    row = session.exec(query).first()
    return (row[0], list(row[1])) if row else None


def place_name(session: Session, project_id: str | None, folder_id: str | None) -> str:
    """Returns the name of the folder, or else of the project, or else nothing."""
    place = session.get(Folder, folder_id or "") or session.get(Project, project_id or "")
    return place.name if place else ""


def add_failure(session: Session, failure: FailedImport) -> None:
    if failure.project_id and not session.get(Project, failure.project_id):
        failure.project_id = None
    forget_failure(session, failure.owner_id, failure.project_id, failure.name)
    session.add(failure)


def forget_failure(session: Session, owner_id: str, project_id: str | None, name: str) -> None:
    same = delete(FailedImport).filter_by(owner_id=owner_id, project_id=project_id, name=name)
    session.exec(same)


def failures(session: Session, owner_id: str) -> list[FailedImport]:
    query = select(FailedImport).filter_by(owner_id=owner_id).limit(_MOST_LISTED)
    return list(session.exec(query.order_by(col(FailedImport.created_at).desc())))


def dismiss(session: Session, owner_id: str, failure_id: str) -> bool:
    own = delete(FailedImport).filter_by(owner_id=owner_id, id=failure_id)
    return bool(session.exec(own).rowcount)
