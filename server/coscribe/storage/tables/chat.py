"""Conversations with the chat."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, false
from sqlmodel import Field, SQLModel

from coscribe.storage.tables.base import new_id, now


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
    """Or a project's id, for its instructions, or one that names a document's comments or past."""
    project_id: str | None = None
    """The document's project when it was last read."""


class Message(SQLModel, table=True):
    """A question, or the answer that a run gives it. The run and its job have the answer's id."""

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
    """The first document that this answer drafted, or the one that it was kept as."""
    activity: dict[str, Any] | None = Field(default=None, sa_type=JSON)
    """An answer has its run's `plan`, `steps` and `progress`. A question may have the `kind`."""
    summary: str | None = None
    """It stands for the conversation up to this answer, once a model cannot read all of that."""
    created_at: datetime = Field(default_factory=now)


class RunAction(SQLModel, table=True):
    """A run's change to something else than a document's text, such as its title."""

    __tablename__ = "run_action"

    id: str = Field(default_factory=new_id, primary_key=True)
    message_id: str = Field(foreign_key="message.id", ondelete="CASCADE", index=True)
    number: int
    document_id: str = Field(foreign_key="document.id", ondelete="CASCADE", index=True)
    action: dict[str, Any] = Field(sa_type=JSON)
    status: str
    """As an edit's."""
    reason: str | None = None
    former: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)
    """What it replaced when it was applied, for undoing it."""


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
