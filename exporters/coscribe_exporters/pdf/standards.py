"""What PDF/A and PDF/UA require, and how a document is mended to meet it."""

import re
from typing import Literal

from coscribe_exporters.layout.elements import Layout, NoteCall, Paragraph, Table
from coscribe_exporters.layout.language import labels_for
from coscribe_exporters.notices import Notices

_WITHOUT_MEANING = re.compile("[\ue000-\uf8ff\U000f0000-\U0010ffff]")
"""Characters for private use, which a reader could not turn back into text."""


class Standards:
    """Each method leaves things as they are unless a standard that is asked for needs more."""

    def __init__(self, layout: Layout, notices: Notices) -> None:
        self.accessible, archive = layout.template.pdf.accessible, layout.template.pdf.archive
        self.names: list[Literal["a-2a", "a-2b", "ua-1"]] = ["ua-1"] if self.accessible else []
        if archive:
            self.names.append("a-2a" if self.accessible else "a-2b")
        self._labels, self._notices = labels_for(layout.language), notices
        self._open_levels: list[int] = []

    def title(self, title: str) -> str | None:
        if self.accessible and not title.strip():
            self._notices.add("no_title", "PDF/UA needs a title, so the file is called untitled.")
            return self._labels["untitled"]
        return title or None

    def description(self, alt: str) -> str | None:
        if self.accessible and not alt.strip():
            self._notices.add(
                "missing_alt",
                "An image has no alt text, so a screen reader will only say that it is one.",
            )
            return self._labels["undescribed"]
        return alt or None

    def heading_level(self, level: int) -> int:
        """The level to tag the next heading with: PDF/UA starts at 1 and skips none."""
        if not self.accessible:
            return level
        if self._open_levels and level > self._open_levels[-1] + 1:
            self._notices.add(
                "skipped_heading",
                "A heading skips a level, so it is tagged one below the heading before it.",
            )
        self._open_levels = [*(each for each in self._open_levels if each < level), level]
        return len(self._open_levels)

    def marks(self, marks: frozenset[str]) -> frozenset[str]:
        if self.accessible and marks >= {"strike", "underline"}:
            self._notices.add("plain_strike", "In PDF/UA, struck text cannot also be underlined.")
            return marks - {"underline"}
        return marks

    def may_repeat(self, table: Table) -> bool:
        """The copies of a header are left out of the tags, where every link has to be."""
        if not self.accessible:
            return True
        blocks = (each for row in table.grid[: table.header_rows] for c in row for each in c.blocks)
        if all(map(_is_without_links, blocks)):
            return True
        self._notices.add(
            "header_not_repeated",
            "In PDF/UA, a table's header that holds a link is not repeated on each page.",
        )
        return False

    def drawable(self, text: str, missing: set[str]) -> str:
        """Neither standard allows the box that stands for a `missing` glyph."""
        if not self.names:
            return text
        if self.accessible:
            text = self._notices.printable(text, _WITHOUT_MEANING)
        return text.translate(dict.fromkeys(map(ord, missing), "\ufffd") | {0xFEFF: None})


def _is_without_links(block: object) -> bool:
    return isinstance(block, Paragraph) and not any(
        isinstance(each, NoteCall) or getattr(each, "link", None) for each in block.inlines
    )
