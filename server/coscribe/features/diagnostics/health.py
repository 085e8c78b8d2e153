"""How the running server is doing. These checks are cheap, and call nothing but the store."""

import asyncio
import shutil
from contextlib import suppress
from pathlib import Path

from coscribe.errors import Unavailable
from coscribe.features.diagnostics import extra_checks, queries, setup_checks
from coscribe.features.diagnostics.catalogue import Diagnostic, diagnostic, diagnostic_of_failure
from coscribe.features.search.semantic import SemanticSearch
from coscribe.jobs.workers import in_worker, turns
from coscribe.providers.keys import KeyUnreadable
from coscribe.providers.models import Models
from coscribe.providers.usage import WARNING_SHARE, spending
from coscribe.storage import accounts
from coscribe.storage.store import StorageFailed, Store
from coscribe.sync.rooms import Rooms
from coscribe_document.causes import explain

LEAST_FREE_MEGABYTES = 500
LONG_WAIT_SECONDS = 60
_PATIENCE_SECONDS = 10


class Health:
    def __init__(
        self, store: Store, rooms: Rooms, models: Models, semantic: SemanticSearch
    ) -> None:
        self._store = store
        self._rooms = rooms
        self._models = models
        self._semantic = semantic
        self._fonts: list[Diagnostic] = []

    async def running(self) -> list[Diagnostic]:
        """Checks the parts of the running server. These diagnostics alone decide its status."""
        in_memory = [
            diagnostic("saving_fails" if self._rooms.committer.is_failing else "saving_ok")
        ]
        in_memory += disk(self._models.folder)
        in_memory.append(workers())
        if peers := self._rooms.peers:
            in_memory.append(diagnostic("redis_down" if peers.relay.is_failing else "redis_ok"))
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await self._store.read(accounts.any_exists)
            of_models = [await model(self._models), *await budget(self._store, self._models)]
            if name := await self._models.embedding_name():
                code = "meaning_failing" if self._semantic.failure else "meaning_ok"
                of_models += extra_checks.semantic_search(name) or [diagnostic(code, model=name)]
        except StorageFailed as error:
            return [diagnostic_of_failure("store_down", error.explanation), *in_memory]
        except TimeoutError:
            silent = explain("store_silent", "The store does not answer.")
            return [diagnostic_of_failure("store_down", silent), *in_memory]
        return [diagnostic("store_ok"), *in_memory, *of_models]

    async def set_up(self) -> list[Diagnostic]:
        """Checks the machine and the settings.

        The fonts are checked once, and left out while every worker is busy.
        """
        css: list[Diagnostic] = []
        with suppress(TimeoutError, Unavailable):  # `running` tells of a store that is down.
            async with asyncio.timeout(_PATIENCE_SECONDS):
                self._fonts = self._fonts or await in_worker(setup_checks.fonts)
                css = await extra_checks.stylesheets(self._store, queries.template_has_stylesheet)
        folder = self._models.folder
        return [*setup_checks.permissions(folder), *self._fonts, *css, *setup_checks.settings()]


def disk(folder: Path) -> list[Diagnostic]:
    if not folder.is_dir():  # On PostgreSQL there may be none.
        return []
    free = shutil.disk_usage(folder).free // 1_000_000
    code = "disk_low" if free < LEAST_FREE_MEGABYTES else "disk_ok"
    return [diagnostic(code, megabytes=free, folder=str(folder))]


def workers() -> Diagnostic:
    seconds = turns.longest_wait
    if seconds <= LONG_WAIT_SECONDS:
        return diagnostic("workers_ok")
    return diagnostic("workers_behind", seconds=int(seconds), waiting=turns.waiting)


async def model(models: Models) -> Diagnostic:
    """Judges the model by its state and the outcome of its last call, without calling it."""
    try:
        provider = await models.current()
    except KeyUnreadable:
        return diagnostic("key_unreadable")
    status = provider.model.status()
    failure = provider.last_call.failure
    if status.state != "ready":
        return diagnostic("model_downloading" if status.state == "downloading" else "model_absent")
    if failure:
        return diagnostic_of_failure(
            "model_failing", failure.explanation, model=status.model, error=failure.code
        )
    return diagnostic("model_ok", model=status.model)


async def budget(store: Store, models: Models) -> list[Diagnostic]:
    present = await spending(store)
    if present.budget.monthly is None:
        return []
    share = present.share
    prices = present.budget.prices
    code = "budget_spent" if share >= 1 else "budget_low" if share >= WARNING_SHARE else "budget_ok"
    unpriced = [name for name in await models.of_providers() if name not in prices]
    return [
        diagnostic(code, percent=int(100 * share)),
        *(diagnostic("budget_unpriced", model=name) for name in unpriced),
    ]
