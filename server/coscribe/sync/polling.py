"""Sync by requests. Each stands alone, so any node can answer it. docs/api.md describes them."""

import asyncio
import time
import zlib
from collections.abc import Awaitable, Callable
from contextlib import suppress

from coscribe.access.accounts import Actor
from coscribe.errors import WrongCall
from coscribe.storage import log
from coscribe.storage.store import Store
from coscribe.sync import messages, wire
from coscribe.sync.joining import EMPTY_STATE
from coscribe.sync.member import Member
from coscribe.sync.operations import has_deletions
from coscribe.sync.presence import frame_of
from coscribe.sync.room import Room
from coscribe.sync.rooms import Rooms

WAIT_SECONDS = 20
"""Under the 30 that proxies commonly allow."""
MOST_FRAMES = 1000
_NEWS_SECONDS = 10


class Visit:
    """A member's link for the time of one request."""

    congested = False

    def __init__(self, store: Store, rooms: Rooms, actor: Actor, document_id: str) -> None:
        self._store, self._rooms, self._actor, self._document_id = store, rooms, actor, document_id
        self._frames: list[bytes] = []
        self._stirred = asyncio.Event()

    def send(self, frame: bytes) -> None:
        self._frames.append(frame)
        self._stirred.set()

    def close(self, code: int, reason: str) -> None:
        self._stirred.set()

    async def make(
        self, body: bytes, cursor: str | None, check_rights: Callable[[Member], Awaitable[None]]
    ) -> list[bytes]:
        """Without a cursor, answer the frames of the body. With one, wait for what is new."""
        sent = _frames_of(body)
        async with self._rooms.join(self._actor, self._document_id, self) as (room, member):
            member.passing = True
            for frame in sent:
                messages.receive(room, member, frame)
            if cursor is None:
                await self._answer(room, member, sent)
            else:
                await self._tell_news(room, member, cursor)
            frames, self._frames = self._frames, []
            await check_rights(member)
        if member.closed:
            return [wire.control("close", code=member.closed.code, reason=member.closed.reason)]
        return frames

    async def _answer(self, room: Room, member: Member, sent: list[bytes]) -> None:
        kinds = {tuple(each[:2]) for each in sent}
        wants_sync = (wire.SYNC, wire.STEP_1) in kinds

        def is_answered() -> bool:
            is_done = member.confirmed >= member.received and (member.synced or not wants_sync)
            is_done |= member.stale
            return is_done or any(wire.is_control(each, "unsaved") for each in self._frames)

        await self._until(member, is_answered)
        # A reply to updates that have no number also means "saved".
        if kinds & {(wire.SYNC, wire.STEP_2), (wire.SYNC, wire.UPDATE)}:
            await self._until(member, lambda: not room.holds_back(member), every=0.05)
            if room.holds_back(member):
                member.close(
                    wire.Refused("An update needs one that never came.", wire.CLOSE_TRY_LATER)
                )
            await room.flush()
        if member.synced:
            self.send(wire.control("cursor", cursor=f"{room.seq}.{_digest(room)}"))

    async def _tell_news(self, room: Room, member: Member, cursor: str) -> None:
        seq, _, digest = cursor.partition(".")
        if not (seq.isascii() and seq.isdecimal() and len(seq) < 10):
            raise WrongCall.untranslated("The cursor is not one that this server gave.")
        member.synced = True
        await self._until(member, lambda: room.seq > int(seq) or _digest(room) != digest)
        # What was broadcast meanwhile only woke it: the log has all since the cursor.
        entries = await self._store.read(log.after, room.id, int(seq))
        self._frames = [frame for entry in entries for frame in member.frames_for(entry)]
        if not member.may_write and any(has_deletions(entry.data) for entry in entries):
            # The history is for editors: the others get the present, and not the way to it.
            self._frames, member.synced = [], False
            room.request_sync(member, EMPTY_STATE)
            await self._until(member, lambda: member.synced)
            entries = entries * member.synced
        if entries:
            member.tell_seq(entries[-1].seq)
        if states := room.presence.lately():
            self.send(frame_of(states))
        self._frames += _news(room) if member.hears_news else []
        self.send(
            wire.control("cursor", cursor=f"{entries[-1].seq if entries else seq}.{_digest(room)}")
        )

    async def _until(self, member: Member, condition: Callable[[], bool], every: float = 0) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(WAIT_SECONDS):
                while not (member.closed or condition()):
                    self._stirred.clear()
                    await (asyncio.sleep(every) if every else self._stirred.wait())


def _frames_of(body: bytes) -> list[bytes]:
    reader = wire.Reader(body)
    frames: list[bytes] = []
    try:
        while not reader.at_end and len(frames) <= MOST_FRAMES:
            frames.append(reader.block())
    except wire.Refused as refusal:
        raise WrongCall.untranslated(refusal.reason) from None
    if len(frames) > MOST_FRAMES:
        raise WrongCall.untranslated(f"A request holds {MOST_FRAMES:,} frames at most.")
    return frames


def _news(room: Room) -> list[bytes]:
    oldest = time.monotonic() - _NEWS_SECONDS
    return [frame for at, frame in room.news if at > oldest]


def _digest(room: Room) -> str:
    """Of what the log does not hold."""
    return f"{zlib.crc32(b''.join(_news(room)), room.presence.digest()):x}"
