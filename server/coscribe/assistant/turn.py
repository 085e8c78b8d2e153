"""A turn: one message in; an answer, an edit or a new document out."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from coscribe.assistant import intents
from coscribe.assistant.calls import Calls
from coscribe.assistant.context import Question, fitted
from coscribe.assistant.guessing import likely_passage
from coscribe.assistant.host import Host, say_remarks, telling_no_change
from coscribe.assistant.intents import Intent
from coscribe.assistant.look_guessing import asked_look, template_for
from coscribe.assistant.relevance import stems, subject
from coscribe.assistant.revising import revise, rewritten, spliced
from coscribe.assistant.tool_loop import converse
from coscribe.documents import drafts
from coscribe.documents.text_length import weighted_length
from coscribe.features.templates.requests import TemplateRequest
from coscribe.providers.model import ModelFailed
from coscribe_document.editing.merge import EditConflict
from coscribe_document.editing.page import Page, Span
from coscribe_document.editing.passages import Passage
from coscribe_document.editing.replacements import UnsafeChange
from coscribe_document.editing.text_changes import removal, section_replacement
from coscribe_prompts.assembler import Situation

_MOST_IMAGES = 4
_FEW_WORDS = 2
_FEW_CHARACTERS = 24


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
        with telling_no_change(self.host):
            await self._run()

    async def _run(self) -> None:
        passage, question = self.passage, self.question
        intent = Intent.CHANGE if self.action else intents.intent(question.message)
        # "What does this mean?" must not put its answer in place of the passage.
        retouch = intent in (Intent.CHANGE, Intent.REVISE) and self.host.editable
        if passage and retouch and intents.DELETING_IT.match(intents.bare(question.message)):
            await self.host.edit(drafts.rewriting(passage, "", restore=False))
        elif passage and retouch and passage.has_text and await self._is_for_a_rewrite():
            await self._retouch(passage, self.action or question.message)
        else:
            if passage:
                message, images = self.action or question.message, await self._images(passage)
                question = replace(
                    question, message=message, quote=passage.markdown(), images=images
                )
            await question.sources.gather(_topic(question))
            if await self.is_capable():
                # Whatever the model makes of it, a question changes nothing.
                reason = drafts.REVIEW if intent is Intent.ANSWER else None
                await converse(self.calls, self.host, question, tools=True, reason=reason)
            else:
                await self._guide(question, intent)

    @property
    def _may_replace_selection(self) -> bool:
        return bool(self.action) or intents.orders_rewrite(self.question.message)

    async def _is_for_a_rewrite(self) -> bool:
        """Tells whether to ask for a plain rewrite, rather than let the model choose what to do."""
        message = self.question.message
        # "More formal" can only be about the selection itself.
        is_terse = (
            len(message.split()) <= _FEW_WORDS and weighted_length(message) <= _FEW_CHARACTERS
        )
        return self._may_replace_selection or is_terse or not await self.is_capable()

    async def _retouch(self, passage: Passage, instruction: str, again: bool = True) -> None:
        reply = await self.calls.rewrite(passage.markdown(), instruction, retouch=True)
        say_remarks(self.host, reply)
        reason = None if self._may_replace_selection else drafts.REVIEW
        restore = not intents.FORMATTING.search(instruction)
        try:
            await self.host.edit(drafts.rewriting(passage, reply.text, restore), reason)
        except (EditConflict, UnsafeChange) as refusal:
            if not again:
                raise
            if isinstance(refusal, EditConflict):
                passage = await asyncio.to_thread(
                    passage.as_it_is_in, (await self.host.page()).tree
                )
            else:
                instruction = f"{instruction}\n{refusal}"
            await self._retouch(passage, instruction, again=False)

    async def _images(self, passage: Passage) -> list[str]:
        if not passage.images or (passage.has_text and not self.calls.provider.sees):
            return []
        if not self.calls.provider.sees:
            raise ModelBlind(
                "model_blind", "This model cannot see images, so the image was not sent."
            )
        keeper = self.host.keeper
        found = [await keeper.image(src) for src in passage.images[:_MOST_IMAGES]] if keeper else []
        if not passage.has_text and not any(found):
            raise ModelFailed(
                "image_not_stored",
                "This image is not stored here, so the model cannot be shown it.",
            )
        return [url for url in found if url]

    async def _guide(self, question: Question, intent: Intent) -> None:
        """Code makes the choices that the model cannot, and a person reviews what comes of them."""
        calls, host, message = self.calls, self.host, question.message
        if intent is Intent.DRAFT and host.keeper:
            kind = intents.DRAFTING.match(intents.bare(message))
            name = template_for(kind["kind"]) if kind else None
            page = await host.page() if host.has_document else None
            situation = Situation(drafting=True, letter=name == "letter")
            prompt = await asyncio.to_thread(fitted, situation, page, question, [], calls.budget)
            look = TemplateRequest(template=name) if name else None
            draft = await calls.draft(prompt)
            say_remarks(host, draft)
            await host.keeper.create("", draft.text, look)
            return
        if host.keeper and (fact := intents.MEMORISING.match(message)):
            await host.keeper.propose_memory(message[fact.end() :])
            return
        if host.editable and (look := asked_look(intents.bare(message))):
            await host.edit(drafts.changing_template([await host.look_change(look)]))
            return
        if intent is Intent.REVISE and host.editable:
            await revise(calls, host, message, drafts.GUESS)
            return
        if intent is Intent.CHANGE and host.editable:
            page = await host.page()
            if span := await asyncio.to_thread(likely_passage, page, message):
                await self._propose(page, span, message)
                return
        if intent is Intent.LASTING and host.keeper:
            await host.keeper.remember(intents.lasting_subject(message) or "", message)
        await converse(calls, host, question, tools=False)

    async def _propose(self, page: Page, span: Span, message: str) -> None:
        removing = intents.REMOVING.match(intents.bare(message))
        if not removing:
            splice = await rewritten(self.calls, self.host, page, span, message)
        elif removing["section"]:
            splice = section_replacement(page, span, "")
        else:
            splice = removal(page, span)
        wanted = await asyncio.to_thread(spliced, page, [splice], message)
        await self.host.edit(drafts.merging(page, wanted), drafts.GUESS)


def _topic(question: Question) -> str:
    """What to look for. "And its price?" is about the message before."""
    follows = question.history and len(stems(subject(question.message))) <= _FEW_WORDS
    earlier = question.history[-1].asked if follows else ""
    return " ".join(filter(None, [question.message, question.quote, earlier]))
