"""The chat, outside the server."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from coscribe.chat.calls import Calls
from coscribe.chat.capability import Capability
from coscribe.chat.context import Question
from coscribe.chat.file_host import FileHost
from coscribe.chat.turn import Turn
from coscribe.providers.choice import Provider, choose_provider
from coscribe.settings import ModelSettings


class FileTurns:
    def __init__(self, provider: Provider, data_folder: Path) -> None:
        self.provider = provider
        self.is_capable = Capability(provider, data_folder)

    def turn(self, host: FileHost, message: str) -> Turn:
        return Turn(Calls(self.provider), host, Question(message), self.is_capable)


@asynccontextmanager
async def open_file_turns(data_folder: Path) -> AsyncIterator[FileTurns]:
    """The folder is where the embedded model is kept."""
    provider = choose_provider(ModelSettings.from_environment(), data_folder)
    try:
        yield FileTurns(provider, data_folder)
    finally:
        await provider.model.close()
