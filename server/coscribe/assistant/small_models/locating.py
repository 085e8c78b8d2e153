"""Ranking a document's places by how well a message names them."""

import math
import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from coscribe.assistant.small_models import wording
from coscribe.assistant.small_models.places import TextPlace
from coscribe_document.terms import folded

_SETTING_WEIGHT = 0.6
_SUBJECT_WEIGHT = 2
_SHAPE_WEIGHT = 0.8
_RANK_WEIGHT = 1
_MOST_WORDS = 60
_POSITION = re.compile(
    r"\b(first|second|third|fourth|last|premiere?|deuxieme|troisieme|quatrieme|derniere?)"
    r" (?:para|step|item|point|line|row|task|bullet|etape|ligne|tache|puce)"
)
"""Such a word counts the places, and is not to be looked for in their text."""
_SHAPES = {
    "date": r"\b(?:january|february|march|april|may|june|july|august|(?:septem|octo|novem|decem)b"
    r"|janvier|fevrier|mars|avril|mai\b|juin|juillet|aout)|\d/\d",
    "day": r"\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:lun|mar|mercre|jeu|vendre|same)di"
    r"|dimanche)",
    "time": r"\d\s?(?:h\b|h\d|[ap]m\b)|\d:\d\d",
    "money": r"[€£$]|\b(?:euro|pound|dollar)",
    "share": r"%",
    "phone": r"\b0\d(?:[ .]?\d){7}",
    "number": r"\d",
}
"""A new value most likely replaces one of its own kind."""


class Match(NamedTuple):
    place: TextPlace
    score: float
    own: frozenset[str]
    """The words of the message that its own text has."""
    named: frozenset[str]
    """Those that its text or its setting has."""


def ranked(
    places: Sequence[TextPlace], message: str, subject: str, by_shape: bool = False
) -> list[Match]:
    """Returns the places that share something with the message, the likeliest first.

    Rare words count most, and those of the subject twice. `by_shape`, a place also gains from
    holding a value of the same kind as the message, such as a date.
    """
    stressed = wording.telling_keys(subject)
    typed = [key for key in wording.keys(message) if key not in wording.LITTLE_WORDS]
    asked = [*dict.fromkeys([*sorted(stressed), *typed])][:_MOST_WORDS]

    @cache
    def echoes(written: str) -> list[tuple[str, float]]:
        return [(key, alike) for key in asked if (alike := wording.likeness(key, written))]

    @cache
    def found_in(text: str) -> dict[str, float]:
        pairs = (pair for written in wording.telling_keys(text) for pair in echoes(written))
        return dict(sorted(pairs, key=lambda pair: pair[1]))

    shapes = shapes_in(message) if by_shape else set()
    positions = set(_POSITION.findall(folded(message)))
    evidence = []
    for place in places:
        found = {key: _SETTING_WEIGHT * alike for key, alike in found_in(place.setting).items()}
        ranks = dict.fromkeys(found.keys() & positions, _RANK_WEIGHT)
        found |= {key: alike for key, alike in found_in(place.text).items() if key not in positions}
        found |= ranks
        shared = shapes & shapes_in(place.text) if shapes else ()
        evidence.append(found | {f"<{shape}>": _SHAPE_WEIGHT for shape in shared})
    weights = {
        key: math.log(1 + len(places) / sum(key in found for found in evidence))
        * (_SUBJECT_WEIGHT if key in stressed else 1)
        for key in set().union(*evidence)
    }
    matches = [
        Match(
            place,
            score=round(sum(weights[key] * strength for key, strength in found.items()), 6),
            own=frozenset(found_in(place.text)),
            named=frozenset(found).intersection(asked),
        )
        for place, found in zip(places, evidence, strict=True)
        if found
    ]
    return sorted(matches, key=lambda match: -match.score)


def shapes_in(text: str) -> set[str]:
    """Returns the kinds of value that the text holds, such as "date" and "money"."""
    plain = folded(text)
    return {shape for shape, pattern in _SHAPES.items() if re.search(pattern, plain)}
