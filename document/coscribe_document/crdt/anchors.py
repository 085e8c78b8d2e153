"""Anchors: the marks that tie comments to passages. Trees never hold them."""

import hashlib
from base64 import b64encode
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import groupby
from operator import xor
from typing import NamedTuple

from pycrdt import XmlElement, XmlText

from coscribe_document.crdt.elements import is_anchor
from coscribe_document.diff import hunks, words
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


def tie(anchor: str, passage: Iterable[Piece]) -> None:
    for _, group in groupby(passage, lambda each: id(each.xml)):
        first, *rest = group
        last = rest[-1] if rest else first
        stop = last.start + len(last.text.encode())
        first.xml.format(first.start, stop, {_format_name(anchor): {"id": anchor}})


def carry_over(old: list[Piece], new: list[Piece]) -> None:
    """Give words the anchors that they had before their block was rebuilt, moved or reworded."""
    twins: dict[int, range] = {}
    replaced: dict[int, range] = {}
    i = j = 0
    found = hunks([each.text for each in old], [each.text for each in new])
    for start, stop, new_start, new_stop in [*found, (len(old), 0, 0, 0)]:
        twins |= {i + n: range(j + n, j + n + 1) for n in range(start - i)}
        replaced |= dict.fromkeys(range(start, stop), range(new_start, new_stop))
        i, j = stop, new_stop
    for anchor in {name for each in old for name in each.anchors}:
        had = [at for at, each in enumerate(old) if anchor in each.anchors]
        places = [twins[at] for at in had if at in twins and not old[at].text.isspace()]
        held = [at for at, each in enumerate(new) if anchor in each.anchors]
        if not held and len(places) < len([at for at in had if not old[at].text.isspace()]):
            moved = _only_place([old[at].text for at in had], [each.text for each in new])
            places = moved or places + [replaced[at] for at in had if replaced.get(at)]
        if places:
            wanted = range(min(e.start for e in places), max(e.stop for e in places))
            if not held or not {each.start for each in places} <= set(held):
                tie(anchor, (new[at] for at in wanted))


def _only_place(wanted: list[str], among: list[str]) -> list[range]:
    starts = (at for at, each in enumerate(among) if each == wanted[0])
    found = [range(at, at + len(wanted)) for at in starts if among[at : at + len(wanted)] == wanted]
    return found if len(found) == 1 else []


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
