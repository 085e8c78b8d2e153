"""Who someone is: accounts, passwords, sessions and API tokens."""

import asyncio
import hashlib
import re
import secrets
from dataclasses import dataclass
from datetime import timedelta

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from coscribe.access.attempts import Attempts
from coscribe.errors import Conflict, Forbidden, NotFound, NotSignedIn, WrongCall
from coscribe.events import AccessChanged, Events
from coscribe.storage import accounts
from coscribe.storage.store import Store
from coscribe.storage.tables import Account, Credential, now
from coscribe_document.tree import whole_characters

SESSION_LIFETIME = timedelta(days=30)
SHORTEST_PASSWORD = 8
_EMAIL = re.compile(r"[^@\s/]{1,64}@[^@\s/]{1,255}")


class BadCredentials(NotSignedIn):
    code = "bad_credentials"


class SetupNeeded(NotSignedIn):
    code = "setup_needed"


class BadSetupLink(Forbidden):
    code = "bad_setup_link"


class WeakPassword(WrongCall):
    code = "weak_password"


class UnknownUser(NotFound):
    code = "unknown_user"


@dataclass(frozen=True, slots=True)
class Actor:
    """The person on whose behalf something is done."""

    id: str
    email: str
    name: str
    admin: bool
    review: bool
    address: str


class Accounts:
    def __init__(self, store: Store, events: Events) -> None:
        self._store = store
        self._events = events
        self._hasher = PasswordHasher()
        self._attempts = Attempts()
        self._setup_token = ""

    async def add(self, email: str, password: str, name: str = "", admin: bool = False) -> Actor:
        account = await self._new_account(email, password, name, admin)
        if not await self._store.write(accounts.add, account):
            raise Conflict(f"There is already an account for {account.email}.")
        return _actor(account)

    async def find(self, email: str) -> Actor:
        account = await self._store.read(accounts.by_email, _address(email))
        if account is None:
            raise UnknownUser(f"There is no account for {email:.100}.")
        return _actor(account)

    async def change_profile(
        self, actor: Actor, name: str | None, address: str | None, review: bool | None
    ) -> Actor:
        """What is None stays as it is."""
        values: dict[str, object] = {} if review is None else {"review": review}
        if name is not None:
            values["name"] = _shown_name(name, actor.email)
        if address is not None:
            values["address"] = "\n".join(filter(None, map(_one_line, address.splitlines())))
        return _actor(await self._store.write(accounts.change, actor.id, values))

    async def offer_setup(self) -> str | None:
        """A secret that makes the first administrator, or None once there is one."""
        if await self._store.read(accounts.has_administrator):
            return None
        self._setup_token = secrets.token_urlsafe(24)
        return self._setup_token

    async def set_up(self, token: str, email: str, password: str, name: str) -> Actor:
        if not self._setup_token or not secrets.compare_digest(
            _hash(token), _hash(self._setup_token)
        ):
            raise BadSetupLink("This link is used or out of date. Use the last one printed.")
        account = await self._new_account(email, password, name, admin=True)
        if not await self._store.write(accounts.add_first_administrator, account):
            raise Conflict("There is already an administrator, or an account for this address.")
        self._setup_token = ""
        return _actor(account)

    async def check_password(self, email: str, password: str, client: str) -> Actor:
        """`client` is the network address that attempts are counted by, with the account."""
        attempt = (_address(email), client)
        self._attempts.count(attempt)
        account = await self._store.read(accounts.by_email, _address(email))
        right = await asyncio.to_thread(self._verify, account, password)
        if account is None or account.disabled or not right:
            raise BadCredentials("The address or the password is wrong.")
        self._attempts.forget(attempt)
        return _actor(account)

    async def open_session(self, actor: Actor) -> str:
        return await self._issue(actor, "session", SESSION_LIFETIME)

    async def create_token(self, actor: Actor) -> str:
        return await self._issue(actor, "token", None)

    async def sign_out(self, actor: Actor, secret: str) -> None:
        await self._store.write(accounts.remove_credential, _hash(secret))
        self._events.publish(AccessChanged(actor.id))

    async def authenticate(self, secret: str) -> Actor:
        if account := await self._store.read(accounts.by_credential, _hash(secret)):
            return _actor(account)
        if await self._store.read(accounts.any_exists):
            raise NotSignedIn("Sign in, or send a valid token.")
        raise SetupNeeded("There is no account yet. Open the link that the server printed.")

    async def _new_account(self, email: str, password: str, name: str, admin: bool) -> Account:
        address = _address(email)
        if whole_characters(name + password) != name + password:
            raise WrongCall("The name or the password is not in this system's encoding.")
        if not (_EMAIL.fullmatch(address) and address.isprintable()):
            raise WrongCall(f"{email!r:.100} is not an email address.")
        if len(password) < SHORTEST_PASSWORD:
            raise WeakPassword(f"A password needs at least {SHORTEST_PASSWORD} characters.")
        hashed = await asyncio.to_thread(self._hasher.hash, password)
        shown = _shown_name(name, address)
        return Account(email=address, name=shown, password_hash=hashed, admin=admin)

    def _verify(self, account: Account | None, password: str) -> bool:
        if account is None:
            self._hasher.hash(password)  # An unknown address takes as long as a known one.
            return False
        try:
            return self._hasher.verify(account.password_hash, password)
        except VerificationError:
            return False

    async def _issue(self, actor: Actor, kind: str, lifetime: timedelta | None) -> str:
        # Hexadecimal, since a token that starts with "-" would read as an option in a shell.
        secret = secrets.token_hex(32)
        expires_at = now() + lifetime if lifetime else None
        credential = Credential(
            hash=_hash(secret), account_id=actor.id, kind=kind, expires_at=expires_at
        )
        await self._store.write(accounts.add_credential, credential)
        return secret


def _actor(account: Account) -> Actor:
    return Actor(
        account.id, account.email, account.name, account.admin, account.review, account.address
    )


def _shown_name(name: str, email: str) -> str:
    return _one_line(name)[:100] or email.partition("@")[0]


def _one_line(text: str) -> str:
    return " ".join(text.replace("\0", " ").split())


def _address(email: str) -> str:
    return whole_characters(email).strip().lower()


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
