"""Who is in a room and where their cursor is. It is never stored."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from coscribe.sync import wire
from coscribe.sync.member import Member

_LARGEST_STATE = 8192
_MOST_STATES = 1000
"""States of those who left are remembered up to this count, so that their echoes are dropped."""
_MOST_PER_MEMBER = 16


@dataclass(slots=True)
class _State:
    member: Member
    clock: int
    value: dict[str, object] | None


class Presence:
    def __init__(self) -> None:
        self._states: dict[int, _State] = {}
        self._changed: set[int] = set()

    def receive(self, member: Member, message: bytes) -> None:
        reader = wire.Reader(message)
        for _ in range(reader.number()):
            client, clock, text = reader.number(), reader.number(), reader.string()
            known = self._states.get(client)
            if known and not _supersedes(member, clock, text, known):
                continue
            value = wire.parse_json(text) if len(text) <= _LARGEST_STATE else text
            if not isinstance(value, dict | None):
                raise wire.Refused("A presence state must be a small object.")
            if known is None and not self._make_room(member):
                continue
            # The name is the account's, whatever the client says.
            named = None if value is None else {**value, "user": member.identity}
            self._states[client] = _State(member, clock, named)
            self._changed.add(client)

    def leave(self, member: Member) -> None:
        for client, state in self._states.items():
            if state.member is member and state.value is not None:
                state.value = None
                self._changed.add(client)

    def everyone(self) -> bytes | None:
        return self._frame(c for c, state in self._states.items() if state.value is not None)

    def take_changes(self) -> bytes | None:
        changed, self._changed = self._changed, set()
        return self._frame(changed & self._states.keys())

    def _make_room(self, member: Member) -> bool:
        if len(self._states) >= _MOST_STATES:
            self._states = {c: s for c, s in self._states.items() if s.value is not None}
        return sum(state.member is member for state in self._states.values()) < _MOST_PER_MEMBER

    def _frame(self, clients: Iterable[int]) -> bytes | None:
        parts: list[int | str] = []
        for client in clients:
            state = self._states[client]
            parts += [client, state.clock, json.dumps(state.value, separators=(",", ":"))]
        return wire.encode(wire.AWARENESS, wire.encode(len(parts) // 3, *parts)) if parts else None


def _supersedes(member: Member, clock: int, text: str, known: _State) -> bool:
    """Stock clients echo what they receive, with the same clock."""
    if known.member.actor.id != member.actor.id:
        return False
    leaving = clock == known.clock and text == "null" and known.member is member
    return clock > known.clock or leaving
