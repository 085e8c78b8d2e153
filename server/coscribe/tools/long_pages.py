"""A document that is too long to show, as numbered parts."""

from coscribe.tools import relevance
from coscribe_document.editing.page import Page
from coscribe_document.editing.parts import parts
from coscribe_prompts.assembler import BYTES_PER_TOKEN

GIST = 100


class Parts:
    def __init__(self, page: Page, budget: int) -> None:
        self._page = page
        self._budget = budget
        self._spans = parts(page, min(budget // 5, 4000) * BYTES_PER_TOKEN)
        self._texts = [page.at(span) for span in self._spans] or [""]
        self.count = len(self._texts)

    def choose(self, number: int | None, search: str) -> int:
        """That part, or the one that best fits the words."""
        if number is not None:
            return number
        scores = relevance.scores(relevance.subject(search), self._texts)
        return scores.index(max(scores)) + 1

    def has(self, number: int) -> bool:
        return 1 <= number <= self.count

    def text(self, number: int) -> str:
        return self._texts[number - 1]

    def heading(self, number: int) -> str:
        start = self._spans[number - 1].start if self._spans else 0
        return " > ".join(self._page.path_at(start)[-2:])[: 2 * GIST]

    def read(self, number: int) -> str:
        if not self.has(number):
            return f"The parts are numbered from 1 to {self.count}."
        return f"Part {number} of {self.count}:\n\n{self.text(number)}"

    def outline(self) -> str:
        room = min(self._budget // 6, 4000) * BYTES_PER_TOKEN
        step = -(-len(self._spans) * 40 // room) or 1
        lines = []
        for number, (start, stop) in list(enumerate(self._spans, 1))[::step]:
            inside = (each.path[-1] for each in self._page.headings if start < each.start < stop)
            opening = self.heading(number) or self.text(number)
            line = " ".join(f"{number}: {'; '.join([opening[:GIST], *inside])}".split())
            lines.append(line.encode()[: room * step // len(self._spans)].decode(errors="ignore"))
        return "\n".join(lines)
