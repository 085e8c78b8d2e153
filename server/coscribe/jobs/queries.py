"""Queries on jobs. Writers take turns on both databases, so a claim needs no lock of its own."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement
from sqlmodel import Session, and_, col, delete, func, or_, select, update

from coscribe.errors import Conflict, NotFound, NotSignedIn
from coscribe.jobs.recorded_errors import RecordedError
from coscribe.jobs.schedules import Schedule
from coscribe.storage.tables import Account, Job, JobFile, JobStep, new_id, now

WAITING = "waiting"
RUNNING = "running"
DONE = "done"
FAILED = "failed"
CANCELLED = "cancelled"
UNFINISHED = (WAITING, RUNNING)

MOST_ATTEMPTS = 3
_MOST_LISTED = 200
_NEVER = datetime.min.replace(tzinfo=UTC)

Steps = dict[str, dict[str, Any]]
"""The result of each step by its name, in the order in which they were taken."""


class LeaseLost(Exception):
    """The job was cancelled or deleted, or another runner has taken it over."""


class OwnerDisabled(NotSignedIn):
    code = "account_disabled"


class Capacity(NamedTuple):
    """How many jobs of one kind may run at once."""

    on_a_node: int = 8
    for_a_person: int = 2
    """It counts all nodes. The jobs that have no owner count as one person's."""


class Claimant(NamedTuple):
    """What a runner can take."""

    capacities: Mapping[str, Capacity]
    """Of the kinds that it knows."""
    running: Collection[str]
    """The ids of the jobs that it runs already."""
    only: Collection[str] | None
    """The ids of the only jobs that it may take, or None if it may take any."""


def add(session: Session, job: Job, files: Sequence[tuple[str, bytes]]) -> str:
    """Returns the job's id, or that of the unfinished job which has its kind and its key.

    A job that its owner has added already, under the same id, is not added again.
    """
    if job.owner_id and not session.get(Account, job.owner_id):
        raise NotSignedIn("account_just_deleted", "This account has just been deleted.")
    same = session.get(Job, job.id)
    if same and (same.kind, same.owner_id) != (job.kind, job.owner_id):
        raise Conflict.untranslated("Another job has this id. Choose a new one at random.")
    if same:
        return same.id
    if job.key is not None:
        earlier = with_key(session, job.kind, job.key)
        if earlier and earlier.status in UNFINISHED:
            return earlier.id
        if earlier:
            remove(session, earlier.id)
    session.add(job)
    session.flush()
    for number, (name, data) in enumerate(files):
        session.add(JobFile(job_id=job.id, number=number, name=name, data=data))
    return job.id


def get(session: Session, job_id: str) -> Job | None:
    return session.get(Job, job_id)


def with_key(session: Session, kind: str, key: str) -> Job | None:
    """Returns the last job of that kind which was added with that key, finished or not."""
    return session.exec(select(Job).filter_by(kind=kind, key=key)).first()


def owned(session: Session, job_id: str, owner_id: str, kind: str | None = None) -> Job:
    """Returns the job, or raises NotFound unless it is that person's, and of that kind if any."""
    job = session.get(Job, job_id)
    if job is None or job.owner_id != owner_id or kind not in (None, job.kind):
        raise NotFound("no_such_job", "There is no such job, or it is not shared with you.")
    return job


def of_owner(session: Session, owner_id: str) -> list[Job]:
    """Returns the unfinished ones and then the others, each from the newest."""
    query = select(Job).filter_by(owner_id=owner_id).limit(_MOST_LISTED)
    is_finished = col(Job.status).not_in(UNFINISHED)
    return list(session.exec(query.order_by(is_finished, col(Job.created_at).desc())))


def failed(session: Session, kind: str) -> list[Job]:
    return list(session.exec(select(Job).filter_by(kind=kind, status=FAILED)))


def unfinished(session: Session, ids: Collection[str]) -> set[str]:
    query = select(Job.id).where(col(Job.id).in_(ids), col(Job.status).in_(UNFINISHED))
    return set(session.exec(query))


def files(session: Session, job_id: str) -> list[tuple[str, bytes]]:
    query = select(JobFile.name, JobFile.data).filter_by(job_id=job_id)
    return [(name, data) for name, data in session.exec(query.order_by(col(JobFile.number)))]


def file_names(session: Session, job_id: str) -> list[str]:
    query = select(JobFile.name).filter_by(job_id=job_id)
    return list(session.exec(query.order_by(col(JobFile.number))))


def steps(session: Session, job_id: str) -> Steps:
    query = select(JobStep).filter_by(job_id=job_id).order_by(col(JobStep.number))
    return {step.name: step.result for step in session.exec(query)}


def add_step(session: Session, step: JobStep) -> None:
    """Records the step. The job has got further, so its earlier attempts no longer count."""
    session.add(step)
    session.get_one(Job, step.job_id).attempts = 1


def remove_steps(session: Session, job_id: str) -> None:
    session.exec(delete(JobStep).filter_by(job_id=job_id))


def has_claimable(session: Session, claimant: Claimant) -> bool:
    return _next_in_turn(session, claimant) is not None


def claim(session: Session, claimant: Claimant, term: timedelta) -> list[Job]:
    """Gives a new lease to each job that the claimant can start now, and returns those."""
    claimed: list[Job] = []
    while job := _next_in_turn(session, claimant):
        job.status = RUNNING
        job.lease = new_id()
        job.started_at = now()
        job.lease_until = job.started_at + term
        job.attempts += 1
        claimed.append(job)
        claimant = claimant._replace(running=[*claimant.running, job.id])
    return claimed


def _next_in_turn(session: Session, claimant: Claimant) -> Job | None:
    """Finds the oldest due job of whoever runs the fewest of its kind, then of who waited most."""
    moment = now()
    is_due = _is_due(claimant, moment)
    if session.exec(select(Job.id).where(is_due).limit(1)).first() is None:
        return None

    is_leased = and_(Job.status == RUNNING, col(Job.lease_until) > moment)
    running = session.exec(select(Job).where(is_leased)).all()
    if any(job.attempts >= MOST_ATTEMPTS for job in running):
        # Last attempts are made one at a time, so a job that kills the server fails alone.
        is_due = and_(is_due, Job.attempts != MOST_ATTEMPTS - 1)
    on_this_node = Counter(job.kind for job in running if job.id in claimant.running)
    for_person = Counter((job.kind, job.owner_id) for job in running)

    candidates = []
    queues = select(Job.kind, Job.owner_id, func.min(Job.run_at)).where(is_due)
    for kind, owner_id, since in session.exec(queues.group_by(Job.kind, col(Job.owner_id))).all():
        capacity = claimant.capacities[kind]
        held = for_person[kind, owner_id]
        if on_this_node[kind] < capacity.on_a_node and held < capacity.for_a_person:
            rank = (held, _last_start(session, kind, owner_id), since)
            candidates.append((rank, kind, owner_id))
    if not candidates:
        return None
    _, kind, owner_id = min(candidates, key=lambda candidate: candidate[0])
    theirs = select(Job).where(is_due).filter_by(kind=kind, owner_id=owner_id)
    return session.exec(theirs.order_by(col(Job.run_at)).limit(1)).first()


def _is_due(claimant: Claimant, moment: datetime) -> ColumnElement[bool]:
    has_come = and_(Job.status == WAITING, Job.run_at <= moment)
    was_dropped = and_(Job.status == RUNNING, col(Job.lease_until) <= moment)
    is_due = and_(
        or_(has_come, was_dropped),
        col(Job.kind).in_(claimant.capacities),
        col(Job.id).not_in(claimant.running),
    )
    return is_due if claimant.only is None else and_(is_due, col(Job.id).in_(claimant.only))


def _last_start(session: Session, kind: str, owner_id: str | None) -> datetime:
    query = select(func.max(Job.started_at)).where(Job.kind == kind, Job.owner_id == owner_id)
    return session.exec(query).one() or _NEVER


def held(session: Session, job_id: str, lease: str | None) -> Job:
    """Returns the job, or raises LeaseLost unless it still has that lease."""
    job = session.get(Job, job_id)
    if job is None or job.status != RUNNING or job.lease != lease:
        raise LeaseLost
    return job


def require_enabled_owner(session: Session, owner_id: str | None) -> None:
    if owner_id and session.exec(select(Account.disabled).filter_by(id=owner_id)).first():
        raise OwnerDisabled(
            "account_disabled", "This account is disabled. An administrator can enable it again."
        )


def leases(session: Session, ids: Collection[str]) -> dict[str, str | None]:
    return dict(session.exec(select(Job.id, Job.lease).where(col(Job.id).in_(ids))).all())


def end_leases_of_last_server(session: Session) -> None:
    """SQLite has one server, so when it starts, the jobs that were running have no runner."""
    if session.get_bind().dialect.name == "sqlite":
        session.exec(update(Job).filter_by(status=RUNNING).values(lease=None, lease_until=now()))


def hand_back(job: Job) -> None:
    """Puts a running job back in the queue. The attempt does not count against it."""
    job.status = WAITING
    job.attempts -= 1
    job.lease = None
    job.lease_until = None


def end_run(session: Session, job: Job, error: RecordedError | None) -> None:
    """Finishes the job. One that has a schedule waits for its next time instead, with no steps."""
    job.error = error
    if job.cron is None:
        _finish(session, job, FAILED if error else DONE)
        return
    hand_back(job)
    job.run_at = Schedule(job.cron, job.time_zone).next_after(now())
    job.attempts = 0
    job.done = 0
    job.total = None
    remove_steps(session, job.id)


def cancel(session: Session, job_id: str) -> Job | None:
    """Returns the job as it then is. One that had finished stays as it was."""
    job = session.get(Job, job_id)
    if job and job.status in UNFINISHED:
        _finish(session, job, CANCELLED)
    return job


def _finish(session: Session, job: Job, status: str) -> None:
    job.status = status
    job.finished_at = now()
    job.lease = None
    job.lease_until = None
    session.exec(delete(JobFile).filter_by(job_id=job.id))


def remove(session: Session, job_id: str) -> None:
    session.exec(delete(Job).filter_by(id=job_id))


def remove_finished_before(session: Session, moment: datetime) -> None:
    session.exec(delete(Job).where(col(Job.finished_at) < moment))


def remove_finished_of(session: Session, owner_id: str) -> None:
    own = delete(Job).filter_by(owner_id=owner_id)
    session.exec(own.where(col(Job.status).not_in(UNFINISHED)))
