"""Text that reaches a room just after its block was deleted.

The CRDT forgets it at once. The log keeps it, as text that its own entry deletes, so that the
version from before a restore has the words that were on their way.
"""

from coscribe.sync import wire
from coscribe.sync.batch import merged
from coscribe.sync.operations import NO_DELETIONS, NO_OPERATIONS, Operation, contents, written
from coscribe.sync.update_scan import DELETED, FORMAT, GC, STRING

_LONGEST_BYTES = 20_000
"""Reading a longer update would hold up the other rooms."""


def with_stranded_text(update: bytes, change: bytes) -> bytes:
    """`change`, which `update` made in the CRDT, with the update's text if all of it was lost."""
    if len(update) > _LONGEST_BYTES:
        return change
    made = contents(change)
    if not _are_all(made.operations, (GC, DELETED)):
        return change
    sent = contents(update).operations
    if not _are_all(sent, (STRING, FORMAT)) or _extents(sent) != _extents(made.operations):
        return change
    parts = [written(sent) + NO_DELETIONS, NO_OPERATIONS + change[made.deletions_at :]]
    for client, clocks in _extents(sent).items():
        parts.append(NO_OPERATIONS + wire.encode(1, client, 1, clocks.start, len(clocks)))
    return merged(parts)


def _are_all(operations: dict[int, list[Operation]], kinds: tuple[int, ...]) -> bool:
    return all(operation.kind in kinds for own in operations.values() for operation in own)


def _extents(operations: dict[int, list[Operation]]) -> dict[int, range]:
    return {client: range(own[0].clock, own[-1].stop) for client, own in operations.items() if own}
