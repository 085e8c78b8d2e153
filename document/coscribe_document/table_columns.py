"""Finding a table's column by its header, and reading the table as a grid of plain text."""

import re
from contextlib import suppress
from typing import NamedTuple

from coscribe_document.editing.page import MissingTarget, Page
from coscribe_document.errors import DocumentError
from coscribe_document.schema import SCHEMA
from coscribe_document.terms import folded
from coscribe_document.tree import Node

_MOST_CELLS = 1_000_000
_MOST_NAMED = 20


class Cell(NamedTuple):
    text: str = ""
    is_bold: bool = False
    is_repeat: bool = False
    """A merged cell stands in each place that it covers, and only the first is no repeat."""


class Table:
    def __init__(self, table: Node, block: int) -> None:
        self.block = block
        """The index of the top-level block that holds it."""
        self.rows = _grid(table)
        is_header = [all(c.type == "tableHeader" for c in row.content) for row in table.content]
        if len(self.rows) > 1 and not any(cell.text for cell in self.rows[0]):
            # Markdown asks for a header, so a table that has none starts with an empty row.
            del self.rows[0], is_header[0]
        self.has_header = is_header[0]
        self.header_rows = max(is_header.index(False), 1) if False in is_header else 1
        self.headers = [
            " ".join(dict.fromkeys(cell.text for cell in column if cell.text))
            for column in zip(*self.rows[: self.header_rows], strict=True)
        ]

    def columns(self, name: str, exactly: bool) -> list[int]:
        """Returns those with this header. Else, unless `exactly`, this number or these words."""
        wanted = _key(name)
        keys = [_key(header) for header in self.headers]
        same = [index for index, key in enumerate(keys) if key == wanted]
        if same or exactly or not wanted:
            return same
        if re.fullmatch(r"[0-9]{1,3}", wanted):
            return [int(wanted) - 1] if 0 < int(wanted) <= len(keys) else []
        return [index for index, key in enumerate(keys) if f" {wanted} " in f" {key} "]

    def column(self, name: str) -> int:
        found = self.columns(name, exactly=False)
        if len(found) == 1:
            return found[0]
        cause = "Several columns are" if found else "No column is"
        raise DocumentError.untranslated(
            f'{cause} called "{name[:80]}". Give a header or a number: {self.listed_headers()}.'
        )

    def listed_headers(self) -> str:
        shown = enumerate(self.headers[:_MOST_NAMED], 1)
        return ", ".join(f'{number} "{header[:40]}"' for number, header in shown)


def find_table(page: Page, quote: str, column: str) -> Table:
    """Returns the one table that has the column, among those that the quote points to, if any."""
    tables = [
        Table(each, index)
        for index, block in enumerate(page.tree.content)
        for each in block.walk()
        if each.type == "table" and each.content
    ]
    if not tables:
        raise DocumentError.untranslated("The document has no table.")
    if quote.strip():
        tables = _quoted(page, tables, quote)
    if len(tables) == 1:
        return tables[0]
    fitting = [each for each in tables if each.columns(column, exactly=True)]
    fitting = fitting or [each for each in tables if each.columns(column, exactly=False)]
    if len(fitting) == 1:
        return fitting[0]
    listed = "; ".join(_described(page, each) for each in (fitting or tables)[:_MOST_NAMED])
    if not fitting:
        raise DocumentError.untranslated(f'No table has a column "{column[:80]}": {listed}.')
    raise DocumentError.untranslated(
        f'Several tables have a column "{column[:80]}": {listed}. '
        "Name the table by its heading, or by words that it alone holds."
    )


def _quoted(page: Page, tables: list[Table], quote: str) -> list[Table]:
    """A quote is a heading, else words of a table, else words that come before one."""
    with suppress(MissingTarget):
        for whole in (False, True):
            sections = page.sections(quote, whole)
            if under := [
                table
                for table in tables
                if any(start <= page.starts[table.block] < stop for start, stop in sections)
            ]:
                return under
    wanted = f" {_key(quote)} "
    holding = [
        table
        for table in tables
        if wanted in f" {_key(' '.join(cell.text for row in table.rows for cell in row))} "
    ]
    holding = holding or [table for table in tables if wanted in f" {_key(_heading(page, table))} "]
    if holding:
        return holding
    block = page.block_at(page.find(quote, *page.sections(None)).start)
    following = [table for table in tables if table.block >= block]
    if not following:
        raise DocumentError.untranslated(f'No table holds or follows "{quote[:80]}".')
    return following[:1]


def _heading(page: Page, table: Table) -> str:
    return " > ".join(page.path_at(page.starts[table.block]))


def _described(page: Page, table: Table) -> str:
    heading = _heading(page, table)[-80:]
    place = f'under "{heading}"' if heading else "at the start"
    return f"one {place} has {table.listed_headers()}"


def _key(text: str) -> str:
    """Returns its words and units, whatever their case, accents, punctuation and Markdown."""
    return " ".join(re.findall(r"[^\W_]+|[%€$£]", folded(text)))


def _grid(table: Node) -> list[list[Cell]]:
    rows: list[dict[int, Cell]] = [{} for _ in table.content]
    width = 0
    for number, row in enumerate(table.content):
        column = 0
        for cell in row.content:
            while column in rows[number]:
                column += 1
            covered = range(column, column + cell.attrs["colspan"])
            width = max(width, covered.stop)
            if width * len(rows) > _MOST_CELLS:
                raise DocumentError.untranslated(f"A table has over {_MOST_CELLS:,} cells.")
            own = _cell(cell)
            for places in rows[number : number + cell.attrs["rowspan"]]:
                places.update(dict.fromkeys(covered, own._replace(is_repeat=True)))
            rows[number][column] = own
    return [[places.get(column, Cell()) for column in range(width)] for places in rows]


def _cell(cell: Node) -> Cell:
    """What is struck out no longer counts, and a raised figure is no digit of the number."""
    parts = []
    bold = []
    for each in cell.walk():
        marks = {mark.type for mark in each.marks}
        if each.type in SCHEMA.textblock_types:
            parts.append(" ")
        elif each.type in SCHEMA.inline_types and not marks & {"strike", "superscript"}:
            parts.append(each.plain_text())
            bold.append("bold" in marks)
    text = re.sub(r"\s{2,}|\n", " ", "".join(parts)).strip()
    return Cell(text, bool(bold) and all(bold))
