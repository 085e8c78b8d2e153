"""Revises the source text of a pipe table, row by row and cell by cell."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from coscribe_document.markdown.block_rules import split_row
from coscribe_document.markdown.block_writer import BlockWriter, dashes, pad
from coscribe_document.markdown.merge import merges
from coscribe_document.markdown.origins import node_origins
from coscribe_document.markdown.shapes import fits_pipes
from coscribe_document.markdown.source import Passage
from coscribe_document.markdown.syntax import CELL_BORDER
from coscribe_document.tree import Node


def revise_table(writer: BlockWriter, table: Node, old: Passage) -> Iterator[str]:
    """A candidate to verify. There is none if columns came or went: every line then changes."""
    header, *body = table.content or [table]
    old_header, *old_body = old.node.content
    if not fits_pipes(table) or len(header.content) != len(old_header.content):
        return
    writer = replace(writer, checks_children=True)
    header_line, dash_line, *lines = old.text.split("\n")
    alignments = [cell.attrs["align"] for cell in header.content]
    rules = [
        spelled if cell.attrs["align"] == align else dashes(align, len(spelled))
        for spelled, cell, align in zip(
            split_row(dash_line), old_header.content, alignments, strict=True
        )
    ]
    revised = [_row(writer, header, old_header, header_line), _with_cells(dash_line, rules)]
    for row, origin in zip(body, node_origins(old_body, body), strict=True):
        if origin is None:
            revised.append(_new_row(writer, row, header_line))
        else:
            revised.append(_row(writer, row, old_body[origin], lines[origin]))
    yield "\n".join(revised)


def _new_row(writer: BlockWriter, row: Node, header_line: str) -> str:
    """With the header's pipes and spaces."""
    before, slots, after = _slots(header_line)
    cells = [writer.cell(each) for each in row.content]
    for index, (cell, slot) in enumerate(zip(row.content, slots, strict=True)):
        lead, trail = " " * slot.startswith(" "), " " * slot.endswith(" ")
        width = max(len(slot) - len(lead + trail), 0) * writer.style.pads_tables
        slots[index] = lead + pad(cells[index], cell.attrs["align"], width) + trail
    return _if_it_splits("|".join([*before, *slots, *after]), cells)


def _row(writer: BlockWriter, row: Node, old_row: Node, line: str) -> str:
    if row == old_row and "[" not in line:
        return line
    spelled = split_row(line) + [""] * len(row.content)
    cells = [
        _cell(writer, cell, old_cell, text)
        for cell, old_cell, text in zip(row.content, old_row.content, spelled, strict=False)
    ]
    return _with_cells(line, cells)


def _cell(writer: BlockWriter, cell: Node, old_cell: Node, spelled: str) -> str:
    if cell.content == old_cell.content and writer.cell_reads_as(spelled, cell):
        return spelled
    written = writer.cell(cell)
    drafts = merges(spelled, writer.cell(old_cell), written)
    return next((draft for draft in drafts if writer.cell_reads_as(draft, cell)), written)


def _slots(line: str) -> tuple[list[str], list[str], list[str]]:
    """A line between its pipes: what is before the first cell, the cells, and what is after."""
    parts = CELL_BORDER.split(line)
    start, stop = int(not parts[0].strip()), len(parts) - (not parts[-1].strip())
    return parts[:start], parts[start:stop], parts[stop:]


def _with_cells(line: str, cells: Sequence[str]) -> str:
    """The line with other text in its cells, and the same space around them."""
    before, slots, after = _slots(line)
    for index, cell in enumerate(cells[: len(slots)]):
        slot, spelled = slots[index], slots[index].strip()
        if cell != spelled:
            slots[index] = (
                slot.replace(spelled, cell, 1) if spelled else f" {cell} ".ljust(len(slot))
            )
    return _if_it_splits("|".join([*before, *slots, *after]), cells)


def _if_it_splits(line: str, cells: Sequence[str]) -> str:
    """The line, if it gives these cells back; else one that does."""
    found = split_row(line) + [""] * len(cells) if line.strip() else None
    return line if found and found[: len(cells)] == list(cells) else f"| {' | '.join(cells)} |"
