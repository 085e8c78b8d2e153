"""The checks that a small model's rewrite of a line must pass before anyone sees it."""

import re
from collections import Counter

from coscribe.assistant.small_models import locating, wording
from coscribe_document.editing.inline_text import InlineText
from coscribe_document.tree import Node

_SHORT = 40
"""A line with fewer characters may be all names, and says little of its language."""
_LONGEST_SHARE = 2.5
_SHORTEST_TRANSLATION = 0.6
_FEW_WORDS = 4
_LEAST_KEPT = 0.2
_LEAST_KEPT_IN_NO_LANGUAGE = 0.6
"""A line with no little words is known to be in the same language only by its other words."""
_MOST_OF_THE_REQUEST = 0.6
_REMARK = re.compile(
    r"\((?:note|nb|remarque)\b|^(?:here is|here's|voici|sure|bien sûr|i can.?not|je ne peux)\b",
    re.I,
)


def is_faithful(old: InlineText, new: InlineText, request: str, is_translation: bool) -> bool:
    fits_its_kind = _translates if is_translation else _says_the_same
    return (
        fits_its_kind(old.text, new.text, request)
        and _keeps_figures(old.text, new.text, request, is_translation)
        and _objects(old) == _objects(new)
        and set(wording.ADDRESS.findall(old.text)) == set(wording.ADDRESS.findall(new.text))
        and not _has_stray_text(old.text, new.text, request)
    )


def _translates(old: str, new: str, _request: str) -> bool:
    if len(old) <= _SHORT:
        return True
    language = wording.language_of(old)
    is_untranslated = new == old or (language and language == wording.language_of(new))
    return not is_untranslated and len(new) >= _SHORTEST_TRANSLATION * len(old)


def _says_the_same(old: str, new: str, request: str) -> bool:
    """It is another text in the same language, on the same subject, with no new name or day."""
    languages = {wording.language_of(old), wording.language_of(new)} - {None}
    before = wording.telling_keys(old)
    after = wording.telling_keys(new)
    kept = sum(wording.is_among(key, before) for key in after)
    hides_its_language = wording.language_of(old) and not wording.language_of(new)
    least = _LEAST_KEPT_IN_NO_LANGUAGE if hides_its_language else _LEAST_KEPT
    is_related = len(before) <= _FEW_WORDS or kept >= least * len(after)
    known = before | wording.telling_keys(request)
    invented = [key for key in _names_and_days(new) if not wording.is_among(key, known)]
    return new != old and len(languages) < 2 and is_related and not invented


def _names_and_days(text: str) -> set[str]:
    names = " ".join(re.findall(r"(?<=[\w,] )[A-ZÀ-Ý][a-zà-ÿ]{2,}", text))
    days = {key for key in wording.telling_keys(text) if locating.shapes_in(key) & {"date", "day"}}
    return wording.telling_keys(names) | days


def _keeps_figures(old: str, new: str, request: str, is_translation: bool) -> bool:
    before, after, asked = (set(wording.figures(text)) for text in (old, new, request))
    if is_translation:
        before, after = _on_one_clock(before), _on_one_clock(after)
    return before <= after <= before | asked


def _on_one_clock(figures: set[str]) -> set[str]:
    """A translation may give "18 h" as "6 pm"."""
    return {str(int(run) - 12) if len(run) == 2 and "13" <= run <= "23" else run for run in figures}


def _objects(line: InlineText) -> Counter[Node]:
    """Counts its images, notes, formulas and tags."""
    inlines = line.between(0, len(line.text))
    return Counter(
        each.with_marks(()) for each in inlines if each.type not in ("text", "softBreak")
    )


def _has_stray_text(old: str, new: str, request: str) -> bool:
    """Tells of broken Markdown, a remark, the request pasted in, or a reply that runs on."""
    asked = wording.telling_keys(request) - wording.telling_keys(old)
    pasted = asked & wording.telling_keys(new)
    return (
        not set(new).intersection("[]<>*") <= set(old)
        or bool(_REMARK.search(new) and not _REMARK.search(old))
        or (len(asked) >= _FEW_WORDS - 1 and len(pasted) > _MOST_OF_THE_REQUEST * len(asked))
        or len(new) > _LONGEST_SHARE * len(old) + _SHORT
    )
