"""Merging two changes of the front matter key by key. Word by word, they could break its YAML."""

from collections.abc import Sequence
from typing import Any

from coscribe_document.editing.merge import EditConflict
from coscribe_document.front_matter import (
    BadFrontMatter,
    dumped,
    entries,
    read_fields,
    with_entries,
)
from coscribe_document.tree import Node, node

Blocks = tuple[Node, ...]


def rebased_front_matter(
    before: Blocks, after: Blocks, now: Sequence[Node]
) -> tuple[Blocks, Blocks]:
    """A change at the start of a document, as if made on the front matter that it has `now`."""
    base, ours, theirs = map(_front_matter, (before, after, now))
    if base in (ours, theirs):
        return before, after
    try:
        old, new, present = map(read_fields, (base, ours, theirs))
        (old_lines, old_comments), (new_lines, new_comments) = entries(base), entries(ours)
    except BadFrontMatter:
        return before, after
    if old_comments != new_comments:
        raise EditConflict("The front matter has changed since, so nothing was done.")
    written = {}
    for key in {**old_lines, **new_lines}:
        if old_lines.get(key) != new_lines.get(key):
            merged = _merged(old.get(key), new.get(key), present.get(key), key)
            if merged == new.get(key):
                written[key] = new_lines.get(key, "")
            elif merged != present.get(key):
                written[key] = dumped(key, merged) if merged else ""
    wanted = _front_matter(with_entries(node("doc", theirs), written).content)
    return theirs + before[len(base) :], wanted + after[len(ours) :]


def _merged(base: Any, ours: Any, theirs: Any, key: str) -> Any:
    """None stands for a key that is absent."""
    if ours in (base, theirs):
        return theirs
    if theirs == base:
        return ours
    if not all(isinstance(each, dict | None) for each in (base, ours, theirs)):
        raise EditConflict(f'"{key:.60}" has changed since, so nothing was done.')
    base, ours, theirs = (each or {} for each in (base, ours, theirs))
    values = {k: _merged(base.get(k), ours.get(k), theirs.get(k), k) for k in {**theirs, **ours}}
    return {name: value for name, value in values.items() if value is not None} or None


def _front_matter(blocks: Sequence[Node]) -> Blocks:
    return tuple(each for each in blocks[:1] if each.type == "frontMatter")
