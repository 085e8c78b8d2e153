"""Exact sums, of an expression or of a table's column, so that a model never guesses a total.

Only a model reads the errors, so they are not translated.
"""

import re
from fractions import Fraction
from typing import NamedTuple

from coscribe_document.editing.page import Page
from coscribe_document.errors import DocumentError
from coscribe_document.table_columns import Cell, Table, find_table
from coscribe_document.terms import folded
from coscribe_document.written_numbers import Notation, amount_in, read_column

MAX_CHARACTERS = 2000
MAX_NESTING = 50
MAX_DIGITS = 60
_ROUNDED_PLACES = 12
_TOKEN = re.compile(r"[0-9]*\.?[0-9]+|\S")
_SIGNS = str.maketrans("×÷−–", "*/--")
_TOTAL = r"(?:grand |sous[- ]?|sub[- ]?)?tota(?:l|ls|ux)"
_TOTAL_LABEL = re.compile(
    rf"^\W*(?:(?:montant |cout |prix )?{_TOTAL}|net a payer|(?:amount|balance) due)\b"
    rf"|\b{_TOTAL}(?: ht| ttc)?\W*$"
)
_TOTAL_CELL = re.compile(rf"{_TOTAL}(?: ht| ttc| general)?\W*|(?:sous[- ]?|sub[- ]?)total\b.*")
_LAST_LABEL = re.compile(r"(?:somme|sum|cumul|ensemble|overall|moyenne|average|mean)\W*")
"""These name a total only in the last row: the Somme is also a place."""


def calculate(expression: str) -> str:
    """Returns the value of an expression with + - * / ( ) and %, which means a hundredth.

    The value is exact. One whose decimals never end is rounded, and starts with "about".
    """
    if len(expression) > MAX_CHARACTERS:
        raise DocumentError.untranslated(f"The expression is over {MAX_CHARACTERS} characters.")
    value = _Parser(expression).whole()
    if (value * 10**MAX_DIGITS).denominator == 1:
        return Notation().write(value, MAX_DIGITS)
    leading_zeros = max(len(str(value.denominator // abs(value.numerator))) - 1, 0)
    return f"about {Notation().write(value, _ROUNDED_PLACES + leading_zeros)}"


class _Parser:
    """Works out an expression as it reads it, with a method for each level of precedence."""

    def __init__(self, expression: str) -> None:
        self._tokens: list[str] = _TOKEN.findall(expression.translate(_SIGNS))
        self._at = 0

    def whole(self) -> Fraction:
        value = self._sum(0)
        if self._at < len(self._tokens):
            raise self._unexpected("an operator")
        return value

    def _sum(self, depth: int) -> Fraction:
        value, is_rate = self._product(depth)
        while sign := self._take("+", "-"):
            term, adds_rate = self._product(depth)
            if adds_rate and not is_rate and value != 1:
                raise DocumentError.untranslated(
                    f"Adding or taking off a percentage is ambiguous: write 200 * (1 {sign} 10%)."
                )
            is_rate = adds_rate
            value = _bounded(value + term if sign == "+" else value - term)
        return value

    def _product(self, depth: int) -> tuple[Fraction, bool]:
        """Also returns whether it is a lone percentage."""
        value = self._factor(depth)
        is_rate = self._tokens[self._at - 1] == "%"
        while sign := self._take("*", "/"):
            factor = self._factor(depth)
            if sign == "/" and not factor:
                raise DocumentError.untranslated("The expression divides by zero.")
            is_rate = False
            value = _bounded(value * factor if sign == "*" else value / factor)
        return value, is_rate

    def _factor(self, depth: int) -> Fraction:
        if depth > MAX_NESTING:
            raise DocumentError.untranslated(f"The expression is nested over {MAX_NESTING} deep.")
        if sign := self._take("+", "-"):
            return self._factor(depth + 1) * (-1 if sign == "-" else 1)
        if self._take("("):
            value = self._sum(depth + 1)
            if not self._take(")"):
                raise self._unexpected('")"')
        elif re.search("[0-9]", self._next()):
            value = _bounded(Fraction(self._next()))
            self._at += 1
        else:
            raise self._unexpected("a number")
        return value / 100 if self._take("%") else value

    def _next(self) -> str:
        return self._tokens[self._at] if self._at < len(self._tokens) else ""

    def _take(self, *signs: str) -> str:
        token = self._next()
        if token not in signs:
            return ""
        self._at += 1
        return token

    def _unexpected(self, wanted: str) -> DocumentError:
        found = f'"{self._next()[:20]}"' if self._next() else "the end"
        return DocumentError.untranslated(
            f"Expected {wanted}, but found {found}. Use only + - * / ( ), % for a percentage, and "
            "numbers with a point for decimals, no separator of thousands and no unit."
        )


def _bounded(value: Fraction) -> Fraction:
    if abs(value) >= 10**MAX_DIGITS or 0 < abs(value) * 10**MAX_DIGITS < 1:
        raise DocumentError.untranslated(f"A number has over {MAX_DIGITS} digits.")
    return value


class ColumnSummary(NamedTuple):
    """Its numbers are written as the column writes them. The mean alone may be rounded."""

    sum: str
    mean: str
    smallest: str
    largest: str
    count: int  # type: ignore[assignment]
    rows: list[tuple[str, str]]
    """The label and the value of each row that was counted."""
    left_out: list[tuple[str, str]]
    """The label and the cell of each row that holds no number, or is itself a total."""


def summarise_column(page: Page, column: str, *, table: str = "", times: str = "") -> ColumnSummary:
    """Adds up a column, each row multiplied by its cell in the column `times` if one is given.

    A column is a header's text or a number from 1. `table` is a quote from the table, or its
    heading. Raises DocumentError if these name no one column, or its numbers cannot be added.
    """
    found = find_table(page, table, column)
    columns = [found.column(name) for name in ([column, times] if times.strip() else [column])]
    body = _body(found, columns[0])
    counted: dict[int, str] = {}
    left_out = []
    for number, row in enumerate(body):
        label = _label(row, columns) or f"row {number + 1}"
        has_numbers = all(amount_in(row[index].text) for index in columns)
        is_repeat = all(row[index].is_repeat for index in columns)
        if has_numbers and not is_repeat and not _is_total(body, number, columns):
            counted[number] = label
        else:
            left_out.append((label, " × ".join(row[index].text for index in columns).strip(" ×")))
    if not counted:
        names = " and ".join(f'"{found.headers[index][:80]}"' for index in columns)
        raise DocumentError.untranslated(f"No row has a number to count under {names}.")

    values, notation = _read(body, counted, columns[0])
    shown = [body[number][columns[0]].text for number in counted]
    if len(columns) > 1:
        factors, other = _read(body, counted, columns[1])
        notation, scale = _of_product(notation, other, [found.headers[each] for each in columns])
        values = [value * factor * scale for value, factor in zip(values, factors, strict=True)]
        shown = [notation.write(value, MAX_DIGITS) for value in values]
    total = sum(values, Fraction())
    return ColumnSummary(
        sum=notation.write(total, MAX_DIGITS),
        mean=notation.write(total / len(values), 2),
        smallest=notation.write(min(values), MAX_DIGITS),
        largest=notation.write(max(values), MAX_DIGITS),
        count=len(values),
        rows=list(zip(counted.values(), shown, strict=True)),
        left_out=left_out,
    )


def _body(table: Table, column: int) -> list[list[Cell]]:
    """A first row that is not marked as a header is one all the same, unless it has a number."""
    first = table.rows[0][column]
    if not table.has_header and not first.is_bold and amount_in(first.text):
        return table.rows
    return table.rows[table.header_rows :]


def _label(row: list[Cell], columns: list[int]) -> str:
    """Returns the first cell that holds words, or else the row's first cell, such as a year."""
    others = [cell.text for index, cell in enumerate(row) if index not in columns]
    worded = (text for text in others if any(map(str.isalpha, text)) and not amount_in(text))
    return next(worded, "" if 0 in columns else row[0].text)


def _is_total(body: list[list[Cell]], number: int, columns: list[int]) -> bool:
    row = body[number]
    label = " ".join(folded(_label(row, columns)).split())
    if _TOTAL_LABEL.search(label) or any(_TOTAL_CELL.fullmatch(folded(cell.text)) for cell in row):
        return True
    if number < len(body) - 1 or not number:
        return False
    stands_out = row[columns[0]].is_bold and not body[number - 1][columns[0]].is_bold
    return bool(_LAST_LABEL.fullmatch(label)) or (stands_out and not label)


def _read(
    body: list[list[Cell]], counted: dict[int, str], column: int
) -> tuple[list[Fraction], Notation]:
    amounts = [amount_in(row[column].text) for row in body]
    return read_column(
        [amount for number, amount in enumerate(amounts) if amount and number in counted],
        [amount for number, amount in enumerate(amounts) if amount and number not in counted],
    )


def _of_product(one: Notation, other: Notation, headers: list[str]) -> tuple[Notation, Fraction]:
    """Returns how products are written, and what to scale them by if a column is of percentages."""
    is_rate = [
        "%" in (each.unit or header) for each, header in zip((one, other), headers, strict=True)
    ]
    amounts = [each for each, rate in zip((one, other), is_rate, strict=True) if not rate]
    with_unit = [each for each in amounts if each.is_money] or [e for e in amounts if e.unit]
    if len(with_unit) > 1:
        raise DocumentError.untranslated(
            f'The columns mix units that cannot be multiplied: "{one.unit}" and "{other.unit}".'
        )
    chosen = max(with_unit or amounts or [one], key=lambda each: each.places)
    mark = chosen.mark or one.mark or other.mark
    groups = (each.group for each in (chosen, one, other) if each.group not in ("", mark))
    # Hours at a price in "€/h" cost an amount in "€".
    suffix = chosen.suffix if any(is_rate) else chosen.suffix.partition("/")[0].rstrip()
    notation = chosen._replace(mark=mark, group=next(groups, ""), suffix=suffix)
    return notation, Fraction(1, 100) if any(is_rate) else Fraction(1)
