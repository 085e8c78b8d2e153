"""Chooses how a message is answered: by a plain rewrite, with tools, or guided by code."""

from coscribe.assistant.runs.branches import Json
from coscribe.assistant.small_models.capability import Capability
from coscribe.assistant.small_models.guiding import guide
from coscribe.assistant.small_models.selections import take_action
from coscribe.assistant.steps.loop import Loop
from coscribe.assistant.steps.retouching import retouch
from coscribe.assistant.steps.work import Work
from coscribe.documents.drafts import UNCHECKED_MODEL, NoChange
from coscribe.providers.model import ModelHasNoTools


async def answer(work: Work, earlier_steps: list[Json], capability: Capability) -> None:
    """Leaves the answer in the report, and its changes on the stage."""
    try:
        await _answer(work, earlier_steps, capability)
    except NoChange:
        work.report.notice("no_change", 0)


async def _answer(work: Work, earlier_steps: list[Json], capability: Capability) -> None:
    question = work.question
    passage = question.passage
    provider = work.calls.provider
    standing = await capability.of(provider)
    if not standing.is_trusted:
        work.stage.reason = work.stage.reason or UNCHECKED_MODEL
    if question.action and passage and passage.has_text and work.may_edit:
        act = retouch if standing.is_trusted else take_action
        return await act(work, passage, question.action)
    if earlier_steps or standing.has_tools:
        try:
            return await Loop(work).run(earlier_steps)
        except ModelHasNoTools:
            if work.report.steps:
                raise
            capability.note_lack_of_tools(provider)
    return await guide(work, standing.has_passed)
