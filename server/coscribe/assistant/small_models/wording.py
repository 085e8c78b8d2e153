"""Comparing the words of a loosely typed message with those of a document."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import permutations
from typing import NamedTuple

from coscribe_document.editing.page import Span
from coscribe_document.terms import folded

ADDRESS = re.compile(r"(?:https?://|www\.)\S*[^\s.,;:!?)»\"']|(?<![\w.+-])[\w.+-]++@[\w.-]+\w")
_NUMBER = r"\d{1,3}(?:[ \u00a0\u202f,.]\d{3}(?!\d))+(?:[.,]\d+)?|\d+(?:[.,]\d+)?"
_TIME = re.compile(r"\d\d?(?:\s?h(?:\s?\d\d)?|:\d\d)(?!\w)")
_WORD = re.compile(rf"{ADDRESS.pattern}|{_TIME.pattern}|{_NUMBER}|(?:[^\W\d_]\.){{2,}}|[^\W\d_]+")
_THOUSANDS = re.compile(r"[ \u00a0\u202f,.](?=\d{3}(?!\d))")
_ENGLISH = """a about after all also am an and any are as at be been before but by can could did do
does for from had has have he her him his i if in into is it its just me more my no not now of off
on or our out please s she should so some t than that the their them then there these they this
those to up us was we were what when where which who will with would you your"""
_FRENCH = """a ai apres au aussi aux avant avec bien c ca ce ces cet cette d dans de des donc du
elle elles en est et ete etre fait faut il ils j je l la le les leur leurs lui m ma mais me mes moi
mon n ne nos notre nous on ont ou par pas peux plus pour qu que qui s sa se sera seront ses son sont
stp sur svp t te tous tout toute tu un une vos votre vous y"""
_LANGUAGES = {"en": frozenset(_ENGLISH.split()), "fr": frozenset(_FRENCH.split())}
LITTLE_WORDS = _LANGUAGES["en"] | _LANGUAGES["fr"]
"""Articles, pronouns and the like, which say nothing of a subject."""
_NEAR = 0.8
_POLITE = re.compile(
    r"\b(?:(?:can|could|would|will) (?:you|u)(?: mind)?|would it be possible to"
    r"|if you could|please|pls|stp|svp"
    r"|(?:est.ce que )?(?:tu (?:peux|pourrais)|vous pou[vr]\w+)|(?:peux|pourrais|veux).tu"
    r"|pou[vr]\w+.vous|s.il \w+ pla[iî]t)\b,?\s*",
    re.IGNORECASE,
)


class Word(NamedTuple):
    key: str
    """It has no case, accent or separator of thousands. A time such as "9 h 30" is one word."""
    span: Span


def words_in(text: str) -> Iterator[Word]:
    for found in _WORD.finditer(text):
        key = found[0]
        if _TIME.fullmatch(key):
            key = "".join(key.replace(":", "h").split()).replace("h00", "h")
        elif key[0].isdigit() and "@" not in key:
            key = _THOUSANDS.sub("", key).replace(",", ".")
        elif key.endswith("."):
            key = key.replace(".", "")
        yield Word(folded(key), Span(*found.span()))


def keys(text: str) -> list[str]:
    return [word.key for word in words_in(text)]


def telling_keys(text: str) -> set[str]:
    return set(keys(text)) - LITTLE_WORDS


def is_figure(key: str) -> bool:
    return key[0].isdigit()


def figures(text: str) -> Counter[str]:
    """Counts the runs of digits, so that "4,50", "4.50", "9 h" and "09:00" survive translation."""
    runs = (run for key in keys(text) if is_figure(key) for run in re.findall(r"\d+", key))
    return Counter(filter(None, (run.lstrip("0") for run in runs)))


def likeness(typed: str, written: str) -> float:
    """Gives 1 for the same word, less for another form or a slip of it, and 0 for another word."""
    if typed == written:
        return 1
    if not (typed.isalpha() and written.isalpha()):
        return 0
    shortest = min(len(typed), len(written))
    shared = next((at for at in range(shortest) if typed[at] != written[at]), shortest)
    if shared >= 3 and typed.removesuffix("s") == written.removesuffix("s"):
        return 1
    if shared >= 4 and (shared == shortest or shared >= max(5, shortest - 3)):
        return _NEAR
    return _NEAR if shortest >= 5 and similarity(typed, written) > _NEAR else 0


def similarity(one: str, other: str) -> float:
    """Gives the share of their characters that two texts have in common, in the same order."""
    from rapidfuzz.distance import Indel

    return Indel.normalized_similarity(one, other)


def is_among(key: str, others: Iterable[str]) -> bool:
    return any(likeness(key, other) for other in others)


def mentions(text: str, names: str) -> bool:
    """Tells whether the text has one of the names, or its plural. They are keys, between spaces."""
    return any({key, key.removesuffix("s")} & set(names.split()) for key in keys(text))


def occurrences(phrase: str, text: str) -> list[Span]:
    """Returns where the text has the phrase's words in a row, whatever their case and accents."""
    wanted = keys(phrase)
    words = list(words_in(text))
    written = [word.key for word in words]
    spans: list[Span] = []
    for at in range(len(words) - len(wanted) + 1) if wanted else ():
        is_free = not spans or spans[-1].stop <= words[at].span.start
        if is_free and written[at : at + len(wanted)] == wanted:
            spans.append(Span(words[at].span.start, words[at + len(wanted) - 1].span.stop))
    return spans


def language_of(text: str) -> str | None:
    """Returns "en" or "fr" by the little words that only one of them has, or None in a tie."""
    found = keys(text)
    english, french = (
        sum(key in own and key not in other for key in found)
        for own, other in permutations(_LANGUAGES.values())
    )
    return None if english == french else "en" if english > french else "fr"


def without_courtesy(message: str) -> str:
    """Turns "Could you add a line?" into the order that it is."""
    bare = _POLITE.sub("", message)
    return message if bare == message else bare.strip(" ,?\u00a0\n") or message


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
