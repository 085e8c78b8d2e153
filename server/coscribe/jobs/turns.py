"""Shares a number of workers between people, so that nobody waits behind another's queue."""

import asyncio
import time
from collections import Counter, deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from coscribe import metrics


class Abandoned(Exception):
    """Nobody waits for the work any more, so it left the queue without running."""


@dataclass(eq=False, slots=True)
class _Waiter:
    admitted: asyncio.Future[None]
    since: float = field(default_factory=time.monotonic)


class Turns:
    """A free worker goes to the person who holds the fewest, and among those to each in turn.

    One person may use all the workers. A spare one is then kept for someone who holds none.
    """

    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._held: Counter[str] = Counter()
        self._queues: dict[str, deque[_Waiter]] = {}
        """Each person's waiting work. The person who was served last comes last."""

    @property
    def running(self) -> int:
        return self._held.total()

    @property
    def waiting(self) -> int:
        return sum(map(len, self._queues.values()))

    @property
    def longest_wait(self) -> float:
        """The seconds for which the oldest work that is still in the queue has waited."""
        moment = time.monotonic()
        return max((moment - queue[0].since for queue in self._queues.values()), default=0)

    @asynccontextmanager
    async def take(
        self, person: str, abandoned: asyncio.Future[None] | None = None
    ) -> AsyncIterator[None]:
        """Holds a worker from the person's turn on. Raises Abandoned if that future ends first."""
        waiter = _Waiter(asyncio.get_running_loop().create_future())
        self._queues.setdefault(person, deque()).append(waiter)
        try:
            self._admit()
            if not waiter.admitted.done():
                endings = [waiter.admitted, abandoned] if abandoned else [waiter.admitted]
                await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
            if abandoned and abandoned.done():
                raise Abandoned
            metrics.worker_waits.add(time.monotonic() - waiter.since)
            yield
        finally:
            self._leave(person, waiter)

    def _admit(self) -> None:
        while self._queues:
            person = min(self._queues, key=self._held.__getitem__)
            spare = 0 if self._held[person] else 1
            if self.running >= self._workers + spare:
                return
            queue = self._queues.pop(person)
            queue.popleft().admitted.set_result(None)
            self._held[person] += 1
            if queue:
                self._queues[person] = queue

    def _leave(self, person: str, waiter: _Waiter) -> None:
        if waiter.admitted.done():
            self._held -= Counter([person])
        else:
            self._queues[person].remove(waiter)
        queue = self._queues.pop(person, None)
        if queue:
            self._queues[person] = queue
        self._admit()
