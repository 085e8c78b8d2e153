"""Proving who one is: passwords, browser sessions and API tokens."""

from dataclasses import asdict
from datetime import datetime, timedelta
from typing import Annotated, NamedTuple

from typing_extensions import TypedDict

from coscribe.access.accounts import AccountDisabled, Actor, ActorInProject, normalised
from coscribe.access.attempts import Attempts
from coscribe.access.permissions import Permissions, Role
from coscribe.access.secrets import digest, hash_password, is_password, new_secret
from coscribe.api_types import one_of
from coscribe.errors import Forbidden, NotFound, NotSignedIn, WrongCall
from coscribe.events import AccessChanged, Events
from coscribe.storage import accounts
from coscribe.storage.store import Store
from coscribe.storage.tables import Account, Credential, now

SESSION_LIFETIME = timedelta(days=30)
MOST_FOR_ONE_ACCOUNT, MOST_FROM_ONE_ADDRESS, MOST_FROM_ANYWHERE = 10, 100, 30
"""Of wrong passwords."""
_ID_LENGTH = 16


class BadCredentials(NotSignedIn):
    code = "bad_credentials"


class SetupNeeded(NotSignedIn):
    code = "setup_needed"


class WrongPassword(Forbidden):
    code = "wrong_password"


class Limits(NamedTuple):
    """What a token is kept to. With either limit, it opens MCP alone."""

    read_only: bool = False
    project_id: str | None = None


NO_LIMITS = Limits()


class Bearer(NamedTuple):
    """Whoever holds a credential. The actor carries its limit to a project."""

    actor: Actor
    read_only: bool
    opens_api: bool


class CredentialView(TypedDict):
    """The label of a session is its browser's user agent, and that of a connection is the name
    that its program gave itself.
    """

    id: str
    kind: Annotated[str, one_of(accounts.SESSION, accounts.TOKEN, accounts.CONNECTION)]
    label: str
    current: bool
    read_only: bool
    project_id: str | None
    returns_to: str | None
    created_at: datetime
    expires_at: datetime | None


class Sessions:
    def __init__(self, store: Store, events: Events, permissions: Permissions) -> None:
        self._permissions = permissions
        self._store = store
        self._events = events
        self._on_account = Attempts(MOST_FOR_ONE_ACCOUNT)
        self._from_address = Attempts(MOST_FROM_ONE_ADDRESS)
        self._from_anywhere = Attempts(MOST_FROM_ANYWHERE)

    async def check_password(self, email: str, password: str, client: str) -> Actor:
        """`client` is the network address that attempts are counted by."""
        account = await self._with_password(normalised(email), password, client)
        if account is None:
            raise BadCredentials("bad_credentials", "The address or the password is wrong.")
        if account.disabled:
            raise AccountDisabled(account.id)
        return Actor.of(account)

    async def change_password(
        self, actor: Actor, secret: str, current: str, new: str, end_tokens: bool, client: str
    ) -> None:
        """Signs out every other browser, and ends the account's tokens if asked to."""
        if not await self._with_password(actor.email, current, client):
            raise WrongPassword("wrong_password", "The current password is wrong.")
        hashed = await hash_password(new)
        await self._store.write(accounts.set_password, actor.id, hashed, digest(secret), end_tokens)
        self._events.publish(AccessChanged(actor.id))

    async def confirm(self, actor: Actor, email: str, password: str, client: str) -> None:
        """Before what cannot be undone, the person gives their address, and password if any."""
        if normalised(email) != actor.email:
            raise WrongCall("not_your_email", "This is not the address of your account.")
        if actor.has_password and not await self._with_password(actor.email, password, client):
            raise WrongPassword("wrong_password", "The current password is wrong.")

    async def open(self, actor: Actor, browser: str) -> str:
        return await self._issue(actor, accounts.SESSION, browser, SESSION_LIFETIME)

    async def create_token(self, actor: Actor, label: str = "", limits: Limits = NO_LIMITS) -> str:
        await self.check_limits(actor, limits)
        return await self._issue(actor, accounts.TOKEN, label, None, limits)

    async def check_limits(self, actor: Actor, limits: Limits) -> None:
        """Refuses a limit to a project that the actor may not see."""
        if limits.project_id is not None:
            await self._permissions.project(actor, limits.project_id, Role.VIEWER)

    async def list_for(self, actor: Actor, secret: str) -> list[CredentialView]:
        return [
            CredentialView(
                id=credential.hash[:_ID_LENGTH],
                kind=credential.kind,
                label=credential.label,
                current=credential.hash == digest(secret),
                read_only=credential.read_only,
                project_id=credential.project_id,
                returns_to=credential.returns_to,
                created_at=credential.created_at,
                expires_at=credential.expires_at,
            )
            for credential in await self._store.read(accounts.credentials, actor.id)
        ]

    async def revoke(self, actor: Actor, credential_id: str) -> None:
        held = await self._store.read(accounts.credentials, actor.id)
        found = next((each for each in held if each.hash[:_ID_LENGTH] == credential_id), None)
        if found is None:
            raise NotFound(
                "no_such_credential",
                "There is no such session or token, or it is not shared with you.",
            )
        await self._end(actor, found.hash)

    async def sign_out(self, actor: Actor, secret: str) -> None:
        await self._end(actor, digest(secret))

    async def authenticate(self, secret: str) -> Actor:
        """Returns the holder of a session, or of a token with no limit."""
        bearer = await self.bearer_of(digest(secret))
        if not bearer.opens_api:
            raise NotSignedIn("token_for_mcp_only", "This token is limited, and opens only /mcp.")
        return bearer.actor

    async def bearer_of(self, credential_hash: str) -> Bearer:
        """Returns the holder of any credential. The caller must keep to `read_only`."""
        if found := await self._store.read(accounts.by_credential, credential_hash):
            return _bearer(*found)
        if await self._store.read(accounts.any_exists):
            raise NotSignedIn("not_signed_in", "Sign in, or send a valid token.")
        raise SetupNeeded(
            "setup_needed", "There is no account yet. Open the link that the server printed."
        )

    async def _with_password(self, email: str, password: str, client: str) -> Account | None:
        key = digest(email)
        self._from_address.count(client)
        self._on_account.count((key, client))
        self._from_anywhere.count(key)
        account = await self._store.read(accounts.by_email, email)
        right = await is_password(password, account.password_hash if account else "")
        if account is None or not right:
            return None
        self._on_account.forget((key, client))
        self._from_anywhere.give_back(key)
        self._from_address.give_back(client)
        return account

    async def _issue(
        self,
        actor: Actor,
        kind: str,
        label: str,
        lifetime: timedelta | None,
        limits: Limits = NO_LIMITS,
    ) -> str:
        secret = new_secret()
        credential = Credential(
            hash=digest(secret),
            account_id=actor.id,
            kind=kind,
            label=" ".join(label.split())[:200],
            read_only=limits.read_only,
            project_id=limits.project_id,
            expires_at=now() + lifetime if lifetime else None,
        )
        if not await self._store.write(accounts.add_credential, credential):
            raise AccountDisabled(actor.id)
        return secret

    async def _end(self, actor: Actor, secret_hash: str) -> None:
        await self._store.write(accounts.remove_credential, actor.id, secret_hash)
        self._events.publish(AccessChanged(actor.id))


def _bearer(account: Account, credential: Credential) -> Bearer:
    actor = Actor.of(account)
    if credential.project_id:
        actor = ActorInProject(**asdict(actor), project_id=credential.project_id)
    is_limited = credential.read_only or credential.project_id is not None
    opens_api = not is_limited and credential.kind != accounts.CONNECTION
    return Bearer(actor, credential.read_only, opens_api)
