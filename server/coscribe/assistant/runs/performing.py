"""One attempt at a run, from its job to its landing."""

import asyncio
from dataclasses import dataclass
from functools import partial

from coscribe import failures
from coscribe.assistant.runs import queries
from coscribe.assistant.runs.landing import Landing, LandingServices
from coscribe.assistant.runs.preparing import Preparation, Prepared
from coscribe.assistant.runs.replacing import replace_everywhere
from coscribe.assistant.runs.report import LiveRuns, Report
from coscribe.assistant.runs.text_flow import Provenance
from coscribe.assistant.runs.views import RunFailure
from coscribe.assistant.steps.answering import answer
from coscribe.assistant.steps.chat_model import ChatModel
from coscribe.assistant.steps.journal import Journal
from coscribe.assistant.steps.work import Work
from coscribe.errors import Problem
from coscribe.jobs.kinds import RunningJob
from coscribe.jobs.queries import LeaseLost, OwnerDisabled
from coscribe.providers.usage import WARNING_SHARE, spending
from coscribe.storage import conversations
from coscribe.storage.conversations import Key
from coscribe.storage.store import StorageFailed, Store
from coscribe.tools.editing import Phrases
from coscribe_document.causes import explain
from coscribe_document.errors import DocumentError

_SECONDS_BETWEEN_NOTES = 1


@dataclass(frozen=True, slots=True)
class Performer:
    store: Store
    preparation: Preparation
    landing_services: LandingServices
    model: ChatModel
    live: LiveRuns

    async def perform(self, job: RunningJob) -> None:
        prepared = await self.preparation.prepare(job)
        report = Report(job.id, prepared.sources, partial(self.live.wake, job.id))
        self.live.reports[job.id] = report
        noting = asyncio.create_task(_keep_noting(job, report))
        try:
            failure = await self._work(job, prepared, report)
            await self._land(job, prepared, report, failure)
        finally:
            noting.cancel()
            self.live.remove(job.id)

    async def _work(self, job: RunningJob, prepared: Prepared, report: Report) -> RunFailure | None:
        stage = prepared.stage
        try:
            if prepared.request.replacing:
                await replace_everywhere(stage, report, Phrases(**prepared.request.replacing))
                # A later message in its conversation shows a model these changes.
                await job.write(conversations.add_sources, prepared.conversation.id, stage.edited())
                return None
            calls = await self.model.calls_for(stage.person.id)
            report.manifest = calls.manifest
            calls.on_wait = report.set_wait
            journal = Journal(job, prepared.conversation.id, stage, prepared.sources, report, calls)
            earlier_steps = await journal.resume()
            question = await self.preparation.question(prepared)
            work = Work(
                question,
                calls,
                stage,
                prepared.sources,
                report,
                journal,
                prepared.may_edit,
                prepared.request.is_on_file,
            )
            await answer(work, earlier_steps, self.model.capability)
        except (LeaseLost, StorageFailed, OwnerDisabled):
            raise
        except Exception as error:
            return _described(error)
        share = (await spending(self.store)).share
        if share >= WARNING_SHARE:
            report.notice("budget_low", min(int(100 * share), 100))
        return None

    async def _land(
        self, job: RunningJob, prepared: Prepared, report: Report, failure: RunFailure | None
    ) -> None:
        conversation = prepared.conversation
        person = prepared.stage.person
        # Each source was stored before the model saw it. With no model, no word comes from one.
        sources = await self.store.read(conversations.sources, conversation.id)
        sources = [] if prepared.request.replacing else sources
        own_texts = [prepared.turn.question.text, prepared.sources.attached_text()]
        provenance = Provenance(person.id, sources, own_texts)
        key = Key(person.id, conversation.document_id, conversation.id)
        landing = Landing(self.landing_services, job, key, prepared.stage, report, provenance)
        await landing.land(failure)


async def _keep_noting(job: RunningJob, report: Report) -> None:
    """Stores the report as it grows, for the requests that other nodes answer."""
    noted = 0
    while True:
        await asyncio.sleep(_SECONDS_BETWEEN_NOTES)
        if report.changes != noted:
            noted = report.changes
            try:
                await job.write(queries.note, job.id, report.values())
            except (LeaseLost, StorageFailed, OwnerDisabled):
                return  # The run meets the same error at its next step, and deals with it.


def _described(error: Exception) -> RunFailure:
    failures.report("A run failed", error)
    if isinstance(error, Problem | DocumentError):
        explanation = error.explanation
    else:
        explanation = explain("turn_failed", "The turn failed. The server's log says why.")
    return {"code": failures.code_of(error), "detail": explanation.text, "cause": explanation.cause}
