"""What a sound Yjs update holds, read without a CRDT: its operations and its deletions."""

from collections.abc import Sequence
from typing import NamedTuple

from coscribe.sync import update_scan, wire
from coscribe.sync.update_scan import Id
from coscribe.sync.wire import Reader

NO_OPERATIONS = b"\0"
NO_DELETIONS = b"\0"
"""An update is its operations, then its deletions, and each part starts with a count."""


class Operation(NamedTuple):
    """Some text, a mark, an attribute or a node, or a gap where something was."""

    client: int
    clock: int
    length: int
    """How many ticks of its client's clock it takes. Text takes one for each UTF-16 unit."""
    info: int
    place: bytes
    """Its neighbours or its parent, as the update spells them."""
    content: bytes
    right: Id | None = None
    """What stood to its right when it was made."""
    units: bytes = b""
    """Its text in UTF-16, if it is text."""
    relatives: Sequence[Id] = ()
    """Its neighbours, or else its parent."""

    @property
    def kind(self) -> int:
        return self.info & update_scan.KIND

    @property
    def stop(self) -> int:
        return self.clock + self.length

    def text(self, start: int, stop: int) -> str:
        """The characters between two clocks, or the value of an attribute that is a string."""
        if self.units:
            part = self.units[2 * (start - self.clock) : 2 * (stop - self.clock)]
            return part.decode("utf-16-le", "replace")
        if self.kind == update_scan.ANY and self.content[:2] == bytes((1, update_scan.TEXT)):
            return Reader(self.content[2:]).string()
        return ""


class Contents(NamedTuple):
    operations: dict[int, list[Operation]]
    """Those of each client, in the order of its clock."""
    deletions: dict[int, list[range]]
    """The clocks of each client that the update deletes, in order."""
    deletions_at: int
    """The byte of the update at which they begin."""


def has_deletions(update: bytes) -> bool:
    """An update ends with the length of its last deletion, or else with a count of none."""
    return not update.endswith(NO_DELETIONS)


def without_deletions(update: bytes) -> bytes:
    """An update that makes the same insertions, and deletes nothing."""
    return update[: contents(update).deletions_at] + NO_DELETIONS


def contents(update: bytes) -> Contents:
    """Give it only an update that has been scanned, or that the CRDT has made."""
    reader = Reader(update)
    operations: dict[int, list[Operation]] = {}
    for _ in range(reader.number()):
        count = reader.number()
        client = reader.number()
        clock = reader.number()
        own = operations.setdefault(client, [])
        for _ in range(count):
            own.append(_operation(update, reader, client, clock))
            clock += own[-1].length
    deletions_at = reader.position
    deletions: dict[int, list[range]] = {}
    for _ in range(reader.number()):
        client = reader.number()
        spans = [_span(reader) for _ in range(reader.number())]
        deletions[client] = sorted(spans, key=lambda span: span.start)
    return Contents(operations, deletions, deletions_at)


def written(operations: dict[int, list[Operation]]) -> bytes:
    """The first part of an update, which its deletions must follow."""
    parts = [wire.varint(len(operations))]
    for client, own in operations.items():
        parts.append(wire.encode(len(own), client, own[0].clock if own else 0))
        for operation in own:
            parts += (bytes((operation.info,)), operation.place, operation.content)
    return b"".join(parts)


def _operation(update: bytes, reader: Reader, client: int, clock: int) -> Operation:
    info = reader.byte()
    start = reader.position
    if info & update_scan.KIND in update_scan.GAPS:
        length = reader.number()
        return Operation(client, clock, length, info, b"", update[start : reader.position])
    relatives, _ = update_scan.read_place(reader, info)
    middle = reader.position
    if info & update_scan.KIND == update_scan.STRING:
        units = reader.string().encode("utf-16-le")
        length = len(units) // 2
    else:
        units = b""
        length = update_scan.read_content(reader, info)
    right = relatives[-1] if info & update_scan.RIGHT_ORIGIN else None
    place = update[start:middle]
    content = update[middle : reader.position]
    return Operation(client, clock, length, info, place, content, right, units, relatives)


def _span(reader: Reader) -> range:
    start = reader.number()
    return range(start, start + reader.number())
