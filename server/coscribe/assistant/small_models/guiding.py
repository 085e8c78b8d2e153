"""Answering with a model that calls no tools. Code reads the message, and makes the choices."""

import asyncio

from coscribe.assistant.small_models import intents
from coscribe.assistant.small_models.guessing import likely_passage
from coscribe.assistant.small_models.intents import Intent
from coscribe.assistant.small_models.look_guessing import asked_look, template_for
from coscribe.assistant.steps.calls import EmptyReply
from coscribe.assistant.steps.first_prompt import first_prompt
from coscribe.assistant.steps.retouching import retouch
from coscribe.assistant.steps.revising import revise, rewritten, spliced
from coscribe.assistant.steps.work import Work
from coscribe.documents import drafts
from coscribe.documents.service import Place
from coscribe.features.memories.service import one_line
from coscribe.features.templates.requests import TemplateRequest
from coscribe_document.editing.page import Page, Span
from coscribe_document.editing.text_changes import removal, section_replacement


async def guide(work: Work) -> None:
    message = work.question.asked
    intent = intents.intent(message)
    if work.editable_id and await _change_selection(work, work.editable_id, intent):
        return
    if intent is Intent.DRAFT and not work.is_on_file:
        await _draft(work)
        return
    fact = intents.MEMORISING.match(message)
    if fact and not work.is_on_file:
        work.stage.memories.append(one_line(message[fact.end() :]))
        return
    if work.editable_id and await _change_document(work, work.editable_id, intent):
        return
    if intent is Intent.LASTING:
        work.stage.remember(intents.lasting_subject(message) or "", message)
    await work.ask_aloud(await first_prompt(work, {"conversation"}, []))
    if not work.report.text:
        raise EmptyReply("model_answer_empty", "The model sent an empty answer. Try again.")


async def _change_selection(work: Work, document_id: str, intent: Intent) -> bool:
    """Returns whether the message asks for that. "What does this mean?" does not."""
    passage = work.question.passage
    message = work.question.asked
    if passage is None or intent not in (Intent.CHANGE, Intent.REVISE):
        return False
    if intents.DELETING_IT.match(intents.bare(message)):
        await work.stage.change(document_id, drafts.rewriting(passage, "", restore=False))
        return True
    if passage.has_text:
        reason = None if intents.orders_rewrite(message) else drafts.REVIEW
        keeps_formatting = not intents.FORMATTING.search(message)
        await retouch(work, passage, message, reason, keeps_formatting)
    return passage.has_text


async def _change_document(work: Work, document_id: str, intent: Intent) -> bool:
    """Returns whether the message asks for a change whose place code could find."""
    message = work.question.asked
    if look := asked_look(intents.bare(message)):
        await work.stage.restyle(document_id, look, propose=False)
        return True
    if intent is Intent.REVISE:
        await revise(work, document_id, message, drafts.GUESS)
        return True
    if intent is not Intent.CHANGE:
        return False
    page = await work.stage.page(document_id)
    span = await asyncio.to_thread(likely_passage, page, message)
    if span:
        await _propose(work, document_id, page, span)
    return span is not None


async def _propose(work: Work, document_id: str, page: Page, span: Span) -> None:
    message = work.question.asked
    removing = intents.REMOVING.match(intents.bare(message))
    if not removing:
        await work.journal.record_sources()
        splice = await rewritten(work, page, span, message)
    elif removing["section"]:
        splice = section_replacement(page, span, "")
    else:
        splice = removal(page, span)
    wanted = await asyncio.to_thread(spliced, page, [splice], message)
    await work.stage.change(document_id, lambda _: wanted, drafts.GUESS)


async def _draft(work: Work) -> None:
    kind = intents.DRAFTING.match(intents.bare(work.question.asked))
    template = template_for(kind["kind"]) if kind else None
    conditions = {"draft", "letter"} if template == "letter" else {"draft"}
    draft = await work.calls.draft(await first_prompt(work, conditions, []))
    work.report.say_remarks(draft)
    look = TemplateRequest(template=template) if template else None
    await work.stage.create("", draft.text, look, Place(work.stage.project_id))
