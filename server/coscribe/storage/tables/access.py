"""Who may reach a document or a project."""

from datetime import datetime

from sqlalchemy import false
from sqlmodel import Field, SQLModel

from coscribe.storage.tables.base import new_id, now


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
