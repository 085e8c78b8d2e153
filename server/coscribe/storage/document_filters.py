"""What a list or a search can be narrowed by, and the SQL that does it."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import PurePosixPath
from typing import Literal

from sqlalchemy import ColumnElement, false
from sqlmodel import col, select

from coscribe.storage.rights.grants import Who
from coscribe.storage.tables import Document, Tag
from coscribe.storage.tables.title_keys import name_key

Kind = Literal["written", "markdown", "text", "docx", "odt", "pdf", "html", "file"]
"""Written here, or the format that it came from. A `file` is kept as it is: no document is one."""

_KINDS: dict[str, Kind] = {
    ".docx": "docx",
    ".odt": "odt",
    ".pdf": "pdf",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".txt": "text",
    ".text": "text",
}


@dataclass(frozen=True, slots=True)
class Filters:
    """A document must meet all that are given. A period includes its start, and not its end.

    A template is read from the text. Before filtering by one, call `Descriptions.catch_up`.
    """

    changed_after: datetime | None = None
    changed_before: datetime | None = None
    created_after: datetime | None = None
    created_before: datetime | None = None
    author: str | None = None
    """The id of the account that created the document or, outside a project, owns it."""
    template: str | None = None
    kind: Kind | None = None
    tags: tuple[str, ...] = ()


NO_FILTERS = Filters()


def conditions(filters: Filters, who: Who) -> list[ColumnElement[bool]]:
    """Returns tests of a `Document` row. They do not check that `who` may read it."""
    tests = []
    if filters.changed_after:
        tests.append(col(Document.updated_at) >= filters.changed_after)
    if filters.changed_before:
        tests.append(col(Document.updated_at) < filters.changed_before)
    if filters.created_after:
        tests.append(col(Document.created_at) >= filters.created_after)
    if filters.created_before:
        tests.append(col(Document.created_at) < filters.created_before)
    if filters.author:
        tests.append(col(Document.owner_id) == filters.author)
    if filters.template:
        tests.append(col(Document.template) == filters.template)
    if filters.kind:
        tests.append(col(Document.kind) == filters.kind)
    return tests + [_has_tag(name) if sees_tags(who) else false() for name in filters.tags]


def sees_tags(who: Who) -> bool:
    """Tags are the team's own notes, like comments, so a guest neither sees nor filters by them."""
    return not who.links


def kind_of_import(file_name: str) -> Kind:
    return _KINDS.get(PurePosixPath(file_name).suffix.lower(), "markdown")


def _has_tag(name: str) -> ColumnElement[bool]:
    return col(Document.id).in_(select(Tag.document_id).filter_by(key=name_key(name)))
