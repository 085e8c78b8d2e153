"""The smallest change to the CRDT that turns one tree into another.

Whatever stays is left in place, with the cursors, anchors and typing that hold on to it.
"""

from collections.abc import Iterator, Sequence

from pycrdt import XmlElement

from coscribe_document.alignment import align
from coscribe_document.crdt.elements import Parent, attributes_of, insert_nodes
from coscribe_document.crdt.patch_text import patch_text
from coscribe_document.diff import Hunk
from coscribe_document.schema import SCHEMA
from coscribe_document.tree import Node


def patch_children(parent: Parent, old: Sequence[Node], new: Sequence[Node]) -> None:
    """`old` is what `parent` holds now. Work goes backwards, so that indexes stay true."""
    patch_groups(parent, align(old, new), old, new)


def patch_groups(
    parent: Parent, groups: list[Hunk], old: Sequence[Node], new: Sequence[Node]
) -> None:
    for group in reversed(groups):
        (start, stop, new_start, new_stop), reused = group, _reuses_first(group, old, new)
        del parent.children[start + reused : stop]
        insert_nodes(parent, start + reused, new[new_start + reused : new_stop])
        if reused:
            element = parent.children[start]
            assert isinstance(element, XmlElement)
            _patch_element(element, old[start], new[new_start])


def displaced(old: Sequence[Node], new: Sequence[Node]) -> Iterator[Node]:
    """The blocks that a patch removes or cuts, and where typing on its way would go astray."""
    for group in align(old, new):
        reused = _reuses_first(group, old, new)
        yield from old[group.start + reused : group.stop]
        if reused:
            was, now = old[group.start], new[group.new_start]
            if was.type not in SCHEMA.textblock_types:
                yield from displaced(was.content, now.content)
            elif len(group.new) > 1 or any(
                not e.text and e not in was.content for e in now.content
            ):
                yield was


def _reuses_first(group: Hunk, old: Sequence[Node], new: Sequence[Node]) -> bool:
    return bool(group.old and group.new) and old[group.start].type == new[group.new_start].type


def _patch_element(element: XmlElement, old: Node, new: Node) -> None:
    had, wanted = attributes_of(old), attributes_of(new)
    for key in had.keys() - wanted.keys():
        del element.attributes[key]
    for key, value in wanted.items():
        if had.get(key) != value:
            element.attributes[key] = value
    if old.type in SCHEMA.textblock_types:
        patch_text(element, new.content)
    else:
        patch_children(element, old.content, new.content)
