"""The tables of a page: those drawn with rules, and those that only line up."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from statistics import median

from coscribe_document.importers.pdf.blocks import Block
from coscribe_document.importers.pdf.content import Line, Page, Rule, Word, lines_of
from coscribe_document.importers.pdf.paragraphs import Column, paragraphs

_NEAR = 3.0
_MOST_CELLS = 5000
"""On a page. A finer grid is that of a chart."""
Row = list[list[Line]]


def ruled_tables(page: Page) -> list[Block]:
    """Their words are taken out of the page. Each has the lines of its words, to place it by."""
    groups: list[list[Rule]] = []
    bottom = 0.0
    for rule in sorted(page.down, key=lambda each: each.start):
        if not groups or rule.start > bottom + _NEAR:
            groups.append([])
            bottom = rule.end
        groups[-1].append(rule)
        bottom = max(bottom, rule.end)
    return [table for down in groups[:100] if (table := _ruled(page, down))]


def _ruled(page: Page, down: list[Rule]) -> Block | None:
    top, bottom = down[0].start, max(each.end for each in down)
    across = [each for each in page.across if top - _NEAR <= each.at <= bottom + _NEAR]
    first, last = min(each.at for each in down), max(each.at for each in down)
    # An underline touches no upright.
    uprights = _distinct(each.at for each in down)
    across = [r for r in across if r.start <= last and r.end >= first and _meets(r, uprights)]
    xs = _distinct([*uprights, *(end for each in across for end in (each.start, each.end))])
    ys = _distinct([top, bottom, *(each.at for each in across)])
    if len(xs) < 3 or len(ys) < 3 or len(xs) * len(ys) > _MOST_CELLS:
        return None
    walls, floors = _drawn(down, xs, ys), _drawn(across, ys, xs)
    owners: dict[tuple[int, int], Block] = {}
    rows: list[list[Block]] = [[] for _ in ys[1:]]
    for y, x in ((y, x) for y in range(len(ys) - 1) for x in range(len(xs) - 1)):
        if (x, y) not in owners:
            ends = (n for n in range(x + 1, len(xs)) if (n, y) in walls or (n, y) in owners)
            right = next(ends, len(xs) - 1)
            under = next((n for n in range(y + 1, len(ys)) if (n, x) in floors), len(ys) - 1)
            rows[y].append(cell := Block("cell", spans=(right - x, under - y)))
            owners |= {(i, j): cell for i in range(x, right) for j in range(y, under)}
    held: dict[Block, list[Word]] = defaultdict(list)
    for word in (*page.words, *page.pictures):
        y_at = word.y + 1 if word.stands_for else word.y - word.size / 3
        if owner := owners.get(
            (bisect(xs, (word.left + word.right) / 2) - 1, bisect(ys, y_at) - 1)
        ):
            held[owner].append(word)
    if len(held) < 3 or all(len(row) < 2 for row in rows):
        return None
    for cell, words in held.items():
        cell.inside = _cell_blocks(lines_of(words))
    taken = {word for words in held.values() for word in words}
    page.words = [each for each in page.words if each not in taken]
    page.pictures = [each for each in page.pictures if each not in taken]
    return Block("table", rows=rows, box=(xs[0], top, xs[-1]))


def _meets(rule: Rule, uprights: list[float]) -> bool:
    return bisect(uprights, rule.start - _NEAR) < bisect(uprights, rule.end + _NEAR)


def _distinct(values: Iterable[float]) -> list[float]:
    kept: list[float] = []
    for value in sorted(values):
        if not kept or value - kept[-1] > 1.5 * _NEAR:
            kept.append(value)
    return kept


def _drawn(rules: list[Rule], lines: list[float], crossing: list[float]) -> set[tuple[int, int]]:
    """The sides of cells that have a rule: the rank of its line, and that of the cell along it."""
    middles = [(a + b) / 2 for a, b in pairwise(crossing)]
    return {
        (bisect(lines, rule.at + 0.01) - 1, at)
        for rule in rules
        for at in range(bisect(middles, rule.start), bisect(middles, rule.end))
    }


def _cell_blocks(lines: list[Line]) -> list[Block]:
    if not lines:
        return []
    left, right = min(each.left for each in lines), max(each.right for each in lines)
    blocks = paragraphs([Column(left, right, [*lines])], {})
    for each in blocks:
        each.kind = "paragraph"
    return blocks


def with_aligned_tables(lines: list[Line]) -> list[Line | Block]:
    """A file gives a table cell after cell: a row is stacks of lines that start side by side."""
    found: list[Line | Block] = []
    rows: list[Row] = []

    def close() -> None:
        table = _aligned(rows)
        found.extend([table] if table else (x for row in rows for cell in row for x in cell))
        rows.clear()

    for each in _rows(lines):
        if rows and (isinstance(each, Line) or _is_far(rows[-1], each)):
            close()
        if isinstance(each, Line):
            found.append(each)
        else:
            rows.append(each)
    close()
    return found


def _rows(lines: list[Line]) -> list[Line | Row]:
    found: list[Line | Row] = []
    for line in lines:
        last = found[-1] if found else None
        if isinstance(last, list):
            cell = last[-1]
            is_under = 0 < line.y - cell[-1].y < 1.6 * line.size and line.left < cell[-1].right
            if is_under and line.left > max(each.right for each in last[-2]):
                cell.append(line)
                continue
            if _is_beside(cell, line):
                last.append([line])
                continue
        first: list[Line] = []
        while len(first) < 12 and found and isinstance(last := found[-1], Line):
            is_stacked = not first or 0 < first[0].y - last.y < 1.6 * last.size
            if not (is_stacked and last.right < line.left and last.y > line.y - line.size):
                break
            first.insert(0, last)
            found.pop()
        found += [[first, [line]]] if first and _is_beside(first, line) else [*first, line]
    return found


def _is_beside(cell: list[Line], line: Line) -> bool:
    return all(each.right < line.left for each in cell) and (
        cell[0].y - 2.5 * line.size < line.y < cell[-1].y + line.size
    )


def _is_far(row: Row, after: Row) -> bool:
    return not 0 < after[0][0].y - max(cell[-1].y for cell in row) < 4 * after[0][0].size


def _aligned(rows: list[Row]) -> Block | None:
    """Its columns are the stretches that the cells of its fullest rows cover."""
    if len(rows) < 2:
        return None
    most = max(map(len, rows))
    full = [row for row in rows if len(row) == most]
    lefts = [min(x.left for row in full for x in row[at]) for at in range(most)]
    rights = [max(x.right for row in full for x in row[at]) for at in range(most)]
    if any(left < right for left, right in zip(lefts[1:], rights, strict=False)):
        return None
    if all(median(len(x.words) for row in full for x in row[at]) >= 5 for at in range(most)):
        return None  # Columns of prose.
    table = Block("table", box=(lefts[0], rows[0][0][0].y - rows[0][0][0].size, rights[-1]))
    for row in rows:
        cells: Row = [[] for _ in range(most)]
        for cell in row:
            cells[min(bisect(rights, cell[0].left), most - 1)] += cell
        table.rows.append([Block("cell", inside=_cell_blocks(each)) for each in cells])
    return table
