"""Answering with a model that calls no tools. It makes small choices, and code does the rest."""

from coscribe.assistant.small_models.edits.dispatch import EDITS, carried_out
from coscribe.assistant.small_models.edits.task import Task
from coscribe.assistant.small_models.look_guessing import asked_look, template_for
from coscribe.assistant.small_models.orders import Kind, Order
from coscribe.assistant.small_models.selections import change_selection
from coscribe.assistant.small_models.small_model import SmallModel
from coscribe.assistant.small_models.speaking import ANSWER_TOKENS, DRAFT_TOKENS, speaking_prompt
from coscribe.assistant.steps.calls import EmptyReply
from coscribe.assistant.steps.work import Work
from coscribe.documents import drafts
from coscribe.documents.service import Place
from coscribe.errors import Forbidden
from coscribe.features.memories.service import one_line
from coscribe.features.templates.requests import TemplateRequest
from coscribe_document.tree import EMPTY_DOCUMENT

_LONGEST_INSTRUCTION = 200
_LINE_BY_LINE = (Kind.PROOFREAD, Kind.TRANSLATE)
"""These may take minutes, and a colleague's word must then cost only its own block."""


async def guide(work: Work, has_passed: bool) -> None:
    """Until the model has passed its check, each change to a text is only proposed."""
    message = work.question.asked
    if work.editable_id and not work.question.passage and (look := asked_look(message)):
        await work.stage.restyle(work.editable_id, look, propose=False)
        return
    orders = await SmallModel(work.calls).sort(message)
    kind = orders[0].kind
    if work.editable_id and (kind in EDITS or kind is Kind.OTHER):
        await _edit(work, work.editable_id, orders, None if has_passed else drafts.GUESS)
    elif kind in EDITS and work.stage.open_id:
        raise Forbidden(
            "chat_edit_by_viewer", "You may only read this document, so the chat cannot change it."
        )
    elif kind is Kind.DRAFT and not work.is_on_file:
        await _draft(work)
    elif kind is Kind.MEMORISE and orders[0].subject and not work.is_on_file:
        work.stage.memories.append(one_line(orders[0].subject))
    else:
        if kind is Kind.ALWAYS and len(message) <= _LONGEST_INSTRUCTION:
            work.stage.remember(orders[0].subject, message)
        await work.ask_aloud(await speaking_prompt(work, {"brief"}, ANSWER_TOKENS))
        if not work.report.text:
            raise EmptyReply("model_answer_empty", "The model sent an empty answer. Try again.")


async def _edit(work: Work, document_id: str, orders: list[Order], reason: str | None) -> None:
    page = await work.stage.page(document_id)
    await work.journal.record_sources()
    task = Task(orders[0], work.question.asked, page.tree, SmallModel(work.calls), work.report)
    if passage := work.question.passage:
        draft = await change_selection(task, orders, passage, page)
        await work.stage.change(document_id, draft, reason)
        return
    wanted = await carried_out(task, orders)
    must_fit = orders[0].kind not in _LINE_BY_LINE
    tree = wanted if wanted.content else EMPTY_DOCUMENT
    await work.stage.change(document_id, lambda _: tree, reason, must_fit=must_fit)


async def _draft(work: Work) -> None:
    template = template_for(work.question.asked)
    conditions = {"draft", "letter"} if template == "letter" else {"draft"}
    draft = await work.calls.draft(await speaking_prompt(work, conditions, DRAFT_TOKENS))
    work.report.say_remarks(draft)
    look = TemplateRequest(template=template) if template else None
    await work.stage.create("", draft.text, look, Place(work.stage.project_id))
