"""The chat, outside the server."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from functools import partial
from pathlib import Path

from coscribe.assistant.calls import Calls
from coscribe.assistant.capability import Capability
from coscribe.assistant.context import Question
from coscribe.assistant.file_host import FileHost
from coscribe.assistant.turn import Turn
from coscribe.providers.choice import Provider
from coscribe.providers.models import Models
from coscribe.providers.usage import Meter
from coscribe.services import DataFolder
from coscribe.settings import ModelSettings, database_url
from coscribe.storage.databases import FILE_NAME
from coscribe.storage.store import Store


class FileTurns:
    def __init__(self, provider: Provider, data_folder: Path, meter: Meter | None) -> None:
        self.provider = provider
        self.is_capable = partial(Capability(DataFolder(data_folder)), provider)
        self._meter = meter

    def turn(self, host: FileHost, question: Question) -> Turn:
        return Turn(Calls(self.provider, self._meter), host, question, self.is_capable)


@asynccontextmanager
async def open_file_turns(data_folder: Path) -> AsyncIterator[FileTurns]:
    """Unless the environment names a model, it is the store's, and counts against its budget."""
    async with AsyncExitStack() as stack:
        store, url = None, database_url()
        has_store = bool(url) or (data_folder / FILE_NAME).exists()
        if has_store and not ModelSettings.from_environment().names_a_model:
            store = stack.enter_context(closing(Store(data_folder, url)))
        stack.push_async_callback((models := Models(store, data_folder)).close)
        yield FileTurns(await models.current(), data_folder, Meter(store) if store else None)
