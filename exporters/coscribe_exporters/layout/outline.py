"""The headings of a document: their numbers, their anchors, and the links that reach them."""

import re
from collections import Counter
from collections.abc import Iterator
from urllib.parse import unquote

from coscribe_document.tree import Node
from coscribe_exporters.layout.elements import Entry
from coscribe_exporters.notices import Notices


class Outline:
    def __init__(self, tree: Node, title: str, numbered: bool, notices: Notices) -> None:
        """`title` is the one that the front matter gives, if any."""
        headings = list(_headings(tree))
        levels = [each.attrs["level"] for each in headings]
        texts = [" ".join(notices.printable(each.plain_text()).split()) for each in headings]
        self.repeats_title = bool(title and texts) and _same(texts[0], title)
        # The only level-1 heading, coming first, titles the document and is no section of it.
        titled = self.repeats_title or (not title and levels[:1] == [1] and levels.count(1) == 1)
        self.top_level: int = min(levels[titled:], default=2 if titled else 1)
        self.entries: list[Entry] = []
        self._anchors: dict[str, str] = {}
        counts: list[int] = []
        for index, (level, text) in enumerate(zip(levels, texts, strict=True)):
            rank = -1 if titled and index == 0 else level - self.top_level
            if rank >= 0:
                # A skipped level counts as 1, as it does in word processors.
                counts = [*(counts + [1] * rank)[:rank], sum(counts[rank : rank + 1]) + 1]
            number = ".".join(map(str, counts)) if numbered else ""
            self.entries.append(Entry(level, text, f"_Heading{index + 1}", number, rank))
        for slug, entry in zip(slugs(texts), self.entries, strict=True):
            self._anchors.setdefault(slug, entry.anchor)
        self._unplaced = iter(self.entries)

    def next_entry(self) -> Entry:
        """Headings are laid out in reading order."""
        return next(self._unplaced)

    def anchor_for(self, fragment: str) -> str | None:
        return self._anchors.get(_slug(unquote(fragment)))


def _headings(parent: Node) -> Iterator[Node]:
    for child in parent.content:
        if child.type == "heading":
            yield child
        elif child.type not in ("footnoteDefinition", "paragraph"):
            yield from _headings(child)


def slugs(texts: list[str]) -> Iterator[str]:
    """What a link to each of these headings says after its `#`."""
    seen = Counter[str]()
    for slug in map(_slug, texts):
        yield f"{slug}-{seen[slug]}" if seen[slug] else slug
        seen[slug] += 1


def _slug(text: str) -> str:
    """As GitHub makes them, since that is what people's links already say."""
    return re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")


def _same(one: str, other: str) -> bool:
    return one.casefold().replace("’", "'") == other.casefold().replace("’", "'")
