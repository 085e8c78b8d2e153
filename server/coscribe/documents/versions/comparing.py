"""What differs between two states of a document, and the taking back of one difference."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Sequence
from typing import cast

from coscribe.documents.change_descriptions import described
from coscribe.documents.seeds import unpack
from coscribe.documents.versions.views import Comparison, DifferenceView, VersionChange
from coscribe_document.crdt.replica import Replica
from coscribe_document.diff import hunks, words
from coscribe_document.editing.changes import changes_between
from coscribe_document.editing.differences import Difference, differences
from coscribe_document.editing.merge import EditConflict
from coscribe_document.editing.preview import drawn
from coscribe_document.tree import Node, join_text
from coscribe_document.tree_json import to_json

_LONGEST_NAME = 60


def compare(packed: bytes, other: bytes | list[bytes]) -> Comparison:
    """Returns a version's blocks, and the changes that lead from it to `other`: another version's
    packed tree, or a log's updates.
    """
    old = unpack(packed)
    new = unpack(other) if isinstance(other, bytes) else Replica(other).tree()
    by_change = defaultdict(list)
    for difference in differences(old, new):
        by_change[difference.change].append(_view(difference))
    changes = []
    drift = 0
    for number, change in enumerate(changes_between(old, new)):
        place = drawn(change.index - drift, change.before, change.after)
        shown = place | described(change, new) | {"differences": by_change[number]}
        changes.append(cast(VersionChange, shown))
        drift += len(change.after) - len(change.before)
    return {"content": [to_json(block) for block in old.content], "changes": changes}


def brought_back(version: Node, present: Node, difference_id: str) -> Node:
    """Returns the present tree, with that one difference as the version has it."""
    for difference in differences(version, present):
        if _id_of(difference) == difference_id:
            return difference.taken_back(present)
    raise EditConflict(
        "changed_since_compared",
        "This passage has changed since it was compared, so nothing was done.",
    )


def _view(difference: Difference) -> DifferenceView:
    return {
        "id": _id_of(difference),
        "from": difference.start,
        "to": difference.stop,
        "added": [to_json(node) for node in join_text(difference.new)],
        "text": _new_wording(difference),
    }


def _new_wording(difference: Difference) -> str:
    """Returns the new text, from the first word that the difference adds to the last.

    A change of format alone gives an empty string.
    """
    old = words(_wording(difference.old))
    new = words(_wording(difference.new))
    added = [hunk for hunk in hunks(old, new) if hunk.new]
    return "".join(new[added[0].new_start : added[-1].new_stop]).strip() if added else ""


def _wording(nodes: Sequence[Node]) -> str:
    """Returns the nodes' text, in which an image stands as its description or else its name."""
    parts = []
    for node in nodes:
        if node.type == "image":
            parts.append(f"[{node.attrs['alt'] or node.attrs['src'][:_LONGEST_NAME]}]")
        elif node.content:
            parts += (_wording(node.content).rstrip("\n"), "\n")
        else:
            parts.append(node.plain_text())
    return "".join(parts)


def _id_of(difference: Difference) -> str:
    """Returns an id that stays the same while people type elsewhere, and changes with the passage
    itself.
    """
    sides = [[to_json(node) for node in side] for side in (difference.old, difference.new)]
    spelt = json.dumps([difference.start, sides], sort_keys=True)
    return hashlib.sha256(spelt.encode()).hexdigest()[:16]
