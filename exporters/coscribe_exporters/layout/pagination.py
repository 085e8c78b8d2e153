"""The page on which each heading falls in a word processor, worked out without one.

Word and LibreOffice show the page numbers stored in a table of contents until it is updated.
"""

from dataclasses import dataclass, replace
from math import floor

from coscribe_exporters.handlers import Handlers, handler_table
from coscribe_exporters.layout import elements as el
from coscribe_exporters.layout import styles as metrics
from coscribe_exporters.layout.line_breaks import break_lines
from coscribe_exporters.layout.styles import Style

_TEXT_EMS = 1.149
_CODE_EMS = 1.164
"""The height of a single-spaced line, in Arial and in DejaVu Sans Mono."""
_NOTE_SEPARATOR = 5.7


@dataclass(slots=True)
class Strip:
    """A line, or as much as cannot be parted by the end of a page."""

    height: float
    above: float = 0
    below: float = 0
    """Of the two spaces between strips, the larger stays."""
    leading: float = 0
    """What line spacing adds under it, and may pass the end of the page."""
    keep: bool = False
    notes: float = 0
    repeated: float = 0
    """What a table repeats above it, if it starts a page."""
    anchor: str = ""
    ends_page: bool = False


def heading_pages(layout: el.Layout) -> dict[str, int]:
    """By anchor."""
    strips = _Strips(layout).of(layout.blocks, layout.sheet.text_width)
    pages: dict[str, int] = {}
    start, page = 0, 1
    while start < len(strips):
        end = _page_end(strips, start, layout.sheet.text_height)
        pages |= {each.anchor: page for each in strips[start:end] if each.anchor}
        start, page = end, page + 1
    return pages


def _page_end(strips: list[Strip], start: int, room: float) -> int:
    first, notes, end = strips[start], 0.0, 0
    after_break = start == 0 or strips[start - 1].ends_page
    used = first.repeated + first.above * after_break
    for index in range(start, len(strips)):
        strip = strips[index]
        if index > start:
            used += strips[index - 1].leading + max(strips[index - 1].below, strip.above)
        used += strip.height
        if strip.notes:
            notes += strip.notes + _NOTE_SEPARATOR * (not notes)
        if used + notes > room and index > start:
            return end or index
        if strip.ends_page:
            return index + 1
        if not strip.keep:
            end = index + 1
    return len(strips)


def _total(strips: list[Strip]) -> float:
    total = below = 0.0
    for each in strips:
        total += max(below, each.above) + each.height + each.leading
        below = each.below
    return total + below


def _line(style: Style, ems: float = _TEXT_EMS) -> Strip:
    """Word processors count in twentieths of a point."""
    twips = round(style.size * ems * 20)
    return Strip(twips / 20, leading=floor(twips * (style.line_spacing - 1) + 1e-6) / 20)


def _as_paragraph(strips: list[Strip], style: Style) -> list[Strip]:
    """No line stands alone at the top or at the foot of a page."""
    strips[0].above, strips[-1].below = style.before, style.after
    if strips[1:]:
        strips[0].keep = strips[-2].keep = True
    for each in strips if style.keep_with_next else ():
        each.keep = True
    return strips


def _padded(strips: list[Strip], top: float, bottom: float) -> list[Strip]:
    strips[0].height += top
    strips[-1].height += bottom
    return strips


class _Strips:
    def __init__(self, layout: el.Layout) -> None:
        self._layout, self._styles = layout, layout.styles
        self._code_scale = layout.styles["code"].size / layout.styles["body"].size

    def of(self, blocks: list[el.Block], width: float) -> list[Strip]:
        return [strip for each in blocks for strip in _HANDLERS[type(each)](self, each, width)]

    def _lines(self, inlines: list[el.Inline], style: Style, width: float) -> list[Strip]:
        usual, strips = _line(style), []
        for line in break_lines(inlines, style, width - style.indent, self._code_scale):
            notes = sum(map(self._note_height, line.notes))
            strips.append(Strip(max(usual.height, line.tallest), 0, 0, usual.leading, False, notes))
        return _padded(_as_paragraph(strips, style), 0, style.rule_room)

    def _note_height(self, number: int) -> float:
        note = self._layout.footnotes[number]
        called: list[el.Inline] = [el.NoteCall(number, first=False), el.Text(" ")]
        lead = replace(note.lead, inlines=called + note.lead.inlines)
        return _total(self.of([lead, *note.rest], self._layout.sheet.text_width))

    def _paragraph(self, block: el.Paragraph, width: float) -> list[Strip]:
        strips = self._lines(block.inlines, self._styles[block.role], width)
        if block.before is not None:
            strips[0].above = block.before
        if block.after is not None:
            strips[-1].below = block.after
        return strips

    def _heading(self, heading: el.Heading, width: float) -> list[Strip]:
        entry = heading.entry
        number: list[el.Inline] = [el.Text(f"{entry.number} ")] if entry.number else []
        strips = self._lines(number + heading.inlines, self._styles[f"heading{entry.level}"], width)
        strips[0].anchor = entry.anchor
        return strips

    def _code(self, code: el.Code, width: float) -> list[Strip]:
        style, marks = self._styles["code"], frozenset({"code"})
        room = code.width - 2 * metrics.CODE_PADDING
        lines = code.text.split("\n")
        count = sum(len(break_lines([el.Text(each, marks)], style, room)) for each in lines)
        strips = _as_paragraph([_line(style, _CODE_EMS) for _ in range(count)], style)
        return _padded(strips, metrics.CODE_PADDING + 0.25, metrics.CODE_PADDING + 0.25)

    def _figure(self, figure: el.Figure, width: float) -> list[Strip]:
        strips = self._lines([figure.picture], self._styles["figure"], figure.picture.width + 1)
        if figure.caption:
            strips[0].keep, strips[0].below = True, 4
            strips += self._lines([el.Text(figure.caption)], self._styles["caption"], width)
        return strips

    def _equation(self, equation: el.Equation, width: float) -> list[Strip]:
        style = self._styles["figure"]
        return _as_paragraph([Strip(_tiers(equation.formula.term) * style.size * 1.3)], style)

    def _list(self, block: el.List, width: float) -> list[Strip]:
        blocks = [each for item in block.items for each in (item.lead, *item.rest)]
        return self.of(blocks, width - block.indent)

    def _quote(self, quote: el.Quote, width: float) -> list[Strip]:
        if not quote.boxed:
            return self.of([*quote.paragraphs], width - metrics.BAR_WIDTH - metrics.BAR_PADDING)
        strips = self.of(
            [*quote.paragraphs], width - 2 * (metrics.FRAME_WIDTH + metrics.BAR_PADDING)
        )
        padding = metrics.FRAME_WIDTH + metrics.BOX_PADDING_Y
        return _padded(strips, padding, padding)

    def _box(self, box: el.Box, width: float) -> list[Strip]:
        inset = metrics.BAR_WIDTH + metrics.BAR_PADDING * (2 if box.fill else 1)
        strips = self.of(box.blocks, box.width - inset)
        last = strips[-1]
        _padded(strips, metrics.BOX_PADDING_Y if box.fill else 0, last.leading + last.below)
        last.leading, last.below, last.keep = 0, self._layout.table_gap, False
        return strips

    def _table(self, table: el.Table, width: float) -> list[Strip]:
        strips: list[Strip] = []
        repeated = 0.0
        for y, row in enumerate(table.grid):
            cells = [
                self.of(
                    cell.blocks or [el.Paragraph([], "cell")],
                    sum(table.widths[x : x + cell.columns]) - 2 * el.CELL_PADDING_X,
                )
                for x, cell in enumerate(row)
                if (cell.row, cell.column) == (y, x)
            ]
            lines = max(cells, key=_total, default=[Strip(0)])
            others = [each for cell in cells if cell is not lines for each in cell]
            lines[0].notes += sum(each.notes for each in others)
            last = lines[-1]
            _padded(lines, el.CELL_PADDING_Y + el.RULE_WIDTH, last.leading + last.below)
            last.leading, last.below, last.keep = 0, 0, y < table.header_rows
            if y < table.header_rows:
                repeated += _total(lines)
            else:
                for each in lines:
                    each.repeated = repeated
            # A heading in a shorter cell is on the page where its row starts.
            strips += [Strip(0, keep=True, anchor=each.anchor) for each in others if each.anchor]
            strips += lines
        strips[-1].height += el.RULE_WIDTH
        strips[-1].below = self._layout.table_gap
        return strips

    def _rule(self, rule: el.Rule, width: float) -> list[Strip]:
        gap = self._styles["body"].after
        return [Strip(6 + el.RULE_WIDTH, gap, gap + 6)]

    def _page_break(self, block: el.Block, width: float) -> list[Strip]:
        return [Strip(1, ends_page=True)]

    def _contents(self, contents: el.Contents, width: float) -> list[Strip]:
        strips = self._lines([el.Text(contents.title)], self._styles["contents_title"], width)
        for entry in contents.entries:
            style = self._styles[f"contents{entry.rank + 1}"]
            strips += self._lines([el.Text(f"{entry.label} 00")], style, width)
        strips[-1].below = self._styles["body"].after
        return strips

    def _cover(self, cover: el.Cover, width: float) -> list[Strip]:
        return self.of([*cover.paragraphs], width) + self._page_break(cover, width)

    def _addresses(self, block: el.Addresses, width: float) -> list[Strip]:
        height = max(block.height, _total(self.of([*block.sender], block.width)))
        return [Strip(height + 1, below=self._layout.table_gap)]

    def _signature(self, signature: el.Signature, width: float) -> list[Strip]:
        return self._paragraph(signature.paragraph, width)


def _tiers(term: el.Term) -> float:
    """How many lines tall a formula is."""
    heights = [_tiers(each) for each in term.parts] or [1]
    if term.kind in ("fraction", "stack", "matrix"):
        return sum(heights)
    return max(heights) + {"limits": 1, "scripts": 0.2}.get(term.kind, 0)


_HANDLERS: Handlers[type, list[Strip]] = handler_table(
    el.BLOCK_TYPES,
    {
        el.Paragraph: _Strips._paragraph,
        el.Heading: _Strips._heading,
        el.Code: _Strips._code,
        el.Figure: _Strips._figure,
        el.Equation: _Strips._equation,
        el.List: _Strips._list,
        el.Quote: _Strips._quote,
        el.Box: _Strips._box,
        el.Table: _Strips._table,
        el.Rule: _Strips._rule,
        el.PageBreak: _Strips._page_break,
        el.Contents: _Strips._contents,
        el.Cover: _Strips._cover,
        el.Addresses: _Strips._addresses,
        el.Signature: _Strips._signature,
    },
)
