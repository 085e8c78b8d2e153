"""All that one attempt at a run works with."""

from dataclasses import dataclass

from coscribe.assistant.context.question import Question
from coscribe.assistant.context.sources import Sources
from coscribe.assistant.runs.report import Report
from coscribe.assistant.runs.stage import Stage
from coscribe.assistant.steps.calls import Calls
from coscribe.assistant.steps.journal import Journal
from coscribe.providers.model import Reply
from coscribe_document.editing.page import Page
from coscribe_prompts.assembler import Prompt


@dataclass(frozen=True, slots=True)
class Work:
    question: Question
    calls: Calls
    stage: Stage
    sources: Sources
    report: Report
    journal: Journal
    may_edit: bool
    """The person may edit the open document or suggest in it, or else none is open."""
    is_on_file: bool
    """Nothing but the open document's text can be kept."""

    @property
    def editable_id(self) -> str | None:
        """Returns the id of the open document, if the run may change it."""
        return self.stage.open_id if self.may_edit else None

    async def ask_aloud(self, prompt: Prompt) -> Reply:
        """Calls the model, and shows its words as they come."""
        before = self.report.said
        reply = await self.calls.ask(prompt, self.report.say)
        # Some models reveal only afterwards that their first words were their thinking.
        self.report.said = before + reply.text
        return reply

    async def open_page(self) -> Page | None:
        return await self.stage.page(self.stage.open_id) if self.stage.open_id else None
