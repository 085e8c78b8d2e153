"""Rows of cells as a table: a plain grid if none is merged, so that Markdown can say it."""

from dataclasses import dataclass

from coscribe_document.importers.draft import Draft
from coscribe_document.importers.flow import PAGE_BREAK, Entry, nested
from coscribe_document.importers.inlines import is_all, tidy, without
from coscribe_document.markdown.shapes import EMPTY_PARAGRAPH
from coscribe_document.tree import Node, mark, node

_MAX_COLUMNS_SPANNED = 1000
_MAX_ROWS_SPANNED = 65_534
_BOLD = mark("bold")


@dataclass
class Cell:
    blocks: list[Node]
    columns: int = 1
    rows: int = 1
    header: bool = False
    align: str | None = None
    role: str = ""
    """That of its first paragraph."""


def cell_of(entries: list[Entry], columns: int = 1, rows: int = 1, header: bool = False) -> Cell:
    entries = [each for each in entries if each.block != PAGE_BREAK]
    first = entries[0] if entries else Entry(EMPTY_PARAGRAPH)
    header = header or first.role == "header_cell"
    return Cell(nested(entries), columns, rows, header, first.align, first.role)


def table_or_box(draft: Draft, rows: list[list[Cell]]) -> list[Node]:
    """People draw a box around a passage with a table of one cell, and so do our exports."""
    if [len(row) for row in rows] != [1] or rows[0][0].header or rows[0][0].role == "cell":
        return table(draft, rows)
    ((box,),) = rows
    if box.role == "address" or not box.blocks:
        return box.blocks
    if box.role.startswith("callout "):
        return [node("callout", box.blocks[1:] or [EMPTY_PARAGRAPH], kind=box.role[8:].upper())]
    return [node("blockquote", box.blocks)]


def table(draft: Draft, rows: list[list[Cell]]) -> list[Node]:
    """None or one. As in HTML, a row leaves out the cells that one above it covers."""
    rows = _squared(draft, rows)
    if not rows:
        return []
    if all(cell.columns == cell.rows == 1 for row in rows for cell in row):
        _make_plain(rows)
    elif is_all("bold", (i for cell in rows[0] for block in cell.blocks for i in block.walk())):
        deepest = max(cell.rows for cell in rows[0])
        for row in rows[: deepest if deepest < len(rows) else 1]:
            for cell in row:
                cell.header = True
    return [node("table", [node("tableRow", map(_cell_node, row)) for row in rows])]


def _squared(draft: Draft, rows: list[list[Cell]]) -> list[list[Cell]]:
    """With spans that stay inside the table and clear of each other, and no ragged row."""
    taken: list[set[int]] = [set() for _ in rows]
    placed = []
    for y, row in enumerate(rows):
        x = 0
        for cell in row:
            while x in taken[y]:
                x += 1
            wanted = range(1, min(max(cell.columns, 1), _MAX_COLUMNS_SPANNED))
            cell.columns = next((n for n in wanted if x + n in taken[y]), len(wanted) + 1)
            cell.rows = min(max(cell.rows, 1), len(rows) - y, _MAX_ROWS_SPANNED)
            draft.spend(cells=cell.columns * cell.rows)
            for covered in taken[y : y + cell.rows]:
                covered.update(range(x, x + cell.columns))
            placed.append((cell, x, y))
    # A column or a row in which no cell starts shows nothing.
    starts = {x for _, x, _ in placed}
    for cell, x, y in placed:
        cell.columns = len(starts.intersection(range(x, x + cell.columns)))
        cell.rows = sum(map(bool, rows[y : y + cell.rows]))
    squared = []
    for row, covered in zip(rows, taken, strict=True):
        if row:
            missing = len(starts) - len(starts & covered)
            draft.spend(cells=missing)
            squared.append(row + [Cell([]) for _ in range(missing)])
    return squared


def _make_plain(rows: list[list[Cell]]) -> None:
    """One header row, and one alignment to a column."""
    for top, *below in zip(*rows, strict=True):
        aligns = {cell.align for cell in below if cell.blocks} or {top.align}
        top.header, top.align = True, aligns.pop() if len(aligns) == 1 else None
        for cell in below:
            if cell.header:
                cell.blocks = [_emboldened(each) for each in cell.blocks]
            cell.header, cell.align = False, top.align


def _emboldened(block: Node) -> Node:
    if block.type != "paragraph":
        return block
    return block.with_content(tidy(i.with_marks({*i.marks, _BOLD}) for i in block.content))


def _cell_node(cell: Cell) -> Node:
    blocks = [
        each.with_content(without("bold", each.content))
        if cell.header and each.type == "paragraph"
        else each
        for each in cell.blocks or [EMPTY_PARAGRAPH]
    ]
    kind = "tableHeader" if cell.header else "tableCell"
    return node(kind, blocks, colspan=cell.columns, rowspan=cell.rows, align=cell.align)
