"""Words as search compares them: without case, accents or a plural's ending."""

import re
from collections.abc import Iterator
from unicodedata import normalize

_LONGEST = 40
_MARKS = r"\u00ad\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u3099\u309a"
_UNSPACED = r"\u0e01-\u0e30\u3041-\u3096\u30a1-\u30fa\u3400-\u9fff"
"""Scripts that put no space between words, where each character is a term."""
_ACCENT = re.compile(f"[{_MARKS}]")
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_WRITTEN = re.compile(rf"[{_UNSPACED}]|(?:[^\W_{_UNSPACED}][{_MARKS}]*)+")


def folded(text: str) -> str:
    plain = _ACCENT.sub("", normalize("NFKD", text).casefold())
    return plain.replace("œ", "oe").replace("æ", "ae")


def terms(text: str) -> list[str]:
    """Each is made of letters and digits alone."""
    return [
        (word[:-1] if len(word) > 3 and word[-1] in "sx" else word)[:_LONGEST]
        for word in _WORD.findall(folded(text))
    ]


def written_words(text: str) -> Iterator[re.Match[str]]:
    """The stretches of `text` that its terms come from."""
    return _WRITTEN.finditer(text)
