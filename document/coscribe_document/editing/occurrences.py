"""Where some words stand in a plain text, and what is written in their place."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import category, normalize

from coscribe_document.diff import hunks, words
from coscribe_document.editing.page import APOSTROPHES, Span, word_pattern
from coscribe_document.terms import UNSPACED

NO_TEXT = "\ufffc"
"""It stands for what no match may cross, such as a formula or a tag."""

_SPACE = r"[^\S\r\n]"
_IN_WORD = re.compile(rf"[^\W{UNSPACED}]")
_NUMBER = re.compile(r"(?:\d{1,3}(?:[ \u00a0\u202f\u2009'’]\d{3}(?!\d))+|\d+)(?:[.,]\d+)*")
_IN_ADDRESS = rf'[^\s<>"«»{NO_TEXT}]'
_ADDRESS = re.compile(
    rf"""(?<![\w.+-])(?:
        (?:[a-z][a-z0-9+.-]*+://|www\.|mailto:){_IN_ADDRESS}++
        | [\w.+-]++@[\w.-]++
        | (?:[\w-]++\.)+(?-i:com|org|net|edu|gov|info|io|eu|fr|be|ch|ca|uk|lu|de)\b
          (?:/{_IN_ADDRESS}*+)?
    ) | &\#?\w++;""",
    re.IGNORECASE | re.VERBOSE,
)
"""A URL, an email address, a bare domain, or an entity of HTML."""


class Written(NamedTuple):
    """New text, with the formatting that the old text has at an offset."""

    text: str
    like: int


class Occurrence(NamedTuple):
    span: Span
    parts: list[Span | Written]
    """What takes its place. A span is old text that stays."""

    def new_text(self, old: str) -> str:
        return "".join(
            old[part.start : part.stop] if isinstance(part, Span) else part.text
            for part in self.parts
        )


class Substitution:
    """One plain text to write in place of another."""

    def __init__(self, find: str, replacement: str, match_case: bool, whole_words: bool) -> None:
        self._match_case = match_case
        self._whole_words = whole_words
        self._old = words(normalize("NFC", find))
        self._new = words(normalize("NFC", replacement))
        self._sources = _sources(self._old, self._new)
        flags = re.NOFLAG if match_case else re.IGNORECASE
        self._pattern = re.compile(_pattern(self._old), flags)
        # A replacement that only respells the words would seem to be there already.
        adds_words = self._pattern.search(replacement) and not self._pattern.fullmatch(replacement)
        self._done = re.compile(f"(?=({_pattern(self._new)}))", flags) if adds_words else None

    def occurrences(self, text: str) -> Iterator[Occurrence]:
        """Yields those that would change, in order. No two of them overlap."""
        match = self._pattern.search(text)
        if not match:
            return
        edges = _Edges(text, self._whole_words)
        done = self._already_replaced(text, edges)
        next_done = next(done, None)
        while match:
            start, stop = match.span()
            while next_done and next_done.stop < stop:
                next_done = next(done, None)
            is_whole = edges.has(start) and edges.has(stop)
            if not is_whole or (next_done and next_done.start <= start):
                match = self._pattern.search(text, start + 1)
                continue
            occurrence = Occurrence(Span(start, stop), list(self._parts(match)))
            if occurrence.new_text(text) != match[0]:
                yield occurrence
            match = self._pattern.search(text, stop)

    def _already_replaced(self, text: str, edges: "_Edges") -> Iterator[Span]:
        """An end of the old text that is no letter may touch a word, so the new text's may too."""
        starts_word = _IN_WORD.match(self._old[0][0])
        ends_word = _IN_WORD.match(self._old[-1][-1])
        for found in self._done.finditer(text) if self._done else ():
            start, stop = found.span(1)
            if (edges.has(start) or not starts_word) and (edges.has(stop) or not ends_word):
                yield Span(start, stop)

    def _parts(self, match: re.Match[str]) -> Iterator[Span | Written]:
        # One capital, as in "M.", starts a word: it is no text in capitals.
        is_in_capitals = match[0].isupper() and sum(map(str.isupper, match[0])) > 1
        for index, word in enumerate(self._new):
            wanted = word.upper() if is_in_capitals and not self._match_case else word
            source = self._sources.get(index)
            if source is None:
                yield Written(wanted, match.start())
                continue
            span = Span(*match.span(source + 1))
            written = match[source + 1]
            is_same_sign = word == self._old[source] and (word.isspace() or word in APOSTROPHES)
            if not is_same_sign and normalize("NFC", written) != wanted:
                yield Written(wanted, span.start)
            elif word.isspace() and not {index - 1, index + 1} & self._sources.keys():
                yield Written(written, match.start())  # It stands between new words.
            else:
                yield span


class _Edges:
    """Where a match may start and stop in one text."""

    def __init__(self, text: str, whole_words: bool) -> None:
        self._text = text
        self._whole_words = whole_words
        self._inside: set[int] = set()
        for address in _ADDRESS.finditer(text):
            length = len(address[0].rstrip(".,:!?)]'’"))
            self._inside.update(range(address.start() + 1, address.start() + length))
        for number in _NUMBER.finditer(text) if whole_words else ():
            self._inside.update(range(number.start() + 1, number.end()))

    def has(self, offset: int) -> bool:
        if offset in (0, len(self._text)):
            return True
        before, after = self._text[offset - 1], self._text[offset]
        if offset in self._inside or _is_accent(after):
            return False
        splits_word = (_IN_WORD.match(before) or _is_accent(before)) and _IN_WORD.match(after)
        return not (self._whole_words and splits_word)


def _is_accent(character: str) -> bool:
    return category(character).startswith("M")


def _pattern(parts: list[str]) -> str:
    """Returns a pattern with a group for each part. Between words, a space is any run of them."""
    groups = []
    for index, part in enumerate(parts):
        if not part.isspace():
            groups.append(word_pattern(part))
        elif 0 < index < len(parts) - 1:
            groups.append(f"{_SPACE}++")
        else:
            groups.append(_SPACE * len(part))
    return "".join(f"({group})" for group in groups)


def _sources(old: list[str], new: list[str]) -> dict[int, int]:
    """Returns, for each new word that is also an old one, the index of the old one."""
    differences = hunks([_likeness(word) for word in old], [_likeness(word) for word in new])
    removed = {index for hunk in differences for index in hunk.old}
    added = {index for hunk in differences for index in hunk.new}
    kept_old = (index for index in range(len(old)) if index not in removed)
    kept_new = (index for index in range(len(new)) if index not in added)
    pairs = dict(zip(kept_new, kept_old, strict=True))
    # Where a space was paired rather than a word, the word still keeps its formatting.
    moved = {_likeness(old[index]): index for index in sorted(removed) if old[index].isalnum()}
    for index in sorted(added):
        if _likeness(new[index]) in moved:
            pairs[index] = moved.pop(_likeness(new[index]))
    return pairs


def _likeness(word: str) -> str:
    if word.isspace():
        return " "
    return "'" if word in APOSTROPHES else word.casefold()
