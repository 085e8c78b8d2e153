"""Queries on documents, their source and their versions."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy.orm import defer
from sqlmodel import Session, and_, col, or_, select, update

from coscribe.storage import assets, log
from coscribe.storage.tables import (
    Account,
    Asset,
    Document,
    Message,
    Project,
    Share,
    Source,
    Version,
)


class Listed(NamedTuple):
    document: Document
    owner: str
    role: str
    project: Project | None
    """Only if it is the asker's own."""


def create(
    session: Session,
    document: Document,
    snapshot: bytes,
    tree: bytes,
    source: str | None,
    answer_id: str | None,
    images: Mapping[str, Asset],
) -> str:
    """Return its id, or that of the document that this answer has made already."""
    answer = session.get(Message, answer_id) if answer_id else None
    if answer and answer.document_id:
        return answer.document_id
    session.add(document)
    session.flush()
    if answer:
        answer.document_id = document.id
    authors = [document.owner_id]
    seq = log.append(session, log.SNAPSHOT, log.New(document.id, snapshot, authors))
    document.title_seq = seq
    session.add(log.version(document, seq, tree, authors))
    for src, asset in images.items():
        assets.add(session, document.id, src, asset)
    if source is not None:
        session.add(Source(document_id=document.id, markdown=source.encode()))
    return document.id


def get(session: Session, document_id: str) -> Document:
    return session.get_one(Document, document_id)


def with_log(session: Session, document_id: str) -> tuple[Document, list[log.Entry]]:
    return get(session, document_id), log.after(session, document_id)


def ids(session: Session, project_id: str | None = None) -> list[str]:
    """Of one project, or of all documents."""
    query = select(Document.id).order_by(col(Document.created_at))
    return list(
        session.exec(query.where(Document.project_id == project_id) if project_id else query)
    )


def visible_to(session: Session, account_id: str, only: str | None = None) -> list[Listed]:
    shared = and_(Share.document_id == Document.id, Share.account_id == account_id)
    query = (
        select(Document, Account.name, Share.role, Project)
        .join(Account, col(Account.id) == Document.owner_id)
        .outerjoin(Share, shared)
        .outerjoin(Project, and_(Project.id == Document.project_id, Project.owner_id == account_id))
        .where(or_(Document.owner_id == account_id, col(Share.role).is_not(None)))
        .order_by(col(Document.updated_at).desc())
    )
    rows = session.exec(query.where(Document.id == only) if only else query)
    return [Listed(found, owner, role or "owner", project) for found, owner, role, project in rows]


def set_title(session: Session, document_id: str, title: str, seq: int) -> None:
    older = and_(Document.id == document_id, Document.title_seq < seq)
    session.exec(update(Document).where(older).values(title=title, title_seq=seq))


def source(session: Session, document_id: str) -> str | None:
    found = session.get(Source, document_id)
    return found.markdown.decode() if found else None


def version_trees(session: Session, document_id: str) -> list[bytes]:
    query = select(Version.tree).where(Version.document_id == document_id)
    return list(session.exec(query.order_by(col(Version.seq).desc())))


def versions(session: Session, document_id: str) -> list[tuple[Version, list[str]]]:
    """Newest first, without their trees, each with its authors' names."""
    query = select(Version).where(Version.document_id == document_id)
    query = query.options(defer(Version.tree))  # type: ignore[arg-type]
    found = list(session.exec(query.order_by(col(Version.seq).desc())))
    ids = {author for version in found for author in version.authors}
    names = dict(
        session.exec(select(Account.id, Account.name).where(col(Account.id).in_(ids))).all()
    )
    return [(each, [names.get(author, author) for author in each.authors]) for each in found]
