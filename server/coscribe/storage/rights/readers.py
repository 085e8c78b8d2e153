"""Queries on everyone whom a text would reach: accounts, links, sites, and invited people."""

from collections.abc import Collection, Set
from functools import cache
from typing import Literal, NamedTuple

from sqlmodel import Session

from coscribe.storage import sites
from coscribe.storage.rights import grants, links, tickets
from coscribe.storage.rights.subjects import Subject
from coscribe.storage.tables import Document, Grant

_COMMENTS = "comments"
_PAST = "past"


class Reader(NamedTuple):
    """A link or a published site is a reader of its own, since nobody knows who is behind it."""

    kind: Literal["account", "link", "site", "invitation"]
    id: str


def comments_of(document_id: str) -> str:
    """Returns the source that stands for its comments, which no guest or visitor may read."""
    return f"{document_id}/{_COMMENTS}"


def past_of(document_id: str) -> str:
    """Returns the source that stands for its history, which only its editors may read."""
    return f"{document_id}/{_PAST}"


def document_of(source_id: str) -> str:
    return source_id.partition("/")[0]


class SourceDocument(NamedTuple):
    id: str
    """That of a document, of a project, or of a document's comments or past."""
    project_id: str | None
    """Its project when it was read, whose readers stand for its own once it is erased."""


def closed_to_some_reader(
    session: Session, target: Subject, sources: Collection[SourceDocument], asker_id: str
) -> set[str]:
    """Returns the ids of the sources that some reader of the target may not read.

    The asker is left out, having seen them already. A source in the trash keeps its readers.
    """

    @cache
    def of_project(project_id: str | None) -> Set[Reader]:
        return _readers(session, Subject("project", project_id)) if project_id else set()

    def is_open_to_all(source: SourceDocument) -> bool:
        document_id, _, part = source.id.partition("/")
        if not all(_may_read_part(session, reader, document_id, part) for reader in readers):
            return False
        document = session.get(Document, document_id)
        if document is None:
            return readers <= of_project(source.project_id)
        if readers <= of_project(document.project_id):
            return True
        return readers <= _readers(session, Subject("document", document_id))

    if not sources:
        return set()
    readers = _readers(session, target) - {Reader("account", asker_id)}
    return {source.id for source in sources if readers and not is_open_to_all(source)}


def _may_read_part(session: Session, reader: Reader, document_id: str, part: str) -> bool:
    """Tells whether one who may read the document's text may read that part of it too."""
    if not part:
        return True
    if reader.kind == "link":
        role = session.get_one(Grant, reader.id).role
        return role in grants.WRITING if part == _PAST else role != "viewer"
    if part == _COMMENTS:
        return reader.kind != "site"
    is_account = reader.kind == "account"
    return is_account and grants.role(session, document_id, grants.Who(reader.id)) in grants.WRITING


def _readers(session: Session, subject: Subject) -> set[Reader]:
    if subject.kind == "project":
        accounts = grants.project_readers(session, subject.id)
        return {Reader("account", each) for each in accounts} | _visitors(session, subject)
    found = {Reader("account", account.id) for account in grants.people(session, subject.id)}
    document = session.get(Document, subject.id)
    if document and document.project_id:
        found |= _readers(session, Subject("project", document.project_id))
    if published := sites.publication(session, subject.id):
        site, _ = published
        found.add(Reader("site", site.project_id))
    return found | _visitors(session, subject)


def _visitors(session: Session, subject: Subject) -> set[Reader]:
    """Lists the links and the invitations that have not expired."""
    live = {Reader("link", link.id) for link in links.live(session, subject)}
    invited = {Reader("invitation", offer.email) for offer in tickets.offers(session, subject)}
    return live | invited
