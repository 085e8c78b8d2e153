"""The tables. Any change here needs a migration."""

import secrets
from datetime import UTC, date, datetime
from typing import Any

from sqlalchemy import JSON, BigInteger, Integer, UniqueConstraint, false, true
from sqlmodel import Field, SQLModel

from coscribe_document.causes import Cause

# SQLite alters a table by copying it, which needs every constraint to have a name.
SQLModel.metadata.naming_convention = {
    "pk": "pk_%(table_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "uq": "uq_%(table_name)s_%(column_0_name)s",
    "ix": "ix_%(table_name)s_%(column_0_name)s",
}


_ROW_ID: Any = BigInteger().with_variant(Integer, "sqlite")


def new_id() -> str:
    return secrets.token_hex(12)


def now() -> datetime:
    return datetime.now(UTC)


class Account(SQLModel, table=True):
    id: str = Field(default_factory=new_id, primary_key=True)
    email: str = Field(unique=True)
    name: str
    password_hash: str
    """Empty for someone who signs in through OpenID Connect alone."""
    email_proven: bool = Field(default=True, sa_column_kwargs={"server_default": true()})
    """False after an open sign-up, where anyone may give any address."""
    admin: bool = False
    disabled: bool = False
    address: str = Field(default="", sa_column_kwargs={"server_default": ""})
    """Postal, on several lines."""
    welcomed: bool = Field(default=False, sa_column_kwargs={"server_default": true()})
    """It has been offered its first document."""
    review: bool = False
    """The chat proposes its edits, and does not apply them at once."""
    created_at: datetime = Field(default_factory=now)


class Credential(SQLModel, table=True):
    """A browser session or an API token. Only the secret's hash is kept."""

    hash: str = Field(primary_key=True)
    account_id: str = Field(foreign_key="account.id", ondelete="CASCADE", index=True)
    kind: str
    label: str = Field(default="", sa_column_kwargs={"server_default": ""})
    """A token's name, or a session's browser."""
    created_at: datetime = Field(default_factory=now)
    expires_at: datetime | None = None


class Identity(SQLModel, table=True):
    """Who someone is to an OpenID provider."""

    issuer: str = Field(primary_key=True)
    subject: str = Field(primary_key=True)
    account_id: str = Field(foreign_key="account.id", ondelete="CASCADE", index=True)


class Ticket(SQLModel, table=True):
    """An invitation, or the reset of a password. Only the secret's hash is kept."""

    hash: str = Field(primary_key=True)
    kind: str
    email: str = Field(index=True)
    issuer_id: str | None = Field(default=None, foreign_key="account.id", ondelete="CASCADE")
    shares: dict[str, str] = Field(sa_type=JSON)
    """The role that the invited person gets, by the id of a document or a project."""
    expires_at: datetime


class SavedTemplate(SQLModel, table=True):
    __tablename__ = "saved_template"

    id: str = Field(default_factory=new_id, primary_key=True)
    owner_id: str = Field(foreign_key="account.id", ondelete="CASCADE", index=True)
    name: str
    parameters: dict[str, Any] = Field(sa_type=JSON)
    """Those that differ from the default template's, by dotted key."""
    shared: bool = False


class Project(SQLModel, table=True):
    id: str = Field(default_factory=new_id, primary_key=True)
    owner_id: str = Field(foreign_key="account.id", ondelete="CASCADE", index=True)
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
    id: str = Field(default_factory=new_id, primary_key=True)
    owner_id: str = Field(foreign_key="account.id", index=True)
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
    seq: int = 0
    """The last log entry."""
    edit_seq: int = 0
    """The last log entry that is an edit."""
    indexed_seq: int = Field(default=0, sa_column_kwargs={"server_default": "0"})
    """The log entry that its passages were cut from. The migration indexes those behind."""
    created_at: datetime = Field(default_factory=now)
    updated_at: datetime = Field(default_factory=now)
    trashed_at: datetime | None = None

    @property
    def label(self) -> str:
        return self.title or self.name


class Pin(SQLModel, table=True):
    account_id: str = Field(foreign_key="account.id", ondelete="CASCADE", primary_key=True)
    document_id: str = Field(
        foreign_key="document.id", ondelete="CASCADE", primary_key=True, index=True
    )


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


class Share(SQLModel, table=True):
    document_id: str = Field(foreign_key="document.id", ondelete="CASCADE", primary_key=True)
    account_id: str = Field(
        foreign_key="account.id", ondelete="CASCADE", primary_key=True, index=True
    )
    role: str


class ProjectShare(SQLModel, table=True):
    __tablename__ = "project_share"

    project_id: str = Field(foreign_key="project.id", ondelete="CASCADE", primary_key=True)
    account_id: str = Field(
        foreign_key="account.id", ondelete="CASCADE", primary_key=True, index=True
    )
    role: str


class Link(SQLModel, table=True):
    """It shares a document or a project with whoever has its secret, of which the hash is kept."""

    id: str = Field(default_factory=new_id, primary_key=True)
    hash: str = Field(unique=True)
    document_id: str | None = Field(
        default=None, foreign_key="document.id", ondelete="CASCADE", index=True
    )
    project_id: str | None = Field(
        default=None, foreign_key="project.id", ondelete="CASCADE", index=True
    )
    role: str
    created_at: datetime = Field(default_factory=now)
    expires_at: datetime | None = Field(default=None, index=True)


class LinkUse(SQLModel, table=True):
    """An account that has opened a link."""

    __tablename__ = "link_use"

    link_id: str = Field(foreign_key="link.id", ondelete="CASCADE", primary_key=True)
    account_id: str = Field(
        foreign_key="account.id", ondelete="CASCADE", primary_key=True, index=True
    )
    barred: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    """The owner has since lowered or removed the person, so the link gives them nothing."""


class AccessChange(SQLModel, table=True):
    """The last change that may have taken a right away. The table holds one row at most."""

    __tablename__ = "access_change"

    number: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})
    account_id: str | None = None
    """Whose right it was, or None if it may be anyone's."""


class Source(SQLModel, table=True):
    """The Markdown that a document came from, in UTF-8. It never changes."""

    document_id: str = Field(foreign_key="document.id", ondelete="CASCADE", primary_key=True)
    markdown: bytes


class LogEntry(SQLModel, table=True):
    """A Yjs update. A snapshot stands for every entry up to its own `seq`."""

    __tablename__ = "log_entry"

    document_id: str = Field(foreign_key="document.id", ondelete="CASCADE", primary_key=True)
    seq: int = Field(primary_key=True)
    kind: str
    data: bytes
    authors: list[str] = Field(sa_type=JSON)
    edit_id: str | None = None
    """With the numbers of its changes after a colon, if the entry makes only some."""
    tab: str | None = None
    """The browser tab that asked for the edit, and takes it as a step of its own undo."""


class Version(SQLModel, table=True):
    id: str = Field(default_factory=new_id, primary_key=True)
    document_id: str = Field(foreign_key="document.id", ondelete="CASCADE", index=True)
    seq: int
    schema_version: int
    tree: bytes
    """The tree's JSON, compressed with zlib."""
    authors: list[str] = Field(sa_type=JSON)
    name: str = Field(default="", sa_column_kwargs={"server_default": ""})
    """Empty for an automatic one."""
    pinned: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    """A restore or a large deletion came after it, so it is not thinned out soon."""
    created_at: datetime = Field(default_factory=now)


class Edit(SQLModel, table=True):
    id: str = Field(default_factory=new_id, primary_key=True)
    document_id: str = Field(foreign_key="document.id", ondelete="CASCADE", index=True)
    author_id: str = Field(foreign_key="account.id")
    origin: str
    changes: list[dict[str, Any]] = Field(sa_type=JSON)
    """Each has its `change` (blocks and context), its word `diff`, and perhaps its `look`."""
    statuses: list[str] = Field(sa_type=JSON)
    """Of each change."""
    pending: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    """One of its changes is proposed."""
    reason: str | None = None
    """Why the chat proposed it."""
    message_id: str | None = Field(
        default=None, foreign_key="message.id", ondelete="SET NULL", index=True
    )
    created_at: datetime = Field(default_factory=now)


class Comment(SQLModel, table=True):
    id: str = Field(default_factory=new_id, primary_key=True)
    document_id: str = Field(foreign_key="document.id", ondelete="CASCADE", index=True)
    thread_id: str = Field(index=True)
    """The id of the thread's first comment, and of its anchor."""
    author_id: str = Field(foreign_key="account.id")
    text: str
    quote: str = ""
    resolved: bool = False
    lost_passage: list[str] | None = Field(default=None, sa_type=JSON)
    """The passage, between the text on each side of it, as it was when an edit last removed it.

    These three are the thread's, on its first comment.
    """
    edited: bool = False
    created_at: datetime = Field(default_factory=now)


class RecoveredText(SQLModel, table=True):
    """What someone typed in a block that was deleted meanwhile. Only they see it."""

    __tablename__ = "recovered_text"

    id: str = Field(default_factory=new_id, primary_key=True)
    document_id: str = Field(foreign_key="document.id", ondelete="CASCADE", index=True)
    account_id: str = Field(foreign_key="account.id", ondelete="CASCADE", index=True)
    source: str
    """The id that its first character had in the CRDT."""
    blocks: list[dict[str, Any]] = Field(sa_type=JSON)
    created_at: datetime = Field(default_factory=now)


class Notification(SQLModel, table=True):
    id: str = Field(default_factory=new_id, primary_key=True)
    account_id: str = Field(foreign_key="account.id", ondelete="CASCADE", index=True)
    kind: str
    by_id: str = Field(foreign_key="account.id", ondelete="CASCADE")
    document_id: str | None = Field(
        default=None, foreign_key="document.id", ondelete="CASCADE", index=True
    )
    project_id: str | None = Field(default=None, foreign_key="project.id", ondelete="CASCADE")
    comment_id: str | None = Field(
        default=None, foreign_key="comment.id", ondelete="CASCADE", index=True
    )
    read: bool = False
    created_at: datetime = Field(default_factory=now)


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


class Conversation(SQLModel, table=True):
    id: str = Field(default_factory=new_id, primary_key=True)
    owner_id: str = Field(foreign_key="account.id", ondelete="CASCADE", index=True)
    document_id: str | None = Field(foreign_key="document.id", ondelete="CASCADE", index=True)
    project_id: str | None = Field(default=None, foreign_key="project.id", ondelete="SET NULL")
    title: str = Field(default="", sa_column_kwargs={"server_default": ""})
    pinned: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    """These three are for one that has no document."""
    instructions: dict[str, str] = Field(default_factory=dict, sa_type=JSON)
    """What the person asked for from now on, by subject."""
    created_at: datetime = Field(default_factory=now)


class ConversationSource(SQLModel, table=True):
    """A document of which some text has reached the model. The row outlives the document."""

    __tablename__ = "conversation_source"

    conversation_id: str = Field(
        foreign_key="conversation.id", ondelete="CASCADE", primary_key=True
    )
    document_id: str = Field(primary_key=True)
    """Or a project's id, for its instructions."""
    project_id: str | None = None
    """The document's project when it was last read."""


class Message(SQLModel, table=True):
    id: str = Field(default_factory=new_id, primary_key=True)
    conversation_id: str = Field(foreign_key="conversation.id", ondelete="CASCADE", index=True)
    position: int
    role: str
    text: str = ""
    status: str
    quote: str | None = None
    selection: dict[str, Any] | None = Field(default=None, sa_type=JSON)
    error: dict[str, Any] | None = Field(default=None, sa_type=JSON)
    notices: list[dict[str, Any]] = Field(default_factory=list, sa_type=JSON)
    manifest: dict[str, Any] | None = Field(default=None, sa_type=JSON)
    document_id: str | None = Field(default=None, foreign_key="document.id", ondelete="SET NULL")
    """The document that this answer drafted, or was kept as."""
    created_at: datetime = Field(default_factory=now)


class Attachment(SQLModel, table=True):
    """A file or a long paste, as Markdown. It has no message until one is sent with it."""

    id: str = Field(default_factory=new_id, primary_key=True)
    owner_id: str = Field(foreign_key="account.id", ondelete="CASCADE", index=True)
    message_id: str | None = Field(
        default=None, foreign_key="message.id", ondelete="CASCADE", index=True
    )
    name: str
    characters: int
    created_at: datetime = Field(default_factory=now)
    pieces: list[list[str]] = Field(sa_type=JSON)
    """Its text in order, each piece after the headings that it is under."""

    @property
    def markdown(self) -> str:
        return "".join(text for _, text in self.pieces)


class Citation(SQLModel, table=True):
    """A passage that an answer refers to by its number."""

    message_id: str = Field(foreign_key="message.id", ondelete="CASCADE", primary_key=True)
    number: int = Field(primary_key=True)
    document_id: str | None = Field(
        default=None, foreign_key="document.id", ondelete="CASCADE", index=True
    )
    attachment_id: str | None = Field(
        default=None, foreign_key="attachment.id", ondelete="CASCADE", index=True
    )
    heading: str
    quote: str


class Memory(SQLModel, table=True):
    id: str = Field(default_factory=new_id, primary_key=True)
    account_id: str = Field(foreign_key="account.id", ondelete="CASCADE", index=True)
    text: str
    kept: bool
    """False while it is only the chat's proposal."""
    message_id: str | None = Field(
        default=None, foreign_key="message.id", ondelete="SET NULL", index=True
    )
    created_at: datetime = Field(default_factory=now)


class Job(SQLModel, table=True):
    """Work that outlives the request and the process that asked for it."""

    __table_args__ = (UniqueConstraint("kind", "key"),)

    id: str = Field(default_factory=new_id, primary_key=True)
    kind: str
    key: str | None = None
    """It keeps the same work from being queued twice."""
    owner_id: str | None = Field(
        default=None, foreign_key="account.id", ondelete="CASCADE", index=True
    )
    """None for the server's own upkeep, which nobody sees."""
    title: str = ""
    payload: dict[str, Any] = Field(sa_type=JSON)
    request_id: str | None = None
    """Its failures are logged under the id of the request that added it."""
    status: str = Field(index=True)
    run_at: datetime
    cron: str | None = None
    time_zone: str = "UTC"
    attempts: int = 0
    """The times that it was started since it last took a step."""
    lease: str | None = None
    """It is new at each attempt, and only the runner that knows it may write for the job."""
    lease_until: datetime | None = None
    done: int = 0
    total: int | None = None
    error: dict[str, Any] | None = Field(default=None, sa_type=JSON)
    created_at: datetime = Field(default_factory=now)
    started_at: datetime | None = None
    finished_at: datetime | None = None


class JobFile(SQLModel, table=True):
    """An upload that a job works on. It is deleted when the job ends."""

    __tablename__ = "job_file"

    job_id: str = Field(foreign_key="job.id", ondelete="CASCADE", primary_key=True)
    number: int = Field(primary_key=True)
    name: str
    data: bytes


class JobStep(SQLModel, table=True):
    """A part of a job that is done, and that no later attempt does again."""

    __tablename__ = "job_step"

    job_id: str = Field(foreign_key="job.id", ondelete="CASCADE", primary_key=True)
    name: str = Field(primary_key=True)
    number: int
    result: dict[str, Any] = Field(sa_type=JSON)


class Setting(SQLModel, table=True):
    """What an administrator has chosen in the page."""

    name: str = Field(primary_key=True)
    value: dict[str, Any] = Field(sa_type=JSON)


class Usage(SQLModel, table=True):
    """A day's calls to one model for one person."""

    day: date = Field(primary_key=True)
    account_id: str = Field(primary_key=True)
    """Empty for the server's own. It is no foreign key: what was spent stays spent."""
    model: str = Field(primary_key=True)
    calls: int = 0
    input_tokens: int = Field(default=0, sa_type=BigInteger)
    output_tokens: int = Field(default=0, sa_type=BigInteger)
    cost: float = 0
