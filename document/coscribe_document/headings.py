"""Following a document's headings through their renamings, so that links still reach them."""

import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from itertools import zip_longest
from typing import NamedTuple
from urllib.parse import unquote

from coscribe_document.diff import hunks
from coscribe_document.slugs import slug_of, slugs
from coscribe_document.tree import Node

Renamed = Mapping[str, str]
"""For each slug that a heading once had, the one that it has now."""

_MOST_COMPARED = 50
_MOST_RENAMED = 2000


class Heading(NamedTuple):
    slug: str
    text: str
    opening: int
    """A checksum of the block that follows it, or 0 if that has no text."""


def headings_of(tree: Node) -> list[Heading]:
    found = list(_with_next_block(tree))
    texts = [" ".join(heading.plain_text().split()) for heading, _ in found]
    openings = [zlib.crc32(block.plain_text().encode()) if block else 0 for _, block in found]
    return list(map(Heading, slugs(texts), texts, openings))


def follow(renamed: Renamed, old: Sequence[Heading], new: Sequence[Heading]) -> dict[str, str]:
    """Returns `renamed` as it stands once the `old` headings have become the `new` ones."""
    moves = _renamings(old, new)
    present = {heading.slug for heading in new}
    followed = {former: moves.get(slug, slug) for former, slug in renamed.items()} | moves
    kept = [(former, slug) for former, slug in followed.items() if former not in present]
    return dict(kept[-_MOST_RENAMED:])


def present_fragment(fragment: str, renamed: Renamed) -> str:
    """Returns what a link must say after its `#` today. It is unchanged unless that was renamed."""
    return renamed.get(slug_of(unquote(fragment).lower().removeprefix("user-content-")), fragment)


def _renamings(old: Sequence[Heading], new: Sequence[Heading]) -> dict[str, str]:
    """Pairs each heading that has gone with a new one.

    It takes the one above the same text, or else in the same place, or else with like words.
    """
    old_slugs = [heading.slug for heading in old]
    new_slugs = [heading.slug for heading in new]
    unchanged = set(old_slugs) & set(new_slugs)
    gone = {heading.slug: heading for heading in old if heading.slug not in unchanged}
    fresh = {heading.slug: heading for heading in new if heading.slug not in unchanged}
    moves = {}

    def pair(former: str, slug: str) -> None:
        moves[former] = slug
        del gone[former], fresh[slug]

    openings = Counter(heading.opening for heading in new)
    by_opening = {each.opening: each.slug for each in new if openings[each.opening] == 1}
    for heading in list(gone.values()):
        if heading.opening and by_opening.get(heading.opening) in fresh:
            pair(heading.slug, by_opening[heading.opening])
    for hunk in hunks(old_slugs, new_slugs):
        before = list(dict.fromkeys(old_slugs[at] for at in hunk.old if old_slugs[at] in gone))
        after = list(dict.fromkeys(new_slugs[at] for at in hunk.new if new_slugs[at] in fresh))
        if len(before) == len(after):
            for former, slug in zip(before, after, strict=True):
                pair(former, slug)
    for former in list(gone)[:_MOST_COMPARED]:
        for slug in get_close_matches(former[:200], list(fresh)[:_MOST_COMPARED], n=1):
            pair(former, slug)
    return {former: slug for former, slug in moves.items() if former}


def _with_next_block(parent: Node) -> Iterator[tuple[Node, Node | None]]:
    for child, following in zip_longest(parent.content, parent.content[1:]):
        if child.type == "heading":
            yield child, following
        elif child.type not in ("footnoteDefinition", "paragraph"):
            yield from _with_next_block(child)
