"""What a feature can count on when it registers a kind of job."""

import asyncio
import threading
from contextlib import AsyncExitStack, asynccontextmanager, closing
from datetime import UTC, datetime, timedelta

import pytest

from coscribe.access.accounts import Actor
from coscribe.errors import Conflict, Forbidden, WrongCall
from coscribe.features.jobs.service import OwnJobs
from coscribe.jobs import runner
from coscribe.jobs.background import Background
from coscribe.jobs.kinds import JobKind
from coscribe.jobs.queries import Capacity, LeaseLost
from coscribe.jobs.runner import JobRunner
from coscribe.jobs.schedules import Schedule
from coscribe.jobs.service import Jobs, NewJob
from coscribe.storage import accounts
from coscribe.storage.databases import FILE_NAME
from coscribe.storage.store import Store
from coscribe.storage.tables import Account, Setting, now
from coscribe.wiring import open_services
from tests.stores import POSTGRESQL, query, using_store

LONG_AGO = "2020-01-01 00:00:00.000000"


@pytest.fixture
def node(tmp_path, monkeypatch):
    """Opens the test's store as a server does, or as a command does, with one kind of job."""
    using_store(tmp_path, monkeypatch)
    monkeypatch.setattr(runner, "POLL_SECONDS", 0.05)

    @asynccontextmanager
    async def opened(run, is_server=True, **options):
        async with open_services(tmp_path) as services:
            services[Jobs].register(JobKind("test", run, **options))
            if is_server:
                services[Background].keep(services[JobRunner].keep_up)
            yield services

    return opened


class Held:
    """A kind's function that never ends by itself."""

    def __init__(self):
        self.started = asyncio.Queue()
        self.stopped = asyncio.Event()

    async def __call__(self, job):
        self.started.put_nowait(job)
        try:
            await asyncio.Future()
        finally:
            self.stopped.set()


async def nothing(job):
    pass


async def person(services, name):
    await services[Store].write(
        accounts.add, Account(id=name, email=name, name=name, password_hash="")
    )
    return Actor(name)


async def add(services, **fields):
    return await services[Jobs].add(NewJob(kind="test", **fields))


async def until(condition):
    while not condition():  # noqa: ASYNC110 - no event tells of what is in the store
        await asyncio.sleep(0.02)


def note(session, name):
    session.add(Setting(name=name, value={}))
    return {"noted": name}


async def test_a_stopped_server_hands_its_job_on_and_no_step_is_taken_twice(node, tmp_path):
    held = Held()

    async def run(job):
        await job.step("first", note, "first")
        if job.payload["wait"] and held:
            await held(job)
        await job.step("second", note, (await job.files())[0][1].decode())

    async with node(run) as services:
        job_id = await add(services, payload={"wait": True}, files=[("a.txt", b"upload")])
        await held.started.get()
    assert query(tmp_path, "SELECT status, attempts FROM job") == [("waiting", 0)]
    held = None
    async with node(run) as services:
        steps = await services[Jobs].result(job_id)
    assert steps == {"first": {"noted": "first"}, "second": {"noted": "upload"}}
    assert query(tmp_path, "SELECT * FROM job_file") == []


async def test_a_runner_that_has_lost_its_lease_writes_nothing_and_is_stopped(node, tmp_path):
    held = Held()
    async with node(held) as services:
        await add(services)
        job = await held.started.get()
        query(tmp_path, "UPDATE job SET lease = 'of another node'")
        with pytest.raises(LeaseLost):
            await job.step("late", note, "late")
        await held.stopped.wait()
    assert query(tmp_path, "SELECT * FROM setting") == []
    assert query(tmp_path, "SELECT status, lease FROM job") == [("running", "of another node")]


async def test_a_runner_that_cannot_renew_its_lease_stops_by_itself(node, tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "LEASE_SECONDS", 2)
    held = Held()
    async with node(held) as services:
        await add(services)
        await held.started.get()
        query(tmp_path, "ALTER TABLE job RENAME TO away")
        await held.stopped.wait()


async def test_another_process_cancels_a_running_job(node):
    held = Held()
    async with node(held) as server, node(nothing, is_server=False) as other:
        job_id = await add(server)
        job = await held.started.get()
        await other[Jobs].cancel(job_id)
        with pytest.raises(LeaseLost):
            await job.write(note, "late")
        with pytest.raises(Conflict):
            await server[Jobs].result(job_id)
        await held.stopped.wait()


async def test_another_process_gets_the_error_of_a_job(node):
    async def run(job):
        raise Forbidden("not_yours", "Not yours.")

    async with node(run) as server, node(nothing, is_server=False) as other:
        job_id = await add(server)
        await server[Jobs].wait([job_id])
        with pytest.raises(Exception, match="Not yours") as raised:
            await other[Jobs].result(job_id)
    assert (raised.value.status, raised.value.code) == (403, "forbidden")
    assert raised.value.cause == {"key": "not_yours", "parameters": {}}


async def test_a_command_runs_only_the_job_that_it_waits_for(node, tmp_path):
    async with node(nothing, is_server=False) as services:
        await add(services, title="the server's")
        await services[Jobs].result(await add(services, title="its own"))
    assert query(tmp_path, "SELECT title FROM job WHERE status = 'waiting'") == [("the server's",)]


async def test_people_take_turns(node):
    order = []

    async def run(job):
        order.append(job.owner_id)

    async with node(run, is_server=False, capacity=Capacity(on_a_node=1)) as services:
        for name in "abc":
            await person(services, name)
        await services[Jobs].wait([await add(services, owner_id=name) for name in "aaaabbc"])
    assert "".join(order) == "abcabaa"


async def test_one_person_does_not_hold_every_place(node):
    held = Held()
    async with node(held, capacity=Capacity(on_a_node=3, for_a_person=2)) as services:
        for name in "ab":
            await person(services, name)
        for name in "aaaab":
            await add(services, owner_id=name)
        owners = [(await held.started.get()).owner_id for _ in range(3)]
        assert sorted(owners) == ["a", "a", "b"]


async def test_last_attempts_are_made_one_at_a_time(node, tmp_path):
    held = Held()
    async with node(held, is_server=False) as services:
        first = await add(services)
        second = await add(services)
    query(tmp_path, "UPDATE job SET attempts = 2")
    async with node(held) as services:
        assert (await held.started.get()).id == first
        assert query(tmp_path, "SELECT id FROM job WHERE status = 'waiting'") == [(second,)]
        await services[Jobs].cancel(first)
        assert (await held.started.get()).id == second


async def test_a_job_waits_for_its_time_and_its_key_keeps_it_single(node, tmp_path):
    async with node(nothing) as services:
        later = await add(services, key="reminder", run_at=now() + timedelta(days=1))
        assert await add(services, key="reminder") == later
        await services[Jobs].result(await add(services, run_at=now() + timedelta(seconds=0.2)))
        assert await services[Jobs].wait([later], 0) == {later}
        await services[Jobs].cancel(later)
        assert await add(services, key="reminder") != later


async def test_a_repeating_job_runs_once_for_missed_times_and_outlives_a_failure(node, tmp_path):
    runs = []

    async def run(job):
        runs.append(dict(job.steps))
        await job.step("once", note, f"run {len(runs)}")
        if len(runs) == 1:
            raise Forbidden.untranslated("Not today.")

    async with node(run) as services:
        owner = await person(services, "owner")
        job_id = await add(
            services, owner_id=owner.id, schedule=Schedule("0 9 1 1 *", "Asia/Tokyo")
        )
        first_time = (await services[OwnJobs].get(owner, job_id))["run_at"]
        assert (first_time.month, first_time.day, first_time.astimezone(UTC).hour) == (1, 1, 0)
        for error in ({"code": "forbidden", "detail": "Not today.", "cause": None}, None):
            query(tmp_path, "UPDATE job SET run_at = :then", then=LONG_AGO)
            await until(lambda: query(tmp_path, "SELECT 1 FROM job WHERE run_at > '2021-01-01'"))
            job = await services[OwnJobs].get(owner, job_id)
            assert (job["status"], job["run_at"], job["error"]) == ("waiting", first_time, error)
        assert (await services[OwnJobs].cancel(owner, job_id))["status"] == "cancelled"
    assert runs == [{}, {}]


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ("2027-03-27T12:00", "2027-03-28T01:00"),  # In Paris, 2:30 does not come that night.
        ("2027-10-30T12:00", "2027-10-31T00:30"),  # It comes twice.
        ("2027-10-31T01:10", "2027-11-01T01:30"),
    ],
)
def test_a_time_of_day_comes_once_when_the_clocks_change(after, expected):
    moment = datetime.fromisoformat(f"{after}Z")
    found = Schedule("30 2 * * *", "Europe/Paris").next_after(moment)
    assert found == datetime.fromisoformat(f"{expected}Z")


@pytest.mark.parametrize(
    ("cron", "zone"),
    [
        *((cron, "UTC") for cron in ("", "* * * * * *", "61 * * * *", "0 0 31 2 *", "² * * * *")),
        *(("0 9 * * 1", zone) for zone in ("", "Mars/Olympus", "Europe", "../UTC")),
    ],
)
def test_a_wrong_schedule_is_refused(cron, zone):
    with pytest.raises(WrongCall):
        Schedule(cron, zone).next_after(now())


async def test_finished_jobs_are_removed_once_they_are_old(node, tmp_path):
    async with node(nothing) as services:
        for title in ("old", "recent"):
            await services[Jobs].result(await add(services, title=title))
    query(tmp_path, "UPDATE job SET finished_at = :then WHERE title = 'old'", then=LONG_AGO)
    async with node(nothing):
        await until(lambda: query(tmp_path, "SELECT title FROM job") == [("recent",)])


@pytest.mark.skipif(bool(POSTGRESQL), reason="It watches SQLite's files.")
async def test_an_idle_runner_writes_nothing(node, tmp_path):
    def files():
        return [(tmp_path / f"{FILE_NAME}{end}").read_bytes() for end in ("", "-wal")]

    async with node(nothing) as services:
        await add(services, run_at=now() + timedelta(days=1))
        await services[Jobs].result(await add(services))
        before = files()
        await asyncio.sleep(20 * runner.POLL_SECONDS)
        assert files() == before


@pytest.mark.skipif(not POSTGRESQL, reason="Only PostgreSQL has several nodes.")
async def test_several_nodes_run_each_job_once(node):
    runs = []

    async def run(job):
        runs.append(job.id)
        await asyncio.sleep(0.02)

    async with AsyncExitStack() as stack:
        capacity = Capacity(on_a_node=2, for_a_person=6)
        nodes = [await stack.enter_async_context(node(run, capacity=capacity)) for _ in range(3)]
        ids = await asyncio.gather(*(add(services) for services in nodes * 15))
        await nodes[0][Jobs].wait(ids)
    assert sorted(runs) == sorted(ids)


async def test_a_write_that_fails_after_its_caller_has_gone_is_logged_in_one_line(tmp_path, caplog):
    has_gone = threading.Event()

    def refuse(_):
        has_gone.wait(10)
        raise LookupError

    with closing(Store(tmp_path)) as store:
        writing = asyncio.create_task(store.write(refuse))
        await asyncio.sleep(0)
        writing.cancel()
        await asyncio.wait([writing])
        has_gone.set()
        await store.write(lambda _: None)
    (record,) = [each for each in caplog.records if "nobody waited" in each.message]
    assert record.exc_info is None
