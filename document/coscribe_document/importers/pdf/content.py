"""What the pages of a PDF show. Lengths are in points, and y grows down the page."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from coscribe_document.tree import Node


@dataclass(eq=False)
class Font:
    name: str
    bold: bool
    italic: bool
    monospaced: bool
    widths: dict[str, float] = field(default_factory=dict)


@dataclass(eq=False, slots=True)
class Word:
    """Or a part of one, where its font or its link changes."""

    text: str
    left: float
    right: float
    y: float
    """Of its baseline."""
    size: float
    font: Font
    page: int
    spaced: bool = False
    """A space comes before it."""
    href: str = ""
    content_id: int = -1
    """What ties it to a tag."""
    is_artifact: bool = False
    marks: tuple[str, ...] = ()
    stands_for: Node | None = None
    """An image, or a call to a note."""


class Rule(NamedTuple):
    """A drawn line: where it lies across its direction, and its two ends along it."""

    at: float
    start: float
    end: float


@dataclass
class Page:
    number: int
    width: float
    height: float
    words: list[Word] = field(default_factory=list)
    pictures: list[Word] = field(default_factory=list)
    """The `y` of each is its top."""
    across: list[Rule] = field(default_factory=list)
    down: list[Rule] = field(default_factory=list)
    is_scan: bool = False
    is_drawn: bool = False


class Line:
    """Words that follow one another on a baseline."""

    def __init__(self, words: list[Word]) -> None:
        self.words = words
        main = max(words, key=lambda each: (len(each.text) > 2, each.size))
        self.y, self.size, self.page = main.y, main.size, main.page
        self.left = min(each.left for each in words)
        self.right = max(each.right for each in words)
        self.text = "".join(" " * each.spaced + each.text for each in words).strip()

    @property
    def is_bold(self) -> bool:
        return all(each.font.bold for each in self.words if any(map(str.isalpha, each.text)))

    @property
    def is_code(self) -> bool:
        return all(each.font.monospaced for each in self.words)


BULLETS = "•◦▪▫■□●○‣⁃∙·➢➤►▶✓✔❖◆◊☐☒☑"
MARKER = re.compile(
    rf"[{BULLETS}\ue000-\uf8ff–—*o-]|\(?(\d{{1,3}}|[a-z]|[ivx]{{2,4}})[.)]|\d{{1,3}}°"
)


def lines_of(words: Iterable[Word], parted: bool = False) -> list[Line]:
    """In the order of the file. With `parted`, a wide gap ends a line, as between columns."""
    rows: list[list[Word]] = []
    for word in words:
        if not rows or not _follows(rows[-1], word, parted):
            rows.append([])
        rows[-1].append(word)
    return [Line(each) for each in rows]


def _follows(row: list[Word], word: Word, parted: bool) -> bool:
    last = row[-1]
    size, gap = max(last.size, word.size), word.left - last.right
    if abs(word.y - last.y) > 0.62 * size or word.page != last.page:
        return False
    word.spaced = gap > 0.2 * size or (word.spaced and not last.stands_for)
    if gap < -2 * size:
        return any("\u0590" <= each.text[:1] <= "\u08ff" for each in (last, word))
    if not parted or (last.font.monospaced and word.font.monospaced):
        return True
    if len(row) == 1:
        is_label = MARKER.fullmatch(last.text) or re.fullmatch(
            r"\d+(\.\d+)+\.?|[IVX]+\.", last.text
        )
        return gap < size * (4 if is_label else 1.2)
    # The spaces of a justified line may be wide, but then they all are.
    return gap < 1.2 * size or gap < 1.3 * (last.left - row[-2].right)
