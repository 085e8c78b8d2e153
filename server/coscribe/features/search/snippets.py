"""The few words of a passage or a comment that a result shows."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from coscribe.features.search.parsing import Phrase, Query
from coscribe_document import terms
from coscribe_document.clitics import stems
from coscribe_document.digest import CELL_GAP, without_boxes
from coscribe_document.terms import Word

_LENGTH = 200
_BEFORE = 50
_QUOTE = 60
_NOTHING, _SOME_OF_IT, _WHOLE_PHRASE = range(3)
"""How much of the query a text has."""
_SPACES = re.compile(r"\s+")
_BLOCK_END = re.compile(f"\n|{re.escape(CELL_GAP)}")


class Snippet(NamedTuple):
    text: str
    matches: list[str]
    """The words that were asked for, as the text spells them."""
    highlights: list[tuple[int, int]]
    """Where each phrase or word that was asked for starts and ends in the text."""
    quote: str
    """The phrase. Without one, the words from the first match on, within one block or cell."""


class _Mention(NamedTuple):
    """A place that has a phrase or a word of the query."""

    asked: Phrase
    words: Sequence[Word]

    @property
    def start(self) -> int:
        return self.words[0].start

    @property
    def end(self) -> int:
        return self.words[-1].end


class _Reading(NamedTuple):
    """What one text has of the query."""

    text: str
    words: list[Word]
    mentions: list[_Mention]
    best: _Mention | None
    worth: tuple[int, ...]
    """One of the three levels, then what tells apart the texts of that level."""


def snippet(texts: Iterable[tuple[str, bool]], query: Query, is_begun: bool) -> Snippet:
    """Cuts a snippet around the query's phrase, or else where the most of its words stand closest.

    `texts` are those to choose from, the likeliest first, each with whether the index has a phrase
    of the query for it. If `is_begun`, the query's last word may go on.
    """
    chosen = _Reading("", [], [], None, ())
    for text, has_phrase in texts:
        if chosen.best and not has_phrase:
            break
        reading = _read(without_boxes(text), has_phrase, query, is_begun)
        if reading.worth > chosen.worth:
            chosen = reading
    return _cut(chosen)


def has_all(text: str, query: Query) -> bool:
    """Tells whether a text that is not in the index has all the words and phrases of the query."""
    words = list(terms.words(text))
    found = {mention.asked for mention in _word_mentions(words, query.words, False)}
    missing = [word for word in query.words if (word,) not in found]
    if query.may_go_on and missing and _word_mentions(words, query.words[-1:], True):
        missing = [word for word in missing if word != query.words[-1]]
    has_phrases = all(_phrase_mentions(words, phrase) for phrase in query.phrases)
    return bool(query.ordered) and has_phrases and not missing


def _read(text: str, has_phrase: bool, query: Query, is_begun: bool) -> _Reading:
    words = list(terms.words(text))
    whole = _phrase_mentions(words, query.ordered, is_begun) if len(query.ordered) > 1 else []
    if whole:
        best = max(whole, key=lambda mention: _closeness(text, mention, query))
        return _Reading(text, words, whole, best, (_WHOLE_PHRASE, *_closeness(text, best, query)))

    mentions = [found for phrase in query.phrases for found in _phrase_mentions(words, phrase)]
    if has_phrase and not mentions and (start := _phrase_start(words, query)):
        return _Reading(text, words, [start], start, (_SOME_OF_IT, 0))
    mentions += _word_mentions(words, query.words, is_begun)
    if not mentions:
        return _Reading(text, words, [], None, (_NOTHING,))
    mentions.sort(key=lambda mention: mention.start)
    first = max(range(len(mentions)), key=lambda number: _density(mentions[number:]))
    variety = len({mention.asked for mention in mentions})
    return _Reading(text, words, mentions, mentions[first], (_SOME_OF_IT, variety))


def _phrase_mentions(words: list[Word], phrase: Phrase, is_begun: bool = False) -> list[_Mention]:
    found = []
    for first in range(len(words) - len(phrase) + 1):
        if words[first].term != phrase[0]:
            continue
        run = words[first : first + len(phrase)]
        last = run[-1].term[: len(phrase[-1])] if is_begun else run[-1].term
        if (*(word.term for word in run[:-1]), last) == phrase:
            found.append(_Mention(phrase, run))
    return found


def _phrase_start(words: list[Word], query: Query) -> _Mention | None:
    """Returns the text's last words, if they start a phrase that the next passage ends."""
    for phrase in (query.ordered, *query.phrases):
        for length in range(len(phrase) - 1, 0, -1):
            if tuple(word.term for word in words[-length:]) == phrase[:length]:
                return _Mention(phrase, words[-length:])
    return None


def _word_mentions(words: list[Word], asked: Phrase, is_begun: bool) -> list[_Mention]:
    found = []
    for word in words:
        for form in (word.term, *stems(word.term)):
            if form in asked or (is_begun and form.startswith(asked[-1])):
                found.append(_Mention((form if form in asked else asked[-1],), [word]))
                break
    return found


def _closeness(text: str, mention: _Mention, query: Query) -> tuple[bool, bool, bool]:
    """Tells apart the places of a phrase: the best is spelled as typed, and within one block."""
    written = text[mention.start : mention.end]
    typed = list(terms.words(query.typed))
    spelled = query.typed[typed[0].start : typed[-1].end]
    return (
        written.casefold().split() == spelled.casefold().split(),
        not _BLOCK_END.search(written),
        written.split() == spelled.split(),
    )


def _density(mentions: Sequence[_Mention]) -> tuple[int, int]:
    """Rates a snippet that starts at the first of these: more of the query, then in less room."""
    start = mentions[0].start
    seen = {mentions[0].asked}
    end = start
    for mention in mentions[1:]:
        if mention.start >= start + _LENGTH - _BEFORE:
            break
        if mention.asked not in seen:
            seen.add(mention.asked)
            end = mention.start
    return len(seen), start - end


def _cut(reading: _Reading) -> Snippet:
    text = reading.text
    best = reading.best
    first = best.start if best else 0
    start = 0
    if first > _BEFORE:
        start = next(word.start for word in reading.words if word.start >= first - _BEFORE)
    stop = max(_end_within(reading, start, _LENGTH), best.end if best else 0)
    opening = "…" if start else ""

    def shown_up_to(place: int) -> str:
        return opening + _SPACES.sub(" ", text[start:place])

    shown = [found for found in reading.mentions if start <= found.start and found.end <= stop]
    matches = (text[word.start : word.end] for mention in shown for word in mention.words)
    return Snippet(
        text=shown_up_to(stop) + ("…" if stop < len(text) else ""),
        matches=list(dict.fromkeys(matches)),
        highlights=[
            (len(shown_up_to(lit_from)), len(shown_up_to(lit_to)))
            for lit_from, lit_to in _joined(shown)
        ],
        quote=_quote(reading, start),
    )


def _end_within(reading: _Reading, start: int, length: int) -> int:
    """Returns where to stop so as to take that many characters at most, and cut no word."""
    limit = start + length
    if len(reading.text) <= limit:
        return len(reading.text)
    return max((word.end for word in reading.words if start < word.end <= limit), default=limit)


def _joined(mentions: Sequence[_Mention]) -> list[tuple[int, int]]:
    """Returns their stretches of the text, as one where they overlap or touch."""
    stretches: list[tuple[int, int]] = []
    for mention in mentions:
        if stretches and mention.start <= stretches[-1][1]:
            stretches[-1] = (stretches[-1][0], max(mention.end, stretches[-1][1]))
        else:
            stretches.append((mention.start, mention.end))
    return stretches


def _quote(reading: _Reading, snippet_start: int) -> str:
    text = reading.text
    best = reading.best
    if best and len(best.words) < len(best.asked):
        # The start of a phrase may stand elsewhere too, so the words before it are quoted with it.
        return _BLOCK_END.split(text[snippet_start:])[-1].strip()
    if best and reading.worth[0] == _WHOLE_PHRASE:
        return " ".join(_BLOCK_END.split(text[best.start : best.end]))
    first = best.start if best else 0
    return _BLOCK_END.split(text[first : _end_within(reading, first, _QUOTE)])[0].strip()
