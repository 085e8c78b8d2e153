"""The headings of a document: their numbers, their anchors, and the links that reach them."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from urllib.parse import unquote

from coscribe_document.slugs import slug_of, slugs
from coscribe_document.tree import Node
from coscribe_exporters.layout.direction import reads_right_to_left
from coscribe_exporters.layout.elements import Anchor, Entry, Text
from coscribe_exporters.layout.raw_html import html_anchor_names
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
            rtl = reads_right_to_left([Text(text)])
            self.entries.append(Entry(level, text, f"_Heading{index + 1}", number, rank, rtl))
        for slug, entry in zip(slugs(texts), self.entries, strict=True):
            self._anchors.setdefault(slug, entry.anchor)
        self._unplaced = iter(self.entries)
        self._tree = tree
        self._placed: set[str] = set()
        self._is_linked = False

    @cached_property
    def _places(self) -> dict[str, str]:
        """The anchor of each name that raw HTML gives to a place."""
        raw = (each for each in self._tree.walk() if each.type in ("htmlBlock", "htmlInline"))
        sources = (each.attrs.get("html") or each.plain_text() for each in raw)
        names = dict.fromkeys(name.lower() for html in sources for name in html_anchor_names(html))
        return {name: f"_Place{index}" for index, name in enumerate(names, 1)}

    def anchors_named(self, names: Iterable[str]) -> list[Anchor]:
        """Those that are not placed yet."""
        new = [each for each in dict.fromkeys(map(str.lower, names)) if each not in self._placed]
        self._placed.update(new)
        return [Anchor(self._places[each]) for each in new if each in self._places]

    def anchors_left(self) -> list[Anchor]:
        """Every link needs its anchor, even one whose HTML was never laid out."""
        return self.anchors_named(self._places) if self._is_linked else []

    def next_entry(self) -> Entry:
        """Headings are laid out in reading order."""
        return next(self._unplaced)

    def anchor_for(self, fragment: str) -> str | None:
        name = unquote(fragment).lower().removeprefix("user-content-")
        if anchor := self._anchors.get(slug_of(name)):
            return anchor
        self._is_linked = True
        return self._places.get(name)


def _headings(parent: Node) -> Iterator[Node]:
    for child in parent.content:
        if child.type == "heading":
            yield child
        elif child.type not in ("footnoteDefinition", "paragraph"):
            yield from _headings(child)


def _same(one: str, other: str) -> bool:
    return one.casefold().replace("’", "'") == other.casefold().replace("’", "'")
