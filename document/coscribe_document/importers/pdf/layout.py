"""The reading order of a page with no tags: its columns, and the notes at its foot."""

import re
from itertools import groupby

from coscribe_document.importers.pdf.blocks import Block
from coscribe_document.importers.pdf.content import Line, Page, lines_of
from coscribe_document.importers.pdf.grids import ruled_tables, with_aligned_tables
from coscribe_document.importers.pdf.paragraphs import Column, paragraphs
from coscribe_document.importers.pdf.wording import is_raised

Item = Line | Block
_LONGEST_LINE = 100
"""In words."""


def lay_out(page: Page, body_size: float) -> tuple[list[Column], list[list[Block]]]:
    """Its columns, and its notes, each of which still starts with its number."""
    tables = ruled_tables(page)
    lines, notes = _without_notes(lines_of(page.words, parted=True), page, body_size)
    pictures = [Block(lines=[Line([w])], box=(w.left, w.y, w.right)) for w in page.pictures]
    items = [*with_aligned_tables(lines), *tables, *pictures]
    if not items:
        return [], notes
    left, right = min(_box(each)[0] for each in items), max(_box(each)[2] for each in items)
    # No line of a short letter may reach the margin, which is likely as wide as the left one.
    return _columns(items, left, max(right, page.width - 1.6 * left), 0), notes


def _box(item: Item) -> tuple[float, float, float]:
    return item.box if isinstance(item, Block) else (item.left, item.y - item.size, item.right)


def _columns(items: list[Item], left: float, right: float, depth: int) -> list[Column]:
    gutter = _gutter(items, left, right) if depth < 2 else None
    if gutter is None:
        return [Column(left, right, _in_order(items))]
    columns = []
    ranks = {each: rank for rank, each in enumerate(items)}
    from_top = sorted(items, key=lambda each: _box(each)[1])
    for crosses, group in groupby(from_top, lambda each: _box(each)[0] < gutter < _box(each)[2]):
        band = sorted(group, key=ranks.__getitem__)
        sides = [[i for i in band if (_box(i)[0] < gutter) == first] for first in (True, False)]
        if crosses or not all(sides):
            columns.append(Column(left, right, _in_order(band)))
            continue
        for side in sides:
            edges = min(_box(each)[0] for each in side), max(_box(each)[2] for each in side)
            columns += _columns(side, *edges, depth + 1)
    return columns


def _gutter(items: list[Item], left: float, right: float) -> float | None:
    """Where lines of prose start, side by side with others that end before."""
    prose = [each for each in items if isinstance(each, Line) and len(each.words) >= 3]
    starts = sorted(round(x.left) for x in prose if x.left > left + (right - left) / 4)
    counted = [(len(list(group)), start) for start, group in groupby(starts)]
    for count, start in sorted(counted, reverse=True)[:3]:
        heights = [each.y for each in prose if round(each.left) == start]
        top, bottom = min(heights) - 5, max(heights) + 5
        beside = [each for each in prose if top < each.y < bottom and each.left < start - 2]
        clear = sum(each.right < start - 2 for each in beside)
        if count >= 3 and clear >= 3 and clear > len(beside) / 2:
            return start - 2
    return None


def _in_order(items: list[Item]) -> list[Item]:
    """Stacks of lines, as the file gives them, from the top. So two addresses do not mingle."""
    stacks: list[list[Item]] = []
    for item in items:
        last = stacks[-1][-1] if stacks else None
        if isinstance(item, Line) and isinstance(last, Line):
            is_beside = abs(item.y - last.y) < item.size / 2 and item.left > last.left
            if is_beside and len(last.words) < _LONGEST_LINE:
                item.words[0].spaced = True
                stacks[-1][-1] = Line(last.words + item.words)
                continue
            if 0 < item.y - last.y < 2 * item.size and item.left < last.right:
                stacks[-1].append(item)
                continue
        stacks.append([item])
    stacks.sort(key=lambda stack: _box(stack[0])[1] // 4)
    return [item for stack in stacks for item in stack]


def _without_notes(
    lines: list[Line], page: Page, body_size: float
) -> tuple[list[Line], list[list[Block]]]:
    """A note starts with a number that is raised in the text above, and only notes follow it."""
    called: set[str] = set()
    from_top = sorted(lines, key=lambda each: round(each.y))
    largest_below = [0.0]
    for line in reversed(from_top):
        largest_below.append(max(largest_below[-1], line.size))
    notes: list[list[Line]] = []
    for line, largest in zip(from_top, reversed(largest_below), strict=False):
        label = line.words[0].text.rstrip(".")
        is_ruled_off = notes or any(
            0 < line.y - r.at < 2.5 * line.size and r.end - r.start < page.width / 2
            for r in (page.across if label in called else ())
        )
        is_set_apart = is_ruled_off or is_raised(line.words[0], line) or largest < 0.95 * body_size
        if label in called and is_set_apart and largest <= body_size + 0.3:
            called.remove(label)
            notes.append([])
        if notes:
            notes[-1].append(line)
        else:
            raised = (w.text for w in line.words[1:] if is_raised(w, line))
            called.update(n for each in raised for n in re.findall(r"\d+|[*†‡]+", each))
    taken = {line for note in notes for line in note}
    edge = max((each.right for each in lines), default=0)
    return [each for each in lines if each not in taken], [_note(each, edge) for each in notes]


def _note(lines: list[Line], edge: float) -> list[Block]:
    label, *words = [word for line in lines for word in line.words]
    body = paragraphs([Column(label.left, edge, [*lines_of(words)])], {})
    return [Block(lines=[Line([label])]), *body]
