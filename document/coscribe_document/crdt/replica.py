"""One copy of a document's CRDT, which reads again only the blocks that change."""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from pycrdt import Doc, XmlFragment

from coscribe_document.alignment import align
from coscribe_document.crdt import anchors
from coscribe_document.crdt.carrying import Rewrite, carry_over
from coscribe_document.crdt.elements import read_element
from coscribe_document.crdt.patch import patch_groups
from coscribe_document.editing.quotations import Quotation
from coscribe_document.editing.stretches import Stretch
from coscribe_document.errors import InvalidTree
from coscribe_document.tree import Node, check, node

FRAGMENT = "default"
EMPTY_UPDATE = b"\0\0"


def load_doc(updates: Iterable[bytes] = ()) -> Doc[Any]:
    """Its client id fits 32 bits, or older Yjs ports would duplicate its content."""
    doc: Doc[Any] = Doc(client_id=secrets.randbits(32))
    for update in updates:
        doc.apply_update(update)
    return doc


class Replica:
    """Use it from one thread. After an error in `patch`, throw it away: nothing rolls back."""

    def __init__(self, updates: Iterable[bytes] = ()) -> None:
        self._doc = load_doc(updates)
        self._fragment = self._doc.get(FRAGMENT, type=XmlFragment)
        self._cache: list[Node | None] = [None] * len(self._fragment.children)
        self.detached: dict[str, Quotation] = {}
        """The passages that the last patch took from their anchors."""

    def apply(self, update: bytes) -> None:
        with self._forgetting_what_changes():
            self._doc.apply_update(update)

    def snapshot(self) -> bytes:
        return self._doc.get_update()

    def tombstones(self) -> bytes:
        """An update that inserts nothing, and deletes all that has ever been deleted."""
        return self._doc.get_update(self._doc.get_state())

    def blocks(self) -> Iterator[Node]:
        """The top-level blocks, each read when first reached and the same object until changed."""
        # Listing the children costs about as much as looking up twenty by index.
        elements = list(self._fragment.children) if self._cache.count(None) > 20 else None
        for index, block in enumerate(self._cache):
            if block is None:
                block = read_element((elements or self._fragment.children)[index])
                check(node("doc", [block]))
                self._cache[index] = block
            yield block

    def tree(self) -> Node:
        with self._doc.transaction():
            return node("doc", self.blocks())

    def patch(self, wanted: Node, is_rewording: bool = True) -> bytes:
        """Become `wanted` in one transaction, and return that transaction's update.

        Unless it is a rewording, a comment never passes to unrelated words that replace its own.
        """
        old = self.tree().content
        groups = align(old, wanted.content)
        self.detached = {}
        with self._transaction() as updates:
            touched = self._elements([at for group in groups for at in group.old])
            had = self._words([e.old for e in groups]) if anchors.has_anchors(touched) else None
            patch_groups(self._fragment, groups, old, wanted.content)
            if had:
                made = self._words([group.new for group in groups])
                self.detached = carry_over(list(map(Rewrite, had, made)), is_rewording)
        if self.tree() != wanted:
            raise InvalidTree(
                "change_not_exact", "The change could not be stored exactly, so it was not made."
            )
        return updates[-1]

    def anchor(self, name: str, stretch: Stretch) -> bytes:
        """Mark a passage, which leaves the tree as it is, and return the update."""
        with self._transaction() as updates:
            characters = anchors.pieces(self._elements(stretch.blocks))
            anchors.tie(name, characters[stretch.start : stretch.stop])
        return updates[-1]

    def anchored(self, name: str) -> Stretch | None:
        """From the first character that has the mark to the last."""
        elements = list(self._fragment.children)
        found = [at for at, each in enumerate(elements) if anchors.has_anchors([each], name)]
        if not found:
            return None
        characters = anchors.pieces(elements[found[0] : found[-1] + 1])
        held = [at for at, each in enumerate(characters) if name in each.anchors]
        return Stretch(range(found[0], found[-1] + 1), held[0], held[-1] + 1)

    def _words(self, runs: list[range]) -> list[list[anchors.Piece]]:
        """Those of each run of top-level blocks."""
        children = list(self._fragment.children)
        return [anchors.pieces(children[run.start : run.stop], by_word=True) for run in runs]

    def _elements(self, indexes: Sequence[int]) -> list[object]:
        children = list(self._fragment.children) if len(indexes) > 20 else self._fragment.children
        return [children[at] for at in indexes]

    @contextmanager
    def _transaction(self) -> Iterator[list[bytes]]:
        """Its update is the list's last, once it is over."""
        updates = [EMPTY_UPDATE]
        subscription = self._doc.observe(lambda event: updates.append(event.update))
        try:
            with self._forgetting_what_changes(), self._doc.transaction():
                yield updates
        finally:
            self._doc.unobserve(subscription)

    @contextmanager
    def _forgetting_what_changes(self) -> Iterator[None]:
        subscription = self._fragment.observe_deep(self._forget)
        try:
            yield
        finally:
            self._fragment.unobserve(subscription)

    def _forget(self, events: list[Any]) -> None:
        # Paths count blocks as they stand after the transaction, so the top level comes first.
        for event in sorted(events, key=lambda each: len(each.path)):
            if event.path:
                self._cache[event.path[0]] = None
                continue
            index = 0
            for step in event.delta:
                inserted = len(step.get("insert", ()))
                self._cache[index : index + step.get("delete", 0)] = [None] * inserted
                index += step.get("retain", inserted)


def encode(tree: Node) -> bytes:
    """The update that makes `tree` from nothing."""
    return Replica().patch(tree)
