"""Who is in a room and where their cursor is. It is never stored."""

import time
import zlib
from collections.abc import Iterable
from dataclasses import dataclass

from pydantic_core import from_json, to_json

from coscribe.sync import wire
from coscribe.sync.member import Member
from coscribe.sync.wire import varint

LEASE_SECONDS = 30
"""For a state that no socket here holds. Clients renew theirs every 15."""
_LARGEST_STATE = 8192
_MOST_STATES = 1000
"""States of those who left are remembered up to this count, so that their echoes are dropped."""
_MOST_PER_MEMBER = 16
_GONE = b"null"


@dataclass(slots=True)
class State:
    client: int
    clock: int
    json: bytes
    account_id: str
    holder: Member | None
    """None if it came by request, or from another node."""
    is_local: bool
    at: float


class Presence:
    def __init__(self) -> None:
        self._states: dict[int, State] = {}
        self._changed: dict[int, State] = {}
        self.changed_at: float | None = None
        """When the oldest change that is not yet shared came."""

    def receive(self, member: Member, message: bytes) -> None:
        reader, holder = wire.Reader(message), None if member.passing else member
        for _ in range(reader.number()):
            client, clock, json = reader.number(), reader.number(), reader.block()
            if self._takes(client, clock, json, member.actor.id, holder):
                named = json if json == _GONE else _named(json, member)
                self._set(
                    State(client, clock, named, member.actor.id, holder, True, time.monotonic())
                )

    def receive_relayed(self, message: bytes) -> None:
        reader = wire.Reader(message)
        for _ in range(reader.number()):
            client, clock, json, owner = (
                reader.number(),
                reader.number(),
                reader.block(),
                reader.string(),
            )
            if self._takes(client, clock, json, owner, None):
                self._set(State(client, clock, json, owner, None, False, time.monotonic()))

    def leave(self, member: Member) -> None:
        self._end(each for each in self._states.values() if each.holder is member)

    def expire(self) -> None:
        oldest = time.monotonic() - LEASE_SECONDS
        self._end(each for each in self._states.values() if not each.holder and each.at < oldest)

    def present(self) -> list[State]:
        return [each for each in self._states.values() if each.json != _GONE]

    def lately(self) -> list[State]:
        """With those who have just left, for a client that hears of no change in between."""
        oldest = time.monotonic() - LEASE_SECONDS
        return [each for each in self._states.values() if each.json != _GONE or each.at > oldest]

    def digest(self) -> int:
        clocks = sorted((each.client, each.clock) for each in self.present())
        return zlib.crc32(repr(clocks).encode())

    def take_changes(self) -> list[State]:
        changed, self._changed, self.changed_at = self._changed, {}, None
        return list(changed.values())

    def _takes(
        self, client: int, clock: int, json: bytes, account_id: str, holder: Member | None
    ) -> bool:
        """Stock clients echo what they receive, with the same clock."""
        known = self._states.get(client)
        if known is None:
            if len(self._states) >= _MOST_STATES:
                self._states = {each.client: each for each in self.present()}
            held = sum(each.holder is holder for each in self._states.values()) if holder else 0
            return len(self._states) < _MOST_STATES and held < _MOST_PER_MEMBER
        if known.account_id != account_id:
            return False
        leaving = clock == known.clock and json == _GONE != known.json and known.holder is holder
        return clock > known.clock or leaving

    def _set(self, state: State) -> None:
        self._states[state.client] = self._changed[state.client] = state
        self.changed_at = self.changed_at or state.at

    def _end(self, states: Iterable[State]) -> None:
        for state in [each for each in states if each.json != _GONE]:
            state.json, state.holder, state.at = _GONE, None, time.monotonic()
            self._set(state)


def frame_of(states: list[State]) -> bytes:
    entries = (varint(s.client) + varint(s.clock) + varint(len(s.json)) + s.json for s in states)
    return wire.encode(wire.AWARENESS, varint(len(states)) + b"".join(entries))


def for_other_nodes(states: list[State]) -> bytes | None:
    own = [(s.client, s.clock, s.json, s.account_id) for s in states if s.is_local]
    return wire.encode(len(own), *(part for each in own for part in each)) if own else None


def _named(json: bytes, member: Member) -> bytes:
    """The name is the account's, whatever the client says."""
    try:
        value = from_json(json, allow_inf_nan=False) if len(json) <= _LARGEST_STATE else None
        value["user"] = member.identity  # type: ignore[index]
        return to_json(value, inf_nan_mode="null")
    except (ValueError, TypeError):
        raise wire.Refused("A presence state must be a small object.") from None
