"""What viewers and commenters are shown of edits and comments: nothing that has been deleted.

An edit's diff and a comment's quote are stored as the text was then. For whoever may not edit,
they are worked out again from the text as it is now. Call these on a working copy's thread.
"""

from collections.abc import Iterable
from typing import Any

from coscribe.documents.change_descriptions import described, with_excerpt
from coscribe.documents.working_copies import WorkingCopy
from coscribe.storage.edits import APPLIED, PROPOSED
from coscribe.storage.tables import Comment, Edit
from coscribe_document.editing.changes import Change, apply_changes, changes_between, choose
from coscribe_document.editing.merge import EditConflict
from coscribe_document.editing.passages import Passage
from coscribe_document.tree import Node


def present_changes(edit: Edit, copy: WorkingCopy) -> list[dict[str, Any]] | None:
    """Returns the diff that each change of a proposal would make now. A settled change has none.

    Returns None if nothing is proposed, or if some of it no longer fits: what the rest adds may
    then be a moved passage that has since been deleted.
    """
    if PROPOSED not in edit.statuses:
        return None
    tree = copy.tree()
    changes = [Change.from_json(stored["change"]) for stored in edit.changes]
    applied = {number for number, status in enumerate(edit.statuses) if status == APPLIED}
    shown: list[dict[str, Any]] = []
    for number, status in enumerate(edit.statuses):
        if status != PROPOSED:
            shown.append({"diff": []})
            continue
        try:
            proposed = apply_changes(tree, choose(changes, {number}, applied))
        except EditConflict:
            return None
        if proposed == tree:
            return None
        shown.append(_described_between(tree, proposed))
    return shown


def present_quotes(threads: Iterable[Comment], copy: WorkingCopy) -> dict[str, str | None]:
    """Maps each thread whose quote is no longer in the text to its passage as it is now, or to None
    if that is gone.
    """
    tree = copy.tree()
    text = _without_spaces(tree.plain_text())
    return {
        thread.id: _passage_of(thread, copy)
        for thread in threads
        if _without_spaces(thread.quote) not in text
    }


def _described_between(tree: Node, proposed: Node) -> dict[str, Any]:
    first, *others = (
        with_excerpt(described(change, tree), change) for change in changes_between(tree, proposed)
    )
    for other in others:
        first["diff"] += other["diff"]
        first["excerpt"] += other["excerpt"]
    return first


def _passage_of(thread: Comment, copy: WorkingCopy) -> str | None:
    stretch = copy.anchored(thread.id)
    if stretch is None:
        return None
    tree = copy.tree()
    blocks = tree.content[stretch.blocks.start : stretch.blocks.stop]
    return Passage(stretch.selection(blocks), tree).quote


def _without_spaces(text: str) -> str:
    return "".join(text.split())
