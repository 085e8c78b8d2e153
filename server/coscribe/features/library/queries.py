"""Queries on the list of documents.

A list is merged from *sources*: the person's own documents, those shared with them one by one, and
each of their projects. An index gives each large source in order, so a page reads no further into
it than the page is long.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, case, tuple_
from sqlmodel import Session, and_, col, delete, or_, select

from coscribe.features.library.pages import TOP, Listing, Position
from coscribe.storage import document_filters, documents, folders
from coscribe.storage.rights import grants
from coscribe.storage.rights.grants import Who
from coscribe.storage.tables import Account, Document, Pin, Visit
from coscribe.storage.tables.title_keys import plain_words

MOST_VISITS = 100
_LOADED_AT_ONCE = 500

_ID = col(Document.id)
_PROJECT = col(Document.project_id)
_FOLDER = col(Document.folder_id)
_KEYS: dict[str, Any] = {
    "changed": Document.updated_at,
    "created": Document.created_at,
    "title": Document.sort_key,
    "opened": Visit.opened_at,
}


class Source(NamedTuple):
    holds: ColumnElement[bool]
    null_columns: Sequence[Any] = ()
    """PostgreSQL walks an index past a column that is null only if the query sorts by it too."""


class Page(NamedTuple):
    documents: list[documents.Listed]
    positions: dict[str, Position]
    last: Position | None
    """The next page starts after it. It is None if there is no next page."""


class Choices(NamedTuple):
    authors: list[tuple[str, str]]
    """Each is an account's id and its name."""
    templates: list[str]
    kinds: list[str]


def page(
    session: Session, who: Who, listing: Listing, after: Position | None, limit: int | None
) -> Page:
    """Lists `limit` documents that the asker may read, or all. The caller checks the project."""
    positions = _positions(session, who, listing, after, None if limit is None else limit + 1)
    shown = {position.document_id: position for position in positions[:limit]}
    ids = list(shown)
    loaded = {
        listed.document.id: listed
        for start in range(0, len(ids), _LOADED_AT_ONCE)
        for listed in documents.visible_to(session, who, among=ids[start : start + _LOADED_AT_ONCE])
    }
    return Page(
        documents=[loaded[document_id] for document_id in ids if document_id in loaded],
        positions=shown,
        last=shown[ids[-1]] if len(positions) > len(ids) else None,
    )


def choices(session: Session, who: Who, project_id: str | None) -> Choices:
    """Returns the values that filters can take among the documents that the asker may read."""
    query = select(Account.id, Account.name, Document.template, Document.kind).distinct()
    query = query.select_from(Document).join(Account).where(grants.MAY_READ)
    if project_id:
        query = query.where(Document.project_id == project_id)
    rows = session.exec(query, params=who.parameters()).all()
    authors = {(account_id, name) for account_id, name, _, _ in rows}
    return Choices(
        authors=sorted(authors, key=lambda author: (plain_words(author[1]), author[0])),
        templates=sorted({template for _, _, template, _ in rows if template}),
        kinds=sorted({kind for _, _, _, kind in rows}),
    )


def record_visit(session: Session, account_id: str, document_id: str) -> None:
    """Notes that the person has just opened the document, and forgets their oldest visits."""
    session.merge(Visit(account_id=account_id, document_id=documents.get(session, document_id).id))
    latest = select(Visit.document_id).filter_by(account_id=account_id)
    latest = latest.order_by(col(Visit.opened_at).desc()).limit(MOST_VISITS)
    own = delete(Visit).filter_by(account_id=account_id)
    session.exec(own.where(col(Visit.document_id).not_in(latest)))


def given_titles(
    session: Session, owner_id: str, project_id: str | None, folder_id: str | None
) -> set[str | None]:
    """Returns the titles that were given to the documents of a folder, or to a person's own."""
    query = select(Document.given_title).filter_by(
        project_id=project_id, folder_id=folder_id, trashed_at=None
    )
    return set(session.exec(query if project_id else query.filter_by(owner_id=owner_id)))


def _positions(
    session: Session, who: Who, listing: Listing, after: Position | None, most: int | None
) -> list[Position]:
    """Returns the first positions that come after `after`, in order."""
    is_pinned = _ID.in_(select(Pin.document_id).filter_by(account_id=who.id))
    sources = _sources(session, who, listing)
    if not listing.pinned_first:
        return _merged(session, who, listing, sources, after, most)
    pinned = []
    if after is None or after.is_pinned:
        readable_pins = Source(and_(is_pinned, _unindexed(_in_place(session, listing))))
        pinned = _merged(session, who, listing, [readable_pins], after, most)
        after = None
    unpinned = [source._replace(holds=and_(source.holds, ~is_pinned)) for source in sources]
    others = _merged(session, who, listing, unpinned, after, most)
    return [*(position._replace(is_pinned=True) for position in pinned), *others][:most]


def _sources(session: Session, who: Who, listing: Listing) -> list[Source]:
    if listing.ids is not None or listing.order == "opened":  # These are few.
        return [Source(_unindexed(_in_place(session, listing)))]
    if listing.project_id:
        return _sources_in_project(session, listing.project_id, listing)
    projects = grants.project_roles(session, who)
    return [
        Source(and_(Document.owner_id == who.id, _PROJECT.is_(None)), [_PROJECT]),
        Source(grants.IS_GRANTED),
        *(Source(col(Document.project_id) == project_id) for project_id in projects),
    ]


def _sources_in_project(session: Session, project_id: str, listing: Listing) -> list[Source]:
    in_project = col(Document.project_id) == project_id
    folder_id = listing.folder_id
    if folder_id is None or (folder_id == TOP and listing.deep):
        return [Source(in_project)]
    if folder_id == TOP:
        return [Source(and_(in_project, _FOLDER.is_(None)), [_FOLDER])]
    folder_ids = folders.below(session, project_id, folder_id) if listing.deep else [folder_id]
    return [Source(and_(in_project, Document.folder_id == folder_id)) for folder_id in folder_ids]


def _in_place(session: Session, listing: Listing) -> ColumnElement[bool]:
    """Returns one test of whether a document is readable and lies in the listed place."""
    if not listing.project_id:
        return grants.MAY_READ
    sources = _sources_in_project(session, listing.project_id, listing)
    return and_(grants.MAY_READ, or_(*(source.holds for source in sources)))


def _unindexed(test: ColumnElement[bool]) -> ColumnElement[bool]:
    """Hides a test from the planner, which would start from the many documents that pass it."""
    return case((test, 1), else_=0) == 1


def _merged(
    session: Session,
    who: Who,
    listing: Listing,
    sources: Sequence[Source],
    after: Position | None,
    most: int | None,
) -> list[Position]:
    key = _KEYS[listing.order]
    query = select(key, _ID).select_from(Document).where(*_conditions(who, listing)).limit(most)
    if listing.order == "opened":
        query = query.join(Visit).where(Visit.account_id == who.id)
    if after:
        own = tuple_(key, _ID)
        last = (after.key, after.document_id)
        query = query.where(own < last if listing.descends else own > last)
    found: set[Position] = set()
    for source in sources:
        columns = [*source.null_columns, key, _ID]
        order = [column.desc() for column in columns] if listing.descends else columns
        rows = session.exec(query.where(source.holds).order_by(*order), params=who.parameters())
        found.update(Position(False, *row) for row in rows)
    return sorted(found, reverse=listing.descends)[:most]


def _conditions(who: Who, listing: Listing) -> list[ColumnElement[bool]]:
    tests = document_filters.conditions(listing.filters, who)
    tests += [col(Document.trashed_at).is_(None), grants.IS_WITHIN_LIMIT]
    tests += [col(Document.title_words).contains(f" {word}") for word in plain_words(listing.title)]
    if listing.ids is not None:
        tests.append(_ID.in_(listing.ids))
    return tests
