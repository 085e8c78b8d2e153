"""What features call to register a kind of job, and to add, await and cancel jobs."""

import asyncio
import math
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from coscribe import failures
from coscribe.errors import Conflict, NotFound
from coscribe.jobs import queries, recorded_errors
from coscribe.jobs.kinds import JobKind
from coscribe.jobs.runner import Ending, JobRunner
from coscribe.jobs.schedules import Schedule
from coscribe.storage.store import Session, Store
from coscribe.storage.tables import Job, new_id, now

_POLL_SECONDS = 0.25
"""How soon someone who waits learns that another node has ended their job."""


@dataclass(frozen=True, slots=True, kw_only=True)
class NewJob:
    kind: str
    id: str | None = None
    """A client may choose it, to follow the job or to repeat its request safely."""
    owner_id: str | None = None
    """The one account that sees the job, and whose turn it takes. None is the server itself."""
    title: str = ""
    payload: Mapping[str, Any] = field(default_factory=dict)
    """It must be JSON."""
    files: Sequence[tuple[str, bytes]] = ()
    key: str | None = None
    """While an unfinished job of this kind has this key, no other is added."""
    run_at: datetime | None = None
    """By default it is now, or the first time of the schedule."""
    schedule: Schedule | None = None
    """It repeats the job until that is cancelled. Times that were missed make one run."""


class Jobs:
    """It checks no rights: the feature that adds or cancels a job does."""

    def __init__(self, store: Store, runner: JobRunner) -> None:
        self._store = store
        self._runner = runner

    def register(self, kind: JobKind) -> None:
        """Call it in the constructor of a service that its `Feature` lists under `services`."""
        if kind.name in self._runner.kinds:
            raise ValueError(f"Two kinds of job are called {kind.name}.")
        self._runner.kinds[kind.name] = kind

    async def add(self, new: NewJob, together: Callable[[Session], None] | None = None) -> str:
        """Stores the job, and returns its id or that of the unfinished one which has its key.

        The query `together` commits with it, or neither does.
        """
        if new.kind not in self._runner.kinds:
            raise ValueError(f"No kind of job is called {new.kind}.")
        job = Job(
            id=new.id or new_id(),
            kind=new.kind,
            key=new.key,
            owner_id=new.owner_id,
            title=new.title,
            payload=dict(new.payload),
            request_id=failures.request_id.get(),
            status=queries.WAITING,
            run_at=now(),
        )
        if new.schedule:
            job.cron = new.schedule.cron
            job.time_zone = new.schedule.time_zone
            job.run_at = new.schedule.next_after(now())
        if new.run_at:
            job.run_at = new.run_at

        def add(session: Session) -> str:
            if together:
                together(session)
            return queries.add(session, job, new.files)

        job_id = await self._store.write(add)
        self._runner.wake()
        return job_id

    async def wait(self, ids: Collection[str], seconds: float | None = None) -> set[str]:
        """Waits that long at most for the jobs to end, and returns the ids of those that have not.

        It does not wait for a job whose work the store refuses.
        """
        with ExitStack() as stack:
            endings = {id: stack.enter_context(self._runner.watching(id)) for id in ids}
            return await self._wait(endings, seconds)

    async def result(self, job_id: str) -> queries.Steps:
        """Waits for the job to end, and returns its steps or raises its error.

        It raises Conflict if the job is cancelled. The job goes on if the caller leaves.
        """
        with self._runner.watching(job_id) as ending:
            await self._wait({job_id: ending}, None)
        error = ending.result() if ending.done() else None
        if error:
            raise error
        steps = await self._store.read(queries.steps, job_id)
        job = await self._store.read(queries.get, job_id)
        if job is None:
            raise NotFound("job_just_deleted", "The job has just been deleted.")
        if job.status == queries.CANCELLED:
            raise Conflict("job_cancelled", "This was cancelled before it ended.")
        if job.error:
            raise recorded_errors.revive(job.error)
        return steps

    async def cancel(self, job_id: str) -> Job | None:
        """Ends the job and its schedule: once this returns, it writes nothing more on any node."""

        def cancel(session: Session) -> Job | None:
            was_unfinished = bool(queries.unfinished(session, [job_id]))
            job = queries.cancel(session, job_id)
            on_cancel = self._runner.kinds[job.kind].on_cancel if job and was_unfinished else None
            if job and on_cancel:
                on_cancel(session, job)
            return job

        job = await self._store.write(cancel)
        self._runner.wake()
        return job

    async def _wait(self, endings: Mapping[str, Ending], seconds: float | None) -> set[str]:
        clock = asyncio.get_running_loop().time
        deadline = clock() + (math.inf if seconds is None else seconds)
        while True:
            unfinished = await self._store.read(queries.unfinished, list(endings))
            awaited = [endings[id] for id in unfinished if not endings[id].done()]
            if not awaited or clock() >= deadline:
                return await self._store.read(queries.unfinished, unfinished)
            await asyncio.wait(awaited, timeout=min(_POLL_SECONDS, deadline - clock()))
