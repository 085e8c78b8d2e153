"""Who may read health, errors and metrics, which matter most when the store cannot say."""

import time
from collections.abc import Awaitable

from coscribe.access.accounts import Actor
from coscribe.access.secrets import digest
from coscribe.errors import Problem
from coscribe.events import AccessChanged, Events
from coscribe.storage.store import StorageFailed

_TRUSTED_SECONDS = 3600


class Watchers:
    def __init__(self, events: Events) -> None:
        self._known: dict[str, tuple[str, float]] = {}
        """By a secret's digest: its account, and when the store last vouched for it."""
        events.subscribe(AccessChanged, self._forget)

    async def admit(self, secret: str, its_owner: Awaitable[Actor]) -> None:
        """An administrator; while the store is down, one who was admitted within the hour."""
        key, moment = digest(secret), time.monotonic()
        self._known = {k: v for k, v in self._known.items() if moment - v[1] < _TRUSTED_SECONDS}
        try:
            person = await its_owner
            person.require_administrator()
        except StorageFailed:
            if key not in self._known:
                raise
        except Problem:
            self._known.pop(key, None)
            raise
        else:
            self._known[key] = person.id, moment

    def _forget(self, event: AccessChanged) -> None:
        self._known = {k: v for k, v in self._known.items() if event.user_id not in (None, v[0])}
