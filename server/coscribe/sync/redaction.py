"""Updates for those who may not see a document's history.

Merging updates keeps what one of them inserts and a later one deletes. The CRDT itself forgets
deleted content, so what it makes needs none of this.
"""

from bisect import bisect_right
from collections.abc import Iterator

from coscribe.sync import wire
from coscribe.sync.operations import NO_OPERATIONS, Operation, contents, has_deletions, written
from coscribe.sync.update_scan import ANY, DELETED, FORMAT, KIND, ORIGIN, RIGHT_ORIGIN, STRING


def redacted(update: bytes) -> bytes:
    """An update with the same effect, without the text, marks and attributes that it deletes."""
    if update.startswith(NO_OPERATIONS) or not has_deletions(update):
        return update
    held = contents(update)
    kept = {
        client: [
            piece
            for operation in operations
            for piece in _pieces(operation, held.deletions.get(client, []))
        ]
        for client, operations in held.operations.items()
    }
    return written(kept) + update[held.deletions_at :]


def deleted_within(operation: Operation, deletions: list[range]) -> Iterator[range]:
    """The clocks of the operation that lie in its client's deletions."""
    first = bisect_right(deletions, operation.clock, key=lambda span: span.stop)
    for index in range(first, len(deletions)):
        span = deletions[index]
        if span.start >= operation.stop:
            return
        yield range(max(span.start, operation.clock), min(span.stop, operation.stop))


def _pieces(operation: Operation, deletions: list[range]) -> Iterator[Operation]:
    """The operation, cut so that each deleted part of it is an operation with no content."""
    gone = list(deleted_within(operation, deletions))
    if not gone or operation.kind not in (STRING, FORMAT, ANY):
        yield operation
        return
    done = operation.clock
    for span in gone:
        if done < span.start:
            yield _piece(operation, range(done, span.start), STRING)
        yield _piece(operation, span, DELETED)
        done = span.stop
    if done < operation.stop:
        yield _piece(operation, range(done, operation.stop), STRING)


def _piece(whole: Operation, clocks: range, kind: int) -> Operation:
    """As Yjs cuts an operation: a later piece follows the one before it."""
    if clocks.start == whole.clock:
        info = whole.info & ~KIND | kind
        place = whole.place
    else:
        info = ORIGIN | whole.info & RIGHT_ORIGIN | kind
        place = wire.encode(whole.client, clocks.start - 1, *whole.right or ())
    content = wire.encode(whole.text(clocks.start, clocks.stop) if kind == STRING else len(clocks))
    return Operation(whole.client, clocks.start, len(clocks), info, place, content)
