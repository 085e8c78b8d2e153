"""Queries on projects."""

from sqlmodel import Session, col, delete, func, select, update

from coscribe.errors import Conflict
from coscribe.storage import documents, folders, sites
from coscribe.storage.files import records as files
from coscribe.storage.rights import access_changes, activity, grants, links, sharing
from coscribe.storage.rights.activity import Action
from coscribe.storage.rights.subjects import Subject
from coscribe.storage.tables import Document, Grant, Project


def visible_to(
    session: Session, who: grants.Who
) -> list[tuple[Project, dict[str | None, int], str]]:
    """Each with the number of documents right in each folder or in none, and the asker's role."""
    roles = grants.project_roles(session, who)
    place = (col(Document.project_id), col(Document.folder_id))
    counting = select(*place, func.count()).group_by(*place)
    counting = counting.where(place[0].in_(roles), col(Document.trashed_at).is_(None))
    counts: dict[str | None, dict[str | None, int]] = {project_id: {} for project_id in roles}
    for project_id, folder_id, count in session.exec(counting):
        counts[project_id][folder_id] = count
    query = select(Project).where(col(Project.id).in_(roles)).order_by(func.lower(Project.name))
    return [(project, counts[project.id], roles[project.id]) for project in session.exec(query)]


def every(session: Session) -> list[Project]:
    return list(session.exec(select(Project)))


def get(session: Session, project_id: str) -> Project | None:
    return session.get(Project, project_id)


def add(session: Session, project: Project, owner_id: str) -> None:
    session.add(project)
    session.flush()
    session.add(Grant(project_id=project.id, account_id=owner_id, role=grants.OWNER))


def change(session: Session, project_id: str, values: dict[str, str]) -> None:
    if project := get(session, project_id):
        project.sqlmodel_update(values)


def remove(session: Session, actor_id: str, project_id: str) -> None:
    """Deletes the project, and gives all that it holds to the actor.

    Its documents keep the grants of their own.
    """
    project = get(session, project_id)
    if project is None:
        return
    activity.record(session, actor_id, Action.DELETED, Subject("project", project_id))
    activity.forget_titles_in(session, project_id)
    inside = select(Document.id).filter_by(project_id=project_id)
    session.exec(
        delete(Grant).filter_by(account_id=actor_id).where(col(Grant.document_id).in_(inside))
    )
    freed = update(Document).filter_by(project_id=project_id)
    session.exec(freed.values(owner_id=actor_id, project_id=None, folder_id=None))
    files.release(session, project_id, actor_id)
    session.delete(project)
    access_changes.record(session, None)


def move(
    session: Session, actor_id: str, seen: Document, project_id: str | None, folder_id: str | None
) -> None:
    """Moves the document, unless it has changed hands since it was `seen` to check the rights.

    One that leaves every project becomes the actor's own.
    """
    documents.require_project(session, project_id)
    folders.require_in(session, project_id, folder_id)
    document_id = seen.id
    document = documents.get(session, document_id)
    if (document.project_id, document.owner_id) != (seen.project_id, seen.owner_id):
        raise Conflict("document_just_moved", "The document has just been moved. Look again.")
    document.folder_id = folder_id
    if document.project_id == project_id:
        return
    subject = Subject("document", document_id)
    if document.project_id:
        activity.record(session, actor_id, Action.MOVED_OUT, subject)
        sites.withdraw(session, document_id)
    document.project_id = project_id
    if project_id:
        activity.record(session, actor_id, Action.MOVED_IN, subject)
    else:
        document.owner_id = actor_id
        sharing.set_role(session, subject, actor_id, None)
    roles = grants.project_members(session, project_id) if project_id else {actor_id: grants.OWNER}
    links.end_those_beyond(session, subject, roles)
    access_changes.record(session, None)
