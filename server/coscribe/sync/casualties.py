"""Text that the CRDT drops though nobody deleted it, and that must go back to its author.

It was typed in a block that someone else deleted meanwhile. Our editor's guards prevent that, but
other Yjs clients send none.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from coscribe.storage.log import Entry
from coscribe.storage.recovered import UNKNOWN_AUTHOR, NewText
from coscribe.sync.id_sets import IdSet, Run
from coscribe.sync.operations import Operation, contents
from coscribe.sync.update_scan import DELETED, GC
from coscribe_document.tree import node, text
from coscribe_document.tree_json import to_json


class Casualties(NamedTuple):
    ids: IdSet
    update: bytes
    """Applying it is what dropped them."""
    authors: Sequence[str]
    """Those of that update."""

    def recover(self, log: Sequence[Entry]) -> Iterator[NewText]:
        """Find their text in the update or in the log, for each who may have typed it."""
        left = self.ids
        logged = [(entry.data, entry.authors) for entry in reversed(log)]
        pieces: dict[str, list[tuple[Run, str]]] = {}
        for update, authors in [(self.update, self.authors), *logged]:
            found = list(_text_among(update, left)) if left else []
            left -= IdSet(run for run, _ in found)
            for author in authors or [UNKNOWN_AUTHOR]:
                pieces.setdefault(author, []).extend(found)
        for author, own in pieces.items():
            lines = [line for line in _lines(sorted(own)) if line.strip()]
            if lines:
                client, clock, _ = min(own)[0]
                blocks = [to_json(node("paragraph", [text(line)])) for line in lines]
                yield NewText(f"{client}:{clock}", author, blocks)


def casualties_of(update: bytes, change: bytes, authors: Sequence[str]) -> Casualties | None:
    """What applying `update` dropped unasked. `change` is what the CRDT says that it changed."""
    asked = contents(update)
    done = contents(change)
    gone = IdSet.of_deletions(done.deletions) | _gaps(done.operations)
    ids = gone - IdSet.of_deletions(asked.deletions) - _gaps(asked.operations)
    return Casualties(ids, update, authors) if ids else None


def _gaps(operations: dict[int, list[Operation]]) -> IdSet:
    return IdSet(
        (operation.client, operation.clock, operation.stop)
        for own in operations.values()
        for operation in own
        if operation.kind in (GC, DELETED)
    )


def _text_among(update: bytes, ids: IdSet) -> Iterator[tuple[Run, str]]:
    for own in contents(update).operations.values():
        for operation in own:
            if operation.units:
                for run in ids.within(operation.client, operation.clock, operation.stop):
                    yield run, operation.text(run[1], run[2])


def _lines(pieces: list[tuple[Run, str]]) -> list[str]:
    """What was typed in one go makes one line."""
    lines: list[str] = []
    end = None
    for (client, start, stop), characters in pieces:
        if (client, start) == end:
            lines[-1] += characters
        else:
            lines.append(characters)
        end = (client, stop)
    return lines
