"""Updates that cannot be applied yet: one that they need is missing, or they are being scanned."""

from collections.abc import Iterator
from dataclasses import dataclass

from coscribe.sync import wire
from coscribe.sync.guards import Guard
from coscribe.sync.member import Member
from coscribe.sync.update_scan import Scan
from coscribe_document.limits import MAX_FILE_BYTES

_MOST_PER_MEMBER = 1000


@dataclass(slots=True, eq=False)
class Waiting:
    member: Member
    update: bytes
    number: int | None
    scanned: Scan | None
    guard: Guard | None


class Intake:
    """pycrdt can hold such updates itself, but may never finish them."""

    def __init__(self) -> None:
        self.waiting: list[Waiting] = []

    def add(self, update: Waiting) -> None:
        sizes = [len(each.update) for each in self.waiting if each.member is update.member]
        if len(sizes) >= _MOST_PER_MEMBER or sum(sizes) > MAX_FILE_BYTES:
            # Our editor and stock clients alike send them again, as one, when they come back.
            raise wire.Refused("Too many updates wait for an earlier one.")
        self.waiting.append(update)

    def drop(self, member: Member) -> None:
        """Unless one of its updates is still being scanned: those after it then go in too."""
        if not self.is_scanning_for(member):
            self.drop_all(member)

    def drop_all(self, member: Member) -> None:
        self.waiting = [each for each in self.waiting if each.member is not member]

    def is_scanning_for(self, member: Member) -> bool:
        """Its later updates must not overtake that one: a deletion could leave the page empty."""
        return any(each.scanned is None and each.member is member for each in self.waiting)

    def in_turn(self) -> Iterator[tuple[Waiting, Scan]]:
        """Those that are scanned, and behind none of their sender's that is not."""
        held: set[Member] = set()
        for each in self.waiting:
            if each.scanned is None:
                held.add(each.member)
            elif each.member not in held:
                yield each, each.scanned

    def taken_up_to(self, member: Member) -> int:
        """The last of its numbered messages before the first that waits."""
        held = (each.number - 1 for each in self.waiting if each.member is member and each.number)
        return min(held, default=member.received)
