"""Files to trees. Each format is one entry in a table, by suffix."""

import math
from collections.abc import Callable
from pathlib import PurePath
from typing import NamedTuple

from charset_normalizer import from_bytes

from coscribe_document.errors import Notice, TooLarge, Unreadable
from coscribe_document.limits import MAX_FILE_BYTES
from coscribe_document.markdown import read_markdown
from coscribe_document.tree import Node

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


class Imported(NamedTuple):
    tree: Node
    notices: list[Notice]
    source: str | None
    """A Markdown file's text, with its BOM and its line ends, to give to `write_markdown`."""


def read_file(name: str, data: bytes) -> Imported:
    """Raise Unreadable or TooLarge, with the cause, if the file cannot be a document."""
    path = PurePath(name)
    reader = _READERS.get(path.suffix.lower())
    if reader is None:
        known = ", ".join(sorted(SUFFIXES))
        raise Unreadable(f"{path.name} is not a kind of file that can be read ({known}).")
    if len(data) > MAX_FILE_BYTES:
        raise TooLarge(f"{path.name} is over {MAX_FILE_BYTES // 1_000_000} MB.")
    return reader(path.name, data)


def _read_markdown(name: str, data: bytes) -> Imported:
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    # Its own ranking takes "3 °C" in UTF-8 for Windows-1252.
    match = min(matches, key=lambda each: _ENCODINGS.index(each.encoding), default=None)
    if match is None:
        raise Unreadable(f"{name} is not text in UTF-8, Windows-1252, or UTF-16 with a BOM.")
    source = "\ufeff" * match.bom + str(match)
    if "\0" in source:
        line = source.count("\n", 0, source.index("\0")) + 1
        raise Unreadable(
            f"{name} is not text: line {line} holds a NUL, as a damaged or binary file does, "
            "or UTF-16 without a BOM."
        )
    return Imported(*read_markdown(source), source)


_READERS: dict[str, Callable[[str, bytes], Imported]] = dict.fromkeys(
    (".md", ".markdown", ".mdown", ".mkd", ".txt", ".text"), _read_markdown
)
SUFFIXES = frozenset(_READERS)
