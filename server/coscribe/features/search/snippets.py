"""The few words of a passage that a result or a citation shows."""

from collections.abc import Sequence
from typing import NamedTuple

from coscribe_document.digest import CELL_GAP
from coscribe_document.terms import terms, written_words

_LENGTH, _BEFORE, _QUOTE = 200, 50, 60


class Snippet(NamedTuple):
    text: str
    matches: list[str]
    quote: str
    """From the first match on, within one block or cell."""


def snippet(text: str, wanted: Sequence[str]) -> Snippet:
    """Around the place that has the most of the terms, whole or as the start of a word."""
    words, starts = list(written_words(text)), tuple(wanted)
    found = [(w, t) for w in words for t in terms(w[0]) if t in starts or _is_begun(t, starts)]

    def variety(start: int) -> int:
        return len(
            {term for word, term in found if start <= word.start() < start + _LENGTH - _BEFORE}
        )

    first = max((word.start() for word, _ in found), key=variety, default=0)
    start = next((w.start() for w in words if w.start() >= first - _BEFORE), 0) * (first > _BEFORE)
    stop = len(text)
    if stop > start + _LENGTH:
        stop = max(
            (w.end() for w in words if start < w.end() <= start + _LENGTH), default=start + _LENGTH
        )
    shown = "…" * (start > 0) + " ".join(text[start:stop].split()) + "…" * (stop < len(text))
    matches = dict.fromkeys(word[0] for word, _ in found if start <= word.start() < stop)
    quote = text[first : first + _QUOTE].partition("\n")[0].partition(CELL_GAP)[0]
    return Snippet(shown, list(matches), quote.strip())


def _is_begun(term: str, starts: tuple[str, ...]) -> bool:
    return any(term.startswith(each) for each in starts if len(each) > 3 or each == starts[-1])
