"""The blocks of a tagged PDF, which says itself what is a heading, a list or a table."""

import ctypes
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, pairwise
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from coscribe_document.importers.flow import AS_TEXT, Marker, marker_of
from coscribe_document.importers.pdf.blocks import Block
from coscribe_document.importers.pdf.content import MARKER, Line, Page, Word, lines_of
from coscribe_document.importers.pdf.extraction import wide_string
from coscribe_document.importers.pdf.paragraphs import ends_short, likely_edge

_INLINE = re.compile(
    "Span|Link|Lbl|Reference|Quote|Em|Strong|Annot|Sub|BibEntry|Code|Formula|Figure"
)
_TEXTUAL = re.compile(r"P|H\d?|Title|Caption|Lbl|Span|Link")
_NOTES = ("Note", "FENote", "Footnote", "Endnote")


@dataclass
class Tag:
    kind: str = ""
    alt: str = ""
    spans: tuple[int, int] = (1, 1)
    held: dict[int, "Tag | list[Word]"] = field(default_factory=dict)
    """By their rank in the file, which is the same from whichever page it is seen."""
    last_rank: int = 0

    def parts(self) -> list["Tag | list[Word]"]:
        return [self.held[rank] for rank in sorted(self.held)]

    def words(self) -> Iterator[Word]:
        for each in self.parts():
            yield from each.words() if isinstance(each, Tag) else each


class Tags:
    """Gathers the tags of one page after another."""

    def __init__(self) -> None:
        self.root = Tag()
        self._slots: dict[tuple[int, int], list[Word]] = {}

    def add(self, source: pdfium.PdfPage, page: Page) -> None:
        tree = raw.FPDF_StructTree_GetForPage(source)
        if not tree:
            return
        try:
            wanted = {each.content_id for each in (*page.words, *page.pictures)} - {-1}
            for rank in range(raw.FPDF_StructTree_CountChildren(tree)):
                if element := raw.FPDF_StructTree_GetChildAtIndex(tree, rank):
                    self._add(element, self.root, rank, page.number, wanted)
        finally:
            raw.FPDF_StructTree_Close(tree)

    def fill(self, pages: list[Page]) -> bool:
        """Put each word under its tag, or with the word before. Say if nearly all had one."""
        words = [each for page in pages for each in page.words if not each.is_artifact]
        tagged = sum((each.page, each.content_id) in self._slots for each in words)
        if not self._slots or tagged < 0.9 * len(words):
            return False
        slot, slots = next(iter(self._slots.values())), self._slots
        for page in pages:
            for word in chain((w for w in page.words if not w.is_artifact), page.pictures):
                slot = slots.get((word.page, word.content_id), slot)
                slot.append(word)
        return True

    def _add(self, element: Any, parent: Tag, rank: int, page: int, wanted: set[int]) -> None:
        tag = parent.held.get(rank)
        if not isinstance(tag, Tag):
            kind = wide_string(raw.FPDF_StructElement_GetType, element)
            alt = wide_string(raw.FPDF_StructElement_GetAltText, element)
            tag = parent.held[rank] = Tag(kind, alt, _spans(element, kind))
        # It lists its children on all pages: start from where the last page ended.
        count = raw.FPDF_StructElement_CountChildren(element)
        for at in chain(range(tag.last_rank, count), range(min(tag.last_rank, count))):
            if not wanted:
                return
            if inner := raw.FPDF_StructElement_GetChildAtIndex(element, at):
                self._add(inner, tag, at, page, wanted)
                tag.last_rank = at
                continue
            found = raw.FPDF_StructElement_GetChildMarkedContentID(element, at)
            if found in wanted and at not in tag.held:
                wanted.remove(found)
                tag.held[at] = self._slots[page, found] = []


def _spans(element: Any, kind: str) -> tuple[int, int]:
    found = {b"ColSpan": 1, b"RowSpan": 1}
    for at in range(raw.FPDF_StructElement_GetAttributeCount(element) * (kind in ("TD", "TH"))):
        attributes, number = (
            raw.FPDF_StructElement_GetAttributeAtIndex(element, at),
            ctypes.c_float(),
        )
        for name in found:
            value = raw.FPDF_StructElement_Attr_GetValue(attributes, name + b"\0")
            if value and raw.FPDF_StructElement_Attr_GetNumberValue(value, number):
                found[name] = int(number.value) if 1 <= number.value < 1e5 else 1
    return found[b"ColSpan"], found[b"RowSpan"]


class Structure:
    def __init__(self, pages: list[Page]) -> None:
        self.notes: list[list[Block]] = []
        self.formulas = 0
        self._edges = [likely_edge(each) for each in pages]

    def blocks(self, tag: Tag, depth: int = 0) -> list[Block]:
        """`depth` counts the lists around it."""
        blocks: list[Block] = []
        words: list[Word] = []
        for each in tag.parts():
            if isinstance(each, list):
                words += each
            elif each.kind in _NOTES:
                self.notes.append(self.blocks(each))
            elif _INLINE.fullmatch(each.kind) and (_TEXTUAL.fullmatch(tag.kind) or _is_span(each)):
                words += self._inline(each)
            else:
                blocks += self._paragraph(words, tag) + self._block(each, depth)
                words = []
        return blocks + self._paragraph(words, tag)

    def _inline(self, tag: Tag) -> list[Word]:
        words: list[Word] = []
        for each in tag.parts():
            if isinstance(each, Tag) and each.kind in _NOTES:
                self.notes.append(self.blocks(each))
            else:
                words += self._inline(each) if isinstance(each, Tag) else each
        for word in words if tag.alt else ():
            if word.stands_for:
                word.stands_for = word.stands_for.with_attrs(alt=" ".join(tag.alt.split()))
        self.formulas += tag.kind == "Formula"
        return words

    def _paragraph(self, words: list[Word], tag: Tag) -> list[Block]:
        if not words:
            return []
        for before, word in pairwise(words):
            word.y = before.y if word.stands_for else word.y
        lines = lines_of(words)
        if tag.kind in ("Code", "P") and all(each.is_code for each in lines):
            return [Block("code", lines)]
        edges = _column_edges(lines)
        breaks = [False] + [
            ends_short(line, after, edges.get(line, self._edges[line.page]))
            for line, after in pairwise(lines)
        ]
        heading = re.fullmatch(r"H([1-6]?)|Title", tag.kind)
        return [Block("paragraph", lines, breaks, int(heading[1] or 1) if heading else 0)]

    def _block(self, tag: Tag, depth: int) -> list[Block]:
        match tag.kind:
            case "TOC":
                return [Block("contents")]
            case "BlockQuote":
                inside = self.blocks(tag)
                return [Block("quote", inside=inside)] if inside else []
            case "LI":
                return self._item(tag, depth)
            case "L":
                return self.blocks(tag, depth + 1)
            case "Table":
                around: list[Block] = []
                rows = list(self._rows(tag, around))
                return [*around, Block("table", rows=rows)]
            case "Figure" | "Formula":
                words = self._inline(tag)
                return [Block("paragraph", lines_of(words))] if words else []
        return self.blocks(tag, depth)

    def _item(self, tag: Tag, depth: int) -> list[Block]:
        labels = {at: t for at, t in tag.held.items() if isinstance(t, Tag) and t.kind == "Lbl"}
        printed = [word for each in labels.values() for word in each.words()]
        label = "".join(word.text for word in printed)
        rest = replace(tag, held={at: t for at, t in tag.held.items() if at not in labels})
        blocks = self.blocks(rest, depth)
        if not blocks or blocks[0].marker:
            return blocks
        first = blocks[0].lines[0].words if blocks[0].lines else []
        if not label and len(first) > 1 and MARKER.fullmatch(first[0].text):
            printed, label, first = first[:1], first[0].text, first[1:]
            blocks[0].lines[0] = Line(first)
        if (marker := marker_of(label, depth)) == AS_TEXT:
            if not first:
                return self._paragraph(printed, tag) + blocks
            first[0].spaced = True
            blocks[0].lines[0] = Line(printed + first)
            return blocks
        for each in blocks:
            each.marker = each.marker or Marker(depth, sign="")
        blocks[0].marker, blocks[0].label = marker, label
        return blocks

    def _rows(self, tag: Tag, around: list[Block]) -> Iterator[list[Block]]:
        for each in tag.parts():
            if isinstance(each, list):
                around += self._paragraph(each, tag)
            elif each.kind == "TR":
                cells = (c if isinstance(c, Tag) else Tag(held={0: c}) for c in each.parts())
                yield self._cells(each, list(cells))
            elif each.kind in ("THead", "TBody", "TFoot"):
                yield from self._rows(each, around)
            else:
                around += self.blocks(each)

    def _cells(self, row: Tag, cells: list[Tag]) -> list[Block]:
        """An empty cell is on no page, and shows only as a gap among the ranks."""
        made = {
            rank: Block("cell", inside=self.blocks(c), spans=c.spans, is_header=c.kind == "TH")
            for rank, c in zip(sorted(row.held), cells, strict=True)
        }
        for cell in made.values():
            for each in cell.inside:
                each.breaks = []
        return [made.get(rank) or Block("cell") for rank in range(max(made, default=-1) + 1)]


def _is_span(tag: Tag) -> bool:
    return tag.kind not in ("Code", "Formula", "Figure")


def _column_edges(lines: list[Line]) -> dict[Line, float]:
    """Unlike an address, prose fills its column, however narrow that is."""
    if sum(len(each.words) for each in lines[:-1]) <= 5 * (len(lines) - 1) or len(lines) < 3:
        return {}
    edges: dict[int, float] = defaultdict(float)
    for each in lines:
        edges[int(each.left // 100)] = max(edges[int(each.left // 100)], each.right)
    return {each: edges[int(each.left // 100)] for each in lines}
