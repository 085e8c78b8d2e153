"""One connection to a room, whatever carries its frames."""

import asyncio
import zlib
from collections import deque

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Role
from coscribe.sync import wire

_LONGEST_BACKLOG = 2000
# Each carries white text at a contrast of 4.5 or more.
_COLORS = ("#b4452f", "#2f6fb4", "#2e7d55", "#8250b8", "#a05f10", "#b03a74", "#16788a", "#5f6b1f")


class Member:
    def __init__(self, actor: Actor, role: Role) -> None:
        self.actor = actor
        self.role = role
        self.tab: str | None = None
        """Set by our editor's hello. Only such clients get our own message types."""
        self.synced = False
        """It has the committed state, and gets each commit from then on."""
        self.received = self.confirmed = 0
        """The last of its numbered messages that came, and the last known to be on disk."""
        self.closed: wire.Refused | None = None
        self._outbox: deque[bytes] = deque()
        self._stirred = asyncio.Event()

    @property
    def identity(self) -> dict[str, str]:
        color = _COLORS[zlib.crc32(self.actor.id.encode()) % len(_COLORS)]
        return {"name": self.actor.name, "color": color}

    def send(self, frame: bytes) -> None:
        """Never waits. A reader that falls far behind is closed, and syncs again on return."""
        if len(self._outbox) >= _LONGEST_BACKLOG:
            self.close(wire.Refused("The connection is too slow.", wire.CLOSE_TOO_SLOW))
        if self.closed is None:
            self._outbox.append(frame)
            self._stirred.set()

    def tell(self, kind: str, **fields: object) -> None:
        if self.tab is not None:
            self.send(wire.control(kind, **fields))

    def welcome(self) -> None:
        self.tell("welcome", role=self.role, user=self.identity)

    def close(self, why: wire.Refused) -> None:
        self.closed = self.closed or why
        self._outbox.clear()
        self._stirred.set()

    async def next_frame(self) -> bytes | None:
        """The next frame for the transport to send, or None once `closed` is set."""
        while not self._outbox and self.closed is None:
            self._stirred.clear()
            await self._stirred.wait()
        return self._outbox.popleft() if self._outbox else None
