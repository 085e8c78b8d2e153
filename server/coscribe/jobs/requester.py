"""For whom the present task works, and whether their request still waits for its answer."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

SERVER = ""

person: ContextVar[str] = ContextVar("person", default=SERVER)
"""Whose turn a worker's work takes: an account's id, a guest's address, or the server's own."""

WaitUntilGone = Callable[[], Coroutine[Any, Any, None]]


class _Request:
    def __init__(self, wait_until_gone: WaitUntilGone) -> None:
        self.task = asyncio.current_task()
        self.wait_until_gone = wait_until_gone
        self.watcher: asyncio.Task[None] | None = None


_request: ContextVar[_Request | None] = ContextVar("request", default=None)


@contextmanager
def answering(wait_until_gone: WaitUntilGone) -> Iterator[None]:
    """Marks the present task as answering a request, whose client leaves when that call returns.

    The call is made only if the task comes to need a worker.
    """
    request = _Request(wait_until_gone)
    token = _request.set(request)
    try:
        yield
    finally:
        _request.reset(token)
        if request.watcher:
            request.watcher.cancel()


def abandonment() -> asyncio.Future[None] | None:
    """Returns a future that ends when the client leaves, if this task answers a request.

    A task that a request merely started, such as a compaction, is never abandoned.
    """
    request = _request.get()
    if request is None or request.task is not asyncio.current_task():
        return None
    if request.watcher is None:
        request.watcher = asyncio.create_task(request.wait_until_gone())
    return request.watcher
