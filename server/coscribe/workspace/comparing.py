"""What differs between two states of a document, worked out in a worker process."""

from typing import Any

from coscribe.workspace.jobs import unpack
from coscribe.workspace.look_views import described
from coscribe_document.crdt.replica import Replica
from coscribe_document.editing.changes import changes_between
from coscribe_document.editing.preview import drawn
from coscribe_document.tree_json import to_json


def compare(packed: bytes, other: bytes | list[bytes]) -> dict[str, Any]:
    """A version's blocks, and the changes that lead from it to another version, or to a log."""
    old = unpack(packed)
    new = unpack(other) if isinstance(other, bytes) else Replica(other).tree()
    changes, drift = [], 0
    for change in changes_between(old, new):
        changes.append(
            drawn(change.index - drift, change.before, change.after) | described(change, new)
        )
        drift += len(change.after) - len(change.before)
    return {"content": [to_json(each) for each in old.content], "changes": changes}
