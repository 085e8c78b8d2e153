"""Where a proposed change would land now, for an editor to draw."""

from itertools import accumulate

from coscribe_document.diff import hunks
from coscribe_document.editing.changes import Blocks, Change, apply_changes
from coscribe_document.editing.tokens import Token, flatten, width
from coscribe_document.tree import Node
from coscribe_document.tree_json import Json, to_json


def preview(tree: Node, change: Change) -> Json | None:
    """None if the change is already made. Raise EditConflict if it no longer fits."""
    merged = apply_changes(tree, [change])
    found = hunks(tree.content, merged.content)
    if not found:
        return None
    blocks = tree.content[found[0].start : found[-1].stop]
    after = merged.content[found[0].new_start : found[-1].new_stop]
    return drawn(found[0].start, blocks, after)


def drawn(index: int, blocks: Blocks, after: Blocks) -> Json:
    return {
        "index": index,
        "blocks": [to_json(each) for each in blocks],
        "after": [to_json(each) for each in after],
        "splices": _word_splices(list(flatten(blocks)), list(flatten(after))),
    }


def _word_splices(old: list[Token], new: list[Token]) -> list[Json] | None:
    """In ProseMirror positions; None unless words alone change."""
    positions = [0, *accumulate(map(width, old))]
    splices = []
    for start, stop, new_start, new_stop in hunks(old, new):
        removed, added = (
            list(map(_text, old[start:stop])),
            list(map(_text, new[new_start:new_stop])),
        )
        if not all(removed + added) or removed == added:
            return None
        splices.append({"from": positions[start], "to": positions[stop], "text": "".join(added)})
    return splices


def _text(token: Token) -> str:
    return token.text if isinstance(token, Node) else ""
