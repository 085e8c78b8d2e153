"""An open document. Nothing leaves a room before the log has it."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Coroutine
from typing import Any

from coscribe.errors import Problem, Unavailable
from coscribe.storage import log
from coscribe.storage.exchange import Incoming, Outgoing
from coscribe.storage.recovered import NewText
from coscribe.storage.tables import Document
from coscribe.sync import joining, wire
from coscribe.sync.batch import Batch, merged
from coscribe.sync.broadcast import broadcast, broadcast_entry
from coscribe.sync.casualties import casualties_of
from coscribe.sync.guards import Guard, RecentUpdates
from coscribe.sync.intake import Intake, Waiting
from coscribe.sync.joining import EMPTY_STATE
from coscribe.sync.live_doc import LiveDoc, Tainted, tried
from coscribe.sync.member import Member
from coscribe.sync.presence import Presence, State, frame_of
from coscribe.sync.surrogates import Surrogates
from coscribe.sync.update_scan import Scan, scan
from coscribe_document.limits import MAX_FILE_BYTES

_SCANNED_AT_ONCE_BYTES = 20_000
_TRIED_FIRST_BYTES = 100_000
_MOST_UNSAVED_BYTES = 2 * MAX_FILE_BYTES
_ECHO_SECONDS = 5
"""A stock client takes 30 seconds of silence for a dead socket, and counts on its own echo."""


class Room:
    def __init__(
        self,
        document: Document,
        entries: list[log.Entry],
        surrogates: Surrogates,
        wake: Callable[["Room"], None],
        start: Callable[[Coroutine[Any, Any, None]], asyncio.Task[None]],
    ) -> None:
        """`wake` asks for a call to `begin_commit`, then to `committed` or `failed`."""
        self.id, self.schema_version = document.id, document.schema_version
        self.epoch = document.epoch
        self.members: set[Member] = set()
        self.presence = Presence()
        self.presence_shared_at = float("-inf")
        self.news: deque[tuple[float, bytes]] = deque(maxlen=50)
        self.seq = entries[-1].seq
        self.recent = RecentUpdates(self.seq)
        self.uncompacted_entries = len(entries) - 1
        self.uncompacted_bytes = sum(len(entry.data) for entry in entries[1:])
        self.typed_since: float | None = None
        """When its first commit since the last version was made."""
        self.tainted = False
        self._stored: list[bytes] | None = [entry.data for entry in entries]
        """The log, until someone needs the CRDT."""
        self._live: LiveDoc | None = None
        self._surrogates = surrogates
        self._wake, self._start = wake, start
        self._next, self._sent = Batch(), Batch()
        self._intake = Intake()
        self._scans: set[asyncio.Task[None]] = set()

    @property
    def settled(self) -> bool:
        """All that the room has received is in the log."""
        return not (self._next.has_writes or self._sent.has_writes or self._scans)

    @property
    def _doc(self) -> LiveDoc:
        if self._live is None:
            self._live, self._stored = LiveDoc(self._stored or (), self._surrogates), None
        return self._live

    def close(self) -> None:
        if self._live:
            self._live.close()

    def leave(self, member: Member) -> None:
        self.members.discard(member)
        self._intake.drop(member)
        self.presence.leave(member)

    def request_sync(self, member: Member, state_vector: bytes) -> None:
        member.reply_put_off = False
        is_first = state_vector == EMPTY_STATE and member not in self._next.joiners
        # The log holds words that were deleted since, and the history is for editors.
        if self._stored and is_first and member.may_write and not member.synced:
            # The first to open a document need not wait for its CRDT to be built.
            member.send(wire.encode(wire.SYNC, wire.STEP_2, merged(self._stored)))
            self._next.joiners[member] = None
        else:
            self._next.joiners[member] = state_vector
        self._wake(self)

    def expect_resend(self, member: Member) -> None:
        """A guarding member asks to catch up, and will then send again all that is unconfirmed."""
        member.received = self._intake.taken_up_to(member)
        self._intake.drop_all(member)
        member.stale = False
        member.resending_from = self.seq if member.may_write else None

    def forget_old_updates(self) -> None:
        awaited = (member.resending_from for member in self.members)
        self.recent.forget_old(seq for seq in awaited if seq is not None)

    def holds_back(self, member: Member) -> bool:
        """One of its updates is not applied yet."""
        return any(each.member is member for each in self._intake.waiting)

    def revive(self, member: Member) -> None:
        """A slow reader has caught up with what it was sent, and is given the rest."""
        if member.behind:
            member.behind = False
            self.request_sync(member, EMPTY_STATE)

    def receive_update(
        self, member: Member, update: bytes, number: int | None = None, guard: Guard | None = None
    ) -> None:
        if member.stale:
            return
        self._check_backlog()
        scanned = scan(update) if len(update) <= _SCANNED_AT_ONCE_BYTES else None
        is_behind = self._intake.waiting and self._intake.is_scanning_for(member)
        waiting = Waiting(member, update, number, scanned, guard)
        if scanned and not is_behind and self._doc.holds(scanned.needs):
            self._apply(waiting, scanned)
            if self._intake.waiting:
                self._apply_ready()
        else:
            self._intake.add(waiting)
            if scanned is None:
                self._scans.add(task := self._start(self._scan(waiting)))
                task.add_done_callback(self._scans.discard)
        if number and not member.stale:
            member.received = number
        self._wake(self)

    def receive_report(self, member: Member, number: int, edit_id: str, status: str) -> None:
        if not member.stale:
            self._next.reports.append((edit_id, status))
            self._received(member, number, len(edit_id))

    def receive_recovered(self, member: Member, number: int, text: NewText, size: int) -> None:
        if not member.stale:
            self._check_backlog()
            self._next.recovered.append(text)
            self._received(member, number, size)

    async def flush(self) -> None:
        """Return once all that the room has received is in the log."""
        if self._scans:
            await asyncio.wait(self._scans)
        if self._next.has_writes or self._sent.has_writes:
            self._next.waiters.append(waiter := asyncio.get_running_loop().create_future())
            self._wake(self)
            await waiter

    def announce(self, news: bytes) -> None:
        """A control frame about an edit or the comments, for the members who may ask about them."""
        self.news.append((time.monotonic(), news))
        self._wake(self)
        for member in self.members:
            if member.hears_news:
                member.send(news)

    def announce_to(self, account_id: str, news: bytes) -> None:
        """Sends a control frame to one person's tabs, and to nobody else."""
        for member in self.members:
            if member.hears_news and member.actor.id == account_id:
                member.send(news)

    def share_presence(self, now: float) -> list[State]:
        """Send the changes to the members, and return them."""
        states, self.presence_shared_at = self.presence.take_changes(), now
        frame, only = frame_of(states), states[0].holder if len(states) == 1 else None
        for member in self.members:
            if member is not only or now - member.echoed_at > _ECHO_SECONDS:
                member.echoed_at = now
                member.offer(frame)
        return states

    def begin_commit(self) -> Outgoing:
        """At this moment the CRDT holds exactly the log and this batch."""
        batch = self._sent = self._next
        self._next = Batch()
        if not self.tainted and (mended := self._doc.mend()):
            batch.add(mended)
        for member, state_vector in batch.joiners.items():
            can_answer = not (member.closed or member.link.congested or self.tainted)
            batch.replies[member] = (
                joining.reply_for(member, self._doc, state_vector, batch.changes)
                if can_answer
                else []
            )
        for member in self.members:
            if member.received > member.confirmed:
                batch.confirmed[member] = self._intake.taken_up_to(member)
        return Outgoing(
            self.id,
            self.seq,
            batch.merge(),
            sorted(batch.authors),
            batch.reports,
            batch.is_crossed_by,
            batch.recover if batch.recovered or batch.casualties else None,
        )

    def committed(self, incoming: Incoming) -> None:
        batch, self._sent, self.seq = self._sent, _NOTHING, incoming.seq
        batch.finish()
        for entry in incoming.others:
            self.recent.add_entry(entry)
        if batch.changes:
            self.recent.add(self.seq, batch.applied, batch.deletes)
            self._count(batch.changes[0])
            self.typed_since = self.typed_since or time.monotonic()
            # Others' entries come before it in the log, and are yet to be sent.
            seq = None if incoming.others else self.seq
            broadcast(self.members, batch.changes[0], but=batch.sole_sender, seq=seq)
        for member, frames in batch.replies.items():
            state_vector = batch.joiners[member]
            if not joining.is_outdated(member, state_vector, incoming.others):
                self._admit(member, frames, None if incoming.others else self.seq)
            elif member not in self._next.joiners:  # Unless it has asked again meanwhile.
                self.request_sync(member, state_vector or EMPTY_STATE)
                member.reply_put_off = True
        for entry in incoming.others:
            self._follow(entry)
        if incoming.others:
            for member in self.members:
                member.tell_seq(self.seq)
        for member, number in batch.confirmed.items():
            if number > member.confirmed:
                member.confirmed = number
                member.tell_saved(number, self.seq)
        if incoming.others and any(map(self._next.is_crossed_by, incoming.others)):
            self.drop_unconfirmed()

    def failed(self, problem: Problem | None) -> None:
        """The batch stays queued: sent again, its updates would change nothing and look saved.

        With no problem it is only put off, and nobody is told.
        """
        batch, self._sent = self._sent, _NOTHING
        self._next.take_back(batch)
        if problem:
            for member in {*batch.confirmed, *(each for each in batch.joiners if each.synced)}:
                member.tell("unsaved", code=problem.code)
            batch.finish(problem)
        else:
            self._next.waiters += batch.waiters

    @property
    def has_newcomers(self) -> bool:
        return any(not (each.synced or each.closed) for each in self._next.joiners)

    def admit_to_stored(self, entries: list[log.Entry]) -> None:
        """While the disk fails, newcomers get what it holds, and the rest when it is saved."""
        if entries:
            frames = joining.reply_from_log(entries)
            for member in [each for each in self._next.joiners if not (each.synced or each.closed)]:
                del self._next.joiners[member]
                self._admit(member, frames, entries[-1].seq)

    def abandon(self) -> None:
        """After a fault of its own. What it drops was never confirmed, so clients still have it."""
        for batch in (self._sent, self._next):
            batch.finish(
                Unavailable("document_reloading", "The document is being reloaded. Try again.")
            )
        self._sent, self._next = _NOTHING, Batch()
        self.evacuate()

    def drop_unconfirmed(self) -> None:
        """Another writer's entry has broken a guard of an update that the CRDT holds already.

        Nothing that is dropped was confirmed. Clients send it again, once they have merged it.
        """
        for batch in (self._sent, self._next):
            batch.finish()
        self.abandon()

    def evacuate(self, reason: str = "The document is being reloaded.") -> None:
        """Clients come back to a fresh room, and send again whatever was not confirmed."""
        self.tainted = True
        self._intake.waiting.clear()
        for member in self.members:
            member.close(wire.Refused(reason, wire.CLOSE_RESTART))

    def _check_backlog(self) -> None:
        if self._next.size > _MOST_UNSAVED_BYTES:
            raise wire.Refused("Too much is waiting to be saved.", wire.CLOSE_TRY_LATER)

    def _received(self, member: Member, number: int, size: int) -> None:
        self._next.size += size + 100
        member.received = number
        self._wake(self)

    def _admit(self, member: Member, frames: list[bytes], seq: int | None) -> None:
        joining.admit(member, frames, seq, self.presence)
        if not member.link.congested:
            self.revive(member)

    def _follow(self, entry: log.Entry) -> None:
        if entry.kind == log.SNAPSHOT:
            self.uncompacted_entries = self.uncompacted_bytes = 0
        else:
            self._count(entry.data)
        broadcast_entry(self.members, entry)
        if not self.tainted:
            try:
                change = self._doc.follow(entry.data)
                if change and change != entry.data and entry.kind != log.SNAPSHOT:
                    self._note_casualties(entry.data, change, entry.authors)
            except Tainted:
                self.evacuate()
        if self._intake.waiting or self._doc.may_be_empty:
            self._apply_ready()
            self._wake(self)

    def _count(self, data: bytes) -> None:
        self.uncompacted_entries += 1
        self.uncompacted_bytes += len(data)

    async def _scan(self, waiting: Waiting) -> None:
        try:
            scanned = await asyncio.to_thread(scan, waiting.update)
            if len(waiting.update) > _TRIED_FIRST_BYTES and self._doc.holds(scanned.needs):
                state = self._doc.missing_from(EMPTY_STATE)
                scanned = await asyncio.to_thread(tried, state, waiting.update, scanned)
            waiting.scanned = scanned
        except wire.Refused as refusal:
            waiting.member.close(refusal)
            self._intake.drop_all(waiting.member)
        self._apply_ready()
        if waiting.member not in self.members:
            self._intake.drop(waiting.member)
        self._wake(self)

    def _apply_ready(self) -> None:
        doc, intake = self._doc, self._intake
        while ready := next((e for e in intake.in_turn() if doc.holds(e[1].needs)), None):
            waiting, scanned = ready
            intake.waiting.remove(waiting)
            self._apply(waiting, scanned)

    def _holds(self, guard: Guard, tab: str | None) -> bool:
        return (
            self.recent.admit(guard, tab)
            and self._sent.admits(guard, tab)
            and self._next.admits(guard, tab)
        )

    def _refuse_as_stale(self, waiting: Waiting) -> None:
        """Drop the update and all that its sender has sent after it, so none is confirmed."""
        member = waiting.member
        member.received = min(self._intake.taken_up_to(member), (waiting.number or 1) - 1)
        self._intake.drop_all(member)
        member.stale = True
        member.tell("stale")

    def _note_casualties(self, update: bytes, change: bytes, authors: list[str]) -> None:
        lost = casualties_of(update, change, authors)
        if lost:
            self._next.casualties.append(lost)
            self._wake(self)

    def _apply(self, waiting: Waiting, scanned: Scan) -> None:
        member = waiting.member
        update = waiting.update
        member.resending_from = None
        try:
            if waiting.guard and not self._holds(waiting.guard, member.tab):
                self._refuse_as_stale(waiting)
                return
            change = self._doc.receive(update, scanned)
        except Tainted as error:
            member.close(error)
            self.evacuate()
            return
        except wire.Refused as refusal:  # None of it has gone in.
            member.close(refusal)
            return
        if change:
            self._next.add(change, member, is_as_sent=change == update)
            if waiting.guard:
                self._next.guards.append(waiting.guard)
            # A guard has vouched for it, and reading a large one would hold up the server.
            is_trusted = waiting.guard and len(update) > _SCANNED_AT_ONCE_BYTES
            if change != update and not is_trusted:
                self._note_casualties(update, change, [member.actor.id])


_NOTHING = Batch()
"""Stands for the batch on its way to the disk while there is none. Nothing is added to it."""
