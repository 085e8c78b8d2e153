"""Tasks that run on the event loop beside the requests."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from coscribe import failures

_RESTART_SECONDS = 1


class Background:
    """Tasks that nobody awaits. Their failures are logged, and they end when the server does."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work, name=getattr(work, "__qualname__", None))
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def keep(self, loop: Callable[[], Awaitable[None]]) -> None:
        """Runs a loop that the server cannot do without, and starts it again after a fault."""

        async def persist() -> None:
            while True:
                try:
                    return await loop()
                except Exception as error:
                    failures.report(f"The background loop {loop.__qualname__} failed", error)
                    await asyncio.sleep(_RESTART_SECONDS)

        self.start(persist())

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            failures.report(f"The background task {task.get_name()} failed", error)
