"""Fitting the document and the thread into the model's context."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from coscribe.chat import relevance
from coscribe_document.editing.page import Page
from coscribe_document.editing.parts import parts
from coscribe_prompts import assembler
from coscribe_prompts.assembler import BYTES_PER_TOKEN, Exchange, Message, Prompt, Situation

_LONGEST_HISTORY_TOKENS = 6000
_GIST = 100
_MOST_TEMPLATES = 20


@dataclass(frozen=True, slots=True)
class Question:
    message: str
    quote: str | None = None
    images: Sequence[str] = ()
    history: Sequence[Exchange] = ()
    instructions: Mapping[str, str] = field(default_factory=dict)
    templates: Sequence[str] = ()
    """The names of the saved ones that the asker may use."""


class Parts:
    """A document that is too long to show, as numbered parts."""

    def __init__(self, page: Page, budget: int) -> None:
        self._page = page
        self._budget = budget
        self._spans = parts(page, min(budget // 5, 4000) * BYTES_PER_TOKEN)
        self._texts = [page.at(span) for span in self._spans] or [""]

    def read(self, number: int | None, search: str) -> str:
        """That part, or the one that best fits the words."""
        if number is None:
            scores = relevance.scores(search, self._texts)
            number = scores.index(max(scores)) + 1
        if not 1 <= number <= len(self._texts):
            return f"The parts are numbered from 1 to {len(self._texts)}."
        return f"Part {number} of {len(self._texts)}:\n\n{self._texts[number - 1]}"

    def outline(self) -> str:
        room = self._budget // 6 * BYTES_PER_TOKEN
        step = -(-len(self._spans) * 40 // room) or 1
        lines = []
        for number, (start, stop) in list(enumerate(self._spans, 1))[::step]:
            inside = (each.path[-1] for each in self._page.headings if start < each.start < stop)
            opening = " > ".join(self._page.path_at(start)[-2:]) or self._texts[number - 1]
            line = " ".join(f"{number}: {'; '.join([opening[:_GIST], *inside])}".split())
            lines.append(line.encode()[: room * step // len(self._spans)].decode(errors="ignore"))
        return "\n".join(lines)


def fitted(
    situation: Situation, page: Page, question: Question, following: Sequence[Message], budget: int
) -> Prompt:
    """The whole document if it fits, else its outline; then as much of the thread as fits.

    `following` holds this turn's tool calls and their results.
    """
    lasting = "\n".join(question.instructions.values()) or None
    situation = replace(situation, instructions=bool(lasting))
    templates = "\n".join(question.templates[:_MOST_TEMPLATES]) if situation.tools else ""
    data = {
        "templates": templates or None,
        "instructions": lasting,
        "document": page.text,
        "selection": question.quote,
    }

    def build(history: Sequence[Exchange] = (), earlier: str | None = None) -> Prompt:
        shown = {"earlier": earlier, **data}
        prompt = assembler.conversation(
            situation, shown, question.message, history, question.images
        )
        return prompt.followed_by(following)

    if build().tokens() > budget:
        situation, cut = replace(situation, outline=True), Parts(page, budget)
        about = f"{question.message} {question.quote or ''}"
        data = {"outline": cut.outline(), **data, "document": cut.read(None, about)}
    following = list(following)
    for index, each in enumerate(following[:-1]):
        if each["role"] == "tool" and build().tokens() > budget:
            following[index] = each | {"content": "No longer shown, for want of room."}
    room = min(budget - build().tokens(), _LONGEST_HISTORY_TOKENS)
    return build(*_compacted(question.history, room))


def _compacted(history: Sequence[Exchange], room: int) -> tuple[list[Exchange], str | None]:
    """The latest turns whole, and the gist of as many earlier ones as there is room for."""
    whole: list[Exchange] = []
    gists: list[str] = []
    reserved = room // 5
    for exchange in reversed(history):
        gist = f"Asked: {exchange.asked[:_GIST]!r} Answered: {exchange.answered[:_GIST]!r}"
        if not gists and (cost := _cost(*exchange)) <= room - reserved:
            whole.insert(0, exchange)
        elif (cost := _cost(gist)) <= room:
            gists.insert(0, gist)
        else:
            break
        room -= cost
    return whole, "\n".join(gists) or None


def _cost(*texts: str) -> int:
    """Counted as a request is, with what wraps each text."""
    return Prompt([{"role": "assistant", "content": each} for each in texts], [], []).tokens() + 5
