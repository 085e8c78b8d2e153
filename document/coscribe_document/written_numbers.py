"""Numbers as people write them in a table: read exactly, and written the same way."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from coscribe_document.errors import DocumentError

_MINUS = "-−–"
_CURRENCY = "€$£¥₹₽₩"
_CODES = "EUR|USD|GBP|CHF|CAD|AUD|JPY|XOF|XAF|MAD"
_AMOUNT = re.compile(
    rf"""(?P<sign>[{_MINUS}+]?)\s?
    (?P<prefix>(?:[A-Z]{{0,2}}[{_CURRENCY}]|{_CODES}|Fr\.)\s?)?
    (?P<inner_sign>[{_MINUS}]?)
    (?P<digits>[.,]?[0-9](?:[0-9.,'’\s]*[0-9])?)
    (?:[.,][{_MINUS}])?
    (?P<suffix>\s?(?:[^\W\d_]|[%‰°{_CURRENCY}])[^0-9]{{0,24}}|\s?[ck]?m[23])?""",
    re.VERBOSE,
)
_IN_BRACKETS = re.compile(r"([^0-9(]*)\(([^()]*[0-9][^()]*)\)([^0-9]*)")
_NOTE = re.compile(r"(?<=\S)\s?(?:\([^()0-9]*\)|\*+)$")
_READING = {
    mark: re.compile(
        rf"(?P<whole>[0-9]*|[1-9][0-9]{{0,2}}(?P<group>[\s'’{other}])[0-9]{{3}}"
        rf"(?:[\s'’{other}][0-9]{{3}})*)(?:[{mark}](?P<decimals>[0-9]+))?"
    )
    for mark, other in (".,", ",.")
}
"""The digits of a number, by its decimal mark."""
_SAME_UNITS = {"eur": "€", "euro": "€", "usd": "$", "dollar": "$", "gbp": "£", "fr.": "chf"}
_LONGEST_CELL = 80


class Notation(NamedTuple):
    """How a column writes its numbers. What it does not show is empty."""

    mark: str = ""
    group: str = ""
    places: int = 0
    prefix: str = ""
    suffix: str = ""
    minus: str = ""
    """A sign, or an opening bracket."""

    @property
    def unit(self) -> str:
        return (self.prefix + self.suffix).strip()

    @property
    def is_money(self) -> bool:
        return bool(re.search(f"[{_CURRENCY}]|{_CODES}", _unit_key(self.unit).upper()))

    def write(self, value: Fraction, most_places: int) -> str:
        """Writes it with the decimals that it needs, rounded half up past `most_places`."""
        places = max(self.places, most_places)
        scaled = int(abs(value) * 10**places + Fraction(1, 2))
        whole, rest = divmod(scaled, 10**places)
        decimals = str(rest).zfill(places).rstrip("0").ljust(self.places, "0")
        is_continental = self.group.isspace() or self.group == "." or "€" in self.suffix
        mark = self.mark or ("," if is_continental and self.group != "," else ".")
        digits = f"{whole:,}".replace(",", self.group) + (mark + decimals if decimals else "")
        written = self.prefix + digits + self.suffix
        if value >= 0 or not scaled:
            return written
        return f"({written})" if self.minus == "(" else (self.minus or "-") + written


class Amount(NamedTuple):
    """A cell that holds a number, whose value may depend on the decimal mark."""

    cell: str
    readings: dict[str, tuple[Fraction, Notation]]
    """Its value and notation under each decimal mark that fits it."""

    @property
    def is_ambiguous(self) -> bool:
        return len({value for value, _ in self.readings.values()}) > 1


def amount_in(cell: str) -> Amount | None:
    """Returns None unless the cell holds one number, perhaps with a unit."""
    if len(cell) > _LONGEST_CELL:
        return None
    bare = _NOTE.sub("", cell)
    bracketed = _IN_BRACKETS.fullmatch(bare)
    found = _AMOUNT.fullmatch("".join(bracketed.groups()) if bracketed else bare)
    if not found:
        return None
    minus = "(" if bracketed else found["sign"].strip("+") or found["inner_sign"]
    readings = {}
    for mark, pattern in _READING.items():
        if parts := pattern.fullmatch(found["digits"]):
            decimals = parts["decimals"] or ""
            value = Fraction(int(re.sub(r"\D", "", found["digits"])), 10 ** len(decimals))
            notation = Notation(
                mark=mark if decimals else "",
                group=parts["group"] or "",
                places=len(decimals),
                prefix=found["prefix"] or "",
                suffix=found["suffix"] or "",
                minus=minus,
            )
            readings[mark] = (-value if minus else value, notation)
    return Amount(cell, readings) if readings else None


def read_column(
    amounts: Sequence[Amount], others: Sequence[Amount]
) -> tuple[list[Fraction], Notation]:
    """Returns their values and their notation. `others`, such as totals, only help to read them.

    Raises DocumentError if a number stays ambiguous, or if the units differ.
    """
    mark = _decimal_mark([*amounts, *others])
    readings = []
    for amount in amounts:
        if amount.is_ambiguous and not mark:
            raise DocumentError.untranslated(
                f'"{amount.cell}" is ambiguous: the other cells of its column do not show whether '
                "its separator marks decimals or thousands."
            )
        readings.append(amount.readings.get(mark) or next(iter(amount.readings.values())))
    # The largest comes first, since it has its unit in the plural.
    notations = [each for _, each in sorted(readings, key=lambda pair: -abs(pair[0]))]
    units = {_unit_key(each.unit): each.unit for each in notations if each.unit}
    if len(units) > 1:
        named = ", ".join(f'"{unit}"' for unit in list(units.values())[:5])
        raise DocumentError.untranslated(f"The column mixes units, which cannot be added: {named}.")
    with_unit = next((each for each in notations if each.unit), notations[0])
    mark = mark or next((each.mark for each in notations if each.mark), "")
    notations += [each.readings[mark][1] for each in others if mark in each.readings]
    notation = with_unit._replace(
        mark=mark,
        group=next((each.group for each in notations if each.group not in ("", mark)), ""),
        places=max(each.places for _, each in readings),
        minus=next((each.minus for each in notations if each.minus), ""),
    )
    return [value for value, _ in readings], notation


def _decimal_mark(amounts: Sequence[Amount]) -> str:
    """Returns the one that the cells show, or "" if they show none or both."""
    marks = {mark for each in amounts if len(each.readings) == 1 for mark in each.readings}
    groups = (each.readings["."][1].group for each in amounts if "." in each.readings)
    if not marks and any(group not in ("", ",") for group in groups):
        # Thousands have a sign of their own here, so a comma or a point is for decimals.
        unsure = (each for each in amounts if each.is_ambiguous)
        marks = {notation.mark for each in unsure for _, notation in each.readings.values()} - {""}
    return marks.pop() if len(marks) == 1 else ""


def _unit_key(unit: str) -> str:
    singular = [word[:-1] if len(word) > 2 and word[-1] == "s" else word for word in unit.split()]
    return "".join(_SAME_UNITS.get(word.casefold(), word.casefold()) for word in singular)
