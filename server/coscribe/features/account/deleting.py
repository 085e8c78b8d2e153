"""Deleting an account, at its owner's request."""

from coscribe.access.accounts import Actor
from coscribe.access.sessions import Sessions
from coscribe.events import AccessChanged, Events
from coscribe.features.account import queries
from coscribe.features.trash.service import Trash
from coscribe.storage.store import Store


class AccountDeletion:
    def __init__(self, store: Store, sessions: Sessions, trash: Trash, events: Events) -> None:
        self._store = store
        self._sessions = sessions
        self._trash = trash
        self._events = events

    async def delete(self, actor: Actor, email: str, password: str, client: str) -> None:
        """Erases the account and all that it owns, once its address and password confirm it.

        What it wrote in other people's documents stays there, with no name.
        """
        await self._sessions.confirm(actor, email, password, client)
        await self._store.write(queries.remove_account, actor.id)
        self._events.publish(AccessChanged(None))
        await self._trash.erase()
