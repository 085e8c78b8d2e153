"""Queries on the links between documents, and on the headings that they lead to."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime

from sqlmodel import Session, col, delete, func, insert, or_, select

from coscribe.storage.rights import grants
from coscribe.storage.tables import Document, DocumentLink, LinkSurvey, Version
from coscribe_document.headings import Renamed
from coscribe_document.link_survey import Survey

_VERSIONS_READ = 5
_ALL_BEHIND = (
    select(Document.id)
    .outerjoin(LinkSurvey)
    .where(func.coalesce(LinkSurvey.seq, 0) < Document.seq)
    .order_by(col(Document.updated_at).desc())
)
_BEHIND = _ALL_BEHIND.where(col(Document.trashed_at).is_(None))


def save(session: Session, document_id: str, seq: int, survey: Survey, renamed: Renamed) -> None:
    """Keeps the survey, unless the document has gone or has a later one."""
    earlier = session.get(LinkSurvey, document_id)
    if (earlier and earlier.seq >= seq) or not session.get(Document, document_id):
        return
    if earlier:
        session.exec(delete(DocumentLink).filter_by(document_id=document_id))
    row = earlier or LinkSurvey(document_id=document_id, seq=seq, headings=[], renamed={})
    row.seq = seq
    row.headings = list(survey.headings)
    row.renamed = dict(renamed)
    session.add(row)
    links = [
        {"document_id": document_id, "href": href, "target": target}
        for href, target in survey.targets.items()
    ]
    if links:
        session.connection().execute(insert(DocumentLink), links)


def survey(session: Session, document_id: str) -> LinkSurvey | None:
    return session.get(LinkSurvey, document_id)


def versions_after(session: Session, document_id: str, seq: int) -> list[tuple[int, bytes]]:
    """Returns the `seq` and the packed tree of the first version after that entry, and of the
    latest few, in order.
    """
    later = select(Version.seq, Version.tree).where(
        Version.document_id == document_id, Version.seq > seq
    )
    first = session.exec(later.order_by(col(Version.seq)).limit(1))
    latest = session.exec(later.order_by(col(Version.seq).desc()).limit(_VERSIONS_READ))
    return sorted(dict([*first, *latest]).items())


def is_behind(session: Session, document_id: str) -> bool:
    return session.exec(_ALL_BEHIND.where(Document.id == document_id)).first() is not None


def all_behind(session: Session, most: int | None = None) -> list[str]:
    """Lists the documents that have changed since their survey, latest first, even in the trash."""
    return list(session.exec(_ALL_BEHIND.limit(most)))


def behind_for(session: Session, who: grants.Who) -> list[str]:
    """Lists the documents that the asker may read and that have changed since their survey."""
    return list(session.exec(_BEHIND.where(grants.MAY_READ), params=who.parameters()))


def behind_and_quiet(session: Session, since: datetime) -> list[str]:
    return list(session.exec(_BEHIND.where(Document.updated_at < since)))


def linking_to(session: Session, who: grants.Who, document_id: str) -> list[Document]:
    """Lists the other documents that link to this one, of those that the asker may read."""
    sources = select(DocumentLink.document_id).filter_by(target=document_id)
    query = select(Document).where(
        col(Document.id).in_(sources), Document.id != document_id, grants.MAY_READ
    )
    return list(session.exec(query, params=who.parameters()))


def linked_from(session: Session, who: grants.Who | None, document_id: str) -> list[str]:
    """Lists the documents that this one links to, of those that the asker, if any, may read."""
    targets = select(DocumentLink.target).filter_by(document_id=document_id)
    query = select(Document.id).where(col(Document.id).in_(targets))
    if who is None:
        return list(session.exec(query))
    return list(session.exec(query.where(grants.MAY_READ), params=who.parameters()))


def to_files(
    session: Session, project_id: str | None, document_ids: Collection[str], names: Collection[str]
) -> dict[str, list[str]]:
    """Returns, by document of that project or of none, the addresses that still name files.

    They are those that stand in the given documents, and those that name one of the given files.
    """
    query = (
        select(DocumentLink.document_id, DocumentLink.href)
        .join(Document)
        .where(Document.project_id == project_id, col(DocumentLink.target).contains("."))
        .where(or_(col(Document.id).in_(document_ids), col(DocumentLink.target).in_(names)))
    )
    found = defaultdict(list)
    for document_id, href in session.exec(query):
        found[document_id].append(href)
    return found
