"""The loop that commits for all the rooms: one transaction, and so one wait for the disk."""

import asyncio
import logging
import time
from collections.abc import Callable

from coscribe.errors import Problem, Unavailable
from coscribe.storage.exchange import Incoming, Outgoing, exchange
from coscribe.storage.store import Store
from coscribe.sync.room import Room

SHORTEST_GAP, LONGEST_GAP, RETRY_GAP = 0.002, 0.033, 0.5
_GAP_PER_WAKE_A_SECOND = 0.00015
"""A commit costs much the same for one keystroke as for ten, so a busy server makes fewer."""

logger = logging.getLogger(__name__)


class Committer:
    def __init__(self, store: Store, after: Callable[[Room, Outgoing, Incoming], None]) -> None:
        self._store, self._after = store, after
        self.due: set[Room] = set()
        self._stirred = asyncio.Event()
        self._failure = ""
        self._wakes, self._counted_from, self._gap = 0, time.monotonic(), SHORTEST_GAP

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
            saved = await self._commit(rooms)
            if (elapsed := started - self._counted_from) >= 0.25:
                # Someone who waits for each commit before typing on gains nothing from a gap.
                crowd = self._wakes / elapsed if self._wakes > 1.1 * commits else 0
                self._gap = min(SHORTEST_GAP + crowd * _GAP_PER_WAKE_A_SECOND, LONGEST_GAP)
                self._wakes, self._counted_from, commits = 0, started, 0
            await asyncio.sleep(started + self._gap - time.monotonic() if saved else RETRY_GAP)

    async def _commit(self, rooms: list[Room]) -> bool:
        outgoing: dict[Room, Outgoing] = {}
        for room in rooms:
            try:
                outgoing[room] = room.begin_commit()
            except BaseException as error:
                isolate(room, error)
        sent = list(outgoing.values())
        try:
            writes = any(each.data or each.reports for each in sent)
            incoming = await (self._store.append if writes else self._store.read)(exchange, sent)
        except Exception as error:
            known = isinstance(error, Problem)
            if str(error) != self._failure:
                logger.error("Typing was not saved, and is kept: %s", error, exc_info=not known)
            self._failure = str(error)
            for room in outgoing:
                room.failed(error if isinstance(error, Problem) else Unavailable("Saving failed."))
            return False
        self._failure = ""
        for room, result in zip(outgoing, incoming, strict=True):
            try:
                room.committed(result)
                self._after(room, outgoing[room], result)
            except BaseException as error:
                isolate(room, error)
        return True


def isolate(room: Room, error: BaseException) -> None:
    """A fault in one room, a Rust panic included, must not end saving for all."""
    if isinstance(error, KeyboardInterrupt | SystemExit):
        raise error
    logger.error("The room of %s failed, and is loaded again", room.id, exc_info=error)
    room.abandon()
