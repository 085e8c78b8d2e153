"""Noticing the changes of rights that raise no event in this process."""

import asyncio

from coscribe.events import AccessChanged, Events
from coscribe.failures import report
from coscribe.storage.rights import access_changes, links
from coscribe.storage.store import StorageFailed, Store
from coscribe.storage.tables import now

_POLL_SECONDS = 0.5


class OutsideChanges:
    """Publishes `AccessChanged` when a command or another node ends a right, or a link expires.

    It also ends the links that were made through one that has expired, even while no server ran.
    """

    def __init__(self, store: Store, events: Events) -> None:
        self._store = store
        self._events = events
        self._last_number = 0
        self._looked_at = now()

    async def keep_up(self) -> None:
        """Runs until it is cancelled. An outage of the store is logged once, and loses nothing."""
        is_failing = False
        while True:
            try:
                await self._look()
                if await self._store.read(links.unsettled):
                    await self._store.write(links.settle_expired)
                is_failing = False
            except StorageFailed as error:
                if not is_failing:
                    report("Changes of rights cannot be read", error)
                is_failing = True
            await asyncio.sleep(_POLL_SECONDS)

    async def _look(self) -> None:
        moment = now()
        has_expired = await self._store.read(links.any_expired, self._looked_at, moment)
        change = await self._store.read(access_changes.latest)
        unseen = change.number - self._last_number
        self._looked_at = moment
        self._last_number = change.number
        if has_expired or unseen > 1:
            self._events.publish(AccessChanged(None))
        elif unseen:
            self._events.publish(AccessChanged(change.account_id))
