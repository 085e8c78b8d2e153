"""Registered programs, and the tokens of their connections."""

from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import category

from coscribe.access.secrets import digest, new_secret
from coscribe.features.oauth import queries
from coscribe.features.oauth.queries import ACCESS, FAMILY, REFRESH, Held
from coscribe.storage import accounts
from coscribe.storage.store import Store
from coscribe.storage.tables import OauthClient, now

READ, WRITE = "read", "write"
SCOPES = [READ, WRITE]
_LONGEST_NAME = 100


class Tokens(NamedTuple):
    access: str
    refresh: str


class Connections:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def register(
        self, client_id: str, name: str, redirect_uris: Sequence[str], secret: str | None
    ) -> None:
        """Anyone may register a program. It reaches nothing until a person allows it."""
        client = OauthClient(
            id=client_id,
            name=_shown_name(name),
            redirect_uris=list(redirect_uris),
            secret_hash=digest(secret) if secret else None,
            expires_at=now() + queries.UNUSED_CLIENT_LIFETIME,
        )
        await self._store.write(queries.add_client, client)

    async def client(self, client_id: str) -> OauthClient | None:
        return await self._store.read(queries.client, client_id)

    async def held(self, kind: str, secret: str) -> Held | None:
        return await self._store.read(queries.held, kind, digest(secret))

    async def held_refresh_token(self, token: str) -> Held | None:
        """A token that was spent so long ago that it is forgotten ends its connection."""
        found = await self.held(REFRESH, token)
        if found is None:
            await self.end(FAMILY, _family_of(token))
        return found

    async def exchange(self, kind: str, secret: str) -> Tokens | None:
        """Spends a code or a refresh token. Returns None if it no longer works."""
        family = _family_of(secret) if kind == REFRESH else new_secret()
        tokens = Tokens(new_secret(), f"{family}.{new_secret()}")
        secrets = {ACCESS: tokens.access, REFRESH: tokens.refresh, FAMILY: family}
        hashes = {name: digest(value) for name, value in secrets.items()}
        is_spent = await self._store.write(queries.exchange, kind, digest(secret), hashes)
        return tokens if is_spent else None

    async def end(self, kind: str, secret: str) -> None:
        """Ends the whole connection that a token belongs to."""
        if found := await self.held(kind, secret):
            credential = found.credential
            await self._store.write(
                accounts.remove_credential, credential.account_id, credential.hash
            )


def _family_of(refresh_token: str) -> str:
    return refresh_token.partition(".")[0]


def _shown_name(name: str) -> str:
    """Returns one short line, with no character that is invisible or turns the text around it."""
    visible = (" " if category(letter).startswith("C") else letter for letter in name)
    return " ".join("".join(visible).split())[:_LONGEST_NAME]
