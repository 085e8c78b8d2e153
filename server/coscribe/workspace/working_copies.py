"""The copies that edits are worked out on.

A copy follows the log, as a room does, but lives on a thread of its own. So a keystroke pays
nothing for its cache, a failed edit never touches a room, and an edit needs no room at all.
"""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from coscribe.storage import documents, log
from coscribe.storage.store import Store
from coscribe.sync.rooms import Rooms
from coscribe_document.crdt.replica import Replica
from coscribe_document.markdown import MarkdownView
from coscribe_document.tree import Node

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

_COPIES_KEPT = 32


class WorkingCopy:
    """Its methods are for `WorkingCopies.run` to call."""

    def __init__(self, document_id: str, source: str | None) -> None:
        self.document_id = document_id
        self.seq = 0
        self.ahead = False
        """It holds a patch that the log does not."""
        self._replica = Replica()
        self.view = MarkdownView(source)

    def follow(self, entries: list[log.Entry]) -> None:
        for entry in entries:
            self._replica.apply(entry.data)
            self.seq = entry.seq

    def tree(self) -> Node:
        return self._replica.tree()

    def pieces(self) -> list[str]:
        """The Markdown of each top-level block, as an export shows it."""
        return self.view.pieces(self.tree())

    def markdown(self) -> str:
        return "".join(self.pieces())

    def patch(self, wanted: Node) -> bytes:
        self.ahead = True
        return self._replica.patch(wanted)


class WorkingCopies:
    def __init__(self, store: Store, rooms: Rooms) -> None:
        self._store = store
        self._rooms = rooms
        self._thread = ThreadPoolExecutor(1, "working-copies")
        self._kept: OrderedDict[str, WorkingCopy] = OrderedDict()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def open(self, document_id: str) -> AsyncIterator[WorkingCopy]:
        """An up-to-date copy, for one caller at a time."""
        async with self._locks.setdefault(document_id, asyncio.Lock()):
            copy = self._kept.pop(document_id, None)
            if copy is None:
                source = await self._store.read(documents.source, document_id)
                copy = await self.run(WorkingCopy, document_id, source)
            await self.catch_up(copy)
            try:
                yield copy
            except asyncio.CancelledError:
                copy.ahead = True  # The thread may be about to patch it.
                raise
            finally:
                if not copy.ahead:
                    self._kept[document_id] = copy
                if len(self._kept) > _COPIES_KEPT:
                    self._kept.popitem(last=False)

    async def catch_up(self, copy: WorkingCopy) -> None:
        await self._rooms.flush(copy.document_id)
        await self.run(copy.follow, await self._store.read(log.after, copy.document_id, copy.seq))

    async def run(self, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
