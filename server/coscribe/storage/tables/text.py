"""A document's text, its history, and what people say of it."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, false
from sqlmodel import Field, SQLModel

from coscribe.storage.tables.base import new_id, now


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
    synced: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    """A sync wrote this text to a folder, or took it from one."""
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
    """The run that made it."""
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
