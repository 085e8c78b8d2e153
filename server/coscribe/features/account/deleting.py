"""Deleting an account, at its owner's request."""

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
        heir = await self._people.find(heir_email) if heir_email else None
        await self._links.catch_up(actor.who)  # A file goes with the documents that link to it.
        await self._store.write(queries.remove_account, actor.id, heir.id if heir else None)
        self._events.publish(AccessChanged(None))
        await self._trash.erase()
