"""Opens a store that is thrown away, in which the chat works with another store's model."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from coscribe.assistant.evaluation.rehearsal import BorrowedModel, Rehearsal, Rehearsals
from coscribe.assistant.steps.chat_model import ChatModel
from coscribe.storage.store import Store
from coscribe.wiring import open_services


@asynccontextmanager
async def _open(model: BorrowedModel) -> AsyncIterator[Rehearsal]:
    with TemporaryDirectory(prefix="coscribe-") as name:
        folder = Path(name)
        # Making its tables takes a second, for which a server's typists must not wait.
        await asyncio.to_thread(lambda: Store(folder).close())
        async with open_services(folder, is_scratch=True) as services:
            services.add(ChatModel, model)
            yield services[Rehearsal]


REHEARSALS = Rehearsals(_open)
