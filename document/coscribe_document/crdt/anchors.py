"""Anchors: the marks that tie comments to passages. Trees never hold them."""

import hashlib
from base64 import b64encode
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import groupby
from operator import xor
from typing import NamedTuple

from pycrdt import XmlElement, XmlText

from coscribe_document.crdt.elements import Formats, is_anchor
from coscribe_document.diff import words
from coscribe_document.schema import ANCHOR


class Piece(NamedTuple):
    """Some characters of one XmlText, from its byte `start`."""

    text: str
    xml: XmlText
    start: int
    anchors: frozenset[str]


def pieces(elements: Iterable[object], by_word: bool = False) -> list[Piece]:
    """Each character of their text in reading order, or each word."""
    found = []
    for xml in _texts(elements):
        offset = 0
        for run, formats in xml.diff():
            marks = (attrs for name, attrs in (formats or {}).items() if is_anchor(name))
            ids = frozenset(str(each.get("id")) for each in marks if isinstance(each, dict))
            for part in words(run) if by_word else run:
                found.append(Piece(part, xml, offset, ids))
                offset += len(part.encode())
    return found


def has_anchors(elements: Iterable[object], anchor: str | None = None) -> bool:
    return any(
        is_anchor(name) and (anchor is None or attrs == {"id": anchor})
        for xml in _texts(elements)
        for _, formats in xml.diff()
        for name, attrs in (formats or {}).items()
    )


def characters(words: Iterable[Piece]) -> list[Piece]:
    found = []
    for word in words:
        offset = word.start
        for character in word.text:
            found.append(word._replace(text=character, start=offset))
            offset += len(character.encode())
    return found


def tie(anchor: str, passage: Iterable[Piece]) -> None:
    _format(passage, {_format_name(anchor): {"id": anchor}})


def untie(anchor: str, among: Iterable[Piece]) -> None:
    _format((piece for piece in among if anchor in piece.anchors), {_format_name(anchor): None})


def _format(passage: Iterable[Piece], formats: Formats) -> None:
    for _, group in groupby(passage, lambda each: id(each.xml)):
        first, *rest = group
        last = rest[-1] if rest else first
        first.xml.format(first.start, last.start + len(last.text.encode()), formats)


def _texts(elements: Iterable[object]) -> Iterator[XmlText]:
    for each in elements:
        if isinstance(each, XmlText):
            yield each
        elif isinstance(each, XmlElement):
            yield from _texts(each.children)


def _format_name(anchor: str) -> str:
    """As the editor's binding names it, or the next keystroke would write the mark again."""

    def string(value: str) -> bytes:
        return bytes([len(value)]) + value.encode()

    attrs = b"\x76\x01" + string("id") + b"\x77" + string(anchor)
    mark = b"\x76\x02" + string("type") + b"\x77" + string(ANCHOR) + string("attrs") + attrs
    digest = hashlib.sha256(mark).digest()
    return f"{ANCHOR}--{b64encode(bytes(reduce(xor, digest[at::6]) for at in range(6))).decode()}"
