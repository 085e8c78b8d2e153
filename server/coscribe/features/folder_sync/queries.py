"""Queries for a folder that is kept in step with a project."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from sqlmodel import Session

from coscribe.documents.names import title_of_file
from coscribe.storage import documents, folders, passages
from coscribe.storage.linking import document_files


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
