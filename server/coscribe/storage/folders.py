"""Queries on the folders of projects."""

from collections.abc import Collection, Sequence
from itertools import count

from sqlmodel import Session, col, delete, func, select, update

from coscribe.errors import Conflict, NotFound, WrongCall
from coscribe.storage.rights import activity
from coscribe.storage.tables import Document, Folder, KeptFile
from coscribe.storage.tables.title_keys import name_key
from coscribe_document.causes import explain

DEEPEST = 20
_LONGEST_NAME = 100
ABSENT = explain("no_such_folder", "There is no such folder, or it is not shared with you.")


def get(session: Session, folder_id: str) -> Folder | None:
    return session.get(Folder, folder_id)


def of_projects(session: Session, project_ids: Collection[str]) -> list[Folder]:
    query = select(Folder).where(col(Folder.project_id).in_(project_ids))
    return list(session.exec(query.order_by(func.lower(Folder.name))))


def paths(session: Session, project_ids: Collection[str]) -> dict[str | None, tuple[str, ...]]:
    """Returns, by id, the names that lead to each folder of those projects. None has no name."""
    known = {folder.id: folder for folder in of_projects(session, project_ids)}

    def names(folder_id: str | None) -> tuple[str, ...]:
        folder = known.get(folder_id or "")
        return (*names(folder.parent_id), folder.name) if folder else ()

    return {folder_id: names(folder_id) for folder_id in (None, *known)}


def names_to(session: Session, folder_id: str | None) -> list[str]:
    """Returns the names that lead to one folder, from the top of its project."""
    folder = get(session, folder_id) if folder_id else None
    return [*names_to(session, folder.parent_id), folder.name] if folder else []


def require_in(session: Session, project_id: str | None, folder_id: str | None) -> None:
    found = get(session, folder_id) if folder_id else None
    if folder_id is not None and (found is None or found.project_id != project_id):
        raise NotFound.of(ABSENT)


def save(session: Session, folder: Folder) -> None:
    """Adds or changes a folder. Its name must differ from its siblings' by more than its case."""
    require_in(session, folder.project_id, folder.parent_id)
    namesake = _children(session, folder.project_id, folder.parent_id).get(name_key(folder.name))
    if namesake and namesake.id != folder.id:
        raise Conflict(
            "folder_name_taken",
            'There is already a folder called "{name}" there. Choose another name.',
            name=namesake.name,
        )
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
        folder = _children(session, project_id, parent_id).get(name_key(name))
        folder = folder or Folder(project_id=project_id, parent_id=parent_id, name=name)
        session.add(folder)
        session.flush()  # Else a document could be moved into it before it is inserted.
        parent_id = folder.id
    session.flush()  # A row that is then moved there could be written before its folder.
    return parent_id


def remove(session: Session, actor_id: str, folder_id: str) -> None:
    """What it holds goes up one level. A folder whose name is taken there gets a number."""
    if folder := get(session, folder_id):
        item = activity.Item("folder", folder.id, folder.name, folder.project_id)
        activity.record(session, actor_id, activity.Action.DELETED, item)
        up = folder.parent_id
        session.exec(update(Document).filter_by(folder_id=folder_id).values(folder_id=up))
        session.exec(update(KeptFile).filter_by(folder_id=folder_id).values(folder_id=up))
        _lift_children(session, folder)
        session.delete(folder)


def remove_if_empty(session: Session, folder_ids: Collection[str]) -> None:
    """Removes those of the folders that hold nothing, or only others of them that are removed."""

    def is_empty(folder_id: str) -> bool:
        holders = (Document.folder_id, KeptFile.folder_id, Folder.parent_id)
        queries = (select(col(holder)).where(holder == folder_id).limit(1) for holder in holders)
        return not any(session.exec(query).first() for query in queries)

    for _ in folder_ids:
        for folder_id in filter(is_empty, folder_ids):
            session.exec(delete(Folder).filter_by(id=folder_id))


def below(session: Session, project_id: str, folder_id: str) -> list[str]:
    """Returns the id of the folder, and those of the folders that it holds at any depth."""
    all_folders = of_projects(session, [project_id])
    found = []
    level = {folder_id}
    for _ in range(DEEPEST):
        found += sorted(level)
        level = {folder.id for folder in all_folders if folder.parent_id in level}
    return found


def _children(session: Session, project_id: str, parent_id: str | None) -> dict[str, Folder]:
    """Returns the folders that lie right there, each by the key of its name."""
    query = select(Folder).filter_by(project_id=project_id, parent_id=parent_id)
    return {name_key(folder.name): folder for folder in session.exec(query)}


def _lift_children(session: Session, folder: Folder) -> None:
    children = _children(session, folder.project_id, folder.id)
    above = _children(session, folder.project_id, folder.parent_id).keys() - {name_key(folder.name)}
    taken = above | children.keys()
    for key, child in children.items():
        child.parent_id = folder.parent_id
        if key in above:
            child.name = _numbered(child.name, taken)
            taken.add(name_key(child.name))


def _numbered(name: str, taken: Collection[str]) -> str:
    endings = (f" ({number})" for number in count(2))
    names = (name[: _LONGEST_NAME - len(ending)] + ending for ending in endings)
    return next(candidate for candidate in names if name_key(candidate) not in taken)
