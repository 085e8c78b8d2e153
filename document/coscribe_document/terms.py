"""Words as search compares them: without case, accents, a plural's ending or an Arabic article.

After a change to what `terms` gives, raise `index_terms.VERSION`.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple
from unicodedata import category, decimal, normalize

from coscribe_document import clitics

HAN = r"\u3005-\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
HIRAGANA = r"\u3041-\u3096\u309d\u309e"
KATAKANA = r"\u30a1-\u30fa\u30fc-\u30fe\u31f0-\u31ff\uff66-\uff9d"
HANGUL = r"\uac00-\ud7a3\u1100-\u115f"
SOUTHEAST_ASIAN = r"\u0e01-\u0e46\u0e81-\u0ec6\u1000-\u103f\u1780-\u17b3"
"""The letters of Thai, Lao, Burmese and Khmer."""
UNSPACED = HAN + HIRAGANA + KATAKANA + HANGUL + SOUTHEAST_ASIAN
"""In these scripts, no space shows where a word ends, so each character is a term."""

_LONGEST = 40
_INVISIBLE = r"\u00ad\u200c\u200d\u2060\ufe00-\ufe0f\U000e0100-\U000e01ef"
_ACCENTS = r"\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff"
_HEBREW_POINTS = r"\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7"
_ARABIC_POINTS = r"\u0610-\u061a\u0640\u064b-\u065f\u0670\u06d6-\u06ed\u0730-\u074a"
_NUKTAS = r"\u093c\u09bc\u0a3c\u0abc\u0b3c\u0cbc"
_OPTIONAL = re.compile(f"[{_INVISIBLE}{_ACCENTS}{_HEBREW_POINTS}{_ARABIC_POINTS}{_NUKTAS}]")
"""Marks that people leave out. Others make another word, as Indic vowels and kana's voicing do."""
_SYLLABLE_ENDS = r"\u1160-\u11ff\uff9e\uff9f"
"""Letters that complete the one before: the jamo of Hangul, and half-width voicing marks."""
_TYPED_AS = str.maketrans(
    {"œ": "oe", "æ": "ae", "þ": "th", "\u0901": "\u0902"}
    | dict(zip("ıłøđðħŧ", "iloddht", strict=True))
    | dict(zip("ךםןףץ", "כמנפצ", strict=True))
    | dict(zip("ٱةىیک", "اهييك", strict=True))
)
_DIGIT = re.compile(r"(?![0-9])\d")


class Word(NamedTuple):
    """A term, and the stretch of text that it comes from."""

    term: str
    start: int
    end: int


def folded(text: str) -> str:
    """Returns the text decomposed, in lower case, and without the marks that people leave out."""
    decomposed = normalize("NFKD", normalize("NFKD", text).casefold())
    # The short i of Cyrillic is a letter of its own, not an accented one.
    plain = _OPTIONAL.sub("", decomposed.replace("\u0438\u0306", "\u0439"))
    return _DIGIT.sub(lambda digit: str(decimal(digit[0])), plain.translate(_TYPED_AS))


def terms(text: str) -> list[str]:
    """Returns the text's terms in order. Each is made of letters, digits and their marks alone."""
    return [term for written in _word_pattern().findall(text) for term in _terms_of(written)]


def words(text: str) -> Iterator[Word]:
    """Yields the same terms as `terms`, each with its place in the text."""
    for written in _word_pattern().finditer(text):
        for term in _terms_of(written[0]):
            yield Word(term, *written.span())


@lru_cache(maxsize=20_000)
def _terms_of(written: str) -> tuple[str, ...]:
    """Returns one term as a rule, but a character such as ½ stands for several."""
    parts = _word_pattern().findall(normalize("NFC", folded(written)))
    return tuple(clitics.without_article(_singular(part))[:_LONGEST] for part in parts)


def _singular(word: str) -> str:
    return word[:-1] if len(word) > 3 and word[-1] in "sx" else word


@cache
def _word_pattern() -> re.Pattern[str]:
    """Python's `\\w` takes no combining mark, so they are listed, when first needed."""
    common = "".join(_marks(range(0x300, 0x10000)))
    rare = "".join(_marks(chain(range(0x10000, 0x12000), range(0x1E000, 0x1F000))))
    # A class with characters past U+FFFF is slow, so it is tried only on such a character.
    mark = (
        rf"(?:[{common}{_SYLLABLE_ENDS}\u00ad\u200c\u200d\u2060]"
        rf"|(?=[\U00010000-\U000e01ef])[{rare}\U000e0100-\U000e01ef])"
    )
    letter = rf"[^\W_{UNSPACED}]"
    return re.compile(rf"{letter}+(?:{mark}+{letter}*)*+|(?=\w)[{UNSPACED}]{mark}*")


def _marks(codes: Iterable[int]) -> Iterator[str]:
    return (chr(code) for code in codes if category(chr(code))[0] == "M")
