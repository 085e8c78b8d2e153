"""Accounts: who someone is, and what an administrator does about them."""

from dataclasses import dataclass, field
from datetime import datetime

from typing_extensions import TypedDict

from coscribe.access.mail import is_plain_address
from coscribe.access.secrets import hash_password
from coscribe.errors import Conflict, Forbidden, NotFound, NotSignedIn, WrongCall
from coscribe.events import AccessChanged, Events
from coscribe.storage import accounts
from coscribe.storage.rights.grants import Who
from coscribe.storage.store import Store
from coscribe.storage.tables import Account
from coscribe_document.tree import whole_characters


class UnknownUser(NotFound):
    code = "unknown_user"


class AccountExists(Conflict):
    code = "account_exists"


class AccountDisabled(NotSignedIn):
    """Said only to someone who has proven that the account is theirs."""

    code = "account_disabled"

    def __init__(self, account_id: str) -> None:
        super().__init__(
            "account_disabled", "This account is disabled. An administrator can enable it again."
        )
        self._account_id = account_id

    def facts(self) -> dict[str, str]:
        """Names the account, so that its browser can hand back the text that it never saved."""
        return {"account": self._account_id}


@dataclass(frozen=True, slots=True)
class Actor:
    """The person on whose behalf something is done."""

    id: str
    email: str = ""
    name: str = ""
    admin: bool = False
    review: bool = False
    address: str = ""
    has_password: bool = False
    links: tuple[str, ...] = ()
    """A guest has no account, only the ids of the links that they hold."""

    @classmethod
    def of(cls, account: Account) -> "Actor":
        shown = account.model_dump(include={"id", "email", "name", "admin", "review", "address"})
        return cls(**shown, has_password=bool(account.password_hash))

    @property
    def who(self) -> Who:
        return Who(self.id, self.links)

    def require_administrator(self) -> None:
        if not self.admin:
            raise Forbidden("administrators_only", "Only an administrator can do this.")


@dataclass(frozen=True, slots=True)
class ActorInProject(Actor):
    """A person acting through a token that reaches one project. Nothing else exists for them."""

    project_id: str = field(kw_only=True)

    @property
    def who(self) -> Who:
        return Who(self.id, only_project=self.project_id)


class AccountView(TypedDict):
    email: str
    name: str
    admin: bool
    disabled: bool
    created_at: datetime


class Accounts:
    def __init__(self, store: Store, events: Events) -> None:
        self._store = store
        self._events = events

    async def add(self, email: str, password: str, name: str = "", admin: bool = False) -> Actor:
        account = await new_account(email, password, name, admin)
        if not await self._store.write(accounts.add, account):
            raise AccountExists(
                "account_exists", "There is already an account for {email}.", email=account.email
            )
        return Actor.of(account)

    async def find(self, email: str) -> Actor:
        account = await self._store.read(accounts.by_email, normalised(email))
        if account is None:
            raise UnknownUser(
                "no_account_for_email", "There is no account for {email:.100}.", email=email
            )
        return Actor.of(account)

    async def change_profile(
        self, actor: Actor, name: str | None, address: str | None, review: bool | None
    ) -> Actor:
        """What is None stays as it is."""
        values: dict[str, object] = {} if review is None else {"review": review}
        if name is not None:
            values["name"] = _shown_name(name, actor.email)
        if address is not None:
            values["address"] = "\n".join(filter(None, map(_one_line, address.splitlines())))
        return Actor.of(await self._store.write(accounts.change, actor.id, values))

    async def everyone(self, actor: Actor) -> list[AccountView]:
        actor.require_administrator()
        return [
            AccountView(
                email=account.email,
                name=account.name,
                admin=account.admin,
                disabled=account.disabled,
                created_at=account.created_at,
            )
            for account in await self._store.read(accounts.every)
        ]

    async def set_standing(
        self, actor: Actor | None, email: str, admin: bool | None, disabled: bool | None
    ) -> None:
        """A command, which holds the store itself, is no actor."""
        if actor:
            actor.require_administrator()
        person = await self.find(email)
        if actor and person.id == actor.id:
            raise Conflict("own_standing", "Another administrator must change your own standing.")
        given = {"admin": admin, "disabled": disabled}
        values: dict[str, object] = {k: v for k, v in given.items() if v is not None}
        await self._store.write(
            accounts.set_standing, actor.id if actor else None, person.id, values
        )
        # Other people lose what its links gave them.
        self._events.publish(AccessChanged(None if disabled else person.id))


async def new_account(email: str, password: str | None, name: str, admin: bool = False) -> Account:
    """With no password, it can sign in only through OpenID Connect."""
    address = checked_address(email)
    if whole_characters(name) != name:
        raise WrongCall.untranslated("The name is not in this system's encoding.")
    hashed = "" if password is None else await hash_password(password)
    return Account(
        email=address, name=_shown_name(name, address), password_hash=hashed, admin=admin
    )


def normalised(email: str) -> str:
    return whole_characters(email).strip().lower()


def checked_address(email: str) -> str:
    address = normalised(email)
    if not is_plain_address(address):
        raise WrongCall("not_an_email", "{email!r:.100} is not an email address.", email=email)
    return address


def _shown_name(name: str, email: str) -> str:
    return _one_line(name)[:100] or email.partition("@")[0]


def _one_line(text: str) -> str:
    return " ".join(text.replace("\0", " ").split())
