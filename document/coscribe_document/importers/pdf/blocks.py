"""The blocks found in a PDF, by its tags or by its look, and their making into nodes."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from coscribe_document.importers.draft import Draft
from coscribe_document.importers.flow import CONTENTS, Entry, Marker, nested, paragraph_entry
from coscribe_document.importers.inlines import without
from coscribe_document.importers.pdf.content import Line
from coscribe_document.importers.pdf.wording import Wording
from coscribe_document.importers.tables import cell_of, table
from coscribe_document.markdown.shapes import EMPTY_PARAGRAPH
from coscribe_document.tree import Node, node

_CONTENTS_TITLE = re.compile("(table of )?contents|table des matières|sommaire", re.IGNORECASE)


@dataclass(eq=False)
class Block:
    kind: str = "paragraph"
    """Or code, contents, table, cell or quote."""
    lines: list[Line] = field(default_factory=list)
    breaks: list[bool] = field(default_factory=list)
    level: int = 0
    marker: Marker | None = None
    indent: float = 0
    label: str = ""
    """Its marker, as it is printed."""
    inside: list["Block"] = field(default_factory=list)
    rows: list[list["Block"]] = field(default_factory=list)
    spans: tuple[int, int] = (1, 1)
    """Of a cell: columns and rows."""
    is_header: bool = False
    box: tuple[float, float, float] = (0, 0, 0)
    """Of a table or a picture: its left, top and right."""

    @property
    def text(self) -> str:
        return " ".join([each.text for each in self.lines] + [each.text for each in self.inside])


class Bookmark(NamedTuple):
    page: int
    level: int
    title: str


def find_headings(blocks: list[Block], bookmarks: list[Bookmark], body_size: float) -> None:
    """Tags come first, then bookmarks, then the size and weight of the type."""
    texts = [b for b in blocks if b.kind == "paragraph" and b.lines and len(b.text) < 300]
    if not any(each.level for each in texts):
        _match(texts, bookmarks)
    by_look: dict[tuple[float, bool], Counter[int]] = defaultdict(Counter)
    for each in texts:
        if each.level:
            by_look[_look(each)][each.level] += 1
    found = [b for b in texts if not b.level and _looks_like_heading(b, body_size)]
    if by_look:
        largest = max(by_look)[0]
        for each in found:
            if _look(each) in by_look and _look(each)[0] > body_size:
                each.level = by_look[_look(each)].most_common(1)[0][0]
            elif _look(each)[0] > largest:
                each.level = 1
        return
    looks = sorted({_look(each) for each in found}, reverse=True)
    for each in found:
        each.level = min(looks.index(_look(each)) + 1, 6)


def _look(block: Block) -> tuple[float, bool]:
    return round(block.lines[0].size * 2) / 2, all(each.is_bold for each in block.lines)


def _looks_like_heading(block: Block, body_size: float) -> bool:
    (size, is_bold), words = _look(block), block.text
    if len(block.lines) > 3 or not re.search(r"[^\W\d]{2}", words) or words.endswith((",", ";")):
        return False
    if size > 1.12 * body_size:
        return not (words.endswith(".") and len(words) > 80)
    is_short = len(block.lines) == 1 and len(words) < 90 and not re.search(r":|\.$", words)
    is_bullet = block.marker is not None and block.marker.number is None
    return is_bold and is_short and size >= body_size - 0.3 and not is_bullet


def title_key(words: str) -> str:
    """What a heading shares with its bookmark, and with its line in a table of contents."""
    return re.sub(r"^\d+(?=\D)", "", re.sub(r"\W", "", words.casefold()))


def _match(texts: list[Block], bookmarks: list[Bookmark]) -> None:
    waiting: dict[tuple[int, str], list[Block]] = defaultdict(list)
    for each in texts:
        waiting[each.lines[0].page, title_key(each.text)].append(each)
    for page, level, title in bookmarks:
        same = waiting[page, title_key(title)] or waiting[page + 1, title_key(title)]
        if same and title_key(title):
            same.remove(best := max(same, key=_look))
            best.level = min(level, 6)


class Maker:
    def __init__(self, draft: Draft, wording: Wording, places: set[str]) -> None:
        """`places` are those that links lead to, as PAGE:Y."""
        self._draft, self._wording = draft, wording
        self._places = sorted(
            ((int(each.split(":")[0]), float(each.split(":")[1]), each) for each in places),
            reverse=True,
        )

    def nodes(self, blocks: list[Block]) -> list[Node]:
        return nested(self._entries(blocks))

    def note(self, blocks: list[Block]) -> list[Node]:
        """Less its first word, which is its number."""
        first, *rest = blocks
        words = first.lines[0].words[1:]
        lines = [Line(words)] if words else []
        return self.nodes([Block(lines=lines + first.lines[1:]), *rest])

    def _entries(self, blocks: list[Block]) -> list[Entry]:
        entries = []
        for block, after in zip(blocks, [*blocks[1:], Block()], strict=False):
            if after.kind != "contents" or not _CONTENTS_TITLE.fullmatch(block.text):
                entries += self._entry(block)
        return entries

    def _entry(self, block: Block) -> list[Entry]:
        shape = Entry(EMPTY_PARAGRAPH, "", block.indent, block.marker)
        if block.kind == "contents":
            return [Entry(CONTENTS)]
        if block.kind == "code":
            return [shape._replace(block=self._wording.code(block.lines), role="verbatim")]
        if block.kind == "quote":
            return [shape._replace(block=node("blockquote", self.nodes(block.inside)))]
        if block.kind == "table":
            rows = [
                [cell_of(self._entries(c.inside), *c.spans, header=c.is_header) for c in row]
                for row in block.rows
            ]
            return [shape._replace(block=each, role="table") for each in table(self._draft, rows)]
        if block.lines:
            reached = (block.lines[0].page, block.lines[0].y)
            while self._places and self._places[-1][:2] <= reached:
                self._draft.bookmark(self._places.pop()[2])
        return self._paragraph(block, shape)

    def _paragraph(self, block: Block, shape: Entry) -> list[Entry]:
        inlines = self._wording.inlines(block.lines, [] if block.level else block.breaks)
        if block.level:
            if block.label and block.marker and block.marker.number is not None:
                inlines.insert(0, self._draft.label(block.label, inlines))
            shape, inlines = shape._replace(marker=None), list(without("italic", inlines))
        self._draft.omitted["lettered_lists"] += bool(shape.marker and shape.marker.sign == "a")
        return paragraph_entry(self._draft, inlines, shape, block.level)
