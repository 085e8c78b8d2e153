"""Opens a store and the services that work on it, for the server or for a command."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from coscribe import extras
from coscribe.access.permissions import Permissions
from coscribe.documents.working_copies import WorkingCopies
from coscribe.events import Events
from coscribe.jobs.background import Background
from coscribe.providers.models import Models
from coscribe.services import DataFolder, Services
from coscribe.settings import AccessSettings, database_url, redis_url
from coscribe.storage import needed_extras
from coscribe.storage.store import Store
from coscribe.sync.rooms import Rooms


@asynccontextmanager
async def open_services(folder: Path, is_scratch: bool = False) -> AsyncIterator[Services]:
    """On leaving, it commits what was typed and stops all background work.

    A scratch store is in the folder, and has no other node and no embedding model, whatever the
    settings say.
    """
    extras.require(*needed_extras.of_settings())
    services = Services()
    store = Store(folder, "" if is_scratch else database_url())
    services.add(Store, store)
    services.add(DataFolder, folder)
    services.add(AccessSettings, AccessSettings.from_environment())
    services.add(Models, Models(store, folder, embeds=not is_scratch))
    background = services[Background]
    redis = "" if is_scratch else redis_url()
    rooms = Rooms(store, services[Permissions], services[Events], background, redis)
    services.add(Rooms, rooms)
    rooms.start()
    try:
        yield services
    finally:
        await rooms.drain()
        await background.close()
        if rooms.peers:
            await rooms.peers.relay.close()
        await services[Models].close()
        services[WorkingCopies].close()
        store.close()
