"""Merging two changes of the front matter key by key. Word by word, they could break its YAML."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from coscribe_document.diff import Splice, hunks, splice, words
from coscribe_document.editing.merge import EditConflict
from coscribe_document.front_matter import (
    BadFrontMatter,
    entries,
    read_fields,
    rewritten,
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
        present_lines = entries(theirs)[0]
    except BadFrontMatter:
        return before, after
    if old_comments != new_comments:
        raise EditConflict(
            "front_matter_changed", "The front matter has changed since, so nothing was done."
        )
    written = {}
    for key in {**old_lines, **new_lines}:
        if old_lines.get(key) != new_lines.get(key):
            merged = _merged(old.get(key), new.get(key), present.get(key), (key,))
            if merged == new.get(key):
                written[key] = new_lines.get(key, "")
            elif merged != present.get(key):
                written[key] = rewritten(key, merged, present_lines.get(key, ""))
    wanted = _front_matter(with_entries(node("doc", theirs), written).content)
    return theirs + before[len(base) :], wanted + after[len(ours) :]


def _merged(base: Any, ours: Any, theirs: Any, path: tuple[str, ...]) -> Any:
    """None stands for a key that is absent."""
    if ours in (base, theirs):
        return theirs
    if theirs == base:
        return ours
    is_typed = path == ("title",) or path[:2] == ("coscribe", "fields")
    if is_typed and all(isinstance(each, str | None) for each in (base, ours, theirs)):
        return _merged_text(base or "", ours or "", theirs or "", path[-1]) or None
    if not all(isinstance(each, dict | None) for each in (base, ours, theirs)):
        raise _conflict(path[-1])
    base, ours, theirs = (each or {} for each in (base, ours, theirs))
    values = {
        key: _merged(base.get(key), ours.get(key), theirs.get(key), (*path, key))
        for key in {**theirs, **ours}
    }
    return {name: value for name, value in values.items() if value is not None} or None


def _merged_text(base: str, ours: str, theirs: str, key: str) -> str:
    """Merges two changes of a field's text. Raises EditConflict if they change the same words."""
    splices = sorted({*_splices(base, ours), *_splices(base, theirs)})
    for one, following in pairwise(splices):
        if following.start < one.stop or following.stop == one.start:
            raise _conflict(key)
    return splice(base, splices).strip()


def _splices(old: str, new: str) -> list[Splice]:
    old_words = words(old)
    new_words = words(new)
    return [
        Splice(
            len("".join(old_words[: hunk.start])),
            len("".join(old_words[: hunk.stop])),
            "".join(new_words[hunk.new_start : hunk.new_stop]),
        )
        for hunk in hunks(old_words, new_words)
    ]


def _conflict(key: str) -> EditConflict:
    return EditConflict(
        "property_changed", '"{name:.60}" has changed since, so nothing was done.', name=key
    )


def _front_matter(blocks: Sequence[Node]) -> Blocks:
    return tuple(each for each in blocks[:1] if each.type == "frontMatter")
