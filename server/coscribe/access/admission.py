"""The ways to an account: set-up, an invitation, sign-up, single sign-on, a password's reset."""

from datetime import datetime, timedelta
from secrets import compare_digest
from typing import NamedTuple

from typing_extensions import TypedDict

from coscribe.access.accounts import (
    AccountDisabled,
    AccountExists,
    Actor,
    UnknownUser,
    checked_address,
    new_account,
    normalised,
)
from coscribe.access.attempts import Attempts
from coscribe.access.mail import Mail, MailFailed
from coscribe.access.secrets import digest, hash_password, new_secret
from coscribe.errors import Conflict, Forbidden
from coscribe.events import AccessChanged, Events
from coscribe.failures import report
from coscribe.settings import AccessSettings
from coscribe.storage import accounts
from coscribe.storage.rights import tickets
from coscribe.storage.rights.tickets import INVITATION, RESET
from coscribe.storage.store import Store
from coscribe.storage.tables import Ticket, now
from coscribe_document.causes import Cause

MOST_SIGN_UPS = 100
"""From one address, which a whole office may share."""

_LIFETIMES = {INVITATION: timedelta(days=7), RESET: timedelta(hours=2)}
_PAGES = {INVITATION: "/join", RESET: "/reset"}


class BadSetupLink(Forbidden):
    code = "bad_setup_link"


class BadTicket(Forbidden):
    code = "bad_ticket"

    def __init__(self) -> None:
        super().__init__("ticket_stale", "This link is used or out of date. Ask for another.")


class SignUpClosed(Forbidden):
    code = "sign_up_closed"


class UnverifiedEmail(Forbidden):
    code = "unverified_email"


class Claims(NamedTuple):
    """What an OpenID provider says of someone."""

    issuer: str
    subject: str
    email: str
    is_verified: bool
    name: str


class SentInvitation(TypedDict):
    """Its `path` holds its secret, and is shown this once."""

    email: str
    path: str
    mailed: bool
    mail_error: str | None
    mail_cause: Cause | None


class PendingInvitation(TypedDict):
    email: str
    expires_at: datetime


class Admission:
    def __init__(self, store: Store, events: Events, settings: AccessSettings, mail: Mail) -> None:
        self._store = store
        self._events = events
        self._settings = settings
        self._mail = mail
        self._setup_token = ""
        self._from_address, self._for_account = Attempts(10), Attempts(3)
        self._sign_ups = Attempts(MOST_SIGN_UPS)

    async def offer_setup(self) -> str | None:
        """A secret that makes the first administrator, or None once there is one."""
        if await self._store.read(accounts.has_administrator):
            return None
        self._setup_token = new_secret()
        return self._setup_token

    async def set_up(self, token: str, email: str, password: str, name: str) -> Actor:
        if not self._setup_token or not compare_digest(digest(token), digest(self._setup_token)):
            raise BadSetupLink(
                "setup_link_stale", "This link is used or out of date. Use the last one printed."
            )
        account = await new_account(email, password, name, admin=True)
        if not await self._store.write(accounts.add_first_administrator, account):
            raise Conflict(
                "setup_done", "There is already an administrator, or an account for this address."
            )
        self._setup_token = ""
        return Actor.of(account)

    async def invite(self, actor: Actor, email: str, shares: dict[str, str]) -> SentInvitation:
        """Only an administrator may, since whoever holds the link gets the address."""
        actor.require_administrator()
        address = checked_address(email)
        if await self._store.read(accounts.by_email, address):
            raise AccountExists(
                "account_exists", "There is already an account for {email}.", email=address
            )
        path = await self._issue(INVITATION, address, shares, actor)
        failure = None
        try:
            await self._mail.send(address, "invitation", path, by=actor.name)
        except MailFailed as error:
            report("An invitation was not mailed", error)
            failure = error.explanation
        return {
            "email": address,
            "path": path,
            "mailed": self._mail.is_set and not failure,
            "mail_error": failure.text if failure else None,
            "mail_cause": failure.cause if failure else None,
        }

    async def invitations(self, actor: Actor) -> list[PendingInvitation]:
        actor.require_administrator()
        found = await self._store.read(tickets.invitations)
        last_expiry = {ticket.email: ticket.expires_at for ticket in found}
        return [{"email": email, "expires_at": moment} for email, moment in last_expiry.items()]

    async def invited(self) -> list[str]:
        """Lists the addresses that have an invitation, for a command that holds the store."""
        return sorted({ticket.email for ticket in await self._store.read(tickets.invitations)})

    async def withdraw(self, actor: Actor, email: str) -> None:
        actor.require_administrator()
        await self._store.write(tickets.withdraw, actor.id, normalised(email))

    async def address_of(self, token: str) -> str:
        """Of an invitation or a reset."""
        for kind in _PAGES:
            if ticket := await self._store.read(tickets.find, kind, hash=digest(token)):
                return ticket.email
        raise BadTicket

    async def join(self, token: str, name: str, password: str) -> Actor:
        account = await new_account(await self.address_of(token), password, name)
        if not await self._store.write(tickets.accept, digest(token), account):
            raise BadTicket
        return Actor.of(account)

    async def sign_up(self, email: str, name: str, password: str, client: str) -> Actor:
        if self._settings.sign_up != "open":
            raise SignUpClosed(
                "sign_up_closed", "Sign-up is closed. Ask an administrator for an invitation."
            )
        self._sign_ups.count(client)
        account = await new_account(email, password, name)
        account.email_proven = False
        if not await self._store.write(accounts.add, account):
            raise AccountExists(
                "account_exists", "There is already an account for {email}.", email=account.email
            )
        return Actor.of(account)

    async def admit(self, claims: Claims) -> Actor:
        """The person's account, found by their verified address the first time."""
        identity = (claims.issuer, claims.subject)
        account = await self._store.read(accounts.by_identity, *identity)
        if account is None:
            if not claims.is_verified:
                raise UnverifiedEmail(
                    "email_unverified", "The sign-in service has not verified your email address."
                )
            new = await new_account(claims.email, None, claims.name)
            if invited := await self._store.read(tickets.find, INVITATION, email=new.email):
                await self._store.write(tickets.accept, invited.hash, new)
            elif self._settings.sign_up != "closed":
                await self._store.write(accounts.add, new)
            account = await self._store.write(accounts.add_identity, new.email, *identity)
            if account:
                self._events.publish(AccessChanged(account.id))
        if account is None:
            raise SignUpClosed(
                "no_account_here",
                "You have no account here. Ask an administrator for an invitation.",
            )
        if account.disabled:
            raise AccountDisabled(account.id)
        return Actor.of(account)

    async def reset_link(self, actor: Actor | None, email: str) -> str:
        """Its path. A command, which holds the store itself, is no actor."""
        if actor:
            actor.require_administrator()
        if not await self._store.read(accounts.by_email, normalised(email)):
            raise UnknownUser(
                "no_account_for_email", "There is no account for {email:.100}.", email=email
            )
        return await self._issue(RESET, normalised(email), {}, actor)

    def count_reset(self, email: str, client: str) -> None:
        if not self._mail.is_set:
            raise Conflict(
                "mail_not_set", "This server sends no mail. Ask an administrator for a link."
            )
        self._from_address.count(client)
        self._for_account.count(digest(normalised(email)))

    async def mail_reset(self, email: str) -> None:
        """Run it after replying, or the wait would tell whether the address has an account."""
        account = await self._store.read(accounts.by_email, normalised(email))
        if account and account.password_hash and not account.disabled:
            await self._mail.send(
                account.email, "reset", await self._issue(RESET, account.email, {}, None)
            )

    async def reset(self, token: str, password: str) -> Actor:
        """All the account's sessions and tokens end."""
        await self.address_of(token)
        hashed = await hash_password(password)
        account = await self._store.write(tickets.reset_password, digest(token), hashed)
        if account is None:
            raise BadTicket
        self._events.publish(AccessChanged(account.id))
        return Actor.of(account)

    async def _issue(self, kind: str, email: str, shares: dict[str, str], by: Actor | None) -> str:
        """The secret is in the fragment, which reaches no log."""
        secret, expires_at = new_secret(), now() + _LIFETIMES[kind]
        ticket = Ticket(
            hash=digest(secret),
            kind=kind,
            email=email,
            shares=shares,
            expires_at=expires_at,
            issuer_id=by.id if by else None,
        )
        await self._store.write(tickets.add, ticket)
        return f"{_PAGES[kind]}#{secret}"
