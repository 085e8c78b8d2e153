"""The few words of a passage that a result or a citation shows."""

from collections.abc import Sequence
from typing import NamedTuple

from coscribe_document.digest import CELL_GAP
from coscribe_document.terms import terms, written_words

_LENGTH = 200
_BEFORE = 50
_QUOTE = 60


class Snippet(NamedTuple):
    text: str
    matches: list[str]
    quote: str
    """From the first match on, within one block or cell."""


def snippet(text: str, wanted: Sequence[str]) -> Snippet:
    """Cuts a snippet around the place that has the most of the terms, whole or as the start of a
    word.
    """
    words = list(written_words(text))
    starts = tuple(wanted)
    hits = [
        (word, term)
        for word in words
        for term in terms(word[0])
        if term in starts or _is_begun(term, starts)
    ]

    def variety(start: int) -> int:
        return len(
            {term for word, term in hits if start <= word.start() < start + _LENGTH - _BEFORE}
        )

    first = max((word.start() for word, _ in hits), key=variety, default=0)
    start = next((word.start() for word in words if word.start() >= first - _BEFORE), 0) * (
        first > _BEFORE
    )
    stop = len(text)
    if stop > start + _LENGTH:
        stop = max(
            (word.end() for word in words if start < word.end() <= start + _LENGTH),
            default=start + _LENGTH,
        )
    shown = "…" * (start > 0) + " ".join(text[start:stop].split()) + "…" * (stop < len(text))
    matches = dict.fromkeys(word[0] for word, _ in hits if start <= word.start() < stop)
    quote = text[first : first + _QUOTE].partition("\n")[0].partition(CELL_GAP)[0]
    return Snippet(shown, list(matches), quote.strip())


def _is_begun(term: str, starts: tuple[str, ...]) -> bool:
    return any(term.startswith(start) for start in starts if len(start) > 3 or start == starts[-1])
