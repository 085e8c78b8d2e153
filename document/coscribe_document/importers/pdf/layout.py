"""The reading order of a page with no tags: its columns, and the notes at its foot."""

import re
from itertools import accumulate, groupby, pairwise

from coscribe_document.importers.pdf.blocks import Block
from coscribe_document.importers.pdf.content import Line, Page, lines_of
from coscribe_document.importers.pdf.grids import ruled_tables, with_aligned_tables
from coscribe_document.importers.pdf.paragraphs import Column, likely_edge, paragraphs
from coscribe_document.importers.pdf.wording import is_raised

Item = Line | Block
_LONGEST_LINE = 100
"""In words."""


def lay_out(pages: list[Page], body_size: float) -> tuple[list[Column], list[list[Block]]]:
    """The columns of all pages, and their notes, each of which still starts with its number."""
    columns: list[Column] = []
    notes: list[list[Block]] = []
    called: set[str] = set()
    for page in pages:
        raised = (w.text for x in lines_of(page.words) for w in x.words[1:] if is_raised(w, x))
        own = {label for each in raised for label in re.findall(r"\d+|[*†‡]+", each)}
        called |= own
        for column in _page_columns(page, called, body_size):
            notes += _take_notes(column, called, page, body_size)
            columns.append(column)
        called &= own  # A note that found no room is on the next page.
    return columns, notes


def _page_columns(page: Page, called: set[str], body_size: float) -> list[Column]:
    tables = ruled_tables(page)
    lines = lines_of(page.words, parted=True)
    pictures = [Block(lines=[Line([w])], box=(w.left, w.y, w.right)) for w in page.pictures]
    items = [*with_aligned_tables(_with_labels(lines, called, body_size)), *tables, *pictures]
    if not items:
        return []
    left, right = min(_box(each)[0] for each in items), max(_box(each)[2] for each in items)
    full = right - (right - left) / 10
    if sum(a.right > full and b.text[:1].islower() for a, b in pairwise(lines)) < 2:
        right = likely_edge(page)
    return _columns(items, left, right, 0)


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


def _with_labels(lines: list[Line], called: set[str], body_size: float) -> list[Line]:
    """A tab after the number of a note does not make a table."""
    joined: list[Line] = []
    for line in lines:
        is_next = (
            joined and joined[-1].text in called and abs(joined[-1].y - line.y) < line.size / 2
        )
        if is_next and line.size < body_size and line.left - joined[-1].right < 4 * line.size:
            line = Line(joined.pop().words + line.words)
        joined.append(line)
    return joined


def _take_notes(
    column: Column, called: set[str], page: Page, body_size: float
) -> list[list[Block]]:
    """A note starts with a number that is raised in the page's text, and only notes follow it."""
    foot: list[Line] = []
    for item in reversed(column.held):
        if not isinstance(item, Line) or item.size > body_size + 0.3:
            break
        foot.append(item)
    largest = list(accumulate((each.size for each in foot), max))
    notes: list[list[Line]] = []
    for line, size in zip(foot[::-1], largest[::-1], strict=True):
        label = line.words[0].text.rstrip(".")
        if label in called and (notes or size < 0.95 * body_size or _is_set_apart(line, page)):
            called.remove(label)
            notes.append([])
        if notes:
            notes[-1].append(line)
            column.held.pop()
    return [_note(each, column.right) for each in notes]


def _is_set_apart(line: Line, page: Page) -> bool:
    above = (rule for rule in page.across if 0.8 < (line.y - rule.at) / line.size < 2.5)
    is_ruled_off = any(
        abs(r.start - line.left) < 9 and r.end - r.start < page.width / 2 for r in above
    )
    return is_ruled_off or is_raised(line.words[0], line)


def _note(lines: list[Line], edge: float) -> list[Block]:
    label, *words = [word for line in lines for word in line.words]
    body = paragraphs([Column(label.left, edge, [*lines_of(words)])], {})
    return [Block(lines=[Line([label])]), *body]
