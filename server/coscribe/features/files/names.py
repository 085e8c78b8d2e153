"""The names of files. None holds a path, nor a character that would disguise it."""

from pathlib import PurePosixPath
from unicodedata import category, normalize

from coscribe.documents.names import tidy_name
from coscribe.errors import WrongCall

LONGEST = 255
_LONGEST_SUFFIX = 16
_NAMELESS = "_"
_REORDERING = frozenset("\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
"""They change the direction of text, and can make "gpj.exe" read as "exe.jpg"."""


def checked_file_name(typed: str) -> str:
    """Returns a name that someone typed, or raises WrongCall."""
    name = _spaced(typed)
    is_plain = not any(character in "/\\" or _is_hidden(character) for character in name)
    if not is_plain or not name.strip(".") or len(name) > LONGEST:
        raise WrongCall(
            "bad_file_name",
            "A file's name has 1 to {most} characters, and no slash or control character.",
            most=LONGEST,
        )
    return name


def uploaded_name(sent: str) -> str:
    """Makes a valid name from whatever came with an upload. A long one keeps its suffix."""
    last = sent.replace("\\", "/").rpartition("/")[2]
    unescaped = last.replace("%22", '"')  # That is how a form sends a quotation mark.
    name = _spaced("".join(" " if _is_hidden(character) else character for character in unescaped))
    if len(name) > LONGEST:
        suffix = PurePosixPath(name).suffix[:_LONGEST_SUFFIX].rstrip()
        name = name[: LONGEST - len(suffix)].rstrip() + suffix
    return name if name.strip(".") else _NAMELESS


def folder_names(path: str) -> list[str]:
    """Splits a path such as "Accounts/2026" into valid names of folders."""
    parts = normalize("NFC", path).split("/")
    return [tidy_name(part) for part in parts if part.strip(". ")]


def _spaced(name: str) -> str:
    return " ".join(normalize("NFC", name).split())


def _is_hidden(character: str) -> bool:
    return category(character) in ("Cc", "Cs") or character in _REORDERING
