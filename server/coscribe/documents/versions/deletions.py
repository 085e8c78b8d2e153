"""The text that each entry of a log deletes, read from its updates alone, in linear time."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from coscribe.sync.operations import Contents, Operation, contents
from coscribe.sync.redaction import deleted_within

_SHORTEST_MOVE = 4
_ENTRIES_IN_A_MOVE = 8
"""The editor inserts and deletes in two updates, and colleagues' typing may come between."""
_MOST_CHANGED_IN_A_MOVE = 8
"""A shortcut eats its "# " as it retypes a block, and a colleague's key may be in the batch."""


class Deleted(NamedTuple):
    text: str
    born: int
    """The index of the entry that inserted it."""


class Effect(NamedTuple):
    deleted: list[Deleted]
    """What an entry deletes, unless it only moves or retypes that."""
    replacement: int
    """How many characters it inserts as it deletes."""


class _Insertion(NamedTuple):
    operation: Operation
    born: int


class Ledger:
    """Remembers all the text that a log inserts, since a deletion names it only by its ids."""

    def __init__(self) -> None:
        self._inserted: dict[int, list[_Insertion]] = {}
        self._lately: dict[int, Counter[str]] = {}
        """The characters that each recent entry inserted, while they are all still there."""
        self._count = 0

    def add(self, update: bytes) -> Effect:
        """Takes the next entry of the log, and tells what it does to the text."""
        held = contents(update)
        index = self._count
        self._count += 1
        self._remember(held, index)
        deleted = [
            piece
            for client, spans in held.deletions.items()
            for span in spans
            for piece in self._pieces(client, span)
        ]
        arrived = _arrived(held) if index else Counter()  # A snapshot moves nothing.
        for born in {piece.born for piece in deleted}:
            self._lately.pop(born, None)
        self._lately.pop(index - _ENTRIES_IN_A_MOVE, None)
        if arrived.total() >= _SHORTEST_MOVE:
            self._lately[index] = arrived
        older = [piece for piece in deleted if piece.born < index]
        own = [piece for piece in deleted if piece.born == index]
        lost = [piece for part in (older, own) if not self._is_moved(part) for piece in part]
        return Effect(lost, arrived.total())

    def _is_moved(self, deleted: list[Deleted]) -> bool:
        """Tells whether a recent entry inserted nearly the same characters as were deleted.

        Yjs moves or retypes a block by inserting its characters again, then deleting them.
        Their order is not compared, since deletions come in the order in which they were typed.
        """
        gone = _characters("".join(piece.text for piece in deleted))
        if gone.total() < _SHORTEST_MOVE:
            return False
        allowed = min(_MOST_CHANGED_IN_A_MOVE, gone.total() // 10)
        return any(
            (gone - arrived).total() + (arrived - gone).total() <= allowed
            for arrived in self._lately.values()
        )

    def _remember(self, held: Contents, index: int) -> None:
        for client, operations in held.operations.items():
            known = self._inserted.setdefault(client, [])
            for operation in operations:
                # Two nodes may both have logged the same operation.
                if not known or operation.stop > known[-1].operation.stop:
                    known.append(_Insertion(operation, index))

    def _pieces(self, client: int, span: range) -> Iterator[Deleted]:
        known = self._inserted.get(client, [])
        first = bisect_right(known, span.start, key=lambda insertion: insertion.operation.stop)
        for position in range(first, len(known)):
            operation, born = known[position]
            if operation.clock >= span.stop:
                return
            text = operation.text(max(span.start, operation.clock), span.stop)
            if text:
                yield Deleted(text, born)


def _arrived(held: Contents) -> Counter[str]:
    """Counts the characters that an entry inserts, and does not delete again."""
    inserted = []
    erased = []
    for client, operations in held.operations.items():
        for operation in operations:
            inserted.append(operation.text(operation.clock, operation.stop))
            for span in deleted_within(operation, held.deletions.get(client, [])):
                erased.append(operation.text(span.start, span.stop))
    return _characters("".join(inserted)) - _characters("".join(erased))


def _characters(text: str) -> Counter[str]:
    """Counts each character but white space, because a line break is text in one block and a node
    in another.
    """
    return Counter("".join(text.split()))
