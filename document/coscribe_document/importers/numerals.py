"""The number of a list item or a heading, as a word processor prints it."""

import re

_ROMAN = dict(
    zip(
        ("m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"),
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        strict=True,
    )
)
LETTERED = ("a", "A", "i", "I")


def has_word(label: str) -> bool:
    return bool(re.search(r"[^\W\d]{2}", label))


def numeral(number: int, first: str) -> str:
    """`first` is how the series starts: 1, a, A, i or I."""
    if first not in LETTERED or not 0 < number < 1000:
        return str(number)
    if first.lower() == "a":
        written = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    else:
        written = ""
        for letters, value in _ROMAN.items():
            times, number = divmod(number, value)
            written += letters * times
    return written.upper() if first.isupper() else written
