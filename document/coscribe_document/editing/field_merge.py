"""Merging two changes of the front matter key by key. Word by word, they could break its YAML."""

from collections.abc import Sequence
from typing import Any

from coscribe_document.editing.merge import EditConflict
from coscribe_document.front_matter import BadFrontMatter, read_fields, with_fields
from coscribe_document.tree import Node, node

Blocks = tuple[Node, ...]


def rebased_front_matter(
    before: Blocks, after: Blocks, now: Sequence[Node]
) -> tuple[Blocks, Blocks]:
    """A change at the start of a document, as if made on the front matter that it has `now`."""
    base, ours, theirs = map(_front_matter, (before, after, now))
    if base in (ours, theirs) or _comments(base) != _comments(ours):
        return before, after
    try:
        old, new, present = map(read_fields, (base, ours, theirs))
        merged = _merged(old, new, present, "") or {}
        keys = {key: merged.get(key) for key in {**present, **merged}}
        wanted = _front_matter(with_fields(node("doc", theirs), keys).content)
    except BadFrontMatter:
        return before, after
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


def _comments(front: Blocks) -> list[str]:
    lines = (line for each in front for line in each.plain_text().splitlines())
    return [line for line in lines if line.lstrip().startswith("#")]
