"""The transactions that add and change a file. Each holds if its place has changed meanwhile."""

from collections.abc import Sequence

from sqlmodel import Session

from coscribe.documents.service import Place
from coscribe.errors import Conflict
from coscribe.storage import documents, folders
from coscribe.storage.files import contents, records
from coscribe.storage.tables import KeptFile


def add(session: Session, file: KeptFile, subfolders: Sequence[str], data: bytes) -> None:
    """Stores the file under those subfolders of its folder, which are made if need be.

    If its folder has just been deleted, they start from the top of its project.
    """
    assert file.project_id
    documents.require_project(session, file.project_id)
    file.folder_id = folders.along(session, file.project_id, file.folder_id, subfolders)
    session.flush()
    records.set_name(file, file.name)
    contents.add(session, file, data)


def change(
    session: Session, actor_id: str, seen: KeptFile, name: str | None, place: Place | None
) -> None:
    """Renames or moves the file, unless it has changed hands since the actor's rights were read."""
    file = records.get(session, seen.id)
    if (file.project_id, file.owner_id) != (seen.project_id, seen.owner_id):
        raise Conflict("file_just_moved", "Someone has just moved this file. Look again.")
    if name is not None:
        records.set_name(file, name)
    if place is not None:
        if place.project_id:
            documents.require_project(session, place.project_id)
        records.move(session, actor_id, file, *place)
