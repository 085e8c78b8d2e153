"""Worker processes, for the computing that must not hold the event loop."""

import os
import signal
import sys
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

import anyio
import anyio.to_process

from coscribe import failures
from coscribe.errors import Unavailable
from coscribe.jobs import requester
from coscribe.jobs.turns import Turns

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

TIME_LIMIT_SECONDS = 300
_LOWEST_PRIORITY = 19

turns = Turns(os.cpu_count() or 2)


async def in_worker(job: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """Runs a module-level function in another process, when the requester's turn has come.

    The process is killed at the time limit, which does not count the wait. Raises Abandoned if the
    client of a GET request leaves before the work has started.
    """
    async with turns.take(requester.person.get(), requester.abandonment()):
        return await _run(job, arguments)


async def _run(job: Callable[..., Result], arguments: tuple[object, ...]) -> Result:
    no_queue = anyio.CapacityLimiter(1)  # The library's shared limiter would make it wait again.
    try:
        with anyio.fail_after(TIME_LIMIT_SECONDS):
            return await anyio.to_process.run_sync(
                _behind_typing, job, arguments, cancellable=True, limiter=no_queue
            )
    except TimeoutError:
        raise Unavailable(
            "work_too_slow",
            "This took over {seconds} seconds and was stopped.",
            seconds=TIME_LIMIT_SECONDS,
        ) from None
    except anyio.BrokenWorkerProcess as error:
        raise Unavailable(
            "worker_died", "The process doing this work died, perhaps short of memory."
        ) from error


def _behind_typing(job: Callable[..., Result], arguments: tuple[object, ...]) -> Result:
    # A terminal sends Ctrl+C to the workers too, and the server must be left to stop cleanly.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.setpriority(os.PRIO_PROCESS, 0, _LOWEST_PRIORITY)
    try:
        return job(*arguments)
    except Exception as error:
        failures.keep_frames(error)
        raise
