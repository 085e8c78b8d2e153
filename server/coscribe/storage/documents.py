"""Queries on documents and their source."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlmodel import Session, col, delete, select

from coscribe.errors import NotFound
from coscribe.storage import assets, document_filters, log, passages
from coscribe.storage.linking import document_links
from coscribe.storage.rights import grants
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
    Tag,
)
from coscribe.storage.tables.title_keys import sort_key
from coscribe_document.link_survey import Survey

_IS_UNDESCRIBED = col(Document.template_seq) < col(Document.seq)
_HAS_NO_GIVEN_TITLE = col(Document.given_title).is_(None)


class Listed(NamedTuple):
    document: Document
    owner: str
    role: str
    project: Project | None
    """Only if the asker may see it."""
    pinned: bool
    tags: list[str]


class Description(NamedTuple):
    """What a document's text said of it at the log entry `seq`."""

    document_id: str
    seq: int
    title: str
    template: str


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
    require_project(session, document.project_id)
    if document.folder_id and not session.get(Folder, document.folder_id):
        document.folder_id = None  # It was deleted while the file was read.
    session.add(document)
    session.flush()
    if answer:
        answer.document_id = document.id
    authors = [document.owner_id]
    seq = log.append(session, log.SNAPSHOT, log.New(document.id, contents.snapshot, authors))
    document.title_seq = seq
    document.template_seq = seq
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


def require_project(session: Session, project_id: str | None) -> None:
    """Raises NotFound if the project was deleted after the right to add to it was checked."""
    if project_id and not session.get(Project, project_id):
        raise NotFound("project_just_deleted", "The project has just been deleted.")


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


def visible_to(
    session: Session, who: grants.Who, *, among: Collection[str] | None = None
) -> list[Listed]:
    """Lists all the documents that the asker may read, or those `among` some, from the latest."""
    readable = grants.READABLE if among is None else grants.READABLE_AMONG
    parameters = who.parameters() | {"among": list(among or ())}
    query = (
        select(Document, Account.name, readable.c.role, Project)
        .join(readable, readable.c.document_id == Document.id)
        .join(Account, col(Account.id) == Document.owner_id)
        .outerjoin(Project, col(Project.id) == Document.project_id)
        .order_by(col(Document.updated_at).desc())
    )
    projects = grants.project_roles(session, who)
    pinned = set(session.exec(select(Pin.document_id).filter_by(account_id=who.id)))
    tags = _tags(session, who, among)
    found: dict[str, Listed] = {}
    for document, owner, role, project in session.exec(query, params=parameters):
        if earlier := found.get(document.id):
            role = grants.best([role, earlier.role])
        found[document.id] = Listed(
            document=document,
            owner=owner,
            role=role,
            project=project if project and project.id in projects else None,
            pinned=document.id in pinned,
            tags=tags.get(document.id, []),
        )
    return list(found.values())


def _tags(session: Session, who: grants.Who, among: Collection[str] | None) -> dict[str, list[str]]:
    """Returns the names of the tags of each document, in alphabetical order."""
    if not document_filters.sees_tags(who):
        return {}
    wanted = select(Document.id).where(grants.MAY_READ) if among is None else among
    query = select(Tag.document_id, Tag.name).where(col(Tag.document_id).in_(wanted))
    rows = session.exec(query, params=who.parameters())
    names: dict[str, list[str]] = {}
    for document_id, name in sorted(rows, key=lambda row: sort_key(row[1])):
        names.setdefault(document_id, []).append(name)
    return names


def rename(session: Session, document_id: str, title: str | None) -> None:
    """Gives the document a title, or with None that of its text. Search finds it by that."""
    document = get(session, document_id)
    if document.given_title != title:
        document.given_title = title
        passages.index_title(session, document)


def describe(session: Session, descriptions: Sequence[Description]) -> None:
    """Stores titles and templates, but for those of which a later one is known."""
    for description in descriptions:
        document = session.get(Document, description.document_id)
        if document and document.title_seq < description.seq:
            document.title = description.title
            document.title_seq = description.seq
        if document and document.template_seq < description.seq:
            document.template = description.template
            document.template_seq = description.seq


def undescribed(session: Session, who: grants.Who, titles_only: bool) -> dict[str, int]:
    """Returns the asker's documents whose title or template is stale, each with its last entry."""
    # The few stale documents are found first, by their own index.
    stale = select(Document.id).where(_IS_UNDESCRIBED).cte().prefix_with("MATERIALIZED")
    own_row = select(Document.seq).where(Document.id == stale.c.id, grants.MAY_READ)
    if titles_only:
        own_row = own_row.where(Document.title_seq < Document.seq, _HAS_NO_GIVEN_TITLE)
    rows = session.exec(select(stale.c.id, own_row.scalar_subquery()), params=who.parameters())
    return {document_id: seq for document_id, seq in rows if seq is not None}


def undescribed_and_quiet(session: Session, since: datetime) -> dict[str, int]:
    """Returns the same for everyone's documents that have not changed since then."""
    query = select(Document.id, Document.seq).where(_IS_UNDESCRIBED, Document.updated_at < since)
    return dict(session.exec(query).all())


def source(session: Session, document_id: str) -> str | None:
    found = session.get(Source, document_id)
    return found.markdown.decode() if found else None


def pin(session: Session, account_id: str, document_id: str, pinned: bool) -> None:
    session.exec(delete(Pin).filter_by(account_id=account_id, document_id=document_id))
    if pinned:
        session.add(Pin(account_id=account_id, document_id=get(session, document_id).id))
