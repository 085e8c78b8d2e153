"""What this node tells the others, and what it does with their news."""

from collections.abc import Callable, Mapping

from coscribe.events import AccessChanged, Events
from coscribe.jobs.background import Background
from coscribe.sync import wire
from coscribe.sync.presence import State, for_other_nodes
from coscribe.sync.relay import EVERYONE, News, Relay
from coscribe.sync.room import Room


class Peers:
    def __init__(
        self, url: str, rooms: Mapping[str, Room], wake: Callable[[Room], None], events: Events
    ) -> None:
        self.relay = Relay(url, rooms.keys, self._hear, self._catch_up)
        self._rooms, self._wake, self._events = rooms, wake, events
        self._repeating = False
        events.subscribe(AccessChanged, self._tell_access)

    def start(self, background: Background) -> None:
        background.keep(self.relay.keep_sending)
        background.keep(self.relay.keep_listening)

    def tell_commit(self, room: Room) -> None:
        self.relay.publish(room.id, News.COMMITTED, room.seq)

    def tell_presence(self, room: Room, states: list[State]) -> None:
        if message := for_other_nodes(states):
            self.relay.publish(room.id, News.PRESENCE, message)

    def tell_news(self, document_id: str, frame: bytes) -> None:
        self.relay.publish(document_id, News.FRAME, frame)

    def tell_private_news(self, document_id: str, account_id: str, frame: bytes) -> None:
        self.relay.publish(document_id, News.PRIVATE_FRAME, account_id, frame)

    def _tell_access(self, event: AccessChanged) -> None:
        if not self._repeating:
            self.relay.publish(EVERYONE, News.ACCESS, event.user_id or "")

    def _hear(self, subject: str, news: News, reader: wire.Reader) -> None:
        if news is News.ACCESS:
            self._repeat(AccessChanged(reader.string() or None))
        elif room := self._rooms.get(subject):
            if news is News.FRAME:
                room.announce(reader.block())
            elif news is News.PRIVATE_FRAME:
                room.announce_to(reader.string(), reader.block())
            elif news is News.PRESENCE:
                room.presence.receive_relayed(reader.block())
            elif news is News.WHO_IS_THERE:
                self.tell_presence(room, room.presence.present())
            elif reader.number() > room.seq:
                self._wake(room)

    def _catch_up(self, subject: str) -> None:
        """Anything may have been missed before now."""
        if subject == EVERYONE:
            self._repeat(AccessChanged(None))
        elif room := self._rooms.get(subject):
            self._wake(room)
            self.tell_presence(room, room.presence.present())
            self.relay.publish(subject, News.WHO_IS_THERE)

    def _repeat(self, event: AccessChanged) -> None:
        self._repeating = True
        try:
            self._events.publish(event)
        finally:
            self._repeating = False
