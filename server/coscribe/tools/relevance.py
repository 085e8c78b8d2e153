"""Which of some texts a message is about, judged by the rare words that they share."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from coscribe_document.terms import folded, terms

_STEM = 5
_RESEMBLANCE = 0.4
_COMMON = frozenset(
    """a an and are as at be by for from in is it its not now of on or the this that to was we with
    au aux c ce cet cette d dans de des du en est et il l la le les n ne on ou par pas pour qu que
    qui s sont sur un une y""".split()  # noqa: SIM905
)
_COMMON_TERMS = frozenset(terms(" ".join(_COMMON)))
_ASKING = re.compile(
    r"\b(?:what|which|who|when|where|why|how|does|did|do|about|say|says|tell|me|please"
    r"|quel(?:le)?s?|quoi|quand|comment|combien|pourquoi|dit|dis|moi)\b",
    re.IGNORECASE,
)


def subject(question: str) -> str:
    """Without the words that only make it a question, which are rare in documents."""
    return _ASKING.sub(" ", question)


def search_terms(question: str) -> list[tuple[str, bool]]:
    """For the index: each with whether it is only the start of a word, as a stem is."""
    words = (each for each in terms(subject(question)) if each not in _COMMON_TERMS)
    cut = ((e[:_STEM], True) if e.isalpha() and len(e) >= _STEM else (e, False) for e in words)
    return list(dict.fromkeys(cut))


def stems(text: str) -> set[str]:
    """Without case, accents or endings, so that "carottes" meets "Carotte"."""
    found = re.findall(r"\d+(?:[.,:]\d+)*|[^\W_]+", folded(text))
    return {
        word if word[0].isdigit() else word.rstrip("sx")[:_STEM]
        for word in found
        if word not in _COMMON
    }


def resembles(original: str, rewrite: str) -> bool:
    """Whether a reply is that text rewritten, rather than a remark about it."""
    own = stems(rewrite)
    return len(own & stems(original)) >= _RESEMBLANCE * len(own)


def scores(message: str, texts: Sequence[str]) -> list[float]:
    wanted = stems(message)
    shared = [wanted & stems(text) for text in texts]
    spread = Counter(stem for each in shared for stem in each)
    return [sum(math.log(1 + len(texts) / spread[stem]) for stem in each) for each in shared]
