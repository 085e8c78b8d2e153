"""Work that must not hold the event loop: worker processes, and tasks in the background."""

import asyncio
import os
import sys
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar, TypeVarTuple

import anyio
import anyio.to_process

from coscribe import failures
from coscribe.errors import Unavailable

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

TIME_LIMIT_SECONDS = 300
_LOWEST_PRIORITY = 19
_RESTART_SECONDS = 1


async def in_worker(job: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """Run a module-level function in another process, which is killed at the time limit."""
    try:
        with anyio.fail_after(TIME_LIMIT_SECONDS):
            return await anyio.to_process.run_sync(_behind_typing, job, arguments, cancellable=True)
    except TimeoutError:
        raise Unavailable(f"This took over {TIME_LIMIT_SECONDS} seconds and was stopped.") from None
    except anyio.BrokenWorkerProcess as error:
        raise Unavailable("The process doing this work died, perhaps short of memory.") from error


def _behind_typing(job: Callable[..., Result], arguments: tuple[object, ...]) -> Result:
    if sys.platform != "win32":
        os.setpriority(os.PRIO_PROCESS, 0, _LOWEST_PRIORITY)
    try:
        return job(*arguments)
    except Exception as error:
        failures.keep_frames(error)
        raise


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
        """A loop that the server cannot do without: after a fault, it is started again."""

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
