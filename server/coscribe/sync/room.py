"""An open document. Nothing leaves a room before the log has it."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from pycrdt import merge_updates

from coscribe.errors import Problem, Unavailable
from coscribe.storage import log
from coscribe.storage.exchange import Incoming, Outgoing
from coscribe.storage.tables import Document
from coscribe.sync import wire
from coscribe.sync.live_doc import LiveDoc, Tainted
from coscribe.sync.member import Member
from coscribe.sync.presence import Presence
from coscribe.sync.update_scan import Scan, scan
from coscribe_document.limits import MAX_FILE_BYTES

_MERGED_AT_ONCE = 200
_MOST_EARLY = 200


class _Early(NamedTuple):
    """An update that is not applied yet."""

    member: Member
    update: bytes
    scanned: Scan
    number: int | None


@dataclass(slots=True)
class _Batch:
    """All that waits for one commit."""

    changes: list[bytes] = field(default_factory=list)
    typists: set[Member] = field(default_factory=set)
    reports: list[tuple[str, str]] = field(default_factory=list)
    joiners: dict[Member, bytes] = field(default_factory=dict)
    """Each with its state vector."""
    waiters: list[asyncio.Future[None]] = field(default_factory=list)
    replies: list[tuple[Member, bytes]] = field(default_factory=list)
    confirmed: dict[Member, int] = field(default_factory=dict)

    def finish(self, problem: Problem | None = None) -> None:
        for waiter in self.waiters:
            if waiter.done():
                continue
            if problem:
                waiter.set_exception(problem)
            else:
                waiter.set_result(None)


class Room:
    def __init__(
        self, document: Document, entries: list[log.Entry], wake: Callable[["Room"], None]
    ) -> None:
        """`wake` asks for a call to `begin_commit`, then to `committed` or `failed`."""
        self.document = document
        self.members: set[Member] = set()
        self.presence = Presence()
        self.seq = entries[-1].seq
        self.snapshot_seq = entries[0].seq
        self.tainted = False
        self._doc = LiveDoc(entry.data for entry in entries)
        self._wake = wake
        self._next = _Batch()
        self._sent = _Batch()
        self._early: list[_Early] = []

    @property
    def settled(self) -> bool:
        """All that the room has received is in the log."""
        return not any(batch.changes or batch.reports for batch in (self._next, self._sent))

    def close(self) -> None:
        self._doc.close()

    def leave(self, member: Member) -> None:
        self.members.discard(member)
        self._early = [each for each in self._early if each.member is not member]
        self.presence.leave(member)

    def request_sync(self, member: Member, state_vector: bytes) -> None:
        self._next.joiners[member] = state_vector
        self._wake(self)

    def receive_update(self, member: Member, update: bytes, number: int | None = None) -> None:
        self._early.append(_Early(member, update, scan(update), number))
        member.received = number or member.received
        self._apply_ready()
        waiting = [len(each.update) for each in self._early if each.member is member]
        if len(waiting) > _MOST_EARLY or sum(waiting) > MAX_FILE_BYTES:
            raise wire.Refused("Too many updates depend on one that never came.")

    def receive_report(self, member: Member, number: int, edit_id: str, status: str) -> None:
        self._next.reports.append((edit_id, status))
        member.received = number
        self._wake(self)

    async def flush(self) -> None:
        """Return once all that the room has received is in the log."""
        if not self.settled:
            self._next.waiters.append(waiter := asyncio.get_running_loop().create_future())
            self._wake(self)
            await waiter

    def broadcast(self, frame: bytes, but: Member | None = None) -> None:
        for member in self.members:
            if member.synced and member is not but:
                member.send(frame)

    def begin_commit(self) -> Outgoing:
        """At this moment the CRDT holds exactly the log and this batch."""
        batch = self._sent = self._next
        self._next = _Batch()
        if not self.tainted and (mended := self._doc.mend()):
            batch.changes.append(mended)
        batch.replies = [
            (member, wire.encode(wire.SYNC, step, body))
            for member, state_vector in batch.joiners.items()
            if member.closed is None
            for step, body in self._sync_steps(member, state_vector)
        ]
        for member in self.members:
            waiting = (e.number - 1 for e in self._early if e.member is member and e.number)
            if (whole := min(waiting, default=member.received)) > member.confirmed:
                batch.confirmed[member] = whole
        # Merging takes quadratic time in the number of updates.
        while len(batch.changes) > 1:
            rounds = range(0, len(batch.changes), _MERGED_AT_ONCE)
            batch.changes = [merge_updates(*batch.changes[i : i + _MERGED_AT_ONCE]) for i in rounds]
        authors = sorted({member.actor.id for member in batch.typists})
        data = batch.changes[0] if batch.changes else None
        return Outgoing(self.document.id, self.seq, data, authors, batch.reports)

    def committed(self, incoming: Incoming) -> None:
        batch, self._sent, self.seq = self._sent, _Batch(), incoming.seq
        batch.finish()
        for change in batch.changes:
            self.broadcast(wire.encode(wire.SYNC, wire.UPDATE, change))
        for member, frame in batch.replies:
            member.send(frame)
        everyone = self.presence.everyone() if batch.joiners else None
        for member in batch.joiners:
            member.synced = True
            if everyone:
                member.send(everyone)
        for entry in incoming.others:
            self._follow(entry)
        for member, number in batch.confirmed.items():
            member.confirmed = number
            member.tell("saved", n=number)

    def failed(self, problem: Problem) -> None:
        """The batch stays queued: sent again, its updates would change nothing and look saved."""
        batch, later, self._sent = self._sent, self._next, _Batch()
        self._next = _Batch(
            changes=batch.changes + later.changes,
            typists=batch.typists | later.typists,
            reports=batch.reports + later.reports,
            joiners=batch.joiners | later.joiners,
            waiters=later.waiters,
        )
        for member in batch.confirmed:
            member.tell("unsaved", code=problem.code)
        batch.finish(problem)
        self._wake(self)

    def abandon(self) -> None:
        """After a fault of its own. What it drops was never confirmed, so clients still have it."""
        for batch in (self._sent, self._next):
            batch.finish(Unavailable("The document is being reloaded. Try again."))
        self._sent, self._next = _Batch(), _Batch()
        self._evacuate()

    def _sync_steps(self, member: Member, state_vector: bytes) -> list[tuple[int, bytes]]:
        try:
            missing = self._doc.missing_from(state_vector)
        except ValueError:
            member.close(wire.Refused("The state vector is malformed."))
            return []
        ask = [] if member.synced else [(wire.STEP_1, self._doc.state())]
        return [(wire.STEP_2, missing), *ask]

    def _follow(self, entry: log.Entry) -> None:
        if entry.kind == log.SNAPSHOT:
            self.snapshot_seq = entry.seq
        asker = next((m for m in self.members if m.synced and _asked_for(m, entry)), None)
        if asker and entry.edit_id:
            # It must get the edit in this form alone, or its Ctrl+Z would undo its own typing.
            asker.send(wire.encode(wire.OWN_EDIT, entry.edit_id, entry.data))
        for member in self.members if entry.edit_id else ():
            if member.synced and member is not asker:
                member.tell("patch", id=entry.edit_id)
        self.broadcast(wire.encode(wire.SYNC, wire.UPDATE, entry.data), but=asker)
        if not self.tainted:
            try:
                self._doc.follow(entry.data)
            except Tainted:
                self._evacuate()
        self._apply_ready()

    def _apply_ready(self) -> None:
        """An update waits here for those that it needs: pycrdt may never finish one kept there."""
        while ready := next((e for e in self._early if self._doc.holds(e.scanned.needs)), None):
            self._early.remove(ready)
            try:
                change = self._doc.receive(ready.update, ready.scanned)
            except Tainted as error:
                ready.member.close(error)
                self._evacuate()
                break
            if change:
                self._next.changes.append(change)
                self._next.typists.add(ready.member)
        self._wake(self)

    def _evacuate(self) -> None:
        """Clients come back to a fresh room, and send again whatever was not confirmed."""
        self.tainted = True
        self._early.clear()
        for member in self.members:
            member.close(wire.Refused("The document is being reloaded.", wire.CLOSE_RESTART))


def _asked_for(member: Member, entry: log.Entry) -> bool:
    return entry.tab is not None and member.tab == entry.tab and member.actor.id in entry.authors
