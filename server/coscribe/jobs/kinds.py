"""What a feature writes to have a kind of job: its declaration, and a function that runs one."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, Concatenate, ParamSpec, TypeVar

from coscribe.jobs import queries
from coscribe.jobs.queries import Capacity, Steps
from coscribe.jobs.recorded_errors import RecordedError
from coscribe.storage.store import Session, Store
from coscribe.storage.tables import Job, JobStep

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


class RunningJob:
    """One attempt at a job. Once its lease is lost, each of its writes raises LeaseLost."""

    def __init__(self, store: Store, row: Job) -> None:
        self._store = store
        self._progress = (row.done, row.total)
        self.id = row.id
        self.lease = row.lease
        self.owner_id = row.owner_id
        self.payload = row.payload
        self.steps: Steps = {}
        """Those of earlier attempts too."""

    async def files(self) -> list[tuple[str, bytes]]:
        """Returns the name and the bytes of each file that the job was added with."""
        return await self._store.read(queries.files, self.id)

    def set_progress(self, done: int, total: int | None) -> None:
        """Notes how far the job is. It is stored with the next write, or within a few seconds."""
        self._progress = (done, total)

    async def write(
        self,
        query: Callable[Concatenate[Session, Parameters], Result],
        *args: Parameters.args,
        **kwargs: Parameters.kwargs,
    ) -> Result:
        """Runs the query as `Store.write` does, if the lease holds and the owner is enabled."""

        def fenced(session: Session) -> Result:
            self.hold(session)
            queries.require_enabled_owner(session, self.owner_id)
            return query(session, *args, **kwargs)

        return await self._store.write(fenced)

    async def step(
        self,
        name: str,
        query: Callable[Concatenate[Session, Parameters], dict[str, Any]],
        *args: Parameters.args,
        **kwargs: Parameters.kwargs,
    ) -> dict[str, Any]:
        """Writes the query once, however many attempts reach it, and returns its result.

        The result must be JSON. It is committed with the query, under the step's own name.
        """

        def recorded(session: Session) -> dict[str, Any]:
            result = query(session, *args, **kwargs)
            step = JobStep(job_id=self.id, name=name, number=len(self.steps), result=result)
            queries.add_step(session, step)
            return result

        if name not in self.steps:
            self.steps[name] = await self.write(recorded)
        return self.steps[name]

    def hold(self, session: Session) -> Job:
        """Checks the lease in that transaction, stores the progress, and returns the job's row."""
        row = queries.held(session, self.id, self.lease)
        row.done, row.total = self._progress
        return row


@dataclass(frozen=True, slots=True)
class JobKind:
    name: str
    """It is stored and shown in the API, so it never changes."""
    run: Callable[[RunningJob], Awaitable[None]]
    """An error that it raises fails the job. After a crash, it is called again from its start."""
    capacity: Capacity = field(default_factory=Capacity)
    on_failure: Callable[[Session, Job, RecordedError], None] | None = None
    """A query that is committed with the failure, while the job still has its files."""
    on_cancel: Callable[[Session, Job], None] | None = None
    """A query that is committed with the cancelling of a job that had not finished."""
    is_kept_when_done: bool = True
    """False for frequent work, whose row is removed as soon as it has succeeded."""
