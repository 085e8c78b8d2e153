"""How the running server is doing. These checks are cheap, and call nothing but the store."""

import asyncio
import shutil
from contextlib import suppress
from pathlib import Path

from coscribe.errors import Unavailable
from coscribe.providers.keys import KeyUnreadable
from coscribe.providers.models import Models
from coscribe.providers.usage import WARNING_SHARE, spending
from coscribe.storage import accounts
from coscribe.storage.store import StorageFailed, Store
from coscribe.sync.rooms import Rooms
from coscribe.workers import in_worker
from coscribe.workspace import setup_checks
from coscribe.workspace.findings import Finding, found
from coscribe.workspace.meaning import Meaning

LEAST_FREE_MEGABYTES = 500
_PATIENCE_SECONDS = 10


class Health:
    def __init__(self, store: Store, rooms: Rooms, models: Models, meaning: Meaning) -> None:
        self._store, self._rooms, self._models, self._meaning = store, rooms, models, meaning
        self._fonts: list[Finding] = []

    async def running(self) -> list[Finding]:
        """These alone decide the status."""
        in_memory = [found("saving_fails" if self._rooms.committer.is_failing else "saving_ok")]
        in_memory += disk(self._models.folder)
        if peers := self._rooms.peers:
            in_memory.append(found("redis_down" if peers.relay.is_failing else "redis_ok"))
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await self._store.read(accounts.any_exists)
            of_models = [await model(self._models), *await budget(self._store, self._models)]
            if name := await self._models.embedding_name():
                code = "meaning_failing" if self._meaning.failure else "meaning_ok"
                of_models.append(found(code, model=name))
        except (StorageFailed, TimeoutError) as error:
            cause = str(error) or "The store does not answer."
            return [found("store_down", cause=cause), *in_memory]
        return [found("store_ok"), *in_memory, *of_models]

    async def set_up(self) -> list[Finding]:
        """The fonts are looked at once, and left out while every worker is busy."""
        with suppress(TimeoutError, Unavailable):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                self._fonts = self._fonts or await in_worker(setup_checks.fonts)
        folder = self._models.folder
        return [*setup_checks.permissions(folder), *self._fonts, *setup_checks.settings()]


def disk(folder: Path) -> list[Finding]:
    if not folder.is_dir():  # On PostgreSQL there may be none.
        return []
    free = shutil.disk_usage(folder).free // 1_000_000
    code = "disk_low" if free < LEAST_FREE_MEGABYTES else "disk_ok"
    return [found(code, megabytes=free, folder=str(folder))]


async def model(models: Models) -> Finding:
    """From the outcome of its last call: it makes none."""
    try:
        provider = await models.current()
    except KeyUnreadable:
        return found("key_unreadable")
    status, failure = provider.model.status(), provider.last_call.failure
    if status.state != "ready":
        return found("model_downloading" if status.state == "downloading" else "model_absent")
    if failure:
        return found("model_failing", model=status.model, error=failure.code, cause=failure.cause)
    return found("model_ok", model=status.model)


async def budget(store: Store, models: Models) -> list[Finding]:
    present = await spending(store)
    if present.budget.monthly is None:
        return []
    share, prices = present.share, present.budget.prices
    code = "budget_spent" if share >= 1 else "budget_low" if share >= WARNING_SHARE else "budget_ok"
    unpriced = [each for each in await models.of_providers() if each not in prices]
    return [
        found(code, percent=int(100 * share)),
        *(found("budget_unpriced", model=each) for each in unpriced),
    ]
