"""Queries on projects."""

from sqlmodel import Session, col, func, select

from coscribe.storage.tables import Document, Project


def owned_by(session: Session, account_id: str) -> list[tuple[Project, int]]:
    """Each with the number of its documents."""
    query = select(Project, func.count(col(Document.id))).outerjoin(Document)
    query = query.where(Project.owner_id == account_id).group_by(col(Project.id))
    return list(session.exec(query.order_by(func.lower(Project.name))))


def every(session: Session) -> list[Project]:
    return list(session.exec(select(Project)))


def get(session: Session, project_id: str) -> Project | None:
    return session.get(Project, project_id)


def save(session: Session, project: Project) -> None:
    session.merge(project)


def remove(session: Session, project_id: str) -> None:
    if found := session.get(Project, project_id):
        session.delete(found)


def move(session: Session, document_id: str, project_id: str | None) -> None:
    session.get_one(Document, document_id).project_id = project_id
