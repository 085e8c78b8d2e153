"""Queries on the files that documents stand for: their names, their places and their images."""

from collections.abc import Collection, Mapping
from datetime import datetime
from pathlib import PurePosixPath
from typing import NamedTuple
from unicodedata import normalize

from sqlalchemy import ColumnElement
from sqlmodel import Session, and_, col, select

from coscribe.storage import assets, folders
from coscribe.storage.files import records
from coscribe.storage.tables import Asset, AssetLink, Document, DocumentFile, ImageFile


class Located(NamedTuple):
    document: Document
    folders: tuple[str, ...]
    """The names of its folders, from the top of its project."""
    file_name: str | None


class LocatedFile(NamedTuple):
    """A file that a project keeps as it is."""

    id: str
    folders: tuple[str, ...]
    name: str


def get(session: Session, document_id: str) -> DocumentFile | None:
    return session.get(DocumentFile, document_id)


def name_file(session: Session, document: Document, name: str, encoding: str | None = None) -> None:
    """Records that the document is the file of that name, which was imported or renamed."""
    name = normalize("NFC", name)
    file = get(session, document.id) or DocumentFile(document_id=document.id, name=name)
    file.name = name
    file.encoding = encoding or file.encoding
    session.add(file)
    document.name = PurePosixPath(name).stem


def add_spellings(session: Session, document_id: str, spellings: Mapping[str, list[str]]) -> None:
    if file := get(session, document_id):
        file.spellings = {**file.spellings, **spellings}


def in_project(session: Session, project_id: str) -> list[Located]:
    return _located(session, col(Document.project_id) == project_id)


def kept_in_project(session: Session, project_id: str) -> list[LocatedFile]:
    """Lists the project's files from the oldest, but for those in the trash."""
    paths = folders.paths(session, [project_id])
    files = sorted(records.of_project(session, project_id), key=lambda file: file.created_at)
    return [LocatedFile(file.id, paths.get(file.folder_id, ()), file.name) for file in files]


def names_in(session: Session, project_id: str, folder_id: str | None) -> list[str]:
    """Lists the file names of the imported documents that lie right in that folder."""
    query = select(DocumentFile.name).join(Document)
    return list(
        session.exec(query.filter_by(project_id=project_id, folder_id=folder_id, trashed_at=None))
    )


def among(session: Session, document_ids: Collection[str]) -> list[Located]:
    return _located(session, col(Document.id).in_(document_ids))


def personal(session: Session, owner_id: str, first: datetime, last: datetime) -> list[Located]:
    """Lists the person's documents outside any project that were imported between those times."""
    return _located(
        session,
        and_(
            Document.owner_id == owner_id,
            col(Document.project_id).is_(None),
            col(Document.created_at).between(first, last),
            col(DocumentFile.name).is_not(None),
        ),
    )


def add_image(session: Session, document_id: str, src: str, asset: Asset, file: bytes) -> None:
    """Makes `src` show the cleaned image, and keeps the file that it came from."""
    assets.add(session, document_id, src, asset)
    session.merge(ImageFile(document_id=document_id, src=src, asset_hash=asset.hash, data=file))


def image_files(session: Session, document_id: str) -> dict[str, bytes]:
    """Returns, by `src`, the files that the document's images came from."""
    is_current = and_(
        AssetLink.document_id == ImageFile.document_id,
        AssetLink.src == ImageFile.src,
        AssetLink.asset_hash == ImageFile.asset_hash,
    )
    query = select(ImageFile.src, ImageFile.data).join(AssetLink, is_current)
    return dict(session.exec(query.where(ImageFile.document_id == document_id)).all())


def _located(session: Session, condition: ColumnElement[bool]) -> list[Located]:
    """Lists the documents from the oldest, but for those in the trash."""
    query = select(Document, DocumentFile.name).outerjoin(DocumentFile)
    query = query.where(condition, col(Document.trashed_at).is_(None))
    rows = session.exec(query.order_by(col(Document.created_at), col(Document.id))).all()
    project_ids = {document.project_id for document, _ in rows if document.project_id}
    paths = folders.paths(session, project_ids)
    return [Located(document, paths.get(document.folder_id, ()), name) for document, name in rows]
