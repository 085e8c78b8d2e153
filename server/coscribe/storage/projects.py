"""Queries on projects."""

from sqlmodel import Session, and_, col, func, select

from coscribe.storage import access_changes, documents, folders, grants
from coscribe.storage.tables import Document, Project


def visible_to(session: Session, who: grants.Who) -> list[tuple[Project, int, str]]:
    """Each with the number of its documents, and the asker's role."""
    roles = grants.project_roles(session, who)
    inside = and_(Document.project_id == Project.id, col(Document.trashed_at).is_(None))
    query = select(Project, func.count(col(Document.id))).outerjoin(Document, inside)
    query = query.where(col(Project.id).in_(roles)).group_by(col(Project.id))
    rows = session.exec(query.order_by(func.lower(Project.name)))
    return [(project, count, roles[project.id]) for project, count in rows]


def every(session: Session) -> list[Project]:
    return list(session.exec(select(Project)))


def get(session: Session, project_id: str) -> Project | None:
    return session.get(Project, project_id)


def save(session: Session, project: Project) -> None:
    session.merge(project)


def remove(session: Session, project_id: str) -> None:
    if found := session.get(Project, project_id):
        session.delete(found)
        access_changes.record(session, None)


def move(session: Session, document_id: str, project_id: str | None, folder_id: str | None) -> None:
    folders.require_in(session, project_id, folder_id)
    document = documents.get(session, document_id)
    if document.project_id != project_id:
        access_changes.record(session, None)
    document.project_id = project_id
    document.folder_id = folder_id
