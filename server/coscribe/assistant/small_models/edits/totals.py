"""The total row of a table, which code adds up."""

import re
from collections.abc import Iterator
from fractions import Fraction

from coscribe.assistant.small_models import wording
from coscribe.assistant.small_models.edits.task import Task, not_found
from coscribe.assistant.small_models.places import (
    Path,
    cells_of,
    node_at,
    text_at,
    textblocks,
    with_inlines,
)
from coscribe_document.diff import Splice
from coscribe_document.editing.page import Span
from coscribe_document.errors import DocumentError
from coscribe_document.tree import Node
from coscribe_document.written_numbers import Amount, amount_in, read_column

_MOST_PLACES = 6


def has_total(table: Node) -> bool:
    """Tells whether its last row, and no other, is a total. Subtotals are beyond this code."""
    totals = [
        wording.mentions(" ".join(cells_of(row)[:2]), "total totaux") for row in table.content
    ]
    return totals[1:] == [False] * (len(totals) - 2) + [True] and len(totals) > 2


async def add_up(task: Task) -> Node:
    """Corrects the totals of the table that the message names, or of the only one that has any."""
    tables = {
        (index,)
        for index, block in enumerate(task.tree.content)
        if block.type == "table" and has_total(block)
    }
    rows = [place for place in await task.places() if place.path[:-1] in tables]
    if not rows:
        raise not_found()
    matches = await task.ranked(rows)
    path = (matches[0].place if matches else rows[0]).path[:-1]
    return _with_sums(task.tree, path, dict(_sums(node_at(task.tree, path))))


def with_totals_kept(old: Node, new: Node) -> Node:
    """Returns the new tree, in whose changed tables each total that was right is right again."""
    before = [block for block in old.content if block.type == "table"]
    after = [index for index, block in enumerate(new.content) if block.type == "table"]
    for was, index in zip(before, after, strict=True) if len(before) == len(after) else ():
        now = new.content[index]
        if was != now and has_total(was) and has_total(now) and was.content[-1] == now.content[-1]:
            stated = cells_of(was.content[-1])
            right = {at for at, total in _sums(was) if _same(total, stated[at])}
            new = _with_sums(new, (index,), {at: total for at, total in _sums(now) if at in right})
    return new


def _sums(table: Node) -> Iterator[tuple[int, str]]:
    """Yields the sum of each column whose total is a number, written as that total is."""
    _, *rows, last = map(cells_of, table.content)
    for column, stated in enumerate(last) if all(len(row) == len(last) for row in rows) else ():
        total = amount_in(stated)
        amounts = [amount for row in rows if (amount := amount_in(row[column]))]
        if column and total and amounts and not _is_years([*(row[column] for row in rows), stated]):
            try:
                values, notation = read_column(amounts, [total, *_as_thousands(amounts)])
            except DocumentError:  # Its units differ, so it is left as it is.
                continue
            yield column, notation.write(sum(values, Fraction()), _MOST_PLACES)


def _as_thousands(amounts: list[Amount]) -> list[Amount]:
    """Returns a number that settles how to read "1,400", if nothing in the column does."""
    unsure = next((amount.cell for amount in amounts if amount.is_ambiguous), "")
    has_decimals = any(re.search(r"[.,]\d\d?(?!\d)", amount.cell) for amount in amounts)
    hint = amount_in("1,000,000" if "," in unsure else "1.000.000")
    return [hint] if hint and unsure and not has_decimals else []


def _is_years(cells: list[str]) -> bool:
    return all(re.fullmatch(r"(?:19|20)\d\d", cell) for cell in cells)


def _same(one: str, other: str) -> bool:
    return wording.figures(one) == wording.figures(other)


def _digits(cell: str) -> Span | None:
    """Returns where its number is, so that its unit and its other words can stay."""
    return next((word.span for word in wording.words_in(cell) if wording.is_figure(word.key)), None)


def _with_sums(tree: Node, table: Path, sums: dict[int, str]) -> Node:
    last = len(node_at(tree, table).content) - 1
    for column, total in sums.items():
        cell = (*table, last, column)
        for path in list(textblocks(node_at(tree, cell), cell))[:1]:
            line = text_at(tree, path)
            old, new = (_digits(text) for text in (line.text, total))
            if old and new and not _same(line.text, total):
                figure = Splice(*old, total[new.start : new.stop])
                if total.startswith("-") != line.text.startswith("-"):
                    figure = Splice(0, old.stop, total[: new.stop])
                tree = with_inlines(tree, path, line.spliced([figure]))
    return tree
