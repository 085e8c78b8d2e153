"""Fitting the document, other sources and the earlier turns into a run's first prompt."""

from collections.abc import Callable, Sequence, Set
from typing import Any

from coscribe.assistant.context.history import Told
from coscribe.assistant.context.question import Question
from coscribe.assistant.context.sources import Sources
from coscribe.tools import relevance
from coscribe.tools.long_pages import GIST, Parts
from coscribe.tools.workspace import ReadingSize
from coscribe_document.editing.page import Page
from coscribe_prompts import assembler
from coscribe_prompts.assembler import BYTES_PER_TOKEN, Prompt, cost
from coscribe_prompts.catalogue import ACTIONS

_LONGEST_CATALOGUE_TOKENS = 3000
_BRIEF_CATALOGUE_TOKENS = 250
_BRIEF_PASSAGES_TOKENS = 900
_LEAST_FOR_SOURCES = 1500
_LEAST_FOR_A_PASSAGE = 600
_MOST_TEMPLATES = 20
_TAGS_TOKENS = 60
_LEAST_FOR_STEPS = 450
"""A step's calls and results always have this many tokens, or an eighth of the budget."""
_ROOMY = 4000
"""With a smaller budget, the system prompt leaves out what a model can do without."""


def reading_size(budget: int) -> ReadingSize:
    """Sizes the parts of a long document, so that one always fits beside the first prompt."""
    return ReadingSize(whole_bytes=budget // 12 * BYTES_PER_TOKEN, parts_budget=budget * 2 // 5)


class Opening:
    """The document goes whole if it fits, else as its outline. Then come sources, then history.

    Under the condition "brief" the prompt is for a small model, which reads slowly. It then always
    starts with the same few lines and the document, and shows less of other documents.
    """

    def __init__(
        self,
        question: Question,
        conditions: Set[str],
        tools: Sequence[dict[str, Any]],
        budget: int,
        selection: str | None,
        worded: Callable[[str], str] = str,
    ) -> None:
        self._worded = worded
        self._question = question
        self._conditions = {"sees data", *conditions, *(["roomy"] if budget >= _ROOMY else [])}
        self._tools = tools
        self._whole_budget = budget
        self._budget = budget - (max(budget // 8, _LEAST_FOR_STEPS) if tools else 0)
        memory = _remembered(question, budget // 12)
        lasting = "\n".join(filter(None, [question.standing, *question.instructions.values()]))
        templates = "\n".join(question.templates[:_MOST_TEMPLATES]) if tools else ""
        self._is_brief = "brief" in conditions
        self._stable: dict[str, str | None] = {
            **({"document": None, "now": question.today} if self._is_brief else {}),
            "templates": templates or None,
            "memory": memory,
            "instructions": lasting or None,
            "document": None,
            "outline": None,
            "catalogue": None,
        }
        self._fresh: dict[str, str | None] = {
            "document": None,
            "passages": None,
            "place": question.place if tools else None,
            "selection": selection,
            "now": None if self._is_brief else question.now,
        }
        self._conditions |= {name for name in ("memory", "instructions") if self._stable[name]}

    def fill(self, page: Page | None, sources: Sources) -> None:
        """Adds the document and the sources. It reads whole texts, so it belongs on a thread."""
        if sources.has_any:
            self._conditions |= {"sources", "citing"}
        elif self._tools and "roomy" in self._conditions:
            self._conditions.add("citing")
        history = Told(self._question.history.exchanges).tokens()
        if page:
            for_sources = min(_LEAST_FOR_SOURCES, self._budget // 5) if sources.has_any else 0
            self._show(page, spared=for_sources + min(history, self._budget // 8))
        room = self.room() - _TAGS_TOKENS
        if sources.has_any and room > 3 * GIST:
            # Its size is in steps, so that a longer message seldom changes this stable part.
            size = min(max(room // 4 // 250 * 250, room // 8), _LONGEST_CATALOGUE_TOKENS)
            size = min(size, _BRIEF_CATALOGUE_TOKENS) if self._is_brief else size
            catalogue = sources.catalogue(size)
            room -= cost(catalogue)
            room -= min(history, max(room - _LEAST_FOR_A_PASSAGE, 0), room // 2)
            if self._is_brief and not sources.attached.ids:
                room = min(room, _BRIEF_PASSAGES_TOKENS)
            self._stable["catalogue"] = catalogue
            self._fresh["passages"] = sources.passages(room)

    def room(self) -> int:
        """Returns the tokens that are left for the history."""
        return self._budget - self.prompt(Told()).tokens()

    def prompt(self, told: Told) -> Prompt:
        stable = {**self._stable, "earlier": told.earlier}
        conditions = {"brief"} if self._is_brief else self._conditions
        history = [turn._replace(asked=self._worded(turn.asked)) for turn in told.exchanges]
        asked = self._worded(self._question.asked)
        if self._is_brief and self._fresh["passages"]:  # Without any, it would cite all the same.
            asked = f"{ACTIONS['cite']}\n\n{asked}"
        return assembler.conversation(conditions, self._tools, stable, history, self._fresh, asked)

    def _show(self, page: Page, spared: int) -> None:
        self._stable["document"] = page.text
        if self.room() >= spared:
            return
        parts = Parts(page, reading_size(self._whole_budget).parts_budget)
        if parts.count > 1:
            topic = f"{self._question.asked} {self._fresh['selection'] or ''}"
            likeliest = parts.choose(None, topic)
            self._conditions.add("outline")
            self._stable["document"] = None
            self._stable["outline"] = parts.outline()
            self._fresh["document"] = parts.read(likeliest)


def _remembered(question: Question, room: int) -> str | None:
    """Returns all the memories, or else those that the message is most about, then the latest."""
    scores = relevance.scores(question.message, question.memories)
    kept = set()
    for _, memory in sorted(zip(scores, question.memories, strict=True), key=lambda one: -one[0]):
        room -= cost(memory)
        if room >= 0:
            kept.add(memory)
    return "\n".join(memory for memory in question.memories if memory in kept) or None
