"""A table's grid and the widths of its columns."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from coscribe_document.tree import Node
from coscribe_exporters.layout.elements import CELL_PADDING_X, Block, Cell, Table
from coscribe_exporters.layout.measure import text_width

MAX_COLUMNS = 63
"""Word's limit."""
_NARROWEST = 2 * CELL_PADDING_X + 10
_SNUG = 29.0
"""A centimetre: no column is narrower while there is room."""
_MAX_REPEATED_CHARACTERS = 600
_WEIGHTS = {"image": 200, "codeBlock": 400, "heading": _MAX_REPEATED_CHARACTERS}
"""In characters. A heading cannot repeat, since links and bookmarks lead to it."""


@dataclass(slots=True)
class _Placed:
    node: Node
    cell: Cell


def lay_out_table(
    table: Node, width: float, size: float, fill: Callable[[Node, float], list[Block]]
) -> Table | None:
    """None if its columns cannot fit. `fill` lays out a cell, given the width of its text."""
    rows = [row for row in table.content if row.content] if _is_flat(table) else table.content
    placed = _place(list(rows), limit=min(MAX_COLUMNS, int(width // _NARROWEST)))
    if not placed:
        return None
    count = max(each.cell.column + each.cell.columns for each in placed)
    widths = _widths(placed, count, width, size)
    grid = [[Cell(y, x, 1, 1, False, []) for x in range(count)] for y in range(len(rows))]
    for each in placed:
        cell = each.cell
        across = slice(cell.column, cell.column + cell.columns)
        cell.blocks = fill(each.node, sum(widths[across]) - 2 * CELL_PADDING_X)
        for row in grid[cell.row : cell.row + cell.rows]:
            row[across] = [cell] * cell.columns
    return Table(widths, grid, _header_rows(placed, len(rows)))


def _is_flat(table: Node) -> bool:
    return all(cell.attrs["rowspan"] == 1 for row in table.content for cell in row.content)


def _place(rows: list[Node], limit: int) -> list[_Placed]:
    """As a browser does, but a span stops at the limit, the last row, or another cell."""
    placed = []
    free_from = [0] * limit
    for y, row in enumerate(rows):
        x = 0
        for index, node in enumerate(row.content):
            while x < limit and free_from[x] > y:
                x += 1
            if x == limit:
                return []
            last = min(x + node.attrs["colspan"], limit - (len(row.content) - index - 1))
            end = next((at for at in range(x + 1, last) if free_from[at] > y), max(last, x + 1))
            down = min(node.attrs["rowspan"], len(rows) - y)
            placed.append(_Placed(node, Cell(y, x, down, end - x, node.type == "tableHeader", [])))
            free_from[x:end] = [y + down] * (end - x)
            x = end
    # A column in which no cell starts would only be a sliver.
    starts = sorted({each.cell.column for each in placed})
    before = [sum(start < x for start in starts) for x in range(limit + 1)]
    for cell in (each.cell for each in placed):
        cell.columns = before[cell.column + cell.columns] - before[cell.column]
        cell.column = before[cell.column]
    return placed


def _header_rows(placed: list[_Placed], row_count: int) -> int:
    """The leading rows of header cells, if they can repeat and leave room for the others."""
    count = min((each.cell.row for each in placed if not each.cell.header), default=row_count)
    for cell in (each.cell for each in reversed(placed)):
        if cell.row < count < cell.row + cell.rows:
            count = cell.row
    inside = [node for each in placed if each.cell.row < count for node in each.node.walk()]
    weight = sum(len(node.text) or _WEIGHTS.get(node.type, 10) for node in inside)
    return count if count < row_count and weight <= _MAX_REPEATED_CHARACTERS else 0


def _widths(placed: list[_Placed], count: int, total: float, size: float) -> list[float]:
    """Whole words first, then whole lines, as a browser shares out a table's width."""
    floor = min(_SNUG, total / count)
    least, most = [floor] * count, [floor] * count
    chosen: dict[int, float] = {}
    for each in placed:
        cell = each.cell
        word, line = _extent(each.node, size * (1.05 if cell.header else 1))
        for offset, x in enumerate(range(cell.column, cell.column + cell.columns)):
            least[x] = max(least[x], min(total, word / cell.columns + 2 * CELL_PADDING_X))
            most[x] = max(most[x], least[x], min(total, line / cell.columns + 2 * CELL_PADDING_X))
            for pixels in (each.node.attrs["colwidth"] or ())[offset : offset + 1]:
                if pixels:
                    chosen.setdefault(x, max(floor, pixels * 0.75))
    for x, points in chosen.items():
        least[x] = most[x] = points
    # Neither one very long word nor one long text may take the room that the others need.
    fair = [least[x] if x in chosen else max(total / 4, floor) for x in range(count)]
    short_words, short_lines = list(map(min, least, fair)), list(map(min, most, fair))
    steps = [short_words, short_lines, list(map(max, short_lines, least)), most]
    if sum(short_words) > total:
        widths = _between([floor] * count, least, total) if chosen else _capped(least, total)
    elif sum(most) > total:
        widths = next(_between(a, b, total) for a, b in pairwise(steps) if sum(b) > total)
    else:
        growing = [x for x in range(count) if x not in chosen] or list(range(count))
        growth = (total - sum(most)) / sum(most[x] for x in growing)
        widths = [each * (1 + growth * (x in growing)) for x, each in enumerate(most)]
    return [int(each * 20) / 20 for each in widths]


def _between(low: list[float], high: list[float], total: float) -> list[float]:
    share = (total - sum(low)) / ((sum(high) - sum(low)) or 1)
    return [a + (b - a) * share for a, b in zip(low, high, strict=True)]


def _capped(wanted: list[float], total: float) -> list[float]:
    """Only the widest columns give way, so that short words stay whole."""
    cap = total
    for index, width in enumerate(sorted(wanted)):
        cap = total / (len(wanted) - index)
        if width > cap:
            break
        total -= width
    return [min(each, cap) for each in wanted]


def _extent(parent: Node, size: float) -> tuple[float, float]:
    """The width of the longest word, and of the longest line."""
    word = line = 0.0
    if parent.type not in ("paragraph", "heading", "codeBlock", "htmlBlock", "blockMath"):
        inset = 0 if parent.type.endswith(("Cell", "Header", "Item")) else 1.8 * size
        extents = [_extent(child, size) for child in parent.content] or [(0, 0)]
        combine = sum if parent.type == "tableRow" else max
        return combine(a for a, _ in extents) + inset, combine(b for _, b in extents) + inset
    monospace = parent.type == "codeBlock" or any(
        mark.type == "code" for child in parent.content for mark in child.marks
    )
    for text in parent.plain_text().split("\n"):
        longest = sorted(re.split("[ \u3000-\u9fff]", text), key=len)[-3:]
        word = max(word, *(text_width(each[:100], size, monospace) for each in longest))
        line = max(line, text_width(text[:300], size, monospace))
    for child in parent.content:
        if child.type == "image":
            word, line = max(word, 4 * size), line + (child.attrs["width"] or 160) * 0.75
    return word, line
