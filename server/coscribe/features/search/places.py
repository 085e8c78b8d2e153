"""The words by which an address, as `/d/ID?at=…`, opens a document at one line."""

from coscribe_document.digest import CELL_GAP, without_boxes

_LONGEST_LINE = 120
_LONGEST_ROW = 200
_SHORTEST_CELL = 16


def quote_of_line(line: str) -> str:
    """Returns the quote for one line of a passage: a paragraph, an item or a table's row.

    A row is quoted by all its cells, since other rows may share any one of them. The editor takes
    a "…" in a row for any text. The caller encodes the quote for the address.
    """
    line = " ".join(without_boxes(line).split())
    if CELL_GAP not in f" {line} ":
        return line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE].rsplit(" ", 1)[0]
    if len(line) <= _LONGEST_ROW:
        return line
    cells = line.split(CELL_GAP)
    room = max(_LONGEST_ROW // len(cells), _SHORTEST_CELL)
    return _ends(CELL_GAP.join(_ends(cell, room) for cell in cells), 2 * _LONGEST_ROW)


def _ends(text: str, most: int) -> str:
    half = most // 2
    return text if len(text) <= most else f"{text[:half]}…{text[-half:]}"
