"""Files to trees. Each format is one entry in a table, by suffix."""

from collections.abc import Callable, Mapping
from pathlib import PurePath
from types import MappingProxyType
from typing import NamedTuple

from coscribe_document.decoding import decode
from coscribe_document.errors import Notice, TooLarge, Unreadable
from coscribe_document.limits import MAX_FILE_BYTES
from coscribe_document.markdown import read_markdown
from coscribe_document.tree import Node


class Imported(NamedTuple):
    tree: Node
    notices: list[Notice]
    source: str | None
    """A Markdown file's text, with its BOM and its line ends, to give to `write_markdown`."""
    images: Mapping[str, bytes] = MappingProxyType({})
    """Those that the file holds inside itself, by the `src` that they have in the tree."""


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
    source = decode(name, data)
    return Imported(*read_markdown(source), source)


_READERS: dict[str, Callable[[str, bytes], Imported]] = dict.fromkeys(
    (".md", ".markdown", ".mdown", ".mkd", ".txt", ".text"), _read_markdown
)
SUFFIXES = frozenset(_READERS)
