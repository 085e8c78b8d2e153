"""Replaying a log in a worker process, for its snapshot and for the versions that it owes."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from coscribe.documents.seeds import pack
from coscribe.documents.versions.losses import Losses
from coscribe.sync.operations import without_deletions
from coscribe_document.crdt.replica import Replica
from coscribe_document.errors import DocumentError
from coscribe_document.tree import Node

_STATES_AT_ONCE = 25
"""Each is a whole tree, and a worker has a time limit."""
_MOST_ENTRIES_LEFT = 400
_LATE_ENTRIES = 100
"""Three seconds of the busiest typing, in which a restore has reached those who are online."""


class Log(NamedTuple):
    """A document's entries. The first is a snapshot, and their `seq` has no gap."""

    first_seq: int
    updates: Sequence[bytes]
    restores: Collection[int]
    """The `seq` of each entry that restores a version, or a part of one."""
    pinned: Collection[int]
    """The `seq` of each state that is kept already."""


class State(NamedTuple):
    seq: int
    packed_tree: bytes


class Owed(NamedTuple):
    states: list[State]
    unreadable: list[int]
    """The `seq` of those that are damaged, and so can be no version."""
    is_all: bool
    """If not, keep these and ask again."""


class Compacted(NamedTuple):
    snapshot_seq: int
    snapshot: bytes
    present: State


def owed_versions(log: Log) -> Owed:
    """Returns the states from before each large deletion and each restore, except those that are
    kept already.
    """
    restores = _restores(log)
    losses = Losses(log.updates, restores)
    wanted = {index for index in losses.before if log.first_seq + index - 1 not in log.pinned}
    owed = Owed([], [], is_all=True)
    replica = Replica()
    applied = 0
    made = 0
    for index in sorted({*wanted, *losses.within, *restores}):
        if made == _STATES_AT_ONCE:
            return owed._replace(is_all=False)
        for update in log.updates[applied:index]:
            replica.apply(update)
        applied = index
        seq = log.first_seq + index - 1
        try:
            trees = [replica.tree()] if index in wanted else []
            if index in losses.within:
                trees.append(_with_insertions(replica.snapshot(), [log.updates[index]]))
            if index in restores:
                trees += _with_late_typing(replica.snapshot(), log.updates[index:])
        except DocumentError:
            owed.unreadable.append(seq)
            continue
        owed.states.extend(State(seq, pack(tree)) for tree in trees)
        made += index in wanted
    return owed


def compact(log: Log, is_in_use: bool) -> Compacted:
    """Returns a snapshot of the log, and the present tree.

    While people are at work, the snapshot stops short of a deletion that may not be over, and of a
    restore that words may still be racing, so that the next reading of the log sees all of each.
    """
    stop = len(log.updates)
    if is_in_use:
        restores = _restores(log)
        unfinished = Losses(log.updates, restores).unfinished(since=stop - _MOST_ENTRIES_LEFT)
        recent = [index for index in restores if index >= stop - _LATE_ENTRIES]
        stop = min([unfinished or stop, *recent])
    replica = Replica(log.updates[:stop])
    snapshot = replica.snapshot()
    for update in log.updates[stop:]:
        replica.apply(update)
    present = State(log.first_seq + len(log.updates) - 1, pack(replica.tree()))
    return Compacted(log.first_seq + stop - 1, snapshot, present)


def _restores(log: Log) -> set[int]:
    """Returns the index of each restore among the log's updates."""
    return {seq - log.first_seq for seq in log.restores}


def _with_insertions(snapshot: bytes, updates: Sequence[bytes]) -> Node:
    return Replica([snapshot, *map(without_deletions, updates)]).tree()


def _with_late_typing(snapshot: bytes, updates: Sequence[bytes]) -> list[Node]:
    """Returns the state before a restore, plus late typing whose block the restore removed.

    `updates` starts with the restore. The list is empty if no words were lost.
    """
    restore, *late = updates[: 1 + _LATE_ENTRIES]
    if not late:
        return []
    unrestored = Replica([snapshot])
    restored = Replica([snapshot, restore])
    trees = []
    for update in late:
        insertions = without_deletions(update)
        if _growth(unrestored, insertions) > _growth(restored, insertions):
            trees = [unrestored.tree()]
    return trees


def _growth(replica: Replica, update: bytes) -> int:
    """Applies the update, and returns how many characters it adds."""
    old = replica.tree().content
    replica.apply(update)
    new = replica.tree().content
    return _length_of_others(new, old) - _length_of_others(old, new)


def _length_of_others(blocks: Sequence[Node], known: Sequence[Node]) -> int:
    """Counts the characters of the blocks that are not in `known`.

    Identity is enough to tell, since a replica keeps the very objects of the blocks that do not
    change.
    """
    same = set(map(id, known))
    return sum(len(block.plain_text()) for block in blocks if id(block) not in same)
