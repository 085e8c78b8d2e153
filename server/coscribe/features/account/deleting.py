"""Deleting an account, at the request of its owner or, once it is disabled, of an administrator."""

from functools import partial

from coscribe.access.accounts import Accounts, Actor
from coscribe.access.sessions import Sessions
from coscribe.events import AccessChanged, Events
from coscribe.features.account import queries
from coscribe.features.links.index import LinkIndex
from coscribe.features.trash.service import Trash
from coscribe.storage.store import Store


class AccountDeletion:
    def __init__(
        self,
        store: Store,
        people: Accounts,
        sessions: Sessions,
        trash: Trash,
        links: LinkIndex,
        events: Events,
    ) -> None:
        self._store = store
        self._people = people
        self._sessions = sessions
        self._trash = trash
        self._links = links
        self._events = events

    async def delete(
        self, actor: Actor, email: str, password: str, heir_email: str | None, client: str
    ) -> None:
        """Erases the account and all that is its alone, once its address and password confirm it.

        What it has shared goes to the heir. What it wrote for others stays, with no name.
        """
        await self._sessions.confirm(actor, email, password, client)
        await self._erase(actor.id, heir_email, queries.remove_account)

    async def delete_disabled(self, actor: Actor, email: str, heir_email: str | None) -> None:
        """Does the same for an administrator, to an account that is disabled."""
        actor.require_administrator()
        leaver = await self._people.find(email)
        await self._erase(leaver.id, heir_email, partial(queries.remove_disabled, by_id=actor.id))

    async def _erase(
        self, account_id: str, heir_email: str | None, remove: queries.Removal
    ) -> None:
        heir = await self._people.find(heir_email) if heir_email else None
        await self._links.catch_up_on_files_of(account_id)
        await self._store.write(remove, account_id, heir.id if heir else None)
        self._events.publish(AccessChanged(None))
        await self._trash.erase()
