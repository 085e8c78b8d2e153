"""A room's CRDT: it takes clients' updates, and tells what they really changed."""

from collections.abc import Iterable
from typing import Any

from pycrdt import XmlElement, XmlFragment, XmlText

from coscribe.sync.update_scan import DEEPEST_NODE, TOO_DEEP, Clocks, Scan, read_clocks
from coscribe.sync.wire import Refused
from coscribe_document.crdt.elements import insert_nodes
from coscribe_document.crdt.replica import EMPTY_UPDATE, FRAGMENT, load_doc
from coscribe_document.tree import EMPTY_DOCUMENT


class Tainted(Refused):
    """Part of a refused update may be in the CRDT, which must be loaded again."""


class LiveDoc:
    def __init__(self, updates: Iterable[bytes]) -> None:
        self._doc = load_doc(updates)
        self._fragment = self._doc.get(FRAGMENT, type=XmlFragment)
        self._clocks = read_clocks(self._doc.get_state())
        self._changes: list[bytes] = []
        self._too_deep = False
        self._subscription = self._doc.observe(lambda event: self._changes.append(event.update))

    def close(self) -> None:
        self._doc.unobserve(self._subscription)

    def state(self) -> bytes:
        return self._doc.get_state()

    def missing_from(self, state_vector: bytes) -> bytes:
        return self._doc.get_update(state_vector)

    def holds(self, clocks: Clocks) -> bool:
        return all(self._clocks.get(client, 0) >= end for client, end in clocks.items())

    def receive(self, update: bytes, scanned: Scan) -> bytes | None:
        """Apply a client's update, whose `needs` are held, and return what it changed.

        What changed comes from the CRDT itself: some corrupt updates pass here and break Yjs.
        """
        change = self._apply(update, watch_depth=scanned.adds_nodes)
        if change == update:  # A keystroke: no need to decode the whole state.
            self._clocks.update(scanned.ends)
        else:
            self._clocks = read_clocks(self.state())
        if not self.holds(scanned.ends):
            raise Tainted("The update refers to itself.")
        return change

    def follow(self, update: bytes) -> None:
        """Apply an entry of the log."""
        self._apply(update, watch_depth=False)
        self._clocks = read_clocks(self.state())

    def mend(self) -> bytes | None:
        """Two people may each delete the other's last block, and an editor needs one to type in."""
        if len(self._fragment.children):
            return None
        with self._doc.transaction():
            insert_nodes(self._fragment, 0, EMPTY_DOCUMENT.content)
        self._clocks = read_clocks(self.state())
        return self._changes.pop()

    def _apply(self, update: bytes, watch_depth: bool) -> bytes | None:
        watcher = self._fragment.observe_deep(self._measure) if watch_depth else None
        try:
            self._doc.apply_update(update)
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:  # A panic in Rust is no Exception.
            raise Tainted("The update is corrupt.") from error
        finally:
            if watcher:
                self._fragment.unobserve(watcher)
        if self._too_deep:
            raise Tainted(TOO_DEEP)
        change = self._changes.pop() if self._changes else EMPTY_UPDATE
        return None if change == EMPTY_UPDATE else change

    def _measure(self, events: list[Any]) -> None:
        added = [
            (len(event.path) + 1, child)
            for event in events
            for step in event.delta or ()
            for child in _as_list(step.get("insert"))
        ]
        while added and not self._too_deep:
            depth, child = added.pop()
            if isinstance(child, XmlElement):
                added += [(depth + 1, each) for each in child.children]
            elif isinstance(child, XmlText):
                added += [(depth + 1, each) for each, _ in child.diff()]
            else:
                continue
            self._too_deep = depth > DEEPEST_NODE


def _as_list(inserted: object) -> list[Any]:
    return inserted if isinstance(inserted, list) else [inserted]
