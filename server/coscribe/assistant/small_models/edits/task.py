"""One order to carry out on a document, and the refusals that all kinds of edit share."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass

from coscribe.assistant.runs.report import Report
from coscribe.assistant.small_models import locating, wording
from coscribe.assistant.small_models.locating import Match
from coscribe.assistant.small_models.orders import Order
from coscribe.assistant.small_models.places import (
    Path,
    TextPlace,
    places_in,
    section_of,
    textblocks,
)
from coscribe.assistant.small_models.small_model import SmallModel
from coscribe_document.editing.page import MissingTarget
from coscribe_document.editing.replacements import UnsafeChange
from coscribe_document.terms import folded
from coscribe_document.tree import Node

SECTIONS = "section partie rubrique chapitre chapter"
PARAGRAPHS = "paragraph paragraphe para"
SENTENCES = "sentence phrase"
COLUMNS = "column colonne"
ROWS = "row line ligne"
VALUES = "date montant amount prix price heure time"
PARTS = {
    key
    for names in (SECTIONS, PARAGRAPHS, SENTENCES, COLUMNS, ROWS, "item point passage bit")
    for name in names.split()
    for key in (name, f"{name}s")
}
"""These say what kind of thing is meant, and not which one."""
_COUNTED_SENTENCE = re.compile(
    r"\b(?:first|second|third|last|premiere|deuxieme|derniere) (?:sentence|phrase)"
)
"""Places have the rank of their paragraph, and none of their own in it."""
_CLOSE = 0.75
"""With this share of the best score, a place is a rival, and the model chooses."""
_MOST_RIVALS = 4
_EVERYTHING = """text texte document doc everything whole entire letter lettre courrier page
typo spelling grammar mistake error faute coquille orthographe grammaire erreur accord proofread
correct fix check corrige corriger relis relire relecture
translate traduis traduction english french anglais francais"""


def not_found() -> MissingTarget:
    return MissingTarget(
        "passage_not_found",
        "The passage was not found, so nothing was changed. Select it, and ask again.",
    )


def failed_check() -> UnsafeChange:
    return UnsafeChange(
        "small_model_failed_check",
        "The model's result did not pass the checks, so nothing was changed. Select the exact "
        "words, and ask for one change.",
    )


def too_hard() -> UnsafeChange:
    return UnsafeChange(
        "beyond_small_model",
        "This model cannot make that change. Make it by hand, or select a passage and ask for a "
        "simpler one.",
    )


@dataclass(frozen=True, slots=True)
class Task:
    order: Order
    message: str
    tree: Node
    """The document, or the selected passage as if it were one."""
    model: SmallModel
    report: Report
    is_selection: bool = False
    focus: Sequence[Path] = ()
    """The selected paragraphs, if the tree is the document and they say where the order applies."""

    def says(self, names: str) -> bool:
        """Tells whether the message has one of these words, which name parts of a document."""
        return wording.mentions(self.message, names)

    def is_about_everything(self) -> bool:
        """Tells whether the subject names no one part, as "the text" and "the typos" do not."""
        named = wording.telling_keys(self.order.subject)
        is_vague = all(wording.is_among(key, _EVERYTHING.split()) for key in named)
        return is_vague and not self.says(" ".join(PARTS))

    async def places(self) -> list[TextPlace]:
        return await asyncio.to_thread(places_in, self.tree)

    def focused(self, places: Sequence[TextPlace]) -> list[TextPlace]:
        holders = {path[:length] for path in self.focus for length in range(len(path) + 1)}
        return [place for place in places if place.path in holders]

    async def ranked(self, places: Sequence[TextPlace], by_shape: bool = False) -> list[Match]:
        if self.focus:
            return [Match(place, 1, frozenset(), frozenset()) for place in self.focused(places)]
        return await asyncio.to_thread(
            locating.ranked, places, self.message, self.order.subject, by_shape
        )

    async def best(self, matches: Sequence[Match]) -> Match:
        """Returns the clear winner, or the model's choice among rivals. Raises if there is none."""
        if not matches:
            raise not_found()
        rivals = [match for match in matches if match.score >= _CLOSE * matches[0].score]
        rivals = rivals[:_MOST_RIVALS]
        if len(rivals) == 1:
            return rivals[0]
        return rivals[await self.model.choose([each.place.text for each in rivals], self.message)]

    async def named(self, places: Sequence[TextPlace]) -> list[Match]:
        """Ranks the places that have a word of the subject, without which none can be meant."""
        if _COUNTED_SENTENCE.search(folded(self.message)):
            raise not_found()
        subject = wording.telling_keys(self.order.subject) - PARTS - set(VALUES.split())
        matches = await self.ranked(places)
        return [match for match in matches if not subject or match.named & subject]

    def named_headings(self, matches: Sequence[Match]) -> list[Match]:
        """Returns the matches that are headings, if the message means a whole section.

        It does if it speaks of a section, or names half of a heading better than any other place.
        """
        headings = [
            match
            for match in matches
            if match.place.holder == "heading" and len(match.place.path) == 1 and match.own
        ]
        if not headings or self.says(SECTIONS):
            return headings
        first = headings[0]
        is_named = 2 * len(first.own) >= len(wording.telling_keys(first.place.text))
        return headings if first is matches[0] and is_named else []

    async def passage(self) -> list[Path]:
        """Returns the paragraphs of the section, or else the paragraph, that the message names."""
        places = await self.places()
        matches = await self.named(places)
        headings = self.named_headings(matches)
        if headings and not self.says(f"{PARAGRAPHS} {SENTENCES}"):
            inside = section_of(self.tree, headings[0].place.path[0])[1:]
            return [path for at in inside for path in textblocks(self.tree.content[at], (at,))]
        prose = [match for match in matches if match.place.holder not in ("heading", "tableRow")]
        return [(await self.best(one_for_each_line(prose))).place.path]


def one_for_each_line(matches: Sequence[Match]) -> list[Match]:
    """Keeps the best sentence of each paragraph."""
    best: dict[Path, Match] = {}
    for match in matches:
        best.setdefault(match.place.path, match)
    return list(best.values())


def with_siblings(best: Match, matches: Sequence[Match], subject: str) -> list[TextPlace]:
    """Adds the other items or rows of its list or table that the subject names by other words."""
    wanted = wording.telling_keys(subject) - best.named - PARTS
    places = [best.place]
    for match in matches:
        is_sibling = match.place.line[:-1] == best.place.line[:-1] != ()
        if is_sibling and match.own & wanted:
            wanted -= match.own
            places.append(match.place)
    return places
