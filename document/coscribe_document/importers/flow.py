"""A flat run of paragraphs, as word processors keep them, nested into lists, quotes and code."""

import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from coscribe_document.importers.draft import Draft
from coscribe_document.importers.inlines import tidy, verbatim
from coscribe_document.importers.numerals import numeral
from coscribe_document.importers.roles import level_of
from coscribe_document.markdown.shapes import EMPTY_PARAGRAPH, bullet_list_type, is_tight
from coscribe_document.tree import Node, node, text

ALIGNS = {"center": "center", "right": "right", "end": "right"}
BOXES = {"☐": False, "☒": True, "☑": True}
PAGE_BREAK = node("pageBreak")
CONTENTS = node("tableOfContents")
RULE = node("horizontalRule")
_LETTERED = {numeral(n, first): n for first in "ai" for n in range(1, 27)} | {"v": 5, "x": 10}
_SLACK = 4.0
"""In points: two indents closer than this are the same."""


class Marker(NamedTuple):
    level: int
    series: Hashable = None
    """The same for the items that a file says are of one list."""
    number: int | None = None
    sign: str = "•"
    """Empty for a further paragraph of the item before."""


AS_TEXT = Marker(-1, sign="")
"""For a label that no list can say, such as "Article 3", and which stays in the text."""


def marker_of(label: str, depth: int) -> Marker:
    """From a label as it is printed. The sign of one with letters is "a"."""
    counted = re.fullmatch(r"\(?(?:\d+\.)*(\d{1,6}|[a-z]{1,4}(?=[.)]))[.)°]?", label.lower())
    if counted and counted[1].isdecimal():
        return Marker(depth, None, int(counted[1]))
    if counted and counted[1] in _LETTERED:
        return Marker(depth, None, _LETTERED[counted[1]], "a")
    return AS_TEXT if re.search(r"\d|\w\w", label) else Marker(depth, sign=label or "•")


class Entry(NamedTuple):
    block: Node
    role: str = ""
    indent: float = 0
    """Of its text, in points."""
    marker: Marker | None = None
    align: str | None = None


def paragraph_entry(draft: Draft, inlines: list[Node], shape: Entry, level: int = 0) -> list[Entry]:
    """The inlines as the block that the role of `shape` calls for; none if they are blank."""
    if shape.role == "code" and all(each.type in ("text", "hardBreak") for each in inlines):
        return [shape._replace(block=node("codeBlock", [text(verbatim(inlines))]))]
    block = draft.textblock(inlines, level or level_of(shape.role))
    if block == EMPTY_PARAGRAPH and shape.role == "rule":
        block = RULE
    if block == EMPTY_PARAGRAPH and not (shape.marker and shape.marker.sign):
        return []
    return [shape._replace(block=block)]


@dataclass
class _List:
    marker: Marker
    """That of its last item."""
    indent: float
    start: int | None
    items: list[tuple[str, list[Entry]]] = field(default_factory=list)

    def depth_of(self, entry: Entry, marker: Marker) -> float:
        """Above 0 if the item is deeper than ours, and below if it is shallower."""
        shift = entry.indent - self.indent
        if marker.level != self.marker.level:
            return marker.level - self.marker.level
        is_same = marker.series is not None and marker.series == self.marker.series
        return 0 if is_same or abs(shift) <= 2 * _SLACK else shift

    def goes_on_with(self, marker: Marker) -> bool:
        last = self.marker.number
        return marker.number == (None if last is None else last + 1)


def nested(entries: Iterable[Entry], finds_tasks: bool = True) -> list[Node]:
    """With `finds_tasks`, a paragraph that starts with a ballot box is a task."""
    top: list[Entry] = []
    lists: list[_List] = []
    margin = 0.0

    def innermost() -> list[Entry]:
        return lists[-1].items[-1][1] if lists else top

    def close() -> None:
        done = lists.pop()
        items = [list_item(_grouped(held), BOXES.get(sign)) for sign, held in done.items]
        innermost().append(Entry(list_of(items, done.start)))

    for entry in map(_with_typed_box, entries) if finds_tasks else entries:
        marker = entry.marker
        if marker and marker.sign:
            while lists and lists[-1].depth_of(entry, marker) < 0:
                close()
            is_sibling = bool(lists) and not lists[-1].depth_of(entry, marker)
            if not (is_sibling and lists[-1].goes_on_with(marker)):
                if is_sibling:
                    close()
                lists.append(_List(marker, entry.indent, marker.number))
            lists[-1].marker = marker
            lists[-1].items.append((marker.sign, []))
        elif marker:
            while lists and lists[-1].marker.level > marker.level:
                close()
        else:
            is_inside = entry.indent > margin + _SLACK and entry.block.type != "heading"
            while lists and not (is_inside and entry.indent >= lists[-1].indent - _SLACK):
                close()
            if not lists and entry.block.type in ("paragraph", "heading") and not entry.role:
                margin = entry.indent
        innermost().append(entry)
    while lists:
        close()
    return _grouped(top)


def list_item(blocks: list[Node], checked: bool | None) -> Node:
    """One that starts with a ballot box is a task."""
    first = blocks[0] if blocks else EMPTY_PARAGRAPH
    if checked is None and (box := _box_of(first)):
        checked, blocks = BOXES[box], [_after_box(first), *blocks[1:]]
    if len(blocks) > 1 and first == EMPTY_PARAGRAPH and checked is None:
        blocks = blocks[1:]
    if checked is None:
        return node("listItem", blocks or [EMPTY_PARAGRAPH])
    return node("taskItem", blocks or [EMPTY_PARAGRAPH], checked=checked)


def list_of(items: list[Node], start: int | None) -> Node:
    if start is None:
        made = node(bullet_list_type(tuple(items)), items)
    else:
        made = node("orderedList", items, start=min(max(start, 0), 999_000_000))
    return made.with_attrs(tight=is_tight(made))


def _box_of(block: Node) -> str:
    if block.type != "paragraph" or not block.content:
        return ""
    box = block.content[0].text[:1]
    # Several on a line are the choices of a form.
    return box if box in BOXES and sum(map(block.plain_text().count, BOXES)) == 1 else ""


def _after_box(block: Node) -> Node:
    first, *rest = block.content
    return block.with_content(tidy([first._replace(text=first.text[1:]), *rest]))


def _with_typed_box(entry: Entry) -> Entry:
    if entry.marker is None and not entry.role and (box := _box_of(entry.block)):
        marker = Marker(0, sign=box)
        return Entry(_after_box(entry.block), "", entry.indent + 18, marker)
    return entry


def _grouped(entries: list[Entry]) -> list[Node]:
    blocks: list[Node] = []
    before = ""
    for role, group in groupby(entries, lambda each: each.role):
        run = [each.block for each in group]
        if role == "quote":
            run = [node("blockquote", run)]
        elif role == "code":
            run = _code_blocks(run)
        elif (
            role == "caption" and before == "figure" and (figure := _captioned(blocks[-1], run[0]))
        ):
            blocks[-1], run = figure, run[1:]
        elif run[0] == CONTENTS and before == "contents_title":
            blocks.pop()
        for block in run:
            if block != CONTENTS or blocks[-1:] != [CONTENTS]:
                blocks.append(block)
        before = role
    return blocks


def _code_blocks(run: list[Node]) -> list[Node]:
    """A paragraph is a line of code, unless it has several lines and so is a whole block."""
    blocks = []
    for is_line, group in groupby(
        run, lambda each: each.type == "codeBlock" and "\n" not in each.plain_text()
    ):
        if not is_line:
            blocks += list(group)
        elif code := "\n".join(each.plain_text() for each in group).strip("\n"):
            blocks.append(node("codeBlock", [text(code)]))
    return blocks


def _captioned(figure: Node, caption: Node) -> Node | None:
    """Our exports print an image's title as its caption."""
    if [each.type for each in figure.content] != ["image"]:
        return None
    if [(each.type, each.marks) for each in caption.content] != [("text", ())]:
        return None
    return figure.with_content([figure.content[0].with_attrs(title=caption.plain_text())])
