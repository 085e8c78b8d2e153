"""What the API shows of a job."""

from datetime import datetime
from typing import Annotated

from typing_extensions import TypedDict

from coscribe.api_types import one_of
from coscribe.jobs.queries import CANCELLED, DONE, FAILED, RUNNING, WAITING
from coscribe.jobs.recorded_errors import RecordedError
from coscribe.storage.tables import Job
from coscribe_document.causes import Cause


class JobProgress(TypedDict):
    """An import counts files. `total` is null until it is known, and may grow."""

    done: int
    total: int | None


class JobError(TypedDict):
    code: str
    detail: str
    cause: Cause | None


class JobSchedule(TypedDict):
    cron: str
    time_zone: str


class JobView(TypedDict):
    """For a job that repeats, `run_at` is its next time and `error` is that of its last run."""

    id: str
    kind: str
    title: str
    status: Annotated[str, one_of(WAITING, RUNNING, DONE, FAILED, CANCELLED)]
    progress: JobProgress
    error: JobError | None
    schedule: JobSchedule | None
    run_at: datetime
    created_at: datetime
    finished_at: datetime | None


def job_view(job: Job) -> JobView:
    return JobView(
        id=job.id,
        kind=job.kind,
        title=job.title,
        status=job.status,
        progress=JobProgress(done=job.done, total=job.total),
        error=_error_view(job.error) if job.error else None,
        schedule=JobSchedule(cron=job.cron, time_zone=job.time_zone) if job.cron else None,
        run_at=job.run_at,
        created_at=job.created_at,
        finished_at=job.finished_at,
    )


def _error_view(error: RecordedError) -> JobError:
    return JobError(code=error["code"], detail=error["detail"], cause=error["cause"])
