"""Queries on tags."""

from collections.abc import Collection, Sequence

from sqlmodel import Session, col, delete, func, select

from coscribe.errors import Conflict
from coscribe.storage import documents
from coscribe.storage.rights import grants
from coscribe.storage.tables import Document, Tag
from coscribe.storage.tables.title_keys import name_key, sort_key

MOST_TAGS = 20


def in_use(session: Session, who: grants.Who, project_id: str | None) -> list[tuple[str, int]]:
    """Lists the tags of the documents that the asker may read, each with how many carry it."""
    query = select(func.min(Tag.name), func.count()).select_from(Tag).join(Document)
    query = query.where(grants.MAY_READ).group_by(col(Tag.key))
    if project_id:
        query = query.where(Document.project_id == project_id)
    rows = session.exec(query, params=who.parameters())
    return sorted(((name, count) for name, count in rows), key=lambda tag: sort_key(tag[0]))


def of_document(session: Session, document_id: str) -> list[str]:
    return list(session.exec(select(Tag.name).filter_by(document_id=document_id)))


def change(
    session: Session, document_id: str, added: Sequence[str], removed: Collection[str]
) -> None:
    """Takes some tags off the document, then adds those that it lacks."""
    documents.get(session, document_id)
    own = delete(Tag).filter_by(document_id=document_id)
    session.exec(own.where(col(Tag.key).in_([name_key(name) for name in removed])))
    keys = set(session.exec(select(Tag.key).filter_by(document_id=document_id)))
    for name in added:
        if name_key(name) not in keys:
            keys.add(name_key(name))
            session.add(Tag(document_id=document_id, key=name_key(name), name=name))
    require_room(len(keys))


def require_room(count: int) -> None:
    if count > MOST_TAGS:
        raise Conflict("too_many_tags", "A document has {most} tags at most.", most=MOST_TAGS)
