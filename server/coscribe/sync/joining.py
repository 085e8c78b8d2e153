"""The reply to a member who asks for the document, or for the part of it that they lack."""

from collections.abc import Sequence

from coscribe.storage.log import Entry
from coscribe.sync import wire
from coscribe.sync.live_doc import LiveDoc
from coscribe.sync.member import Member
from coscribe.sync.operations import has_deletions
from coscribe.sync.presence import Presence, frame_of

EMPTY_STATE = b"\0"


def reply_for(
    member: Member, doc: LiveDoc, state_vector: bytes | None, changes: Sequence[bytes]
) -> list[bytes]:
    """Return the frames that bring the member level with `doc`, and ask for their own work.

    With no state vector, the member has been sent the stored document, and lacks only `changes`.
    """
    if state_vector is None:
        frames = [wire.update(change) for change in changes]
    else:
        try:
            missing = doc.missing_from(state_vector)
        except ValueError:
            member.close(wire.Refused("The state vector is malformed."))
            return []
        frames = [wire.encode(wire.SYNC, wire.STEP_2, missing)]
    asking = wire.encode(wire.SYNC, wire.STEP_1, doc.state())
    if member.synced and not member.guards:
        return frames
    if member.guards or state_vector in (None, EMPTY_STATE):
        return [*frames, asking]
    # It must send what it typed before it learns of deletions, or its CRDT drops the words.
    return [asking, *frames]


def reply_from_log(entries: Sequence[Entry]) -> list[bytes]:
    """Return the frames that give a newcomer what the disk holds, and nothing that waits for it."""
    stored = LiveDoc([entry.data for entry in entries])
    frames = [
        wire.encode(wire.SYNC, wire.STEP_2, stored.missing_from(EMPTY_STATE)),
        wire.encode(wire.SYNC, wire.STEP_1, stored.state()),
    ]
    stored.close()
    return frames


def is_outdated(member: Member, state_vector: bytes | None, unseen: Sequence[Entry]) -> bool:
    """Whether a reply must be made again, because the log had entries that the room had not seen.

    A client takes the reply for all that was committed when it asked. A second reply holds that,
    so a third is made only to keep deleted text from someone who may not see the history.
    """
    if not member.may_write and any(has_deletions(entry.data) for entry in unseen):
        return True
    return bool(unseen) and state_vector is not None and not member.reply_put_off


def admit(member: Member, frames: list[bytes], seq: int | None, presence: Presence) -> None:
    """Send the reply. With a `seq`, it brings the member up to that entry of the log.

    With no frames, the member could not be answered, and is marked as behind.
    """
    member.synced = bool(frames)
    member.behind = not frames and not member.closed
    if not frames:
        return
    if member.guards and seq is not None:
        # The last frame asks for the member's work, whose guard must say what it has seen.
        frames = [*frames[:-1], wire.control("seq", seq=seq), frames[-1]]
    present = presence.present()
    for frame in frames:
        member.send(frame)
    if present:
        member.send(frame_of(present))
