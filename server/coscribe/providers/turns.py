"""Taking turns at a model that serves one request at a time."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

T = TypeVar("T")

_QUIET_SECONDS = 2
"""A person's run makes several calls in a row, and background work must not start between them."""


class Turns:
    """People are served in the order in which they came. Background work gives way to them."""

    def __init__(self) -> None:
        self._people: list[asyncio.Event] = []
        self._last_person_left = 0.0
        self._background: asyncio.Task[Any] | None = None
        self._one_in_background = asyncio.Lock()

    @contextmanager
    def place_in_line(self) -> Iterator[AsyncGenerator[int]]:
        """Holds a person's place. What it gives counts those ahead, and ends at their turn."""
        has_moved = asyncio.Event()
        self._people.append(has_moved)
        if self._background:
            self._background.cancel()
        try:
            yield self._waiting(has_moved)
        finally:
            self._people.remove(has_moved)
            self._last_person_left = time.monotonic()
            for other in self._people:
                other.set()

    async def in_background(self, work: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """Does the work when nobody is waiting, and starts it again if a person interrupts it."""
        async with self._one_in_background:
            while True:
                await self._quiet()
                attempt = asyncio.create_task(work())
                self._background = attempt
                try:
                    await asyncio.wait([attempt])
                finally:
                    self._background = None
                    attempt.cancel()
                if not attempt.cancelled():
                    return attempt.result()

    async def _quiet(self) -> None:
        """Returns once nobody has been in line for a while."""
        while True:
            left = self._last_person_left + _QUIET_SECONDS - time.monotonic()
            if left <= 0 and not self._people:
                return
            await asyncio.sleep(left if left > 0 else _QUIET_SECONDS)

    async def _waiting(self, has_moved: asyncio.Event) -> AsyncGenerator[int]:
        while ahead := self._people.index(has_moved):
            has_moved.clear()
            yield ahead
            await has_moved.wait()
