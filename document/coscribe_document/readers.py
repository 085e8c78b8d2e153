"""Files to trees. Each format is one entry in a table, by suffix."""

from collections.abc import Mapping
from importlib import import_module
from pathlib import PurePath
from types import MappingProxyType
from typing import NamedTuple

from coscribe_document.decoding import decode
from coscribe_document.errors import Notice, TooLarge, Unreadable
from coscribe_document.limits import MAX_DEPTH, MAX_FILE_BYTES
from coscribe_document.markdown import read_markdown
from coscribe_document.markdown.collector import collector_paused
from coscribe_document.signatures import OTHER_FORMATS, require_kind
from coscribe_document.tree import Node


class Imported(NamedTuple):
    tree: Node
    notices: list[Notice]
    source: str | None
    """A Markdown file's text, with its BOM and its line ends, to give to `write_markdown`."""
    images: Mapping[str, bytes] = MappingProxyType({})
    """Those that the file holds inside itself, by the `src` that they have in the tree."""


_IMPORTERS = {
    ".docx": "docx",
    ".odt": "odt",
    ".pdf": "pdf",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
}
"""The package of `importers` whose `reader.read(name, data)` reads each, loaded when needed."""
TEXT_SUFFIXES = frozenset({".md", ".markdown", ".mdown", ".mkd", ".txt", ".text"})
SUFFIXES = TEXT_SUFFIXES | frozenset(_IMPORTERS)


def read_file(name: str, data: bytes) -> Imported:
    """Raise Unreadable or TooLarge, with the cause, if the file cannot be a document."""
    name, suffix = PurePath(name).name, PurePath(name).suffix.lower()
    if suffix not in SUFFIXES:
        raise _unknown_kind(name, suffix)
    if len(data) > MAX_FILE_BYTES:
        raise TooLarge(
            "file_too_large",
            "{name} is over {megabytes} MB.",
            name=name,
            megabytes=MAX_FILE_BYTES // 1_000_000,
        )
    require_kind(name, data, _IMPORTERS.get(suffix, "text"))
    if suffix in TEXT_SUFFIXES:
        source = decode(name, data)
        return Imported(*read_markdown(source), source)
    reader = import_module(f"coscribe_document.importers.{_IMPORTERS[suffix]}.reader")
    try:
        with collector_paused(True):
            tree, notices, images = reader.read(name, data)
    except RecursionError:
        raise TooLarge(
            "file_too_deep",
            "{name} is nested more than {most} levels deep.",
            name=name,
            most=MAX_DEPTH,
        ) from None
    return Imported(tree, notices, None, images)


def _unknown_kind(name: str, suffix: str) -> Unreadable:
    if suffix in OTHER_FORMATS:
        return Unreadable(
            "file_of_other_word_processor",
            "{name} is not a kind of file that can be read ({known}): save it as DOCX or ODT.",
            name=name,
            known=sorted(SUFFIXES),
        )
    return Unreadable(
        "file_kind_unknown",
        "{name} is not a kind of file that can be read ({known}).",
        name=name,
        known=sorted(SUFFIXES),
    )
