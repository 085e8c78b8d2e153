"""Projects, folders and documents, and what is kept beside a document."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, BigInteger, Index, Integer, event, false
from sqlmodel import Field, SQLModel

from coscribe.storage.tables import title_keys
from coscribe.storage.tables.base import new_id, now
from coscribe_document.causes import Cause

_ROW_ID: Any = BigInteger().with_variant(Integer, "sqlite")
_LISTS = {
    "folder": ("project_id", "folder_id"),
    "project": ("project_id",),
    "owner": ("owner_id", "project_id"),
}
"""The columns that pick the documents of each kind of list."""


class Project(SQLModel, table=True):
    """It owns its documents. Its own owners are those whose grant says so."""

    id: str = Field(default_factory=new_id, primary_key=True)
    name: str
    instructions: str = Field(default="", sa_column_kwargs={"server_default": ""})
    """They go with every message to the chat in it."""
    created_at: datetime = Field(default_factory=now)


class Folder(SQLModel, table=True):
    id: str = Field(default_factory=new_id, primary_key=True)
    project_id: str = Field(foreign_key="project.id", ondelete="CASCADE", index=True)
    parent_id: str | None = None
    name: str


class Document(SQLModel, table=True):
    # Each list has an index for each order, so that a page costs the same in a store of any size.
    __table_args__ = tuple(
        Index(f"ix_document_of_{name}_by_{order}", *columns, order, "id", "trashed_at")
        for name, columns in _LISTS.items()
        for order in ("updated_at", "created_at", "sort_key")
    )

    id: str = Field(default_factory=new_id, primary_key=True)
    owner_id: str = Field(foreign_key="account.id", index=True)
    """Outside any project, its owner. In a project, the person who created it or brought it in."""
    project_id: str | None = Field(
        default=None, foreign_key="project.id", ondelete="SET NULL", index=True
    )
    folder_id: str | None = Field(
        default=None, foreign_key="folder.id", ondelete="SET NULL", index=True
    )
    schema_version: int
    epoch: str = Field(default_factory=new_id)
    name: str = ""
    """Stands for the title while the text has none: the imported file's name."""
    title: str = ""
    title_seq: int = 0
    """The log entry up to which `title` is known to be true."""
    given_title: str | None = None
    """The title that a person or an imported file gave it. It wins over that of the text."""
    sort_key: bytes = Field(default=b"", sa_column_kwargs={"server_default": ""})
    title_words: str = Field(default="", sa_column_kwargs={"server_default": ""})
    """This and `sort_key` follow `label`, whenever a `Document` object is saved."""
    kind: str = Field(default="written", sa_column_kwargs={"server_default": "written"})
    """The format that it was imported from, or "written"."""
    template: str = Field(default="", sa_column_kwargs={"server_default": ""})
    template_seq: int = Field(default=0, sa_column_kwargs={"server_default": "0"})
    """The log entry up to which `template` is known to be true. It never passes `title_seq`."""
    seq: int = 0
    """The last log entry."""
    edit_seq: int = 0
    """The last log entry that is an edit."""
    indexed_seq: int = Field(default=0, sa_column_kwargs={"server_default": "0"})
    """The log entry that its passages were cut from. The migration indexes those behind."""
    index_version: int = Field(default=0, index=True, sa_column_kwargs={"server_default": "0"})
    """The `index_terms.VERSION` that its passages were indexed under."""
    created_at: datetime = Field(default_factory=now)
    updated_at: datetime = Field(default_factory=now)
    was_public: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    """It was a page of a published site when it was last put in the trash."""
    trashed_at: datetime | None = None

    @property
    def label(self) -> str:
        """Returns the title to show, as it was last brought up to date."""
        return self.given_title or self.title or self.name


@event.listens_for(Document, "before_insert")
@event.listens_for(Document, "before_update")
def _follow_label(_mapper: object, _connection: object, document: Document) -> None:
    document.sort_key = title_keys.sort_key(document.label)
    document.title_words = title_keys.searched_form(document.label)


class Tag(SQLModel, table=True):
    """A word that a document is filed under. It belongs to the document, not to a person."""

    document_id: str = Field(foreign_key="document.id", ondelete="CASCADE", primary_key=True)
    key: str = Field(primary_key=True, index=True)
    """The name without its case, by which tags are compared."""
    name: str


class Visit(SQLModel, table=True):
    """The last time that a person opened a document."""

    account_id: str = Field(foreign_key="account.id", ondelete="CASCADE", primary_key=True)
    document_id: str = Field(
        foreign_key="document.id", ondelete="CASCADE", primary_key=True, index=True
    )
    opened_at: datetime = Field(default_factory=now)


class Pin(SQLModel, table=True):
    account_id: str = Field(foreign_key="account.id", ondelete="CASCADE", primary_key=True)
    document_id: str = Field(
        foreign_key="document.id", ondelete="CASCADE", primary_key=True, index=True
    )


class SavedTemplate(SQLModel, table=True):
    __tablename__ = "saved_template"

    id: str = Field(default_factory=new_id, primary_key=True)
    owner_id: str = Field(foreign_key="account.id", ondelete="CASCADE", index=True)
    name: str
    parameters: dict[str, Any] = Field(sa_type=JSON)
    """Those that differ from the default template's, by dotted key."""
    shared: bool = False


class Original(SQLModel, table=True):
    """The file that a document was imported from, and what was left out of it."""

    document_id: str = Field(foreign_key="document.id", ondelete="CASCADE", primary_key=True)
    name: str
    notices: list[dict[str, Any]] = Field(sa_type=JSON)
    data: bytes


class FailedImport(SQLModel, table=True):
    __tablename__ = "failed_import"

    id: str = Field(default_factory=new_id, primary_key=True)
    owner_id: str = Field(foreign_key="account.id", ondelete="CASCADE", index=True)
    project_id: str | None = Field(default=None, foreign_key="project.id", ondelete="SET NULL")
    name: str
    code: str
    detail: str
    cause: Cause | None = Field(default=None, sa_type=JSON)
    created_at: datetime = Field(default_factory=now)


class IndexedPassage(SQLModel, table=True):
    """What search finds. `word_index.py` indexes its terms, by triggers on SQLite."""

    __tablename__ = "passage"

    id: int = Field(primary_key=True, sa_type=_ROW_ID, sa_column_kwargs={"autoincrement": False})
    document_id: str = Field(foreign_key="document.id", ondelete="CASCADE", index=True)
    whole: bool
    """It stands for the document: its outline, its first words and all its terms."""
    model: str = Field(default="", index=True)
    """The one that made `vector`."""
    vector: bytes | None = None
    heading: str
    text: str
    terms: str


class IndexedComment(SQLModel, table=True):
    """The terms of a comment that has a text. A row is replaced, and never changed."""

    __tablename__ = "indexed_comment"

    id: int = Field(primary_key=True, sa_type=_ROW_ID, sa_column_kwargs={"autoincrement": False})
    comment_id: str = Field(foreign_key="comment.id", ondelete="CASCADE", index=True)
    terms: str


class Asset(SQLModel, table=True):
    """An image, stored once however many documents show it."""

    hash: str = Field(primary_key=True)
    media_type: str
    data: bytes


class AssetLink(SQLModel, table=True):
    __tablename__ = "asset_link"

    document_id: str = Field(foreign_key="document.id", ondelete="CASCADE", primary_key=True)
    src: str = Field(primary_key=True)
    asset_hash: str = Field(foreign_key="asset.hash", index=True)
