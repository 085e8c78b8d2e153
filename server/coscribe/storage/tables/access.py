"""Who may reach a document or a project, and the log of changes to that."""

from datetime import datetime

from sqlalchemy import false
from sqlmodel import Field, SQLModel

from coscribe.storage.tables.base import new_id, now


class Group(SQLModel, table=True):
    """People who are given roles together."""

    __tablename__ = "people_group"

    id: str = Field(default_factory=new_id, primary_key=True)
    name: str
    claim: str | None = Field(default=None, unique=True)
    """What the OpenID provider calls it, if the provider says who is in it."""
    created_at: datetime = Field(default_factory=now)


class GroupMember(SQLModel, table=True):
    __tablename__ = "group_member"

    group_id: str = Field(foreign_key="people_group.id", ondelete="CASCADE", primary_key=True)
    account_id: str = Field(
        foreign_key="account.id", ondelete="CASCADE", primary_key=True, index=True
    )
    claimed: bool = False
    """The OpenID provider put the person there, and may take them out at their next sign-in."""


class Grant(SQLModel, table=True):
    """It gives a person, a group or a link one role on a document or on a project.

    Only a person can have the role of owner, and only on a project.
    """

    __tablename__ = "access_grant"

    id: str = Field(default_factory=new_id, primary_key=True)
    document_id: str | None = Field(
        default=None, foreign_key="document.id", ondelete="CASCADE", index=True
    )
    project_id: str | None = Field(
        default=None, foreign_key="project.id", ondelete="CASCADE", index=True
    )
    account_id: str | None = Field(
        default=None, foreign_key="account.id", ondelete="CASCADE", index=True
    )
    group_id: str | None = Field(
        default=None, foreign_key="people_group.id", ondelete="CASCADE", index=True
    )
    link_hash: str | None = Field(default=None, unique=True)
    """For a link: the hash of its secret."""
    role: str
    maker_id: str | None = Field(
        default=None, foreign_key="account.id", ondelete="SET NULL", index=True
    )
    """For a link: who made it, and so knows its secret.

    A person's grant has them as its maker if the upgrade gave it to them as the document's creator.
    Such a grant ends when they leave the project.
    """
    created_at: datetime = Field(default_factory=now)
    expires_at: datetime | None = Field(default=None, index=True)
    """For a link."""
    settled: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    """For a link that has expired: the links that were made through it have been ended too."""


class LinkUse(SQLModel, table=True):
    """An account that has opened a link."""

    __tablename__ = "link_use"

    link_id: str = Field(foreign_key="access_grant.id", ondelete="CASCADE", primary_key=True)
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


class Activity(SQLModel, table=True):
    """A line of the log of who shared, handed over, exported or deleted what.

    It outlives what it is about, so `item_id` and `project_id` are no foreign keys.
    """

    id: str = Field(default_factory=new_id, primary_key=True)
    actor_id: str | None = Field(
        default=None, foreign_key="account.id", ondelete="SET NULL", index=True
    )
    """None for a command, and for an account that has been deleted."""
    action: str
    item_kind: str
    item_id: str = Field(index=True)
    title: str
    """The item's title or name at that time."""
    project_id: str | None = Field(default=None, index=True)
    person_id: str | None = Field(
        default=None, foreign_key="account.id", ondelete="SET NULL", index=True
    )
    """The account that gained or lost something."""
    former_owner_id: str | None = Field(
        default=None, foreign_key="account.id", ondelete="SET NULL", index=True
    )
    """For a handover, the account whose item it was."""
    recipient: str = ""
    """A group's name, or an invited address, where there is no such account."""
    role: str | None = None
    created_at: datetime = Field(default_factory=now, index=True)
