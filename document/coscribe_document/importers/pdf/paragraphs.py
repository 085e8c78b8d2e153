"""Lines, in reading order, gathered into paragraphs, list items and code by their look."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from coscribe_document.importers.flow import AS_TEXT, marker_of
from coscribe_document.importers.pdf.blocks import Block, title_key
from coscribe_document.importers.pdf.content import BULLETS, MARKER, Line, Page

_LEADER = re.compile(r"(\. ?){5}\s*\d{1,4}$")
_SENTENCE_END = re.compile(r"[.!?:…][\s»”\")\d]*$")


class Column(NamedTuple):
    left: float
    right: float
    held: list[Line | Block]
    """From top to bottom. A block is a table or a picture."""


def leadings(lines: list[Line]) -> dict[float, float]:
    """For each size of type, the usual distance between two lines of a paragraph."""
    steps = Counter(
        (a.size, round(b.y - a.y, 0))
        for a, b in pairwise(lines)
        if a.size == b.size
        and 0.9 < (b.y - a.y) / a.size < 2.4
        and b.text[:1].islower()
        and len(a.words) > 4
    )
    return {size: step for (size, step), _ in reversed(steps.most_common())}


def likely_edge(page: Page) -> float:
    """No line of a short letter may reach the right margin, which is much like the left one."""
    left = min((each.left for each in page.words), default=0)
    return max([page.width - 1.6 * left, *(each.right for each in page.words)])


def ends_short(line: Line, after: Line, edge: float) -> bool:
    """Whether the first word of the next line would have fitted at the end of this one."""
    breaks = (
        at
        for at, (before, word) in enumerate(pairwise(after.words), 1)
        if word.spaced and not before.text.endswith("«") and word.text[:1] not in "»:;!?€%"
    )
    end = next(breaks, len(after.words))
    wanted = after.words[end - 1].right - after.words[0].left + line.size
    if after.text[:1].islower() or line.text.endswith(("-", "\xad")):
        wanted += 0.25 * (edge - line.left)
    return line.right + wanted < edge


def paragraphs(columns: list[Column], leading: dict[float, float]) -> list[Block]:
    blocks: list[Block] = []
    edge = 0.0
    for column in columns:
        for at, each in enumerate(column.held):
            last = blocks[-1] if blocks else Block("table")
            if isinstance(each, Block):
                if not (at == 0 and _extends(last, each)):
                    blocks.append(each)
                continue
            is_short = bool(last.lines) and ends_short(last.lines[-1], each, edge)
            if _goes_on(last, each, is_short, each.left - column.left, leading):
                last.lines.append(each)
                last.breaks.append(is_short)
                if len(last.lines) == 2 and not last.marker:
                    last.indent = min(last.indent, each.left - column.left)
            else:
                blocks.append(_started(each, column.left))
            edge = column.right
    return blocks


def keep_what_is_no_contents(blocks: list[Block]) -> None:
    """A price list has dots before its numbers too, but its lines name no heading."""
    titles = {title_key(each.text) for each in blocks if each.kind == "paragraph"} - {""}
    for block in blocks:
        if block.kind == "contents":
            named = [title_key(each.text.rstrip("0123456789")) in titles for each in block.lines]
            if 2 * sum(named) < len(named):
                block.kind, block.breaks = "paragraph", [True] * len(named)


def _kind(line: Line) -> str:
    if _LEADER.search(line.text[-30:]):
        return "contents"
    return "code" if line.is_code else "paragraph"


def _label(line: Line) -> str:
    first, *rest = line.words
    if not rest or not MARKER.fullmatch(first.text) or line.is_code:
        return ""
    if marker_of(first.text, 0) == AS_TEXT:
        return ""
    gap = rest[0].left - first.right
    is_set_off = gap > 0.6 * line.size if first.text == "o" else rest[0].spaced
    return first.text if is_set_off or first.text in BULLETS else ""


def _started(line: Line, margin: float) -> Block:
    if _kind(line) == "paragraph" and (label := _label(line)):
        line = Line(line.words[1:])
        marker = marker_of(label, 0)
        return Block("paragraph", [line], [False], 0, marker, line.left - margin, label)
    return Block(_kind(line), [line], [False], indent=line.left - margin)


def _goes_on(
    block: Block, line: Line, is_short: bool, indent: float, leading: dict[float, float]
) -> bool:
    if not block.lines or block.lines[0].words[0].stands_for:
        return False
    last = block.lines[-1]
    step, is_turned = line.y - last.y, line.page != last.page or line.y < last.y - 3 * last.size
    is_close = 0 < step < leading.get(last.size, 1.3 * last.size) + 0.2 * last.size
    if block.kind == "code":
        return _kind(line) == "code" and (is_turned or 0 < step < 4 * last.size)
    if _kind(line) == "contents" or block.kind == "contents":
        return _kind(line) == block.kind
    if line.is_code and (is_short or not is_close):
        return False
    if abs(line.size - last.size) > 0.06 * last.size and not (line.is_code or last.is_code):
        return False
    has_ended = bool(_SENTENCE_END.search(last.text[-12:]))
    if (label := _label(line)) and (is_short or has_ended or label in BULLETS or block.marker):
        return (
            bool(block.marker) and abs(indent - block.indent) < 1 and not is_short and not has_ended
        )
    if block.marker and indent < block.indent - 2 and (is_short or line.text[:1].isupper()):
        return False
    if is_turned:
        return not is_short and not last.is_bold and not (has_ended and line.text[:1].isupper())
    if not is_close or line.left > last.right or line.right < last.left:
        return False
    is_indented = line.size * 0.8 < line.left - last.left < line.size * 5 and not block.marker
    if has_ended and (is_indented or (is_short and len(last.words) > 6)):
        return False
    return not (is_short and last.is_bold and not line.is_bold and len(line.words) > 6)


def _extends(table: Block, more: Block) -> bool:
    """Add the rows of a table that goes on from the page before, less its repeated header."""
    if not (table.rows and more.rows):
        return False
    if len({sum(cell.spans[0] for cell in each.rows[0]) for each in (table, more)}) > 1:
        return False
    is_repeated = [c.text for c in table.rows[0]] == [c.text for c in more.rows[0]]
    table.rows += more.rows[is_repeated:]
    return True
