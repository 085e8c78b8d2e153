"""Starting, reading and stopping runs. A person's runs do not exist for anyone else."""

from collections.abc import Callable

from coscribe.access.accounts import Actor
from coscribe.assistant.runs import queries
from coscribe.assistant.runs.performing import Performer
from coscribe.assistant.runs.report import LiveRuns
from coscribe.assistant.runs.requests import RUN, RunRequest
from coscribe.assistant.runs.showing import current_run_views
from coscribe.assistant.runs.views import RunView
from coscribe.documents.descriptions import Descriptions
from coscribe.events import Events, ThreadChanged
from coscribe.jobs import queries as job_queries
from coscribe.jobs.kinds import JobKind, RunningJob
from coscribe.jobs.queries import Capacity
from coscribe.jobs.recorded_errors import RecordedError
from coscribe.jobs.runner import JobRunner
from coscribe.jobs.service import Jobs, NewJob
from coscribe.storage import conversations
from coscribe.storage.conversations import FAILED, STOPPED
from coscribe.storage.store import Session, Store
from coscribe.storage.tables import Job

_CAPACITY = Capacity(on_a_node=100, for_a_person=4)
"""A run mostly waits for its model."""


class Runs:
    def __init__(
        self,
        store: Store,
        jobs: Jobs,
        runner: JobRunner,
        performer: Performer,
        live: LiveRuns,
        events: Events,
        descriptions: Descriptions,
    ) -> None:
        self._store = store
        self._jobs = jobs
        self._runner = runner
        self._performer = performer
        self._live = live
        self._events = events
        self._descriptions = descriptions
        jobs.register(
            JobKind(
                RUN,
                self._run,
                _CAPACITY,
                on_failure=_mark_failed,
                on_cancel=_mark_stopped,
                is_kept_when_done=False,
            )
        )

    async def start(
        self, actor: Actor, run_id: str, request: RunRequest, begin: Callable[[Session], None]
    ) -> None:
        """Adds the run's job, in one transaction with `begin`, which stores its turn."""
        job = NewJob(kind=RUN, id=run_id, owner_id=actor.id, payload=request.model_dump())
        await self._jobs.add(job, together=begin)

    async def get(self, actor: Actor, run_id: str) -> RunView:
        conversation, turn = await self._store.read(conversations.turn_of, actor.id, run_id)
        views = await current_run_views(
            self._store, self._descriptions, actor, conversation, [turn]
        )
        view = views[run_id]
        report = self._live.reports.get(run_id)
        if report and view["status"] == "running":
            return {**view, **report.activity()}
        return view

    async def stop(self, actor: Actor, run_id: str) -> RunView:
        """Ends the run with what it has said, and none of its changes. One that has ended stays."""
        await self.get(actor, run_id)
        report = self._live.reports.get(run_id)
        values = report.values() if report else {}
        cited = await report.citations() if report else []

        def stop(session: Session) -> None:
            if queries.answer_under_way(session, run_id):
                queries.end(session, run_id, STOPPED, values, cited)
                job_queries.remove(session, run_id)

        await self._store.write(stop)
        self._runner.wake()
        self._live.remove(run_id)
        view = await self.get(actor, run_id)
        self.announce(actor, view["document_id"])
        return view

    def announce(self, actor: Actor, document_id: str | None) -> None:
        """Tells the person's tabs on that document that its thread has changed."""
        if document_id:
            self._events.publish(ThreadChanged(document_id, actor.id))

    async def _run(self, job: RunningJob) -> None:
        # An earlier attempt may have landed, and been killed before its job was marked done.
        if await self._store.read(queries.answer_under_way, job.id):
            await self._performer.perform(job)


def _mark_failed(session: Session, job: Job, error: RecordedError) -> None:
    failure = {key: error[key] for key in ("code", "detail", "cause")}
    queries.end(session, job.id, FAILED, {"error": failure})


def _mark_stopped(session: Session, job: Job) -> None:
    queries.end(session, job.id, STOPPED, {})
