"""What each message from a client does, and the role that it needs."""

from collections.abc import Callable
from typing import Any

from coscribe.access.permissions import Role
from coscribe.storage.edits import APPLIED, UNDONE
from coscribe.storage.recovered import NewText
from coscribe.sync import wire
from coscribe.sync.committer import isolate
from coscribe.sync.guards import Guard
from coscribe.sync.member import Member
from coscribe.sync.presence import frame_of
from coscribe.sync.room import Room
from coscribe.sync.wire import Reader, Refused
from coscribe_document.errors import DocumentError
from coscribe_document.tree_json import blocks_from_json, to_json

Handler = Callable[[Room, Member, Reader], None]

_LONGEST_SOURCE = 100


def receive(room: Room, member: Member, frame: bytes) -> None:
    """A frame that is refused closes the member."""
    if member.closed is None:
        try:
            if not member.allowance:
                member.renew_allowance()
            member.allowance -= 1
            _dispatch(room, member, Reader(frame))
        except Refused as refusal:
            member.close(refusal)
        except BaseException as error:
            isolate(room, error)


def _dispatch(room: Room, member: Member, reader: Reader) -> None:
    kind = reader.number()
    key = (kind, reader.number()) if kind == wire.SYNC else (kind,)
    if key not in HANDLERS:
        raise Refused(f"There is no message of type {kind}.")
    needed, handle = HANDLERS[key]
    if member.may_write or member.role.allows(needed):
        handle(room, member, reader)
    elif key != (wire.SYNC, wire.STEP_2):  # Stock clients answer the sync whatever their role.
        member.send(wire.encode(wire.AUTH, wire.DENIED, f"This needs the {needed} role."))


def _control(room: Room, member: Member, reader: Reader) -> None:
    match wire.parse_json(reader.string()):
        case {"type": "hello", "tab": str()} as hello:
            _hello(room, member, hello)
        case {"type": "ping"}:  # A page cannot see the socket's own pings.
            member.tell("pong")
        case _:
            raise Refused("A control message is a ping, or a hello that names its tab.")


def _hello(room: Room, member: Member, hello: dict[str, Any]) -> None:
    if hello.get("account", member.actor.id) != member.actor.id:
        raise Refused("Someone else has signed in on this browser.", wire.CLOSE_SIGNED_OUT)
    if hello.get("schema") != room.schema_version:
        raise Refused("The editor is from another release: reload.", wire.CLOSE_OTHER_SCHEMA)
    if hello.get("epoch") != room.epoch:
        raise Refused("This copy dates from before a restore.", wire.CLOSE_OTHER_EPOCH)
    member.tab = hello["tab"]
    member.guards = hello.get("guards") is True
    member.welcome()


def _sync(room: Room, member: Member, reader: Reader) -> None:
    if member.guards or member.stale:
        room.expect_resend(member)
    room.request_sync(member, reader.block())


def _update(room: Room, member: Member, reader: Reader) -> None:
    room.receive_update(member, reader.block())


def _numbered_update(room: Room, member: Member, reader: Reader) -> None:
    number = reader.number()
    room.receive_update(member, reader.block(), number)


def _guarded_update(room: Room, member: Member, reader: Reader) -> None:
    number = reader.number()
    guard = Guard(reader.number(), reader.block(), reader.block())
    room.receive_update(member, reader.block(), number, guard)


def _recovered_text(room: Room, member: Member, reader: Reader) -> None:
    number = reader.number()
    source = reader.string()
    written = reader.string()
    if not (source.isprintable() and len(source) <= _LONGEST_SOURCE):
        raise Refused(f"The id of a recovered text is {_LONGEST_SOURCE} characters at most.")
    try:
        blocks = blocks_from_json(wire.parse_json(written))
    except DocumentError as error:
        raise Refused(str(error)) from None
    text = NewText(source, member.actor.id, [to_json(block) for block in blocks])
    room.receive_recovered(member, number, text, len(written))


def _edit_report(room: Room, member: Member, reader: Reader) -> None:
    number, edit_id, redone = reader.number(), reader.string(), reader.number()
    room.receive_report(member, number, edit_id, APPLIED if redone else UNDONE)


def _presence(room: Room, member: Member, reader: Reader) -> None:
    room.presence.receive(member, reader.block())


def _query_presence(room: Room, member: Member, reader: Reader) -> None:
    if states := room.presence.present():
        member.offer(frame_of(states))


HANDLERS: dict[tuple[int, ...], tuple[Role, Handler]] = {
    (wire.CONTROL,): (Role.VIEWER, _control),
    (wire.SYNC, wire.STEP_1): (Role.VIEWER, _sync),
    (wire.SYNC, wire.STEP_2): (Role.EDITOR, _update),
    (wire.SYNC, wire.UPDATE): (Role.EDITOR, _update),
    (wire.NUMBERED_UPDATE,): (Role.EDITOR, _numbered_update),
    (wire.GUARDED_UPDATE,): (Role.EDITOR, _guarded_update),
    (wire.RECOVERED_TEXT,): (Role.EDITOR, _recovered_text),
    (wire.EDIT_REPORT,): (Role.EDITOR, _edit_report),
    (wire.AWARENESS,): (Role.VIEWER, _presence),
    (wire.QUERY_AWARENESS,): (Role.VIEWER, _query_presence),
}
