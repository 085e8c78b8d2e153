"""A room's CRDT: it takes clients' updates, and tells what they really changed."""

from collections.abc import Iterable
from typing import Any

from pycrdt import XmlElement, XmlFragment, XmlText

from coscribe.sync.update_scan import DEEPEST_NODE, TOO_DEEP, Clocks, read_clocks, scan
from coscribe.sync.wire import Refused
from coscribe_document.crdt.elements import insert_nodes
from coscribe_document.crdt.replica import EMPTY_UPDATE, FRAGMENT, load_doc
from coscribe_document.tree import EMPTY_DOCUMENT

_MOST_INCOMPLETE = 200


class Tainted(Refused):
    """Part of a refused update may be in the CRDT, which must be loaded again."""


class LiveDoc:
    def __init__(self, updates: Iterable[bytes]) -> None:
        self._doc = load_doc(updates)
        self._fragment = self._doc.get(FRAGMENT, type=XmlFragment)
        self._clocks = read_clocks(self._doc.get_state())
        self._incomplete: list[Clocks] = []
        """Updates that the CRDT holds back, in whole or part, for want of an earlier one."""
        self._changes: list[bytes] = []
        self._too_deep = False
        self._subscription = self._doc.observe(lambda event: self._changes.append(event.update))

    def close(self) -> None:
        self._doc.unobserve(self._subscription)

    def state(self) -> bytes:
        return self._doc.get_state()

    def missing_from(self, state_vector: bytes) -> bytes:
        return self._doc.get_update(state_vector)

    def holds(self, ends: Clocks) -> bool:
        return all(self._clocks.get(client, 0) >= end for client, end in ends.items())

    def receive(self, update: bytes) -> tuple[bytes | None, Clocks]:
        """Apply a client's update. Return what changed, and what `holds` must say yes to.

        What changed comes from the CRDT itself: some corrupt updates pass here and break Yjs.
        """
        scanned = scan(update)
        change = self._apply(update, watch_depth=scanned.adds_nodes or bool(self._incomplete))
        self._count(scanned.ends if change == update else None)
        if not self.holds(scanned.ends):
            self._incomplete.append(scanned.ends)
            if len(self._incomplete) > _MOST_INCOMPLETE:
                raise Tainted("Too many updates depend on one that never came.")
        return change, scanned.ends

    def follow(self, update: bytes) -> bytes | None:
        """Apply an entry of the log. Return what changed if it may release clients' updates."""
        waiting = bool(self._incomplete)
        change = self._apply(update, watch_depth=waiting)
        self._count(None)
        return change if waiting else None

    def mend(self) -> bytes | None:
        """Two people may each delete the other's last block, and an editor needs one to type in."""
        if len(self._fragment.children):
            return None
        with self._doc.transaction():
            insert_nodes(self._fragment, 0, EMPTY_DOCUMENT.content)
        self._count(None)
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

    def _count(self, ends: Clocks | None) -> None:
        """`ends` saves decoding the state when an update is known to have gone in whole."""
        if ends is None:
            self._clocks = read_clocks(self._doc.get_state())
        else:
            for client, end in ends.items():
                self._clocks[client] = max(self._clocks.get(client, 0), end)
        self._incomplete = [each for each in self._incomplete if not self.holds(each)]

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
