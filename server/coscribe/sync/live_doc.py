"""A room's CRDT: it takes clients' updates, and tells what they really changed."""

from collections.abc import Sequence
from typing import Any

from pycrdt import XmlElement, XmlFragment, XmlText

from coscribe.sync.batch import merged
from coscribe.sync.operations import without_deletions
from coscribe.sync.stranded import with_stranded_text
from coscribe.sync.surrogates import Surrogates
from coscribe.sync.update_scan import DEEPEST_NODE, TOO_DEEP, Clocks, Scan, read_clocks
from coscribe.sync.wire import Refused
from coscribe_document.crdt.elements import insert_nodes
from coscribe_document.crdt.replica import EMPTY_UPDATE, FRAGMENT, load_doc
from coscribe_document.limits import MAX_TEXT_CHARACTERS
from coscribe_document.schema import SCHEMA
from coscribe_document.tree import EMPTY_DOCUMENT

_LEAST_BYTES_BETWEEN_COUNTS = 100_000
"""Counting reads the whole text, so typing may pass the limit by this much before it is stopped."""


class Tainted(Refused):
    """Part of a refused update may be in the CRDT, which must be loaded again."""


class LiveDoc:
    def __init__(self, updates: Sequence[bytes], surrogates: Surrogates | None = None) -> None:
        self._doc = load_doc(updates)
        self._fragment = self._doc.get(FRAGMENT, type=XmlFragment)
        self._clocks = read_clocks(self._doc.get_state())
        self._surrogates = surrogates or Surrogates(updates)
        self._changes: list[bytes] = []
        self._fault: str | None = None
        self.may_be_empty = True
        self._headroom = MAX_TEXT_CHARACTERS - sum(map(len, updates))
        """So many bytes of updates cannot take the text past its limit."""
        self._subscription = self._doc.observe(lambda event: self._changes.append(event.update))

    def close(self) -> None:
        self._doc.unobserve(self._subscription)

    def state(self) -> bytes:
        return self._doc.get_state()

    def missing_from(self, state_vector: bytes) -> bytes:
        return self._doc.get_update(state_vector)

    def holds(self, clocks: Clocks) -> bool:
        for client, end in clocks.items():  # noqa: SIM110 (a generator costs three times as much)
            if self._clocks.get(client, 0) < end:
                return False
        return True

    def receive(self, update: bytes, scanned: Scan) -> bytes | None:
        """Apply a client's update, whose `needs` are held, and return what it changed.

        What changed comes from the CRDT itself: some corrupt updates pass here and break Yjs.
        """
        self._surrogates.admit(scanned, self._clocks)
        if len(update) > self._headroom and scanned.ends:
            change = self._apply_near_limit(update, watch=scanned.adds_nodes)
        elif scanned.deletes_own:
            change = self._apply_in_two_steps(update, watch=scanned.adds_nodes)
        else:
            change = self._apply(update, watch=scanned.adds_nodes)
        self.may_be_empty |= scanned.deletes
        if change == update:  # A keystroke: no need to decode the whole state.
            self._clocks.update(scanned.ends)
        else:
            self._clocks = read_clocks(self.state())
            if change and scanned.ends:
                change = with_stranded_text(update, change)
        if not self.holds(scanned.ends):
            raise Tainted("The update refers to itself.")
        return change

    def follow(self, update: bytes) -> bytes | None:
        """Apply an entry of the log, and return what it changed."""
        change = self._apply(update, watch=False)
        self._surrogates.follow(update)
        self._clocks = read_clocks(self.state())
        self.may_be_empty = not len(self._fragment.children)
        return change

    def mend(self) -> bytes | None:
        """Two people may each delete the other's last block, and an editor needs one to type in."""
        may_be_empty, self.may_be_empty = self.may_be_empty, False
        if not may_be_empty or len(self._fragment.children):
            return None
        with self._doc.transaction():
            insert_nodes(self._fragment, 0, EMPTY_DOCUMENT.content)
        self._clocks = read_clocks(self.state())
        return self._changes.pop()

    def _apply_in_two_steps(self, update: bytes, watch: bool) -> bytes | None:
        """The CRDT would forget what the update both inserts and deletes, and versions need it."""
        inserted = self._apply(without_deletions(update), watch)
        deleted = self._apply(update, watch=False)
        changes = [change for change in (inserted, deleted) if change]
        return merged(changes) if changes else None

    def _apply_near_limit(self, update: bytes, watch: bool) -> bytes | None:
        """A document that is too long already can still be shortened."""
        before = self._characters()
        change = self._apply(update, watch)
        after = before + len(update)
        if after > MAX_TEXT_CHARACTERS and (after := self._characters()) > MAX_TEXT_CHARACTERS:
            if after > before:
                raise Tainted(f"The text would be over {MAX_TEXT_CHARACTERS:,} characters.")
        else:
            self._headroom = max(MAX_TEXT_CHARACTERS - after, _LEAST_BYTES_BETWEEN_COUNTS)
        return change

    def _characters(self) -> int:
        total, parts = 0, list(self._fragment.children)
        while parts:
            if isinstance(part := parts.pop(), XmlText):
                total += sum(len(run) for run, _ in part.diff())
            else:
                parts += part.children
        return total

    def _apply(self, update: bytes, watch: bool) -> bytes | None:
        self._headroom -= len(update)
        watcher = self._fragment.observe_deep(self._measure) if watch else None
        try:
            self._doc.apply_update(update)
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:  # A panic in Rust is no Exception.
            raise Tainted("The update is corrupt.") from error
        finally:
            if watcher:
                self._fragment.unobserve(watcher)
        if self._fault:
            raise Tainted(self._fault)
        change = self._changes.pop() if self._changes else EMPTY_UPDATE
        return None if change == EMPTY_UPDATE else change

    def _measure(self, events: list[Any]) -> None:
        """One node out of its place would stop every editor, and every export."""
        added = [
            (len(event.path) + 1, _name(event.target), child)
            for event in events
            for step in event.delta or ()
            for child in _as_list(step.get("insert"))
        ]
        while added and not self._fault:
            depth, parent, child = added.pop()
            if child is None or (parent == "text" and isinstance(child, str)):
                continue
            name = _name(child)
            if depth > DEEPEST_NODE:
                self._fault = TOO_DEEP
            elif not _may_hold(parent, name):
                self._fault = f"A {parent} cannot hold a {name}."
            elif isinstance(child, XmlText):
                added += [(depth + 1, name, each) for each, _ in child.diff()]
            else:
                added += [(depth + 1, name, each) for each in child.children]


def tried(state: bytes, update: bytes, scanned: Scan) -> Scan:
    """Look over a large update's nodes on a copy, which another thread can do."""
    copy = LiveDoc([state])
    try:
        copy.receive(update, scanned)
    finally:
        copy.close()
        vars(copy).clear()  # A traceback must not carry the CRDT to another thread.
    return scanned._replace(adds_nodes=False)


def _name(part: object) -> str:
    if isinstance(part, XmlElement):
        return "text element" if part.tag == "text" else str(part.tag)
    return (
        "text" if isinstance(part, XmlText) else "doc" if isinstance(part, XmlFragment) else "value"
    )


def _may_hold(parent: str, child: str) -> bool:
    holds = SCHEMA.nodes[parent].holds if parent in SCHEMA.nodes else None
    return (
        holds is not None and child in SCHEMA.nodes and holds in (child, SCHEMA.nodes[child].group)
    )


def _as_list(inserted: object) -> list[Any]:
    return inserted if isinstance(inserted, list) else [inserted]
