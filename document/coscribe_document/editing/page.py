"""A document's Markdown, and finding a quoted passage or a section in it."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import accumulate, islice
from typing import NamedTuple
from unicodedata import normalize

from coscribe_document.causes import Explanation, explain, quotation
from coscribe_document.diff import hunks, words
from coscribe_document.errors import DocumentError
from coscribe_document.markdown import MarkdownView
from coscribe_document.tree import Node

APOSTROPHES = "'’ʼ‘"
_SPACE = r"[^\S\r\n]"
_NEWLINE = r"\r?\n"
_LINE = re.compile(r"(?<![^\n])[^\r\n]*(?=[\r\n])|[^\r\n]+")
_INSIDE_NUMBER = re.compile(r"(?<=\d)[.,]?\d|(?<=\d[.,])\d")
_INSIDE_WORD = re.compile(rf"(?<=[^\W_])[^\W_]|{_INSIDE_NUMBER.pattern}")
_PLACES_NAMED = 5


class MissingTarget(DocumentError):
    code = "missing_target"


class AmbiguousTarget(DocumentError):
    code = "ambiguous_target"


class Span(NamedTuple):
    start: int
    stop: int


class Heading(NamedTuple):
    path: tuple[str, ...]
    """The headings above it, then its own text."""
    level: int
    start: int


class Page:
    """A document and its Markdown at one moment, which knows the block at each offset."""

    def __init__(self, tree: Node, view: MarkdownView) -> None:
        pieces = view.pieces(tree)
        self.tree = tree
        self.definitions = view.definitions or []
        self.text = "".join(pieces)
        self.starts = [0, *accumulate(map(len, pieces))]
        """The offset of each block, then the end of the text."""

    @cached_property
    def headings(self) -> list[Heading]:
        found: list[Heading] = []
        above: list[Heading] = []
        for block, start in zip(self.tree.content, self.starts, strict=False):
            if block.type == "heading":
                above = [each for each in above if each.level < block.attrs["level"]]
                path = (*(above[-1].path if above else ()), " ".join(block.plain_text().split()))
                above.append(Heading(path, block.attrs["level"], start))
                found.append(above[-1])
        return found

    def block_at(self, offset: int) -> int:
        return max(min(bisect_right(self.starts, offset), len(self.tree.content)) - 1, 0)

    def path_at(self, offset: int) -> tuple[str, ...]:
        """The headings that an offset falls under."""
        index = bisect_right(self.headings, offset, key=lambda each: each.start)
        return self.headings[index - 1].path if index else ()

    def at(self, span: Span) -> str:
        return self.text[span.start : span.stop]

    def trimmed(self, stop: int) -> int:
        """Just after the last thing that shows before `stop`."""
        while stop and self.text[stop - 1] in " \t\r\n":
            stop -= 1
        return stop

    def lines(self, block: int) -> list[Span]:
        """Without their line ends, or the blank lines after the block."""
        start, stop = self.starts[block], self.trimmed(self.starts[block + 1])
        return [Span(*each.span()) for each in _LINE.finditer(self.text, start, stop)] or [
            Span(start, start)
        ]

    def sections(self, name: str | None, whole: bool = True) -> list[Span]:
        """Each heading of that name and what is under it, with its subsections if `whole`.

        "Budget > Notes" names the "Notes" that is somewhere under "Budget". None names the page.
        """
        if not name:
            return [Span(0, len(self.text))]
        found = []
        for number, heading in enumerate(self.headings):
            if _is_named(heading.path, name):
                later = islice(self.headings, number + 1, None)
                ends = (each.start for each in later if each.level <= heading.level or not whole)
                found.append(Span(heading.start, next(ends, len(self.text))))
        if not found:
            absent = explain("no_such_heading", 'There is no heading "{name}".', name=_short(name))
            raise _missing(absent, _nearest(name, (each.path[-1] for each in self.headings)))
        return found

    def section(self, name: str | None, whole: bool = True) -> Span:
        found = self.sections(name, whole)
        if len(found) > 1:
            paths = [quotation(_short(" > ".join(self.path_at(each.start)[-2:]))) for each in found]
            raise AmbiguousTarget(
                "several_headings",
                "That could be {places:or}. Say which.",
                places=_first_few(paths),
            )
        return found[0]

    def find(self, quote: str, *within: Span) -> Span:
        """The one place of `quote`, whatever its kind of spaces and apostrophes.

        Whole words come before parts of words, and part of a number never counts.
        """
        matches = sorted({each.span() for span in within for each in self._matches(quote, span)})
        for splitting in (_INSIDE_WORD, _INSIDE_NUMBER):
            found = [
                each for each in matches if not any(splitting.match(self.text, at) for at in each)
            ]
            if len(found) == 1:
                return Span(*found[0])
            if found:
                places = [self._place(at) for at, _ in found[: _PLACES_NAMED + 1]]
                raise AmbiguousTarget(
                    "quote_in_several_places",
                    '"{quote}" appears more than once: {places:and}. Quote more of it.',
                    quote=_short(quote),
                    places=_first_few(places),
                )
        near = _nearest(quote, (line for span in within for line in self.at(span).splitlines()))
        if [*within] == self.sections(None):
            absent = explain(
                "quote_not_in_document", '"{quote}" is not in the document.', quote=_short(quote)
            )
        else:
            absent = explain(
                "quote_not_in_part",
                '"{quote}" is not in that part of the document.',
                quote=_short(quote),
            )
        raise _missing(absent, near)

    def _matches(self, quote: str, within: Span) -> Iterator[re.Match[str]]:
        pattern = _pattern(quote)
        match = pattern.search(self.text, *within)
        while match and match[0]:
            yield match
            match = pattern.search(self.text, match.start() + 1, within.stop)

    def _place(self, offset: int) -> Explanation:
        path = self.path_at(offset)
        if self.tree.content[self.block_at(offset)].type == "heading":
            path = path[:-1]
        # A heading that has a twin needs its parent to tell them apart.
        twins = sum(each.path[-1:] == path[-1:] for each in self.headings) > 1
        if not path:
            return explain("at_the_start", "at the start")
        heading = _short(" > ".join(path[-1 - twins :]))
        return explain("under_heading", 'under "{heading}"', heading=heading)


def _is_named(path: tuple[str, ...], name: str) -> bool:
    def same(heading: str, part: str) -> bool:
        return bool(_pattern(part.strip().lstrip("#").strip()).fullmatch(heading))

    *parents, own = name.split(" > ")
    above = iter(path[:-1])
    in_order = all(any(same(heading, parent) for heading in above) for parent in parents)
    return same(path[-1], name) or (same(path[-1], own) and in_order)


def _nearest(quote: str, lines: Iterable[str]) -> str:
    """Returns the most alike text, or "" if none is alike."""
    wanted = _short(quote)
    candidates = [line for line in lines if 2 * len(line) > len(wanted)]
    from rapidfuzz.fuzz import partial_ratio, partial_ratio_alignment
    from rapidfuzz.process import extractOne

    best = extractOne(
        wanted, candidates, scorer=partial_ratio, processor=str.casefold, score_cutoff=50
    )
    place = partial_ratio_alignment(wanted.casefold(), best[0].casefold()) if best else None
    if best is None or place is None:
        return ""
    start = best[0].rfind(" ", 0, place.dest_start + 1) + 1
    return _short(best[0][start:])


def _missing(absent: Explanation, nearest: str) -> MissingTarget:
    if not nearest:
        return MissingTarget.of(absent)
    return MissingTarget(
        "nearest_text", '{reason} The nearest text is "{nearest}".', reason=absent, nearest=nearest
    )


def _first_few(places: list[Explanation]) -> list[Explanation]:
    if len(places) <= _PLACES_NAMED:
        return places
    return [*places[:_PLACES_NAMED], explain("other_places", "others")]


def keep_spelling(quoted: str, changed: str, actual: str) -> str:
    """`changed`, with the spaces and apostrophes of `actual` wherever it repeats `quoted`."""
    old, new, kept = words(quoted), words(changed), words(actual)
    if len(kept) != len(old):
        return changed
    for hunk in reversed(hunks(old, new)):
        kept[hunk.start : hunk.stop] = new[hunk.new_start : hunk.new_stop]
    return "".join(kept)


@lru_cache(64)
def _pattern(quote: str) -> re.Pattern[str]:
    parts = words(normalize("NFC", quote).replace("\r\n", "\n"))
    last = len(parts) - 1
    return re.compile(
        "".join(
            _gap(part, inside=0 < index < last) if part.isspace() else word_pattern(part)
            for index, part in enumerate(parts)
        )
    )


def word_pattern(word: str) -> str:
    """Returns a pattern for a word in NFC, whatever its apostrophes and its form of accents."""
    return "".join(map(_character, word))


def _character(character: str) -> str:
    if character in APOSTROPHES:
        return f"[{APOSTROPHES}]"
    apart = normalize("NFD", character)  # How some systems store an accent.
    return (
        re.escape(character)
        if apart == character
        else f"(?:{re.escape(character)}|{re.escape(apart)})"
    )


def _gap(spaces: str, inside: bool) -> str:
    """Between words a space may be a wrapped line, but a blank line is always a blank line."""
    if not inside:
        return "".join(_NEWLINE if c == "\n" else _SPACE for c in spaces)
    if spaces.count("\n") > 1:
        return rf"(?:{_SPACE}*+{_NEWLINE}){{2,}}{_SPACE}*+"
    return rf"(?=\s){_SPACE}*+(?:{_NEWLINE}(?:{_SPACE}|>)*)?"


def _short(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= 80 else f"{line[:79]}…"
