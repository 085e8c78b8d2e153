"""The three-way merge behind applying, accepting and undoing an edit."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate

from coscribe_document.alignment import align
from coscribe_document.diff import Hunk, hunks
from coscribe_document.editing.tokens import Token, flatten, rebuild
from coscribe_document.errors import DocumentError, InvalidTree
from coscribe_document.schema import SCHEMA
from coscribe_document.tree import Node

Blocks = Sequence[Node]
_Replacement = tuple[int, int, list[Token]]
_TELLING_WORDS = 3


class EditConflict(DocumentError):
    code = "edit_conflict"


def merge(base: Blocks, ours: Blocks, theirs: Blocks) -> tuple[Node, ...]:
    """`theirs`, with what `ours` changed in `base`. Raise EditConflict rather than guess."""
    if theirs == base:
        return tuple(ours)
    tokens = list(flatten(base))
    their_splices = _splices(base, theirs)
    our_splices = [each for each in _splices(base, ours) if each not in their_splices]
    merged: list[Token] = []
    done = 0
    for start, stop, inserted in sorted(our_splices + their_splices, key=lambda each: each[:2]):
        if start < done:
            raise _conflict(tokens[start : max(done, stop)])
        merged += tokens[done:start] + inserted
        done = stop
    try:
        return rebuild(merged + tokens[done:])
    except InvalidTree:
        raise _conflict(tokens[our_splices[0][0] :]) from None


def merge_unattended(base: Blocks, ours: Blocks, theirs: Blocks) -> tuple[Node, ...]:
    """Merges as `merge` does, but for a result that nobody will look at.

    It also raises if both sides insert at one point, where "120" and "150" would make "120150", or
    if a block that both have added or moved would be there twice.
    """
    merged = merge(base, ours, theirs)
    our_insertions, their_insertions = (
        {start: inserted for start, stop, inserted in _splices(base, side) if start == stop}
        for side in (ours, theirs)
    )
    for start, inserted in our_insertions.items():
        if their_insertions.get(start, inserted) != inserted:
            raise _conflict(inserted)
    in_ours = _sentences(ours)
    in_theirs = _sentences(theirs)
    for block, count in _sentences(merged).items():
        if (
            block in in_ours
            and block in in_theirs
            and count > max(in_ours[block], in_theirs[block])
        ):
            raise _conflict(list(flatten([block])))
    return merged


def _sentences(blocks: Blocks) -> Counter[Node]:
    """Counts the blocks of text that are too long to be written twice by chance."""
    nodes = (node for block in blocks for node in block.walk())
    texts = (node for node in nodes if node.type in SCHEMA.textblock_types)
    return Counter(text for text in texts if len(text.plain_text().split()) >= _TELLING_WORDS)


def _conflict(place: list[Token]) -> EditConflict:
    quote = " ".join("".join(getattr(each, "text", "") or " " for each in place).split())
    if not quote:
        return EditConflict("text_changed", "The text has changed since, so nothing was done.")
    return EditConflict(
        "text_changed_near",
        'The text has changed since near "{text:.60}", so nothing was done.',
        text=quote,
    )


def _splices(old: Blocks, new: Blocks) -> list[_Replacement]:
    tokens = list(flatten(new))
    return [(h.start, h.stop, tokens[h.new_start : h.new_stop]) for h in _token_hunks(old, new)]


def _token_hunks(old: Blocks, new: Blocks) -> Iterator[Hunk]:
    """A diff of tokens that follows the blocks, so that it never matches words across them."""
    old_at, new_at = _offsets(old), _offsets(new)
    for group in align(old, new):
        before, after = old[group.start : group.stop], new[group.new_start : group.new_stop]
        start, new_start = old_at[group.start], new_at[group.new_start]
        if _same_container(before, after):
            if before[0].attrs != after[0].attrs:
                yield Hunk(start, start + 1, new_start, new_start + 1)
            for hunk in _token_hunks(before[0].content, after[0].content):
                yield hunk.shifted(start + 1, new_start + 1)
        else:
            for hunk in hunks(list(flatten(before)), list(flatten(after))):
                yield hunk.shifted(start, new_start)


def _same_container(before: Blocks, after: Blocks) -> bool:
    return (
        len(before) == len(after) == 1
        and before[0].type == after[0].type
        and SCHEMA.nodes[before[0].type].holds not in (None, "inline", "text")
    )


def _offsets(blocks: Blocks) -> list[int]:
    return [0, *accumulate(sum(1 for _ in flatten([block])) for block in blocks)]
