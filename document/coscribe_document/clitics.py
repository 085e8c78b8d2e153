"""The small words that Arabic, Hebrew and Korean join to another. Terms arrive folded."""

import re
from collections.abc import Iterator

_SHORTEST_STEM = 3
_ARABIC_ARTICLE = re.compile(r"^(?:[وف]?(?:[بك]?ال|لل)(?=..))+")
_ARABIC_PREFIXES = (re.compile("[وف]"), re.compile("[وف]?[بكل]"))
_ARABIC_PRONOUNS = ("هما", "كما", "ها", "هم", "هن", "كم", "كن", "نا", "ه", "ك", "ي")
_OPEN_T = "ت"
_CLOSED_T = "ه"
"""The feminine ending, as it is folded. It is written `_OPEN_T` before a pronoun."""
_HEBREW_PREFIXES = re.compile("ו?(?:כ?ש)?[בכלמ]?ה?")
_KOREAN_PARTICLE = re.compile(
    "(?<=..)(?:(?:에서|에게|한테|께서|으로|부터|까지|처럼|보다|[에로와과])[는도만의]?"
    "|[은는이가을를의도만])$"
)


def without_article(term: str) -> str:
    """Removes the Arabic article, with the conjunction and the preposition before it."""
    return _ARABIC_ARTICLE.sub("", term)


def stems(term: str) -> list[str]:
    """Returns what an Arabic or Hebrew term may be without its clitics.

    Only a dictionary could tell a clitic from a word's own letter, so these are indexed beside the
    term, and never replace it.
    """
    if "\u05d0" <= term[0] <= "\u05ea":
        prefixes = _HEBREW_PREFIXES.match(term)
        guesses = [term[length:] for length in range(1, prefixes.end() + 1)] if prefixes else []
    elif "\u0621" <= term[0] <= "\u06d3":
        matches = (pattern.match(term) for pattern in _ARABIC_PREFIXES)
        guesses = [term[prefix.end() :] for prefix in matches if prefix]
        guesses += [stem for word in [term, *guesses] for stem in _without_pronoun(word)]
    else:
        return []
    return [guess for guess in guesses if len(guess) >= _SHORTEST_STEM]


def without_particle(word: str) -> str:
    """Removes what looks like a particle from a Korean word, if two syllables are left."""
    return _KOREAN_PARTICLE.sub("", word)


def _without_pronoun(word: str) -> Iterator[str]:
    for pronoun in _ARABIC_PRONOUNS:
        if word.endswith(pronoun):
            stem = word.removesuffix(pronoun)
            yield stem
            if stem.endswith(_OPEN_T):
                yield stem.removesuffix(_OPEN_T) + _CLOSED_T
