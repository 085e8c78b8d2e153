"""The open rooms, and the loops that keep them level with the log."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from secrets import token_hex
from typing import TYPE_CHECKING

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.errors import Problem, Unavailable
from coscribe.events import (
    CommentsChanged,
    CompactionDue,
    DocumentRenamed,
    EditChanged,
    Events,
    PublicationChanged,
    RecoveredTextChanged,
    ThreadChanged,
    VersionRestored,
)
from coscribe.failures import report
from coscribe.jobs.background import Background
from coscribe.storage import documents, log
from coscribe.storage.exchange import Incoming, Outgoing
from coscribe.storage.store import Store
from coscribe.sync import wire
from coscribe.sync.committer import Committer
from coscribe.sync.member import Link, Member
from coscribe.sync.room import Room
from coscribe.sync.surrogates import Surrogates

if TYPE_CHECKING:
    from coscribe.sync.peers import Peers

PRESENCE_GAP, POLL_GAP = 0.1, 0.5
IDLE_SECONDS = 30
_DRAIN_SECONDS = 10


class Rooms:
    def __init__(
        self,
        store: Store,
        permissions: Permissions,
        events: Events,
        background: Background,
        redis_url: str,
    ) -> None:
        self._store = store
        self._permissions = permissions
        self._events = events
        self._background = background
        self._open: dict[str, Room] = {}
        self._last_used: dict[Room, float] = {}
        """Every room in memory: a tainted one stays here until its last batch is committed."""
        self.committer = Committer(store, self._after_commit)
        self._stopping = False
        self.peers: Peers | None = None
        if redis_url:
            from coscribe.sync import peers

            self.peers = peers.Peers(redis_url, self._open, self.committer.wake, events)
        events.subscribe(EditChanged, self._announce_edit)
        events.subscribe(ThreadChanged, self._announce_thread)
        events.subscribe(DocumentRenamed, self._announce_renaming)
        events.subscribe(CommentsChanged, self._announce_comments)
        events.subscribe(VersionRestored, self._announce_restore)
        events.subscribe(PublicationChanged, self._announce_publication)
        events.subscribe(RecoveredTextChanged, self._announce_recovered)

    @property
    def open_now(self) -> int:
        return len(self._open)

    def start(self) -> None:
        self._background.start(self.committer.run())
        for loop in (self._keep_sharing_presence, self._keep_polling):
            self._background.keep(loop)
        if self.peers:
            self.peers.start(self._background)

    async def drain(self) -> None:
        """Commit and confirm what has been received, then send everyone away.

        Call it while the loops still run.
        """
        self._stopping = True
        for _ in range(2):  # More may come in during the first.
            flushes = (room.flush() for room in self._last_used)
            with suppress(TimeoutError):
                async with asyncio.timeout(_DRAIN_SECONDS):
                    await asyncio.gather(*flushes, return_exceptions=True)
            for room in self._last_used:
                room.evacuate("The server is stopping.")

    @asynccontextmanager
    async def join(
        self, actor: Actor, document_id: str, link: Link
    ) -> AsyncIterator[tuple[Room, Member]]:
        role = await self._permissions.require(actor, document_id, Role.VIEWER)
        room, member = await self._room(document_id), Member(actor, role, link)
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
            document, entries = await self._store.read(documents.with_log, document_id)
            surrogates = await asyncio.to_thread(Surrogates, [entry.data for entry in entries])
            room = self._open.get(document_id)
            if room is None or room.tainted:  # Unless someone else opened it meanwhile.
                room = Room(
                    document, entries, surrogates, self.committer.wake, self._background.start
                )
                self._open[document_id] = room
        self._last_used[room] = time.monotonic()
        if self._stopping:
            raise Unavailable("server_stopping", "The server is stopping.")
        return room

    def _announce_edit(self, event: EditChanged) -> None:
        news = wire.control("edit", id=event.edit_id, status=event.status)
        if event.only_for is None:
            self._announce(event.document_id, news)
        else:
            self._announce_to(event.only_for, event.document_id, news)

    def _announce_thread(self, event: ThreadChanged) -> None:
        news = wire.control("chat", stamp=token_hex(4))
        self._announce_to(event.account_id, event.document_id, news)

    def _announce_to(self, account_id: str, document_id: str, news: bytes) -> None:
        if room := self._open.get(document_id):
            room.announce_to(account_id, news)
        if self.peers:
            self.peers.tell_private_news(document_id, account_id, news)

    def _announce_renaming(self, event: DocumentRenamed) -> None:
        self._announce(event.document_id, wire.control("renamed", stamp=token_hex(4)))

    def _announce_comments(self, event: CommentsChanged) -> None:
        self._announce(event.document_id, wire.control("comments", stamp=token_hex(4)))

    def _announce_restore(self, event: VersionRestored) -> None:
        news = wire.control("restored", id=event.edit_id, by=event.by_name)
        self._announce(event.document_id, news)

    def _announce_publication(self, event: PublicationChanged) -> None:
        self._announce(event.document_id, wire.control("publication", stamp=token_hex(4)))

    def _announce_recovered(self, event: RecoveredTextChanged) -> None:
        self._announce(event.document_id, wire.control("recovered", stamp=token_hex(4)))

    def _announce(self, document_id: str, news: bytes) -> None:
        if room := self._open.get(document_id):
            room.announce(news)
        if self.peers:
            self.peers.tell_news(document_id, news)

    def _after_commit(self, room: Room, sent: Outgoing, result: Incoming) -> None:
        if self.peers and sent.data:
            self.peers.tell_commit(room)
        # A cursor that goes with its keystroke costs no packet of its own.
        if room.presence.changed_at and time.monotonic() - room.presence_shared_at >= PRESENCE_GAP:
            self._share_presence(room)
        for edit_id, status in result.reported:
            self._events.publish(EditChanged(room.id, edit_id, status))
        if result.has_recovered:
            self._events.publish(RecoveredTextChanged(room.id))
        if sent.data and log.is_due_for_compaction(
            room.uncompacted_entries, room.uncompacted_bytes
        ):
            self._ask_for_compaction(room)

    def _share_presence(self, room: Room) -> None:
        states = room.share_presence(time.monotonic())
        if self.peers:
            self.peers.tell_presence(room, states)

    async def _keep_sharing_presence(self) -> None:
        while True:
            await asyncio.sleep(PRESENCE_GAP)
            latest = time.monotonic() - PRESENCE_GAP
            for room in self._open.values():
                if room.presence.changed_at and room.presence.changed_at <= latest:
                    self._share_presence(room)

    async def _keep_polling(self) -> None:
        """Another process may write to the log with no word of it, or the word may be lost."""
        failure = ""
        while True:
            await asyncio.sleep(POLL_GAP)
            self._unload_idle()
            if not self._open:
                continue
            try:
                heads, failure = await self._store.read(log.heads, list(self._open)), ""
            except Problem as problem:
                if str(problem) != failure:
                    report("Open documents cannot be read", problem)
                failure = str(problem)
                continue
            for document_id, room in self._open.items():
                room.presence.expire()
                room.forget_old_updates()
                if heads.get(document_id, 0) > room.seq:
                    self.committer.wake(room)

    def _unload_idle(self) -> None:
        moment = time.monotonic()
        for room, used in list(self._last_used.items()):
            if room.members or room in self.committer.due or not room.settled:
                self._last_used[room] = moment
                if room.typed_since and moment - room.typed_since > log.SECONDS_PER_VERSION:
                    self._ask_for_compaction(room)
            elif moment - used > IDLE_SECONDS:
                del self._last_used[room]
                if self._open.get(room.id) is room:
                    del self._open[room.id]
                room.close()
                if room.uncompacted_entries:
                    self._ask_for_compaction(room)

    def _ask_for_compaction(self, room: Room) -> None:
        room.uncompacted_entries = room.uncompacted_bytes = 0
        room.typed_since = None
        self._events.publish(CompactionDue(room.id))
