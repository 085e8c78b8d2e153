"""Queries on the folders of projects."""

from collections.abc import Collection, Sequence

from sqlmodel import Session, col, func, select, update

from coscribe.errors import NotFound, WrongCall
from coscribe.storage.tables import Document, Folder, KeptFile
from coscribe_document.causes import explain

DEEPEST = 20
ABSENT = explain("no_such_folder", "There is no such folder, or it is not shared with you.")


def get(session: Session, folder_id: str) -> Folder | None:
    return session.get(Folder, folder_id)


def of_projects(session: Session, project_ids: Collection[str]) -> list[Folder]:
    query = select(Folder).where(col(Folder.project_id).in_(project_ids))
    return list(session.exec(query.order_by(func.lower(Folder.name))))


def require_in(session: Session, project_id: str | None, folder_id: str | None) -> None:
    found = get(session, folder_id) if folder_id else None
    if folder_id is not None and (found is None or found.project_id != project_id):
        raise NotFound.of(ABSENT)


def save(session: Session, folder: Folder) -> None:
    require_in(session, folder.project_id, folder.parent_id)
    session.merge(folder)
    parents = {each.id: each.parent_id for each in of_projects(session, [folder.project_id])}
    above = set(parents)
    for _ in range(DEEPEST):
        above = {parent for each in above if (parent := parents[each])}
    if above:
        raise WrongCall(
            "folder_misplaced",
            "A folder cannot be inside itself, nor over {most} levels deep.",
            most=DEEPEST,
        )


def along(
    session: Session, project_id: str, parent_id: str | None, names: Sequence[str]
) -> str | None:
    """The folder at the end of that path, made if need be, or the deepest that it may have."""
    depth, above = 0, parent_id
    while above and (found := get(session, above)):
        depth, above = depth + 1, found.parent_id
    parent_id = parent_id if depth else None
    for name in names[: DEEPEST - depth]:
        place = {"project_id": project_id, "parent_id": parent_id, "name": name}
        folder = session.exec(select(Folder).filter_by(**place)).first()
        session.add(folder := folder or Folder.model_validate(place))
        parent_id = folder.id
    return parent_id


def remove(session: Session, folder_id: str) -> None:
    """What it holds goes up one level."""
    if folder := get(session, folder_id):
        up = folder.parent_id
        session.exec(update(Document).filter_by(folder_id=folder_id).values(folder_id=up))
        session.exec(update(KeptFile).filter_by(folder_id=folder_id).values(folder_id=up))
        session.exec(update(Folder).filter_by(parent_id=folder_id).values(parent_id=up))
        session.delete(folder)
