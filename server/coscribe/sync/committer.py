"""The loop that commits for all the rooms: one transaction, and so one wait for the disk."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from weakref import WeakKeyDictionary, WeakSet

from coscribe.errors import Problem, Unavailable
from coscribe.failures import report
from coscribe.storage import log
from coscribe.storage.exchange import CROSSED, DELETED, LOCKED, Incoming, Outgoing, exchange
from coscribe.storage.store import StorageFailed, Store
from coscribe.sync.room import Room

SHORTEST_GAP, LONGEST_GAP, RETRY_GAP = 0.002, 0.033, 0.5
_GAP_PER_WAKE_A_SECOND = 0.00015
"""A commit costs much the same for one keystroke as for ten, so a busy server makes fewer."""
_LOCK_PATIENCE = 3
_Transaction = Callable[..., Awaitable[list[Incoming]]]


class Committer:
    def __init__(self, store: Store, after: Callable[[Room, Outgoing, Incoming], None]) -> None:
        self._store, self._after = store, after
        self.due: set[Room] = set()
        self._stirred = asyncio.Event()
        self.commits = self.failures = 0
        self._failure = ""
        self._failing: WeakSet[Room] = WeakSet()
        self._retrying: set[Room] = set()
        self._locked_since: WeakKeyDictionary[Room, float] = WeakKeyDictionary()
        self._wakes, self._counted_from, self._gap = 0, time.monotonic(), SHORTEST_GAP

    @property
    def is_failing(self) -> bool:
        return bool(self._failing)

    def wake(self, room: Room) -> None:
        self._wakes += 1
        self.due.add(room)
        self._stirred.set()

    async def run(self) -> None:
        commits = 0
        while await self._stirred.wait():
            self._stirred.clear()
            started, commits = time.monotonic(), commits + 1
            rooms = list({room.id: room for room in self.due}.values())
            self.due.difference_update(rooms)
            if self.due:  # A tainted room and its successor take turns.
                self._stirred.set()
            await self._commit(rooms)
            if (elapsed := started - self._counted_from) >= 0.25:
                # Someone who waits for each commit before typing on gains nothing from a gap.
                crowd = self._wakes / elapsed if self._wakes > 1.1 * commits else 0
                self._gap = min(SHORTEST_GAP + crowd * _GAP_PER_WAKE_A_SECOND, LONGEST_GAP)
                self._wakes, self._counted_from, commits = 0, started, 0
            await asyncio.sleep(started + self._gap - time.monotonic())

    async def _commit(self, rooms: list[Room]) -> None:
        outgoing: dict[Room, Outgoing] = {}
        for room in rooms:
            try:
                outgoing[room] = room.begin_commit()
            except BaseException as error:
                isolate(room, error)
        if writing := {room: each for room, each in outgoing.items() if each.writes}:
            try:
                await self._exchange(self._store.append, outgoing)
                self._failure = ""
                self.commits += 1
                return
            except Exception as error:
                await self._fail(writing, error)
        if reading := {room: each for room, each in outgoing.items() if not each.writes}:
            try:
                await self._exchange(self._store.read, reading)
            except Exception as error:
                await self._fail(reading, error)

    async def _exchange(self, run: _Transaction, outgoing: dict[Room, Outgoing]) -> None:
        incoming = await run(exchange, list(outgoing.values()))
        if self._failing:
            self._failing.difference_update(outgoing)
        for room, result in zip(outgoing, incoming, strict=True):
            try:
                if result is LOCKED:
                    self._put_off(room)
                elif result is DELETED:
                    room.abandon()
                elif result is CROSSED:
                    room.drop_unconfirmed()
                else:
                    self._locked_since.pop(room, None)
                    room.committed(result)
                    self._after(room, outgoing[room], result)
            except BaseException as error:
                isolate(room, error)

    def _put_off(self, room: Room) -> None:
        waited = time.monotonic() - self._locked_since.setdefault(room, time.monotonic())
        is_long = waited > _LOCK_PATIENCE
        room.failed(
            StorageFailed("document_held_elsewhere", "Another node holds the document.")
            if is_long
            else None
        )
        self._wake_in(RETRY_GAP if is_long else SHORTEST_GAP, room)

    async def _fail(self, rooms: Collection[Room], error: Exception) -> None:
        problem = (
            error if isinstance(error, Problem) else Unavailable("saving_failed", "Saving failed.")
        )
        if str(error) != self._failure:
            report("Typing was not saved, and is kept", error)
        self.failures += 1
        self._failing.update(rooms)
        self._failure = str(error)
        for room in rooms:
            room.failed(problem)
            self._wake_in(RETRY_GAP, room)
            if room.has_newcomers:
                with suppress(Problem):  # It cannot be read either, which was just logged.
                    room.admit_to_stored(await self._store.read(log.after, room.id))

    def _wake_in(self, seconds: float, room: Room) -> None:
        if room not in self._retrying:
            self._retrying.add(room)
            asyncio.get_running_loop().call_later(seconds, self._retry, room)

    def _retry(self, room: Room) -> None:
        self._retrying.discard(room)
        self.wake(room)


def isolate(room: Room, error: BaseException) -> None:
    """A fault in one room, a Rust panic included, must not end saving for all."""
    if isinstance(error, KeyboardInterrupt | SystemExit):
        raise error
    report(f"The room of {room.id} failed, and is loaded again", error)
    room.abandon()
