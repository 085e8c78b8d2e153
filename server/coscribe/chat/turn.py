"""A turn: one message in; an answer, an edit or a new document out."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from coscribe.chat import intents
from coscribe.chat.calls import Calls
from coscribe.chat.context import Question, fitted
from coscribe.chat.guessing import likely_passage
from coscribe.chat.host import Host
from coscribe.chat.intents import Intent
from coscribe.chat.revising import revise, rewritten, spliced
from coscribe.chat.tool_loop import converse
from coscribe.providers.model import ModelFailed
from coscribe.workspace import drafts
from coscribe_document.diff import Splice
from coscribe_document.editing.merge import EditConflict
from coscribe_document.editing.passages import Passage
from coscribe_prompts.assembler import Situation

_MOST_IMAGES = 4


class ModelBlind(ModelFailed):
    code = "model_blind"


@dataclass(frozen=True, slots=True)
class Turn:
    calls: Calls
    host: Host
    question: Question
    is_capable: Callable[[], Awaitable[bool]]
    """Whether the model can choose a target through a tool."""
    passage: Passage | None = None
    action: str | None = None
    """The instruction of a ready action, for which the message is only a label."""

    async def run(self) -> None:
        passage, question = self.passage, self.question
        intent = Intent.CHANGE if self.action else intents.intent(question.message)
        # "What does this mean?" must not put its answer in place of the passage.
        retouch = intent in (Intent.CHANGE, Intent.REVISE) and self.host.editable
        if passage and passage.has_text and retouch:
            await self._retouch(passage, self.action or question.message)
            return
        if passage:
            message = self.action or question.message
            images = await self._images(passage)
            question = replace(question, message=message, quote=passage.markdown(), images=images)
        if await self.is_capable():
            await converse(self.calls, self.host, question, tools=True)
        else:
            await self._guide(question, intent)

    async def _retouch(self, passage: Passage, instruction: str, again: bool = True) -> None:
        text = await self.calls.rewrite(passage.markdown(), instruction, retouch=True)
        try:
            await self.host.edit(drafts.rewriting(passage, text))
        except EditConflict:
            if not again:
                raise
            now = await asyncio.to_thread(passage.as_it_is_in, (await self.host.page()).tree)
            await self._retouch(now, instruction, again=False)

    async def _images(self, passage: Passage) -> list[str]:
        if not passage.images or (passage.has_text and not self.calls.provider.sees):
            return []
        if not self.calls.provider.sees:
            raise ModelBlind("This model cannot see images, so the image was not sent.")
        keeper = self.host.keeper
        found = [await keeper.image(src) for src in passage.images[:_MOST_IMAGES]] if keeper else []
        if not passage.has_text and not any(found):
            raise ModelFailed("This image is not stored here, so the model cannot be shown it.")
        return [url for url in found if url]

    async def _guide(self, question: Question, intent: Intent) -> None:
        """Code makes the choices that the model cannot, and a person reviews what comes of them."""
        calls, host, message = self.calls, self.host, question.message
        if intent is Intent.DRAFT and host.keeper:
            page, situation = await host.page(), Situation(drafting=True)
            prompt = await asyncio.to_thread(fitted, situation, page, question, [], calls.budget)
            await host.keeper.create("", (await calls.ask(prompt)).text)
        elif intent is Intent.REVISE and host.editable:
            await revise(calls, host, message, drafts.GUESS)
        elif intent is not Intent.CHANGE or not host.editable or not await self._guess(message):
            subject = intents.lasting_subject(message) if intent is Intent.LASTING else None
            if host.keeper and subject:
                await host.keeper.remember(subject, message)
            await converse(calls, host, question, tools=False)

    async def _guess(self, message: str) -> bool:
        page = await self.host.page()
        span = await asyncio.to_thread(likely_passage, page, message)
        if span is None:
            return False
        if intents.REMOVING.match(intents.bare(message)):
            line_end = page.text.find("\n", span.stop - 1) + 1 or len(page.text)
            splice = Splice(span.start, line_end, "")
        else:
            splice = await rewritten(self.calls, page, span, message)
        wanted = await asyncio.to_thread(spliced, page, [splice])
        await self.host.edit(drafts.merging(page, wanted), drafts.GUESS)
        return True
