"""Patching the inside of a paragraph, word by word. pycrdt counts text in UTF-8 bytes."""

from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from pycrdt import XmlElement, XmlText

from coscribe_document.crdt.elements import (
    Formats,
    formats_of,
    insert_nodes,
    is_anchor,
    read_element,
    read_text,
)
from coscribe_document.diff import hunks
from coscribe_document.editing.tokens import inline_words, spelling
from coscribe_document.tree import Node, join_text


class _Word(NamedTuple):
    """A word or an inline node, and where it stands: a child, and bytes within it."""

    node: Node
    child: int
    start: int
    stop: int


def patch_text(block: XmlElement, inlines: Sequence[Node]) -> None:
    old, new = list(_placed_words(block)), inline_words(inlines)
    found = hunks([spelling(each.node) for each in old], [spelling(each) for each in new])
    i = j = 0
    for start, stop, _, new_stop in [*found, (len(old), 0, 0, 0)]:
        _restyle(block, old[i:start], new[j : j + start - i])
        i, j = stop, new_stop
    for start, stop, new_start, new_stop in reversed(found):
        if start < stop:
            child, offset = old[start].child, old[start].start
        else:
            child, offset = _after(old[start - 1]) if start else (0, 0)
        _replace(block, child, offset, old[start:stop], join_text(new[new_start:new_stop]))


def _placed_words(block: XmlElement) -> Iterator[_Word]:
    for index, child in enumerate(block.children):
        if not isinstance(child, XmlText):
            yield _Word(read_element(child), index, 0, 0)
            continue
        offset = 0
        for word in inline_words(join_text(read_text(child))):
            yield _Word(word, index, offset, offset := offset + len(word.text.encode()))


def _after(word: _Word) -> tuple[int, int]:
    return (word.child, word.stop) if word.node.text else (word.child + 1, 0)


def _text_at(block: XmlElement, child: int) -> XmlText | None:
    found = block.children[child] if 0 <= child < len(block.children) else None
    return found if isinstance(found, XmlText) else None


def _restyle(block: XmlElement, old: Sequence[_Word], new: Sequence[Node]) -> None:
    pairs = zip(old, new, strict=True)
    for (child, had, wanted), run in groupby(
        pairs, lambda pair: (pair[0].child, pair[0].node.marks, pair[1].marks)
    ):
        if had != wanted and (xml := _text_at(block, child)) is not None:
            placed = [word for word, _ in run]
            removed: Formats = dict.fromkeys(each.type for each in had if each not in wanted)
            added = formats_of(each for each in wanted if each not in had)
            xml.format(placed[0].start, placed[-1].stop, removed | added)


def _replace(
    block: XmlElement, child: int, offset: int, old: Sequence[_Word], new: Sequence[Node]
) -> None:
    """Put `new` at byte `offset` of `child`, in place of the words `old` that start there."""
    lead = list(takewhile(lambda each: each.text, new))
    xml = _text_at(block, child)
    anchors = _anchors(xml, offset, old) if xml is not None else {}
    if xml is None:
        _remove(block, old)
        before = _text_at(block, child - 1)
        if before is None:
            insert_nodes(block, child, new)
            return
        xml, child, offset, old = before, child - 1, len(before), ()
    # New words go in before the old ones go, so what a colleague types after them stays after.
    for each in reversed(lead):
        xml.insert(offset, each.text, formats_of(each.marks) | anchors)
    grown = sum(len(each.text.encode()) for each in lead)
    _remove(block, old, grown)
    if rest := new[len(lead) :]:
        _insert_within(block, child, xml, offset + grown, rest)


def _remove(block: XmlElement, words: Sequence[_Word], shift: int = 0) -> None:
    """`shift` is how far the words of the first child have moved since they were placed."""
    for child, group in groupby(reversed(words), lambda word: word.child):
        run, moved = list(group), shift if child == words[0].child else 0
        if (xml := _text_at(block, child)) is None:
            del block.children[child]
        else:
            _erase(xml, run[-1].start + moved, run[0].stop + moved)


def _erase(xml: XmlText, start: int, stop: int) -> None:
    """Deleted text leaves its marks in the CRDT, where anyone could read a link's address."""
    if any("link" in formats for _, formats in _runs(xml, start, stop)):
        xml.format(start, stop, {"link": None})
    del xml[start:stop]


def _insert_within(
    block: XmlElement, child: int, xml: XmlText, offset: int, nodes: Sequence[Node]
) -> None:
    """An XmlText cannot be split, so what follows `offset` moves to a new one after `nodes`."""
    if offset == 0:
        insert_nodes(block, child, nodes)
        return
    if tail := list(_runs(xml, offset, len(xml))):
        _erase(xml, offset, len(xml))
        moved = block.children.insert(child + 1, XmlText())
        for value, formats in reversed(tail):
            moved.insert(0, value.decode(), formats)
    insert_nodes(block, child + 1, nodes)


def _anchors(xml: XmlText, offset: int, old: Sequence[_Word]) -> Formats:
    """The anchors on the words replaced, or on both sides of an insertion."""
    if old:
        stop = max(word.stop for word in old if word.child == old[0].child)
        formats = {k: v for _, each in _runs(xml, offset, stop) for k, v in each.items()}
    else:
        left, right = (
            next(_runs(xml, start, start + 1), (b"", {}))[1] for start in (offset - 1, offset)
        )
        formats = {name: value for name, value in left.items() if name in right}
    return {name: value for name, value in formats.items() if is_anchor(name)}


def _runs(xml: XmlText, start: int, stop: int) -> Iterator[tuple[bytes, Formats]]:
    offset = 0
    for value, formats in xml.diff():
        data = value.encode()
        if part := data[max(start - offset, 0) : max(stop - offset, 0)]:
            yield part, formats or {}
        offset += len(data)
