"""An ODT file's paragraphs, lists and tables."""

from dataclasses import dataclass, field, replace
from xml.etree.ElementTree import Element

from coscribe_document.importers.draft import Draft, Read
from coscribe_document.importers.flow import (
    AS_TEXT,
    CONTENTS,
    PAGE_BREAK,
    Entry,
    Marker,
    nested,
    paragraph_entry,
)
from coscribe_document.importers.inlines import tidy
from coscribe_document.importers.markup import NOTHING, Package, child, integer, outermost, words_in
from coscribe_document.importers.numerals import LETTERED, has_word, numeral
from coscribe_document.importers.odt.spans import SHAPES, Line, Spans
from coscribe_document.importers.odt.styles import LIST_LEVELS, Level, Styles
from coscribe_document.importers.roles import is_numbered_by_template, level_of
from coscribe_document.importers.tables import Cell, cell_of, table_or_box
from coscribe_document.markdown.shapes import EMPTY_PARAGRAPH
from coscribe_document.signatures import TEXT_MISSING, damaged, encrypted, kind_of_zip, mislabelled
from coscribe_document.tree import Node, node

_MOST_BLANK_REPEATS = 64
"""A table from a spreadsheet ends in thousands of empty rows and columns."""
_NODE_WEIGHT = 40
"""In characters, for what is repeated."""


def read(name: str, data: bytes) -> Read:
    package = Package(name, data)
    if next(package.xml("META-INF/manifest.xml").iter("encryption-data"), None) is not None:
        raise encrypted(name)
    body = child(package.xml("content.xml"), "body", "text")
    if body is NOTHING:
        kind = kind_of_zip(data)
        raise damaged(name, TEXT_MISSING) if kind == "odt" else mislabelled(name, kind)
    draft = Draft(name)
    for page in child(package.xml("styles.xml"), "master-styles"):
        draft.omitted["left_out_headers"] += sum(
            bool(words_in(each)) or next(each.iter("image"), None) is not None for each in page
        )
    return draft.finish(_Text(draft, package).blocks(body))


def _is_hidden(element: Element) -> bool:
    """Tells whether it is a section that is not shown, or the field that hides its paragraph."""
    is_off = element.tag == "section" and element.get("display") == "none"
    return is_off or element.get("is-hidden") == "true"


@dataclass(eq=False)
class _Series:
    """The count of a list, which a later list may go on with, or that of the headings."""

    levels: dict[int, Level]
    counts: dict[int, int] = field(default_factory=dict)

    def level(self, depth: int) -> Level:
        return self.levels.get(min(depth, LIST_LEVELS - 1), Level())

    def count(self, depth: int, start: str | None) -> int:
        following = self.counts.get(depth, self.level(depth).start - 1) + 1
        self.counts = {at: n for at, n in self.counts.items() if at < depth}
        self.counts[depth] = integer(start, following)
        return self.counts[depth]

    def label(self, depth: int) -> str:
        level = self.level(depth)
        numbers = (
            numeral(self.counts.get(at, self.level(at).start), self.level(at).first)
            for at in range(max(depth + 1 - level.shown, 0), depth + 1)
            if self.level(at).first
        )
        return f"{level.prefix}{'.'.join(numbers)}{level.suffix}" if level.first else ""


class _Text:
    def __init__(self, draft: Draft, package: Package) -> None:
        self._draft = draft
        self._styles = Styles(package.xml("styles.xml"), package.xml("content.xml"))
        self._spans = Spans(draft, package, self._styles, self.blocks)
        self._outline = _Series(self._styles.outline)
        self._by_id: dict[str | None, _Series] = {}
        self._by_style: dict[str, _Series] = {}

    def blocks(self, parent: Element) -> list[Node]:
        entries = self._entries(parent)
        return nested(entries[1:] if entries[:1] == [Entry(PAGE_BREAK)] else entries)

    def _entries(self, parent: Element) -> list[Entry]:
        return [entry for each in parent for entry in self._block(each)]

    def _block(self, element: Element) -> list[Entry]:
        match element.tag:
            case "p" | "h":
                return self._paragraph(element)
            case "list":
                return self._list(element, self._series(element), 0)
            case "table":
                return self._table(element)
            case "table-of-content":
                return [Entry(CONTENTS)]
            case "tracked-changes" | "forms":
                return []
            case "section" if _is_hidden(element):
                self._draft.omitted["left_out_hidden"] += 1
                return []
            case tag if tag in (*SHAPES, "a", "change-start", "change-end"):
                self._spans.element(element, line := Line(), {})
                return self._line(line, Entry(EMPTY_PARAGRAPH))
        return self._entries(element)

    def _paragraph(
        self, element: Element, marker: Marker | None = None, indent: float = 0, label: str = ""
    ) -> list[Entry]:
        if any(map(_is_hidden, outermost(element, "hidden-paragraph", "note", *SHAPES))):
            self._draft.omitted["left_out_hidden"] += 1
            return []
        style, line = self._styles.named("paragraph", element.get("style-name", "")), Line()
        was_deleting = bool(self._spans.deleting)
        self._spans.read(element, line, style.switches)
        if not line.nodes and (was_deleting or self._spans.deleting):
            return []
        role = style.role
        if element.tag == "h":
            level = min(max(integer(element.get("outline-level"), 1), 1), LIST_LEVELS)
            role = f"heading {level}"
            is_counted = element.get("is-list-header") != "true" and not style.is_unnumbered
            if marker is None and is_counted:
                self._outline.count(level - 1, element.get("start-value"))
                label = self._outline.label(level - 1)
        if level_of(role) or marker == AS_TEXT:
            marker, indent = None, 0
            if label and line.nodes and not any(map(is_numbered_by_template, line.bookmarks)):
                line.nodes.insert(0, self._draft.label(label, line.nodes))
        shape = Entry(EMPTY_PARAGRAPH, role, indent or style.indent, marker, style.align)
        before, after = ([Entry(PAGE_BREAK)] * on for on in (style.break_before, style.break_after))
        return before + self._line(line, shape) + after

    def _line(self, line: Line, shape: Entry) -> list[Entry]:
        nodes = line.nodes
        # LibreOffice calls every formula a block, even within a sentence.
        if any(each.attrs.get("display") for each in nodes) and len(tidy(nodes)) > 1:
            nodes = [i.with_attrs(display=False) if i.type == "inlineMath" else i for i in nodes]
        entries = paragraph_entry(self._draft, nodes, shape)
        floats = [Entry(node("paragraph", [each])) for each in line.floats]
        entries = entries + floats if shape.marker else floats + entries
        return entries + [entry for box in line.boxes for entry in self._entries(box)]

    def _series(self, element: Element) -> _Series:
        first = next(outermost(element, "p", "h"), NOTHING).get("style-name", "")
        name = element.get("style-name") or self._styles.named("paragraph", first).list_style
        series = self._by_id.get(element.get("continue-list", ""))
        if series is None and element.get("continue-numbering") == "true":
            series = self._by_style.get(name)
        series = series or _Series({})
        series.levels = self._styles.levels(name) or series.levels
        self._by_id[element.get("id")] = self._by_style[name] = series
        return series

    def _list(self, element: Element, series: _Series, depth: int) -> list[Entry]:
        entries: list[Entry] = []
        outer = series.levels
        series.levels = self._styles.levels(element.get("style-name", "")) or outer
        level = series.level(depth)
        indent = level.indent or 36.0 * (depth + 1)
        for item in element:
            is_marked = item.tag == "list-item"
            for each in item:
                if each.tag == "list":
                    entries += self._list(each, series, depth + 1)
                elif each.tag in ("p", "h"):
                    marker, label = Marker(depth, series, None, ""), ""
                    if is_marked:
                        number = series.count(depth, item.get("start-value"))
                        sign, label = "•" if level.first else level.bullet, series.label(depth)
                        marker = Marker(depth, series, number if level.first else None, sign)
                        if level.first and has_word(f"{level.prefix} {level.suffix}"):
                            marker = AS_TEXT
                    made = self._paragraph(each, marker, indent, label)
                    if is_marked and level.first in LETTERED:
                        self._draft.omitted["lettered_lists"] += any(one.marker for one in made)
                    entries += made
                else:
                    entries += self._block(each)
                    continue
                is_marked = False
        series.levels = outer
        return entries

    def _table(self, table: Element) -> list[Entry]:
        rows: list[list[Cell]] = []
        for group in outermost(table, "table-row", "table-header-rows"):
            is_header = group.tag != "table-row"
            for row in group.findall("table-row") if is_header else [group]:
                if row.get("visibility", "visible") != "visible":
                    self._draft.omitted["left_out_hidden"] += 1
                    continue
                cells = [
                    c for each in row.findall("table-cell") for c in self._cell(each, is_header)
                ]
                times = self._times(row.get("number-rows-repeated"), cells)
                rows += ([replace(cell) for cell in cells] for _ in range(times))
        style = self._styles.named("table", table.get("style-name", ""))
        made = [Entry(block, "table", style.indent) for block in table_or_box(self._draft, rows)]
        return [Entry(PAGE_BREAK)] * style.break_before + made

    def _cell(self, element: Element, is_header: bool) -> list[Cell]:
        columns, rows = (
            integer(element.get(f"number-{n}-spanned"), 1) for n in ("columns", "rows")
        )
        cell = cell_of(self._entries(element), columns, rows, is_header)
        times = self._times(element.get("number-columns-repeated"), [cell])
        return [replace(cell) for _ in range(times)]

    def _times(self, repeated: str | None, cells: list[Cell]) -> int:
        times = max(integer(repeated), 1)
        if times > 1:
            held = [each for cell in cells for block in cell.blocks for each in block.walk()]
            if not held and times > _MOST_BLANK_REPEATS:
                return 1
            weight = sum(_NODE_WEIGHT + len(each.text + str(each.attrs)) for each in held)
            self._draft.spend((times - 1) * (weight + _NODE_WEIGHT * len(cells)))
        return times
