"""Queries on OAuth's clients, connections and secrets."""

from collections.abc import Mapping
from datetime import timedelta
from typing import NamedTuple

from sqlmodel import Session, col, delete, select, update

from coscribe.storage import accounts
from coscribe.storage.tables import Credential, OauthClient, OauthConnection, OauthSecret, now

CODE = "code"
ACCESS = "access"
REFRESH = "refresh"
FAMILY = "family"
"""What all the refresh tokens of a connection start with, so that a forgotten one is known."""
LIFETIMES = {
    CODE: timedelta(minutes=5),
    ACCESS: timedelta(hours=1),
    REFRESH: timedelta(days=90),
    FAMILY: timedelta(days=90),
}
UNUSED_CLIENT_LIFETIME = timedelta(days=7)
MOST_UNUSED_CLIENTS = 1000

_USED_CLIENT_LIFETIME = timedelta(days=365)
_RETRY_PERIOD = timedelta(seconds=30)
"""A refresh token still works for this long once spent, since a reply can be lost."""
_SECRETS_KEPT = 100
"""Of each kind, for one connection."""


class Held(NamedTuple):
    """A secret that has not expired, and what it belongs to."""

    secret: OauthSecret
    connection: OauthConnection
    credential: Credential


def add_client(session: Session, client: OauthClient) -> None:
    """Adds the client. Those that have expired go, and so do the oldest of too many unused ones."""
    session.exec(delete(OauthClient).where(col(OauthClient.expires_at) < now()))
    unused = select(OauthClient.id).filter_by(used=False)
    surplus = unused.order_by(col(OauthClient.expires_at).desc()).offset(MOST_UNUSED_CLIENTS - 1)
    session.exec(delete(OauthClient).where(col(OauthClient.id).in_(surplus)))
    session.add(client)


def client(session: Session, client_id: str) -> OauthClient | None:
    found = session.get(OauthClient, client_id) if client_id.isprintable() else None
    return found if found and found.expires_at > now() else None


def connect(
    session: Session, credential: Credential, connection: OauthConnection, code_hash: str
) -> bool:
    """Stores a connection with its code. Returns False if its client or its account has gone."""
    if not client(session, connection.client_id):
        return False
    if not accounts.add_credential(session, credential):
        return False
    session.flush()
    session.add(connection)
    session.flush()
    _add_secrets(session, connection, {CODE: code_hash})
    return True


def held(session: Session, kind: str, secret_hash: str) -> Held | None:
    query = (
        select(OauthSecret, OauthConnection, Credential)
        .join(OauthConnection, col(OauthConnection.id) == OauthSecret.connection_id)
        .join(Credential, col(Credential.hash) == OauthConnection.id)
        .where(OauthSecret.hash == secret_hash, OauthSecret.kind == kind)
    )
    row = session.exec(query.where(OauthSecret.expires_at > now())).first()
    return Held(*row) if row else None


def exchange(session: Session, kind: str, secret_hash: str, new: Mapping[str, str]) -> bool:
    """Spends a code or a refresh token for the `new` hashes, by kind, and tells whether it did.

    One that comes a second time may have been stolen, so it ends its connection.
    """
    found = held(session, kind, secret_hash)
    if found is None:
        return False
    secret, connection, credential = found
    if secret.spent_at is None:
        # Those that a retry left beside it are spent too, so that one line of tokens goes on.
        unspent = update(OauthSecret).filter_by(connection_id=connection.id, kind=kind)
        session.exec(unspent.filter_by(spent_at=None).values(spent_at=now()))
    elif kind == CODE or secret.spent_at < now() - _RETRY_PERIOD:
        accounts.remove_credential(session, credential.account_id, credential.hash)
        return False
    credential.expires_at = now() + LIFETIMES[REFRESH]
    _add_secrets(session, connection, new)
    return True


def _add_secrets(session: Session, connection: OauthConnection, new: Mapping[str, str]) -> None:
    """Adds them in place of the oldest, and keeps the connection's client from expiring."""
    for kind, secret_hash in new.items():
        own = select(OauthSecret.hash).filter_by(connection_id=connection.id, kind=kind)
        oldest = own.order_by(col(OauthSecret.expires_at).desc()).offset(_SECRETS_KEPT - 1)
        session.exec(delete(OauthSecret).where(col(OauthSecret.hash).in_(oldest)))
        expiry = now() + LIFETIMES[kind]
        session.merge(
            OauthSecret(hash=secret_hash, connection_id=connection.id, kind=kind, expires_at=expiry)
        )
    program = session.get_one(OauthClient, connection.client_id)
    program.used = True
    program.expires_at = now() + _USED_CLIENT_LIFETIME
