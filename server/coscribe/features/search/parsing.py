"""What someone asks for, read from what they typed in the search box."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from coscribe_document import terms
from coscribe_document.clitics import without_particle
from coscribe_document.index_terms import LONGEST_PHRASE
from coscribe_document.terms import Word

_QUOTATION_MARK = re.compile('["“”„‟«»‹›「」『』＂]')
_SCRIPTS = re.compile(
    f"(?P<han>[{terms.HAN}])|(?P<hangul>[{terms.HANGUL}])|(?P<hiragana>[{terms.HIRAGANA}])"
    f"|(?P<katakana>[{terms.KATAKANA}])|(?P<southeast_asian>[{terms.SOUTHEAST_ASIAN}])"
)
_LONGEST_HAN_WORD = 3

Phrase = tuple[str, ...]


class Query(NamedTuple):
    typed: str
    ordered: Phrase
    """All its terms. A document that has them side by side ranks first."""
    words: Phrase
    """The terms that a document must have, anywhere."""
    phrases: Sequence[Phrase]
    """The phrases that a document must have."""
    is_quoted: bool
    may_go_on: bool
    """The last of `words` may be only the start of a word."""


def parse(typed: str) -> Query:
    """Reads words, and phrases between quotation marks. A mark that is not closed is ignored."""
    parts = _QUOTATION_MARK.split(typed)
    ordered: list[str] = []
    required: list[Phrase] = []
    is_quoted = False
    may_go_on = False
    for number, part in enumerate(parts):
        words = list(terms.words(part))[: LONGEST_PHRASE - len(ordered)]
        if not words:
            continue
        ordered += [word.term for word in words]
        if number % 2 and number < len(parts) - 1:
            required.append(tuple(word.term for word in words))
            is_quoted = True
            may_go_on = False
        else:
            required += [phrase for run in _runs(words) for phrase in _required_of(run)]
            may_go_on = not _script(words[-1])
    return Query(
        typed=typed,
        ordered=tuple(ordered),
        words=tuple(phrase[0] for phrase in required if len(phrase) == 1),
        phrases=[phrase for phrase in dict.fromkeys(required) if len(phrase) > 1],
        is_quoted=is_quoted,
        may_go_on=may_go_on,
    )


def _script(word: Word) -> str | None:
    """Names the word's script, if that is one where each character is a term."""
    match = _SCRIPTS.match(word.term)
    return match.lastgroup if match else None


def _runs(words: Sequence[Word]) -> Iterator[list[Word]]:
    """Groups the characters of such a script that touch. Any other word stands alone."""
    run = [words[0]]
    for word in words[1:]:
        if _script(word) and _script(word) == _script(run[-1]) and word.start <= run[-1].end:
            run.append(word)
        else:
            yield run
            run = [word]
    yield run


def _required_of(run: Sequence[Word]) -> list[Phrase]:
    """Returns what a document must have of a run, which is as a rule all of it, side by side."""
    ordered = tuple(word.term for word in run)
    script = _script(run[0])
    if script == "han" and len(run) > _LONGEST_HAN_WORD:  # Several words, and none knows which.
        return [(term,) for term in ordered]
    if script == "hangul":
        return [ordered[: len(without_particle("".join(ordered)))]]
    return [ordered]
