"""Queries on documents and their source."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlmodel import Session, and_, col, delete, select, update

from coscribe.errors import NotFound
from coscribe.storage import assets, grants, log, passages
from coscribe.storage.linking import document_links
from coscribe.storage.tables import (
    Account,
    Asset,
    Document,
    Folder,
    Message,
    Original,
    Pin,
    Project,
    Source,
)
from coscribe_document.link_survey import Survey


class Listed(NamedTuple):
    document: Document
    owner: str
    role: str
    project: Project | None
    """Only if the asker may see it."""
    pinned: bool


class Contents(NamedTuple):
    """What a new document is stored with."""

    snapshot: bytes
    tree: bytes
    source: str | None
    passages: Sequence[passages.Row]
    images: Mapping[str, Asset]
    original: Original | None
    survey: Survey | None = None


def create(session: Session, document: Document, contents: Contents, answer_id: str | None) -> str:
    """Return its id, or that of the document that this answer has made already."""
    answer = session.get(Message, answer_id) if answer_id else None
    if answer and answer.document_id:
        return answer.document_id
    if document.folder_id and not session.get(Folder, document.folder_id):
        document.folder_id = None  # It was deleted while the file was read.
    session.add(document)
    session.flush()
    if answer:
        answer.document_id = document.id
    authors = [document.owner_id]
    seq = log.append(session, log.SNAPSHOT, log.New(document.id, contents.snapshot, authors))
    document.title_seq = seq
    session.add(log.version(document, seq, contents.tree, authors))
    for src, asset in contents.images.items():
        assets.add(session, document.id, src, asset)
    if contents.survey:
        document_links.save(session, document.id, seq, contents.survey, {})
    if contents.source is not None:
        session.add(Source(document_id=document.id, markdown=contents.source.encode()))
    if contents.original:
        contents.original.document_id = document.id
        session.add(contents.original)
    if len(contents.passages) <= passages.ROWS_AT_ONCE:  # Else it is indexed later, in steps.
        passages.save(session, document.id, seq, document.title, contents.passages)
    return document.id


def get(session: Session, document_id: str) -> Document:
    if found := session.get(Document, document_id):
        return found
    raise NotFound("document_just_deleted", "The document has just been deleted.")


def with_log(session: Session, document_id: str) -> tuple[Document, list[log.Entry]]:
    return get(session, document_id), log.after(session, document_id)


def ids(session: Session, project_id: str | None = None) -> list[str]:
    """Of one project, or of all documents, but for those in the trash."""
    query = select(Document.id).where(col(Document.trashed_at).is_(None))
    query = query.where(Document.project_id == project_id) if project_id else query
    return list(session.exec(query.order_by(col(Document.created_at))))


def visible_to(session: Session, who: grants.Who, only: str | None = None) -> list[Listed]:
    query = (
        select(Document, Account.name, grants.READABLE.c.role, Project)
        .join(grants.READABLE, grants.READABLE.c.document_id == Document.id)
        .join(Account, col(Account.id) == Document.owner_id)
        .outerjoin(Project, col(Project.id) == Document.project_id)
        .order_by(col(Document.updated_at).desc())
    )
    query = query.where(grants.READABLE.c.document_id == only) if only else query
    projects = grants.project_roles(session, who)
    pinned = set(session.exec(select(Pin.document_id).filter_by(account_id=who.id)))
    found: dict[str, Listed] = {}
    for document, owner, role, project in session.exec(query, params=who.parameters()):
        if earlier := found.get(document.id):
            role = grants.best([role, earlier.role])
        shown = project if project and project.id in projects else None
        found[document.id] = Listed(document, owner, role, shown, document.id in pinned)
    return list(found.values())


def set_title(session: Session, document_id: str, title: str, seq: int) -> None:
    older = and_(Document.id == document_id, Document.title_seq < seq)
    session.exec(update(Document).where(older).values(title=title, title_seq=seq))


def source(session: Session, document_id: str) -> str | None:
    found = session.get(Source, document_id)
    return found.markdown.decode() if found else None


def pin(session: Session, account_id: str, document_id: str, pinned: bool) -> None:
    session.exec(delete(Pin).filter_by(account_id=account_id, document_id=document_id))
    if pinned:
        session.add(Pin(account_id=account_id, document_id=get(session, document_id).id))
