"""The programs that connect to MCP through OAuth, and what people have allowed them."""

from datetime import datetime

from sqlalchemy import JSON
from sqlmodel import Field, SQLModel


class OauthClient(SQLModel, table=True):
    """A program that has registered itself. Nothing that it says of itself is proven."""

    __tablename__ = "oauth_client"

    id: str = Field(primary_key=True)
    name: str
    redirect_uris: list[str] = Field(sa_type=JSON)
    secret_hash: str | None = None
    used: bool = False
    """Someone has allowed it."""
    expires_at: datetime


class OauthConnection(SQLModel, table=True):
    """What a person allowed a program. It ends with its credential, which holds its limits."""

    __tablename__ = "oauth_connection"

    id: str = Field(primary_key=True, foreign_key="credential.hash", ondelete="CASCADE")
    client_id: str = Field(foreign_key="oauth_client.id", ondelete="CASCADE", index=True)
    resource: str
    """The one address at which its access tokens work."""
    redirect_uri: str
    names_redirect_uri: bool
    """The request named that address, so the exchange of the code must name it too."""
    code_challenge: str


class OauthSecret(SQLModel, table=True):
    """A code, an access token, a refresh token or the family of those. Only its hash is kept."""

    __tablename__ = "oauth_secret"

    hash: str = Field(primary_key=True)
    connection_id: str = Field(foreign_key="oauth_connection.id", ondelete="CASCADE", index=True)
    kind: str
    expires_at: datetime
    spent_at: datetime | None = None
