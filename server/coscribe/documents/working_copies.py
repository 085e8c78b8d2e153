"""The copies that edits are worked out on.

A copy follows the log, as a room does, but lives on another thread. So a keystroke pays
nothing for its cache, a failed edit never touches a room, and an edit needs no room at all.
"""

import asyncio
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import cached_property
from itertools import cycle
from typing import TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from coscribe.documents.drafts import check_length, check_template
from coscribe.events import CompactionDue, Events
from coscribe.storage import documents, log
from coscribe.storage.edits import Update
from coscribe.storage.store import Store
from coscribe.sync.guards import PatchGuard
from coscribe.sync.rooms import Rooms
from coscribe_document.crdt.patch import displaced
from coscribe_document.crdt.replica import EMPTY_UPDATE, Replica
from coscribe_document.editing.changes import Change, apply_changes
from coscribe_document.editing.merge import EditConflict
from coscribe_document.editing.page import Page
from coscribe_document.editing.quotations import Quotation
from coscribe_document.editing.stretches import Stretch
from coscribe_document.markdown import MarkdownView
from coscribe_document.tree import Node

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

_COPIES_KEPT = 32
_THREADS = 4
_LULL_SECONDS = 0.5
_MOST_WAITS = 20


class WorkingCopy:
    """A copy of a document that lives on one thread.

    Read or patch it only inside a function given to `run`.
    """

    def __init__(self, document_id: str, source: str | None, thread: Executor) -> None:
        self.document_id = document_id
        self.source = source
        self.seq = 0
        self.snapshot_seq = 0
        self.typed_at = float("-inf")
        """When it last learnt of some typing, by the monotonic clock."""
        self.ahead = False
        """It may hold a patch that the log does not, and so must not be used again."""
        self._thread = thread

    async def run(self, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)

    @cached_property
    def _view(self) -> MarkdownView:
        return MarkdownView(self.source)

    @cached_property
    def _replica(self) -> Replica:
        return Replica()

    def follow(self, entries: list[log.Entry]) -> None:
        for entry in entries:
            self._replica.apply(entry.data)
            self.seq = entry.seq
            if entry.kind == log.SNAPSHOT:
                self.snapshot_seq = entry.seq
            elif entry.kind == log.TYPING:
                self.typed_at = time.monotonic()

    def tree(self) -> Node:
        return self._replica.tree()

    def page(self, tree: Node | None = None) -> Page:
        """Returns the document, or a `tree` that it could have, with its Markdown as exported."""
        tree = tree or self.tree()
        return Page(tree, self._view)

    def anchored(self, name: str) -> Stretch | None:
        return self._replica.anchored(name)

    @asynccontextmanager
    async def anchoring(self, name: str, stretch: Stretch) -> AsyncIterator[Update]:
        """Yields the update that puts a comment's mark on the stretch.

        The rule of `patched` applies.
        """
        self.ahead = True
        yield await self.run(lambda: self._guarded(self._replica.anchor(name, stretch), {}, False))
        self.ahead = False

    @asynccontextmanager
    async def patched(self, changes: Sequence[Change], is_rewording: bool) -> AsyncIterator[Update]:
        """Patches the copy, and yields the update that makes the changes.

        The caller must leave by an exception unless the log has taken the update.
        """
        wanted = await self.run(self._changed, changes)
        rebuilds = await self.run(lambda: any(displaced(self.tree().content, wanted.content)))
        self.ahead = True
        data = await self.run(self._replica.patch, wanted, is_rewording)
        yield await self.run(self._guarded, data, self._replica.detached, rebuilds)
        self.ahead = False

    def _guarded(self, data: bytes, detached: dict[str, Quotation], rebuilds: bool) -> Update:
        guard = PatchGuard(data, self._replica.tombstones() if rebuilds else EMPTY_UPDATE)
        return Update(data, self.seq, guard.is_broken_by, detached)

    def _changed(self, changes: Sequence[Change]) -> Node:
        tree = self.tree()
        wanted = apply_changes(tree, changes)
        check_length(wanted, changes)
        if changes[0].index == 0 or changes[-1].index == 0:
            check_template(tree, wanted)
        return wanted


class WorkingCopies:
    def __init__(self, store: Store, rooms: Rooms, events: Events) -> None:
        self._store = store
        self._rooms = rooms
        self._events = events
        self._threads = [ThreadPoolExecutor(1, "working-copy") for _ in range(_THREADS)]
        self._next_thread = cycle(self._threads)
        self._kept: OrderedDict[str, WorkingCopy] = OrderedDict()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def open(self, document_id: str) -> AsyncIterator[WorkingCopy]:
        """Yields an up-to-date copy of the document, to one caller at a time."""
        async with self._locks.setdefault(document_id, asyncio.Lock()):
            copy = self._kept.pop(document_id, None)
            if copy is None:
                source = await self._store.read(documents.source, document_id)
                copy = WorkingCopy(document_id, source, next(self._next_thread))
            await self.catch_up(copy)
            try:
                yield copy
            finally:
                if not copy.ahead:
                    self._kept[document_id] = copy
                if len(self._kept) > _COPIES_KEPT:
                    self._kept.popitem(last=False)

    async def catch_up(self, copy: WorkingCopy) -> None:
        await self._rooms.flush(copy.document_id)
        await copy.run(copy.follow, await self._store.read(log.after, copy.document_id, copy.seq))
        # A room asks for this too, but a document that only programs edit has none.
        if copy.seq - copy.snapshot_seq >= log.ENTRIES_PER_SNAPSHOT:
            copy.snapshot_seq = copy.seq
            self._events.publish(CompactionDue(copy.document_id))

    async def wait_for_lull(self, copy: WorkingCopy, changes: Sequence[Change]) -> None:
        """Catches up, and waits while someone types in a block that the changes would rebuild.

        Their next keystrokes would be on their way to an element that no longer exists.
        """

        def at_risk() -> list[Node]:
            tree = copy.tree()
            return list(displaced(tree.content, apply_changes(tree, changes).content))

        await self.catch_up(copy)
        if time.monotonic() - copy.typed_at > _LULL_SECONDS:
            return
        blocks = await copy.run(at_risk)
        for _ in range(_MOST_WAITS):
            if not blocks:
                return
            await asyncio.sleep(_LULL_SECONDS)
            await self.catch_up(copy)
            earlier = blocks
            blocks = await copy.run(at_risk)
            if blocks == earlier:
                return
        raise EditConflict(
            "someone_is_typing",
            "Someone is typing in this passage, so nothing was done. Try again.",
        )

    def forget(self, document_id: str) -> None:
        self._kept.pop(document_id, None)

    def close(self) -> None:
        for thread in self._threads:
            thread.shutdown(cancel_futures=True)
