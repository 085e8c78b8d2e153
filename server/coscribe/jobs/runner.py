"""Claims the jobs that are due, runs them, and keeps their leases."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta

from coscribe import failures, metrics
from coscribe.errors import NotFound, Unavailable
from coscribe.jobs import queries, recorded_errors, requester
from coscribe.jobs.background import Background
from coscribe.jobs.kinds import JobKind, RunningJob
from coscribe.jobs.queries import LeaseLost
from coscribe.storage.store import Session, StorageFailed, Store
from coscribe.storage.tables import Job, now

LEASE_SECONDS = 15.0
RENEWAL_SECONDS = 3.0
POLL_SECONDS = 1.0
"""How soon a runner learns of what another process has added or cancelled."""
KEPT_FOR = timedelta(days=1)
_SECONDS_BETWEEN_REMOVALS = 3600

Ending = asyncio.Future[Exception | None]
"""It gets the error that ended an attempt, or None."""


@dataclass(slots=True)
class _Attempt:
    job: RunningJob
    task: asyncio.Task[None]
    leased_at: float
    expiry: asyncio.TimerHandle
    """It stops the task as the lease ends, which is before another node can claim the job."""
    is_ending: bool = False
    """The task has been told to stop, or is storing how the job ended."""


class JobRunner:
    """The server's runner takes any job. That of a command takes only those that it waits for."""

    def __init__(self, store: Store, background: Background) -> None:
        self._store = store
        self._background = background
        self.kinds: dict[str, JobKind] = {}
        self._attempts: dict[str, _Attempt] = {}
        self._watchers: dict[Ending, str] = {}
        self._woken = asyncio.Event()
        self._is_serving = False
        self._is_polling = False

    async def keep_up(self) -> None:
        """Makes this the server's runner, and removes finished jobs once they are old."""
        if not self._is_serving:
            await self._tidy(at_start=True)
            self._is_serving = True
            self._poll_from_now_on()
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_REMOVALS)
            await self._tidy(at_start=False)

    def wake(self) -> None:
        """Makes it look at the table now, without waiting for its next poll."""
        self._woken.set()

    @contextmanager
    def watching(self, job_id: str) -> Iterator[Ending]:
        """Yields a future that ends when this process ends the job, or cannot store its work."""
        ending: Ending = asyncio.get_running_loop().create_future()
        self._watchers[ending] = job_id
        self._poll_from_now_on()
        try:
            yield ending
        finally:
            del self._watchers[ending]

    async def _tidy(self, at_start: bool) -> None:
        try:
            if at_start:
                await self._store.write(queries.end_leases_of_last_server)
            await self._store.write(queries.remove_finished_before, now() - KEPT_FOR)
        except StorageFailed as error:
            failures.report("The table of jobs was not tidied", error)

    def _poll_from_now_on(self) -> None:
        self.wake()
        if not self._is_polling:
            self._is_polling = True
            self._background.keep(self._poll)

    async def _poll(self) -> None:
        """Only reads, while there is nothing to run. An outage of the store is logged once."""
        failures.request_id.set(None)
        is_failing = False
        while True:
            self._woken.clear()
            try:
                await self._keep_leases()
                await self._claim()
                is_failing = False
            except StorageFailed as error:
                if not is_failing:
                    failures.report("Jobs cannot be run", error)
                is_failing = True
                for job_id in set(self._watchers.values()) - self._attempts.keys():
                    self._tell_watchers(job_id, error)
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self._woken.wait()

    async def _keep_leases(self) -> None:
        """Stops the attempts whose lease has gone, and renews the others when it is time."""
        attempts = list(self._attempts.values())
        if not attempts:
            return
        leases = await self._store.read(queries.leases, list(self._attempts))
        for attempt in attempts:
            if leases.get(attempt.job.id) != attempt.job.lease:
                self._stop(attempt.job.id)
            elif time.monotonic() - attempt.leased_at >= RENEWAL_SECONDS:
                await self._renew(attempt)

    async def _renew(self, attempt: _Attempt) -> None:
        def extend(session: Session) -> None:
            attempt.job.hold(session).lease_until = now() + timedelta(seconds=LEASE_SECONDS)

        asked_at = time.monotonic()
        try:
            await self._store.write(extend)
        except LeaseLost:
            self._stop(attempt.job.id)
            return
        if attempt.job.id in self._attempts:
            attempt.expiry.cancel()
            attempt.expiry = self._stop_at_expiry(attempt.job.id, asked_at)
            attempt.leased_at = asked_at

    def _stop_at_expiry(self, job_id: str, leased_at: float) -> asyncio.TimerHandle:
        seconds_left = leased_at + LEASE_SECONDS - time.monotonic()
        return asyncio.get_running_loop().call_later(seconds_left, self._stop, job_id)

    def _stop(self, job_id: str) -> None:
        attempt = self._attempts.get(job_id)
        if attempt and not attempt.is_ending:
            attempt.is_ending = True
            attempt.task.cancel()

    async def _claim(self) -> None:
        claimant = queries.Claimant(
            capacities={name: kind.capacity for name, kind in self.kinds.items()},
            running=list(self._attempts),
            only=None if self._is_serving else list(self._watchers.values()),
        )
        if not await self._store.read(queries.has_claimable, claimant):
            return
        asked_at = time.monotonic()
        term = timedelta(seconds=LEASE_SECONDS)
        for row in await self._store.write(queries.claim, claimant, term):
            self._start(row, asked_at)

    def _start(self, row: Job, leased_at: float) -> None:
        def forget(_: object) -> None:
            self._attempts.pop(row.id).expiry.cancel()
            self.wake()

        job = RunningJob(self._store, row)
        task = self._background.start(self._attempt(row, job))
        expiry = self._stop_at_expiry(row.id, leased_at)
        self._attempts[row.id] = _Attempt(job, task, leased_at, expiry)
        task.add_done_callback(forget)

    async def _attempt(self, row: Job, job: RunningJob) -> None:
        failures.request_id.set(row.request_id)
        requester.person.set(row.owner_id or requester.SERVER)
        kind = self.kinds[row.kind]
        try:
            error = await self._run(kind, row, job)
            self._attempts[job.id].is_ending = True
            await self._store.write(_end, kind, job, error)
        except LeaseLost:
            return  # Whoever took the lease away has decided what becomes of the job.
        except StorageFailed as failure:
            # The row stays as it is, so the job is tried again when its lease has ended.
            failures.report(f"A job of the kind {kind.name} was interrupted", failure)
            self._tell_watchers(job.id, failure)
        except asyncio.CancelledError:
            if not self._attempts[job.id].is_ending:  # The server is stopping.
                await self._hand_back(job)
            raise
        else:
            metrics.jobs[kind.name, queries.FAILED if error else queries.DONE] += 1
            self._tell_watchers(job.id, error)

    async def _run(self, kind: JobKind, row: Job, job: RunningJob) -> Exception | None:
        """Returns the error that fails the job, if any."""
        try:
            if row.attempts > queries.MOST_ATTEMPTS:
                raise Unavailable(
                    "job_given_up",
                    "This was interrupted {times} times at the same point, so it was given up.",
                    times=queries.MOST_ATTEMPTS,
                )
            await self._store.read(queries.require_enabled_owner, job.owner_id)
            job.steps = await self._store.read(queries.steps, job.id)
            try:
                await kind.run(job)
            except NotFound:  # Everything is hidden from a disabled account: name the true cause.
                await self._store.read(queries.require_enabled_owner, job.owner_id)
                raise
        except (LeaseLost, StorageFailed):
            raise
        except Exception as error:
            failures.report(f"A job of the kind {kind.name} failed", error)
            return error
        return None

    async def _hand_back(self, job: RunningJob) -> None:
        try:
            with suppress(LeaseLost):  # It was cancelled meanwhile.
                await self._store.write(lambda session: queries.hand_back(job.hold(session)))
        except StorageFailed as error:
            failures.report("A job was not handed back, so it waits for its lease to end", error)

    def _tell_watchers(self, job_id: str, error: Exception | None) -> None:
        for ending, watched_id in self._watchers.items():
            if watched_id == job_id and not ending.done():
                ending.set_result(error)


def _end(session: Session, kind: JobKind, job: RunningJob, error: Exception | None) -> None:
    row = job.hold(session)
    recorded = recorded_errors.record(error) if error else None
    if recorded and kind.on_failure:
        kind.on_failure(session, row, recorded)
    if recorded or row.cron or kind.is_kept_when_done:
        queries.end_run(session, row, recorded)
    else:
        session.delete(row)
