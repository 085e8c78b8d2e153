"""People, and how they sign in."""

from datetime import datetime

from sqlalchemy import JSON, false, true
from sqlmodel import Field, SQLModel

from coscribe.storage.tables.base import new_id, now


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
    ended_shares: str = Field(default="", sa_column_kwargs={"server_default": ""})
    """The ids, between spaces, of what its links and invitations shared until an administrator
    disabled or demoted it. That work still needs an heir.
    """


class Credential(SQLModel, table=True):
    """A browser session, a token or an OAuth connection. Only the secret's hash is kept."""

    hash: str = Field(primary_key=True)
    account_id: str = Field(foreign_key="account.id", ondelete="CASCADE", index=True)
    kind: str
    label: str = Field(default="", sa_column_kwargs={"server_default": ""})
    """A token's name, a session's browser, or the name that a program gave itself."""
    read_only: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    project_id: str | None = Field(default=None, foreign_key="project.id", ondelete="CASCADE")
    """The only project that it reaches. It ends with that project."""
    returns_to: str | None = None
    """For a connection: the host, or the program's scheme, that its code was sent to."""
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
