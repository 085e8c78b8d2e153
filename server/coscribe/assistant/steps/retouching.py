"""A plain rewrite of the selection, for which the model sees that passage and nothing else."""

import asyncio

from coscribe.assistant.steps.work import Work
from coscribe.documents import drafts
from coscribe_document.editing.merge import EditConflict
from coscribe_document.editing.passages import Passage
from coscribe_document.editing.replacements import UnsafeChange


async def retouch(work: Work, passage: Passage, instruction: str) -> None:
    """Stages the rewrite. If it does not fit, the model gets one more try."""
    document_id = work.stage.request.document_id

    async def attempt(passage: Passage, instruction: str) -> None:
        reply = await work.calls.rewrite(passage.markdown(), instruction, retouch=True)
        work.report.say_remarks(reply)
        draft = drafts.rewriting(passage, reply.text, restore=True)
        await work.stage.change(document_id, draft)

    await work.stage.page(document_id)
    await work.journal.record_sources()
    try:
        await attempt(passage, instruction)
    except EditConflict:
        tree = (await work.stage.page(document_id)).tree
        await attempt(await asyncio.to_thread(passage.as_it_is_in, tree), instruction)
    except UnsafeChange as refusal:
        await attempt(passage, f"{instruction}\n{refusal}")
