"""The forms by which the store compares, sorts and finds titles and names, on every database."""

import re
from unicodedata import category, normalize

_LONGEST_KEY = 200
_AFTER_ALL_TEXT = b"\xff"
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae"})


def name_key(name: str) -> str:
    """Returns what two names share if they differ only by case or by Unicode form."""
    return normalize("NFC", normalize("NFD", name).casefold())


def plain_words(title: str) -> list[str]:
    """Returns the words of the title, without case or accents."""
    decomposed = normalize("NFKD", title).casefold()
    unaccented = "".join(letter for letter in decomposed if not category(letter).startswith("M"))
    return re.findall(r"[^\W_]+", unaccented.translate(_LIGATURES))


def searched_form(title: str) -> str:
    """Returns the title's plain words with a space before each, which marks where one starts."""
    return "".join(f" {word}" for word in plain_words(title))


def sort_key(title: str) -> bytes:
    """Returns a key that puts "Minutes 2" before "Minutes 10", and an empty title last."""
    plain = " ".join(plain_words(title))
    return re.sub(r"[0-9]+", _with_its_length, plain).encode()[:_LONGEST_KEY] or _AFTER_ALL_TEXT


def _with_its_length(number: re.Match[str]) -> str:
    digits = number[0].lstrip("0")
    return f"{len(digits):03}{digits}"
