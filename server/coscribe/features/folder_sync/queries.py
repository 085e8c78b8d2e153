"""Queries for a folder that is kept in step with a project."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from sqlmodel import Session, col, select

from coscribe.documents.names import title_of_file
from coscribe.storage import documents, folders, passages
from coscribe.storage.linking import document_files
from coscribe.storage.tables import Version

_VERSIONS_COMPARED = 20


def synced_after(session: Session, document_id: str, seq: int) -> list[bytes]:
    """Returns the packed trees that a folder has had after that entry, from the newest."""
    synced = select(Version.tree).filter_by(document_id=document_id, synced=True)
    later = synced.where(Version.seq > seq)
    return list(session.exec(later.order_by(col(Version.seq).desc()).limit(_VERSIONS_COMPARED)))


def move_folder(session: Session, folder_id: str, names: Sequence[str]) -> None:
    """Gives the folder that path from the top of its project, with all that it holds."""
    if folder := folders.get(session, folder_id):
        parent_id = folders.along(session, folder.project_id, None, names[:-1])
        session.flush()
        session.expunge(folder)  # `save` must find it where it was.
        folders.save(session, folder.sqlmodel_update({"parent_id": parent_id, "name": names[-1]}))


def move(
    session: Session, document_id: str, folder_names: Sequence[str] | None, name: str | None
) -> None:
    """Puts the document under those folders, and names its file. None leaves either as it is."""
    document = documents.get(session, document_id)
    if folder_names is not None and document.project_id:
        folder_id = folders.along(session, document.project_id, None, folder_names)
        session.flush()
        document.folder_id = folder_id
    if name is not None:
        document_files.name_file(session, document, name)
        if document.given_title is not None:
            documents.rename(session, document_id, title_of_file(PurePosixPath(name).stem))
        passages.index_title(session, document)
