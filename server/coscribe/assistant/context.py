"""Fitting the document, other sources and the thread into the model's context."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from coscribe.assistant import relevance
from coscribe.assistant.long_pages import GIST, Parts
from coscribe.assistant.sources import Sources
from coscribe_document.editing.page import Page
from coscribe_prompts import assembler
from coscribe_prompts.assembler import Exchange, Message, Prompt, Situation, cost

_LONGEST_HISTORY_TOKENS, _LONGEST_CATALOGUE_TOKENS, _LEAST_FOR_SOURCES = 6000, 3000, 1500
_MOST_TEMPLATES = 20
_TAGS_TOKENS, _LEAST_READING_TOKENS = 30, 600
_TOOLS_TOKENS = 2300
"""About what the system prompt and the tools take."""


@dataclass(frozen=True, slots=True)
class Question:
    message: str
    quote: str | None = None
    images: Sequence[str] = ()
    history: Sequence[Exchange] = ()
    instructions: Mapping[str, str] = field(default_factory=dict)
    templates: Sequence[str] = ()
    """The names of the saved ones that the asker may use."""
    standing: str = ""
    """The project's instructions."""
    memories: Sequence[str] = ()
    sources: Sources = field(default_factory=Sources)
    attached: Sequence[str] = ()
    """The ids of the attachments that came with this message."""

    def reading_budget(self, budget: int) -> int:
        """What sizes a long document's parts: less, if they share the context with sources."""
        free = budget - _TOOLS_TOKENS - cost(f"{self.message}{self.quote}{self.standing}")
        shared = max(min(budget, 2 * free), _LEAST_READING_TOKENS)
        return shared * 3 // 5 if self.sources.has_any else shared


def fitted(
    situation: Situation,
    page: Page | None,
    question: Question,
    following: Sequence[Message],
    budget: int,
) -> Prompt:
    """The whole document if it fits, else its outline; then the sources; then the thread.

    `following` holds this turn's tool calls and their results.
    """
    sources, memory = question.sources, _remembered(question, budget // 12)
    lasting = "\n".join(filter(None, [question.standing, *question.instructions.values()])) or None
    situation = replace(
        situation,
        document=page is not None,
        instructions=bool(lasting),
        memory=bool(memory),
        sources=sources.has_any,
        others=sources.has_documents,
    )
    templates = "\n".join(question.templates[:_MOST_TEMPLATES]) if situation.tools else ""
    data = {
        "templates": templates or None,
        "memory": memory,
        "instructions": lasting,
        "catalogue": None,
        "passages": None,
        "outline": None,
        "document": page.text if page else None,
        "selection": question.quote,
    }

    def build(history: Sequence[Exchange] = (), earlier: str | None = None) -> Prompt:
        shown = {"earlier": earlier, **data}
        prompt = assembler.conversation(
            situation, shown, question.message, history, question.images
        )
        return prompt.followed_by(following)

    def left() -> int:
        return budget - build().tokens()

    if page and left() < min(_LEAST_FOR_SOURCES, budget // 5) * sources.has_any:
        cut = Parts(page, question.reading_budget(budget))
        if cut.count > 1:
            part = cut.choose(None, f"{question.message} {question.quote or ''}")
            situation = replace(situation, outline=True)
            data |= {"outline": cut.outline(), "document": cut.read(part)}
    following = list(following)
    for index, each in enumerate(following[:-1]):
        if each["role"] == "tool" and left() < 0:
            following[index] = each | {"content": "No longer shown, for want of room."}
    if sources.has_any and (room := left() - _TAGS_TOKENS) > 4 * GIST:
        told = sum(_cost(*each) for each in question.history)
        room -= min(told, room // 4, _LONGEST_HISTORY_TOKENS)
        data["catalogue"] = listed = sources.catalogue(min(room // 4, _LONGEST_CATALOGUE_TOKENS))
        data["passages"] = sources.passages(room - cost(listed))
    return build(*_compacted(question.history, min(left(), _LONGEST_HISTORY_TOKENS)))


def _remembered(question: Question, room: int) -> str | None:
    """All, or else those that the message is most about, then the latest."""
    scores = relevance.scores(question.message, question.memories)
    kept = []
    for _, each in sorted(zip(scores, question.memories, strict=True), key=lambda one: -one[0]):
        if (room := room - cost(each)) >= 0:
            kept.append(each)
    return "\n".join(kept) or None


def _compacted(history: Sequence[Exchange], room: int) -> tuple[list[Exchange], str | None]:
    """The latest turns whole, and the gist of as many earlier ones as there is room for."""
    whole: list[Exchange] = []
    gists: list[str] = []
    reserved = room // 5
    for exchange in reversed(history):
        gist = f"Asked: {exchange.asked[:GIST]!r} Answered: {exchange.answered[:GIST]!r}"
        if not gists and (price := _cost(*exchange)) <= room - reserved:
            whole.insert(0, exchange)
        elif (price := _cost(gist)) <= room:
            gists.insert(0, gist)
        else:
            break
        room -= price
    return whole, "\n".join(gists) or None


def _cost(*texts: str) -> int:
    """Counted as a request is, with what wraps each text."""
    return Prompt([{"role": "assistant", "content": each} for each in texts], [], []).tokens() + 5
