"""Tools that only make sense in a conversation. They take the run's work, not only its stage."""

from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints

from coscribe.assistant.runs.views import PlanItem
from coscribe.assistant.steps.revising import revise
from coscribe.assistant.steps.work import Work
from coscribe.documents import drafts
from coscribe.errors import WrongCall
from coscribe.features.memories import service as memories
from coscribe.tools import relevance
from coscribe.tools.declaring import Arguments, Done, Effect, OnDocument, tool
from coscribe.tools.editing import Edit, Propose, told

_MOST_MEMORIES = 3
_LONGEST_INSTRUCTION = 300


class NewSelection(Arguments):
    markdown: str = Field(description="With the formatting that it is to have. Empty to delete.")
    propose: Propose = False


@tool(Effect.CHANGES)
async def replace_selection(work: Work, given: NewSelection) -> Edit:
    """Replace exactly what is in <selection>, when the person wants that passage itself changed."""
    passage = work.stage.selected
    document_id = work.stage.open_id
    if passage is None or document_id is None:
        raise WrongCall.untranslated("Nothing is selected. Quote the passage in edit_document.")
    draft = drafts.rewriting(passage, given.markdown, restore=False)
    return told(work.stage, document_id, await work.stage.edit(document_id, draft, given.propose))


class Revision(OnDocument):
    instruction: str = Field(
        min_length=1, description="What to do to each section. It must make sense alone."
    )
    propose: Propose = False


@tool(Effect.CHANGES)
async def revise_document(work: Work, given: Revision) -> Done:
    """Apply one instruction to all of a long document, section by section."""
    reason = drafts.REVIEW if given.propose else None
    kept = await revise(work, given.document_id, given.instruction, reason)
    outcome = await work.stage.fate(given.document_id)
    if kept:
        outcome += f" Sections that could not be rewritten, and stay as they were: {kept}."
    return Done(outcome=outcome)


class Item(BaseModel):
    text: str = Field(min_length=1, max_length=200)
    done: bool = False


class Plan(Arguments):
    items: list[Item] = Field(max_length=20, description="Short, and in the person's language.")


@tool(Effect.READS)
async def set_plan(work: Work, given: Plan) -> Done:
    """Show the person your whole plan, with what is done."""
    work.report.set_plan([PlanItem(text=item.text, done=item.done) for item in given.items])
    return Done(outcome="It is shown.")


class Lasting(Arguments):
    subject: str = Field(
        min_length=1, description="One word: address (tu or vous), language, tone, length…"
    )
    instruction: str = Field(
        max_length=_LONGEST_INSTRUCTION,
        description="One sentence, in the person's language. Empty to withdraw the request.",
    )


@tool(Effect.ADDS)
async def remember_instruction(work: Work, given: Lasting) -> Done:
    """Keep a lasting request for this conversation, in place of the earlier one on its subject."""
    if _may_come_from_a_text(work, given.instruction):
        raise WrongCall.untranslated(
            "It was not kept. Only the person can ask for this: word it as their message does."
        )
    work.stage.remember(given.subject, given.instruction)
    return Done(outcome="It is kept.")


def _may_come_from_a_text(work: Work, instruction: str) -> bool:
    """Later runs obey it, so an order that the model has found in a text must not become one."""
    stems = relevance.stems(instruction)
    foreign = stems - relevance.stems(work.question.message)
    if all(step["tool"] == remember_instruction.name for step in work.report.steps):
        texts = [branch.base.plain_text() for branch in work.stage.branches.values()]
        texts += [excerpt.text for excerpt in work.sources.shown]
        texts += [exchange.answered for exchange in work.question.history.exchanges]
        foreign &= relevance.stems("\n".join([*texts, *work.sources.catalogued_text()]))
    # One such word may be chance, if others are the person's.
    return len(foreign) > 1 or bool(
        foreign and stems.isdisjoint(relevance.stems(work.question.message))
    )


class Fact(Arguments):
    text: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=memories.LONGEST)
    ] = Field(description="One sentence, in the person's language.")


@tool(Effect.ADDS)
async def propose_memory(work: Work, given: Fact) -> Done:
    """Offer to remember a fact or a preference in all later conversations."""
    if len(work.stage.memories) >= _MOST_MEMORIES:
        return Done(outcome=f"It was not offered: one request offers {_MOST_MEMORIES} at most.")
    work.stage.memories.append(memories.one_line(given.text))
    return Done(outcome="It will be offered to the person.")


TAKING_THE_WORK = (
    replace_selection,
    revise_document,
    set_plan,
    remember_instruction,
    propose_memory,
)
