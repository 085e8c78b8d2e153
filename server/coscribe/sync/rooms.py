"""The open rooms, and the loops that commit for them and keep them level with the log."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.errors import Problem, Unavailable
from coscribe.events import CompactionDue, EditChanged, Events
from coscribe.storage import documents, log
from coscribe.storage.exchange import Outgoing, exchange
from coscribe.storage.store import Store
from coscribe.sync.member import Member
from coscribe.sync.room import Room
from coscribe.workers import Background

COMMIT_GAP, RETRY_GAP, PRESENCE_GAP, POLL_GAP = 0.005, 0.5, 0.1, 0.5
IDLE_SECONDS = 30

logger = logging.getLogger(__name__)


class Rooms:
    def __init__(self, store: Store, permissions: Permissions, events: Events) -> None:
        self._store = store
        self._permissions = permissions
        self._events = events
        self._open: dict[str, Room] = {}
        self._last_used: dict[Room, float] = {}
        """Every room in memory: a tainted one stays here until its last batch is committed."""
        self._due: set[Room] = set()
        self._stirred = asyncio.Event()
        events.subscribe(EditChanged, self._announce_edit)

    def start(self, background: Background) -> None:
        background.start(self._keep_committing())
        background.start(self._keep_sharing_presence())
        background.start(self._keep_polling())

    async def close(self) -> None:
        """Commit what has been received. Call it while the loops still run."""
        await asyncio.gather(*(room.flush() for room in self._last_used), return_exceptions=True)

    @asynccontextmanager
    async def join(self, actor: Actor, document_id: str) -> AsyncIterator[tuple[Room, Member]]:
        member = Member(actor, await self._permissions.require(actor, document_id, Role.VIEWER))
        room = await self._room(document_id)
        room.members.add(member)
        try:
            yield room, member
        finally:
            room.leave(member)

    async def flush(self, document_id: str) -> None:
        """Return once the log has all that was typed here."""
        if room := self._open.get(document_id):
            await room.flush()

    async def _room(self, document_id: str) -> Room:
        room = self._open.get(document_id)
        if room is None or room.tainted:
            await self.flush(document_id)
            document = await self._store.read(documents.get, document_id)
            entries = await self._store.read(log.after, document_id)
            room = self._open.get(document_id)
            if room is None or room.tainted:  # Unless someone else opened it meanwhile.
                room = self._open[document_id] = Room(document, entries, self._wake)
        self._last_used[room] = time.monotonic()
        return room

    def _wake(self, room: Room) -> None:
        self._due.add(room)
        self._stirred.set()

    def _announce_edit(self, event: EditChanged) -> None:
        if room := self._open.get(event.document_id):
            self._wake(room)
            for member in room.members:
                member.tell("edit", id=event.edit_id, status=event.status)

    async def _keep_committing(self) -> None:
        while True:
            await self._stirred.wait()
            self._stirred.clear()
            rooms = list({room.document.id: room for room in self._due}.values())
            self._due.difference_update(rooms)
            if self._due:  # A tainted room and its successor take turns.
                self._stirred.set()
            await asyncio.sleep(COMMIT_GAP if await self._commit(rooms) else RETRY_GAP)

    async def _commit(self, rooms: list[Room]) -> bool:
        """All the rooms share one transaction, and so one wait for the disk."""
        outgoing: dict[Room, Outgoing] = {}
        for room in rooms:
            with self._isolated(room):
                outgoing[room] = room.begin_commit()
        writes = any(each.data or each.reports for each in outgoing.values())
        try:
            run = self._store.write if writes else self._store.read
            incoming = await run(exchange, list(outgoing.values()))
        except Exception as error:
            known = isinstance(error, Problem)
            logger.error("Typing was not saved, and is kept: %s", error, exc_info=not known)
            for room in outgoing:
                room.failed(error if isinstance(error, Problem) else Unavailable("Saving failed."))
            return False
        for room, result in zip(outgoing, incoming, strict=True):
            with self._isolated(room):
                room.committed(result)
                for edit_id, status in result.reported:
                    self._events.publish(EditChanged(room.document.id, edit_id, status))
                if room.seq - room.snapshot_seq >= log.ENTRIES_PER_SNAPSHOT:
                    self._ask_for_compaction(room)
        return True

    @contextmanager
    def _isolated(self, room: Room) -> Iterator[None]:
        """A fault in one room, a Rust panic included, must not end saving for all."""
        try:
            yield
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException:
            logger.exception("The room of %s failed, and is loaded again", room.document.id)
            room.abandon()

    async def _keep_sharing_presence(self) -> None:
        while True:
            await asyncio.sleep(PRESENCE_GAP)
            for room in self._open.values():
                if frame := room.presence.take_changes():
                    room.broadcast(frame)

    async def _keep_polling(self) -> None:
        """Another process may write to the log, and has no other way to say so."""
        while True:
            await asyncio.sleep(POLL_GAP)
            self._unload_idle()
            if not self._open:
                continue
            try:
                heads = await self._store.read(log.heads, list(self._open))
            except Problem as problem:
                logger.error("The log cannot be read: %s", problem)
                continue
            for document_id, room in self._open.items():
                if heads.get(document_id, 0) > room.seq:
                    self._wake(room)

    def _unload_idle(self) -> None:
        moment = time.monotonic()
        for room, used in list(self._last_used.items()):
            if room.members or room in self._due or not room.settled:
                self._last_used[room] = moment
            elif moment - used > IDLE_SECONDS:
                del self._last_used[room]
                if self._open.get(room.document.id) is room:
                    del self._open[room.document.id]
                room.close()
                if room.seq > room.snapshot_seq:
                    self._ask_for_compaction(room)

    def _ask_for_compaction(self, room: Room) -> None:
        room.snapshot_seq = room.seq
        self._events.publish(CompactionDue(room.document.id))
