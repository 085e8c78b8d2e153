"""Putting back, from a document's earlier states, the nodes that placeholders stand for."""

from collections.abc import Iterable, Sequence

from coscribe_document.alignment import align
from coscribe_document.diff import hunks
from coscribe_document.repair import placeholders
from coscribe_document.schema import SCHEMA
from coscribe_document.tree import Node, node, text


def restore(tree: Node, history: Iterable[Node]) -> Node:
    """`history` is newest first. A node comes back only if it alone stood in that place."""
    for earlier in history:
        if not _has_placeholder(tree):
            break
        tree = _restored(earlier, tree)
    return tree


def _has_placeholder(tree: Node) -> bool:
    return any(placeholders.IN_TEXT.search(each.text) for each in tree.walk())


def _restored(old: Node, new: Node) -> Node:
    if SCHEMA.nodes[new.type].holds == "inline":
        return new.with_content(_restored_inlines(old.content, new.content))
    if new.type in SCHEMA.verbatim_types:
        return new
    blocks = list(new.content)
    for start, stop, new_start, new_stop in hunks(old.content, new.content):
        gap = slice(new_start, new_stop)
        blocks[gap] = _restored_blocks(old.content[start:stop], new.content[gap])
    return new.with_content(blocks)


def _restored_blocks(old: Sequence[Node], new: Sequence[Node]) -> list[Node]:
    blocks, gone = list(new), list(old)
    names = [placeholders.block_placeholder(each) for each in new]
    for start, stop, new_start, new_stop in align(old, new):
        if start < stop and new_start < new_stop and old[start].type == new[new_start].type:
            blocks[new_start] = _restored(old[start], new[new_start])
            if not names[new_start]:
                gone.remove(old[start])
    return _filled(blocks, names, [each for each in gone if each not in new])


def _restored_inlines(old: Sequence[Node], new: Sequence[Node]) -> list[Node]:
    alone = placeholders.block_placeholder(node("paragraph", new))
    parts: list[tuple[Node, str | None]] = []
    for each in new:
        is_prose = each.text and not any(mark.type == "code" for mark in each.marks)
        if not is_prose:
            parts.append((each, None))
            continue
        # Splitting on a pattern with one group gives text and names in turn.
        for index, part in enumerate(placeholders.IN_TEXT.split(each.text)):
            counts = index % 2 and (alone or not placeholders.is_ordinary_word(part))
            parts.append(
                (text(f"[{part}]" if index % 2 else part, each.marks), part if counts else None)
            )
    gone = [each for each in old if each not in new]
    return _filled([each for each, _ in parts], [name for _, name in parts], gone)


def _filled(nodes: list[Node], names: Sequence[str | None], gone: Sequence[Node]) -> list[Node]:
    """Placeholders take the nodes that are gone, in order, if there are just as many."""
    for name in set(names) - {None}:
        places = [index for index, each in enumerate(names) if each == name]
        found = [each for each in gone if each.type == name]
        if len(found) == len(places):
            for place, each in zip(places, found, strict=True):
                nodes[place] = each
    return nodes
