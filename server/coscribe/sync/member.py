"""One connection to a room, whatever carries its frames."""

import time
import zlib
from typing import Protocol

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Role
from coscribe.storage.log import Entry
from coscribe.sync import wire

# Each carries white text at a contrast of 4.5 or more.
_COLORS = ("#b4452f", "#2f6fb4", "#2e7d55", "#8250b8", "#a05f10", "#b03a74", "#16788a", "#5f6b1f")
MOST_MESSAGES, _SPAN_SECONDS = 20_000, 10


class Link(Protocol):
    congested: bool
    """The client is too far behind to be sent more of the document."""

    def send(self, frame: bytes, /) -> None:
        """Never waits."""

    def close(self, code: int, reason: str) -> None: ...


class Member:
    def __init__(self, actor: Actor, role: Role, link: Link) -> None:
        self.actor = actor
        self.role = role
        self.may_write = role.allows(Role.EDITOR)
        color = _COLORS[zlib.crc32(actor.id.encode()) % len(_COLORS)]
        self.identity = {"name": actor.name, "color": color}
        self.link = link
        self.tab: str | None = None
        """Set by our editor's hello. Only such clients get our own message types."""
        self.guards = False
        """It guards its updates, so it is told how far in the log it is."""
        self.stale = False
        """One of its guards was broken. What it sends is dropped until it asks to catch up."""
        self.resending_from: int | None = None
        """It has asked to catch up at that entry, and all that it had unconfirmed is to come."""
        self.passing = False
        """It stays for one request, and its presence outlives it."""
        self.synced = False
        """It has the committed state, and gets each commit from then on."""
        self.reply_put_off = False
        """The reply to its last request for a sync was out of date, and is being made again."""
        self.behind = False
        """It was left out of a commit, and needs the whole document again."""
        self.received = self.confirmed = 0
        """The last of its numbered messages that came, and the last known to be on disk."""
        self.echoed_at = float("-inf")
        self.closed: wire.Refused | None = None
        self.allowance = MOST_MESSAGES
        """Counted down, so that a keystroke need not read the clock."""
        self._allowed_at = time.monotonic()

    def renew_allowance(self) -> None:
        """A client that is sent away comes back, and sends what was not confirmed as one."""
        if (moment := time.monotonic()) - self._allowed_at < _SPAN_SECONDS:
            reason = f"Over {MOST_MESSAGES:,} messages came in {_SPAN_SECONDS} seconds."
            raise wire.Refused(reason, wire.CLOSE_TRY_LATER)
        self.allowance, self._allowed_at = MOST_MESSAGES, moment

    @property
    def hears_news(self) -> bool:
        return self.tab is not None and not self.actor.links

    def send(self, frame: bytes) -> None:
        self.link.send(frame)

    def offer(self, frame: bytes) -> None:
        """Send what a later sync can make good, unless the client cannot keep up."""
        if self.synced:
            if self.link.congested:
                self.synced, self.behind = False, True
            else:
                self.link.send(frame)

    def tell(self, kind: str, **fields: object) -> None:
        if self.tab is not None:
            self.send(wire.control(kind, **fields))

    def tell_saved(self, number: int, seq: int) -> None:
        if self.tab is not None:
            self.link.send(wire.saved(number, seq if self.guards and self.synced else None))

    def tell_seq(self, seq: int) -> None:
        """Call it once the member has been offered every entry up to `seq`."""
        if self.guards and self.synced:
            self.tell("seq", seq=seq)

    def welcome(self) -> None:
        self.tell("welcome", role=self.role, user=self.identity)

    def frames_for(self, entry: Entry) -> list[bytes]:
        if entry.edit_id and self.tab is not None:
            if self.tab == entry.tab and self.actor.id in entry.authors:
                # It must get the edit in this form alone, or its Ctrl+Z would undo its own typing.
                return [wire.encode(wire.OWN_EDIT, entry.edit_id, entry.data)]
            return [wire.control("patch", id=entry.edit_id), wire.update(entry.data)]
        return [wire.update(entry.data)]

    def close(self, why: wire.Refused) -> None:
        if self.closed is None:
            self.closed, self.synced = why, False
            self.link.close(*why.closing)
