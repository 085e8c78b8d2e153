"""Sending what the log has gained to a room's members, each in the form that suits them."""

from collections.abc import Collection

from coscribe.storage.log import Entry
from coscribe.sync import wire
from coscribe.sync.member import Member
from coscribe.sync.operations import has_deletions
from coscribe.sync.redaction import redacted


def broadcast(
    members: Collection[Member], update: bytes, but: Member | None = None, seq: int | None = None
) -> None:
    """With a `seq`, the update brings those who get it up to that entry of the log."""
    plain = wire.update(update)
    for_readers = plain
    for_guards = plain if seq is None else wire.logged_update(seq, update)
    if has_deletions(update) and not all(member.may_write for member in members):
        for_readers = wire.update(redacted(update))
    for member in members:
        if member is but:
            continue
        if not member.may_write:
            member.offer(for_readers)
        else:
            member.offer(for_guards if member.guards else plain)


def broadcast_entry(members: Collection[Member], entry: Entry) -> None:
    """Send what another writer has logged: an edit, or typing on another node."""
    if entry.edit_id:
        for member in members:
            for frame in member.frames_for(entry):
                member.offer(frame)
    else:
        broadcast(members, entry.data)
