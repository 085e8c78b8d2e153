"""Finding a quoted passage in a document's Markdown."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice
from unicodedata import normalize

from coscribe_document.diff import hunks, words
from coscribe_document.errors import DocumentError
from coscribe_document.tree import Node

_APOSTROPHES = "'’ʼ‘"
_SPACE = r"[^\S\r\n]"
_NEWLINE = r"\r?\n"
_PLACES_NAMED = 5


class MissingTarget(DocumentError):
    code = "missing_target"


class AmbiguousTarget(DocumentError):
    code = "ambiguous_target"


class SearchableText:
    """A document's Markdown, which knows the block that each offset falls in."""

    def __init__(self, blocks: Sequence[Node], pieces: Sequence[str]) -> None:
        self._blocks = blocks
        self.text = "".join(pieces)
        self.starts = [0, *accumulate(map(len, pieces))]
        """The offset of each block, then the end of the text."""

    def block_at(self, offset: int) -> int:
        return max(min(bisect_right(self.starts, offset), len(self._blocks)) - 1, 0)

    def find(self, quote: str) -> re.Match[str]:
        """The one place of `quote`, whatever its kind of spaces and apostrophes."""
        matches = list(islice(self._matches(_pattern(quote)), _PLACES_NAMED + 1))
        if not matches:
            raise MissingTarget(f'"{_short(quote)}" is not in the document. Quote it exactly.')
        if len(matches) > 1:
            places = [self._place(match.start()) for match in matches[:_PLACES_NAMED]]
            places += ["elsewhere"] * (len(matches) > _PLACES_NAMED)
            raise AmbiguousTarget(
                f'"{_short(quote)}" appears more than once: {", ".join(places[:-1])} and '
                f"{places[-1]}. Quote more of the passage."
            )
        return matches[0]

    def _matches(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        match = pattern.search(self.text)
        while match:
            yield match
            match = pattern.search(self.text, match.start() + 1)

    def _place(self, offset: int) -> str:
        index = self.block_at(offset)
        own = self._blocks[index]
        below = own.attrs["level"] if own.type == "heading" else 7
        for block in reversed(self._blocks[:index]):
            if block.type == "heading" and block.attrs["level"] < below:
                return f'under "{_short(block.plain_text())}"'
        return "at the start"


def keep_spelling(quoted: str, changed: str, actual: str) -> str:
    """`changed`, with the spaces and apostrophes of `actual` wherever it repeats `quoted`."""
    old, new, kept = words(quoted), words(changed), words(actual)
    if len(kept) != len(old):
        return changed
    for hunk in reversed(hunks(old, new)):
        kept[hunk.start : hunk.stop] = new[hunk.new_start : hunk.new_stop]
    return "".join(kept)


def _pattern(quote: str) -> re.Pattern[str]:
    parts = words(normalize("NFC", quote).replace("\r\n", "\n"))
    last = len(parts) - 1
    return re.compile(
        "".join(
            _gap(part, inside=0 < index < last) if part.isspace() else _word(part)
            for index, part in enumerate(parts)
        )
    )


def _word(word: str) -> str:
    return "".join(map(_character, word))


def _character(character: str) -> str:
    if character in _APOSTROPHES:
        return f"[{_APOSTROPHES}]"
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
