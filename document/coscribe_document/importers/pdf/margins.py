"""Taking away what every page repeats in its margins: headers, footers, logos and numbers."""

import re
from collections import defaultdict
from collections.abc import Hashable

from coscribe_document.importers.pdf.content import Line, Page, Word, lines_of

_PAGE_NUMBER = re.compile(
    r"[-–— ]*((page|p\.) ?)?\d{1,4}( ?(/|of|sur|de) ?\d{1,4})?[-–— ]*", re.IGNORECASE
)
_MARGIN = 0.12


def strip_margins(pages: list[Page], body_size: float) -> int:
    """Return how many different lines and pictures went."""
    seen: dict[Hashable, list[Line]] = defaultdict(list)
    for page in pages:
        for line in _outer_lines(page):
            for key in _keys(line, page, body_size):
                seen[key].append(line)
        for picture in page.pictures:
            if not _MARGIN < picture.y / page.height < 1 - _MARGIN and not page.is_scan:
                seen[picture.stands_for, round(picture.y)].append(Line([picture]))
    enough = max(2, min(len(pages) // 3, 4))
    gone, count = set[Word](), 0
    for key, lines in seen.items():
        if key in ("number", "artifact") or len({each.page for each in lines}) >= enough:
            words = {word for each in lines for word in each.words}
            count += not words <= gone
            gone |= words
    for page in pages:
        page.words = [each for each in page.words if each not in gone]
        page.pictures = [each for each in page.pictures if each not in gone]
    return count


def _outer_lines(page: Page) -> list[Line]:
    """Those in a margin that a gap sets apart from the body."""
    lines, outer = sorted(lines_of(page.words), key=lambda each: each.y), []
    for side in (lines, lines[::-1]):
        for at, line in enumerate(side[:6]):
            if _MARGIN < line.y / page.height < 1 - _MARGIN:
                break
            is_apart = at + 1 == len(side) or abs(side[at + 1].y - line.y) > 1.7 * line.size
            if is_apart or all(each.is_artifact for each in line.words):
                outer += side[: at + 1]
    return list(dict.fromkeys(outer))


def _keys(line: Line, page: Page, body_size: float) -> list[Hashable]:
    """What it has in common with its like on other pages, where one number may follow theirs."""
    if all(each.is_artifact for each in line.words):
        return ["artifact"]
    if line.size > 1.15 * body_size:
        return []
    if _PAGE_NUMBER.fullmatch(line.text) and not re.fullmatch(r"\d{4}", line.text):
        return ["number"]
    # The header row of a table also comes again on each page.
    if any(r.start < line.y < r.end and line.left < r.at < line.right for r in page.down):
        return []
    text, height = line.text[:300], round(line.y / 6)
    counting = (
        (text[: found.start()], int(found[0]) - page.number, text[found.end() :], height)
        for found in re.finditer(r"\b\d{1,4}\b", text)
    )
    return [(text, height), *counting]
