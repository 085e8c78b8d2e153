"""Keeps updates from cutting a character that takes two UTF-16 units, as most emoji do.

Yjs replaces both halves of such a character, while pycrdt keeps it whole and miscounts all the
text after it. No later update can bring the two together again, so the cut is refused.
"""

import re
from collections.abc import Iterable

from coscribe.sync.operations import contents
from coscribe.sync.update_scan import Clocks, Id, Scan, second_halves
from coscribe.sync.wire import Refused

_FOUR_BYTES = re.compile(rb"[\xf0-\xf4][\x80-\xbf]{3}")
"""How UTF-8 spells such a character."""


class Surrogates:
    """Knows the second half of each such character in one document."""

    def __init__(self, log: Iterable[bytes]) -> None:
        """Reading a long log that has an emoji is slow, so do that on a thread."""
        self._halves: set[Id] = set()
        for update in log:
            self.follow(update)

    def follow(self, update: bytes) -> None:
        """Learn those of an entry of the log."""
        if not _FOUR_BYTES.search(update):
            return
        for client, operations in contents(update).operations.items():
            for operation in operations:
                if _FOUR_BYTES.search(operation.content):
                    text = operation.units.decode("utf-16-le")
                    self._halves.update(second_halves(text, client, operation.clock))

    def admit(self, scanned: Scan, held: Clocks) -> None:
        """Learn those of a client's update, or raise Refused if it would cut a character."""
        if self._halves and not self._halves.isdisjoint(scanned.cuts):
            raise _refusal()
        if not scanned.halves:
            return
        # Where the update repeats what is held, the CRDT cuts it and takes only the rest.
        cuts = {*scanned.cuts, *held.items()}
        if not cuts.isdisjoint(scanned.halves):
            raise _refusal()
        for client, clock in scanned.halves:
            if clock >= held.get(client, 0):
                self._halves.add((client, clock))


def _refusal() -> Refused:
    return Refused("An update inserts, deletes or formats inside a character, such as an emoji.")
