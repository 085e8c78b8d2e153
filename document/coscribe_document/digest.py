"""A document as plain passages, for search and for a model to read."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from coscribe_document.front_matter import BadFrontMatter, read_fields
from coscribe_document.schema import SCHEMA
from coscribe_document.tree import Node

CELL_GAP = " | "
_BOX = re.compile(r"(\[[ x]\]) (?!\| )")
_USUAL, _LONGEST = 1000, 1500
_LONGEST_HEADING, _MOST_HEADINGS, _SUMMARY = 100, 30, 240
_SENTENCES = re.compile(
    rf".{{1,{_USUAL}}}(?:[.!?。]\s+|\Z)|.{{1,{_USUAL}}}\s|.{{1,{_USUAL}}}", re.DOTALL
)


class Piece(NamedTuple):
    heading: str
    """The two nearest above it."""
    text: str
    """A task starts with its box, `[x] ` or `[ ] `."""


class Digest(NamedTuple):
    outline: list[str]
    summary: str
    """Its first words of prose."""
    pieces: list[Piece]
    blocks: list[list[str]]
    """The text of each piece, block by block and without boxes. An item or a row is one block."""
    continuations: set[int]
    """The indexes of the pieces that start inside a block, because it was too long for one."""


def digest(tree: Node) -> Digest:
    """Each heading starts a piece, so that a change leaves those of other sections as they were."""
    above: list[tuple[int, str]] = []
    headings: list[tuple[int, str]] = []
    pieces: list[Piece] = []
    blocks: list[list[str]] = []
    continuations: set[int] = set()
    used, summary = _LONGEST, ""
    for block in tree.content:
        if block.type == "heading":
            own = block.attrs["level"], " ".join(block.plain_text().split())[:_LONGEST_HEADING]
            above, used = [*(each for each in above if each[0] < own[0]), own], _LONGEST
            headings.append(own)
        elif block.type == "paragraph" and len(summary) < _SUMMARY:
            summary = " ".join([*summary.split(), *block.plain_text()[: 2 * _SUMMARY].split()])
        parts = (part for each in _lines(block) for part in enumerate(_cut(each.strip())))
        for number, line in parts:
            if used + len(line) > _USUAL and used > _LONGEST_HEADING:
                if number:
                    continuations.add(len(pieces))
                pieces.append(Piece(" > ".join(name for _, name in above[-2:]), line))
                blocks.append([without_boxes(line)])
                used = len(line)
            else:
                words = without_boxes(line)
                blocks[-1].append(f"{blocks[-1].pop()} {words}" if number else words)
                pieces[-1] = pieces[-1]._replace(text=f"{pieces[-1].text}\n{line}")
                used += len(line) + 1
    return Digest(_outline(headings), shortened(summary, _SUMMARY), pieces, blocks, continuations)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most].rsplit(maxsplit=1)[0]}…"


def without_boxes(text: str) -> str:
    """Returns a passage's text without the boxes of its tasks, which are no words of it."""
    return _BOX.sub("", text)


def _lines(block: Node) -> Iterator[str]:
    if block.type == "frontMatter":
        yield from map(_as_typed, _printed_values(block))
    elif block.type == "tableRow":
        yield CELL_GAP.join(_text(cell, on_one_line=True) for cell in block.content)
    elif block.type == "table" or "List" in block.type:
        yield from (line for each in block.content for line in _lines(each))
    else:
        yield _text(block)


def _text(block: Node, on_one_line: bool = False) -> str:
    """Returns its plain text, with a box before each task."""
    if block.type in SCHEMA.textblock_types or not block.content:
        text = block.plain_text()
        return _as_typed(" ".join(text.split()) if on_one_line else text)
    parts = [_text(child, on_one_line) for child in block.content]
    text = " ".join(filter(None, parts)) if on_one_line else "\n".join(parts)
    if block.type == "taskItem" and text.strip():
        return f"[{'x' if block.attrs['checked'] else ' '}] {text.lstrip()}"
    return text


def _as_typed(text: str) -> str:
    """Brackets that were typed are followed by a no-break space, which tells them from a box."""
    return _BOX.sub("\\1\u00a0", text)


def _printed_values(front_matter: Node) -> list[str]:
    """Such as a letter's subject and recipient, but no key, and no setting of the look."""
    try:
        fields = read_fields([front_matter])
    except BadFrontMatter:
        return [front_matter.plain_text()]
    look = fields.pop("coscribe", None)
    fields.pop("lang", None)
    return list(_values([fields, look.get("fields") if isinstance(look, dict) else None]))


def _values(value: object) -> Iterator[str]:
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _values(each)
    elif isinstance(value, str):
        yield value


def _cut(line: str) -> list[str]:
    parts = _SENTENCES.findall(line) if len(line) > _LONGEST else [line]
    return [each.strip() for each in parts if each.strip()]


def _outline(headings: list[tuple[int, str]]) -> list[str]:
    """As many levels as fit."""
    deepest = next(
        (n for n in range(6, 1, -1) if sum(e[0] <= n for e in headings) <= _MOST_HEADINGS), 1
    )
    shown = [name for level, name in headings if level <= deepest]
    return (shown if len(shown) > 1 else [name for _, name in headings])[:_MOST_HEADINGS]
