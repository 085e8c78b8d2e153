"""Putting back the formatting that a model dropped while it changed the words."""

from collections.abc import Sequence

from coscribe_document.alignment import align
from coscribe_document.diff import hunks
from coscribe_document.editing.tokens import inline_words, spelling
from coscribe_document.schema import SCHEMA
from coscribe_document.tree import Mark, Node


def restore_formatting(old: Sequence[Node], new: Sequence[Node]) -> list[Node]:
    """`new`, with the kinds of mark and node that it has none of, where `old` had them.

    If the words are the same, removing the formatting was the request, and nothing is put back.
    Nor is a node that went with the words around it.
    """
    before, after = inline_words(old), inline_words(new)
    dropped = _kinds(before) - _kinds(after)
    if (
        not dropped
        or "".join(w.text for w in before).split() == "".join(w.text for w in after).split()
    ):
        return list(new)
    restored: list[Node] = []
    i = j = 0
    found = hunks([spelling(each) for each in before], [spelling(each) for each in after])
    for start, stop, new_start, new_stop in [*found, (len(before),) * 2 + (len(after),) * 2]:
        kept = zip(before[i:start], after[j:new_start], strict=True)
        restored += [add_marks(word, _among(was.marks, dropped)) for was, word in kept]
        replaced = before[start:stop]
        # An insertion takes the marks that stand on both sides of it.
        around = [each for each in replaced if each.text] or before[max(start - 1, 0) : stop + 1]
        marks = _among(shared_marks(around), dropped)
        restored += [add_marks(word, marks) for word in after[new_start:new_stop]]
        if new_start < new_stop or not any(each.text.strip() for each in replaced):
            restored += [each for each in replaced if each.type in dropped]
        i, j = stop, new_stop
    return restored


def with_formatting_restored(old: Node, new: Node) -> Node:
    """The same, for each block of `new` that is one of `old` rewritten."""
    if SCHEMA.nodes[new.type].holds == "inline":
        return new.with_content(restore_formatting(old.content, new.content))
    blocks = list(new.content)
    for group in align(old.content, new.content) if new.type not in SCHEMA.verbatim_types else ():
        if len(group.old) == len(group.new) == 1:
            was, now = old.content[group.start], new.content[group.new_start]
            if was.type == now.type:
                blocks[group.new_start] = with_formatting_restored(was, now)
    return new.with_content(blocks)


def shared_marks(inlines: Sequence[Node]) -> tuple[Mark, ...]:
    first = inlines[0].marks if inlines else ()
    return tuple(mark for mark in first if all(mark in each.marks for each in inlines))


def add_marks(inline: Node, marks: Sequence[Mark]) -> Node:
    """A mark that the node has already wins over one of the same type."""
    return inline.with_marks({mark.type: mark for mark in (*marks, *inline.marks)}.values())


def _kinds(inlines: Sequence[Node]) -> set[str]:
    nodes = {each.type for each in inlines} - {"text", "softBreak", "hardBreak"}
    return nodes | {mark.type for each in inlines for mark in each.marks}


def _among(marks: Sequence[Mark], kinds: set[str]) -> list[Mark]:
    return [mark for mark in marks if mark.type in kinds]
