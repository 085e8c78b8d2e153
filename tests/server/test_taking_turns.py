"""People take turns at the worker processes."""

import asyncio
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from prometheus_client.parser import text_string_to_metric_families

from coscribe.errors import Unavailable
from coscribe.jobs import requester, workers
from coscribe.jobs.turns import Turns
from tests.exporters.documents import picture
from tests.gated_server import GATED, WORKERS, GatedServer, abandoned, eventually


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with GatedServer(tmp_path_factory.mktemp("turns")) as running:
        yield running


@pytest.fixture
def admin(server):
    return server.person("Admin", admin=True)


def metric(admin, name):
    families = text_string_to_metric_families(admin.get("/api/metrics").text)
    return next(s.value for family in families for s in family.samples if s.name == name)


@contextmanager
def exporting(server, admin, person, count):
    """Yields the document whose exports hold every worker, while the rest of them wait."""
    server.close_gate()
    document = person.create(title=GATED)
    with ThreadPoolExecutor(count) as threads:
        exports = [threads.submit(person.export, document) for _ in range(count)]
        try:
            eventually(lambda: metric(admin, "coscribe_worker_queue") == count - WORKERS)
            yield document
        finally:
            server.open_gate()
    assert all(export.result() for export in exports)


def test_a_colleague_exports_and_uploads_while_twenty_exports_wait(
    server, admin, author, colleague
):
    with exporting(server, admin, author, 20):
        document = colleague.create("Word")
        assert colleague.markdown(document) == "Word"
        image = {"file": picture(4, 4)}
        colleague.post(f"/api/documents/{document}/assets", files=image).raise_for_status()
        assert metric(admin, "coscribe_worker_queue") == 20 - WORKERS


def test_health_reports_a_long_wait_until_the_queue_has_gone(server, admin, author):
    waits_before = metric(admin, "coscribe_worker_wait_seconds_count")
    with exporting(server, admin, author, WORKERS + 3):
        eventually(lambda: admin.get("/api/health").json() == {"status": "degraded"})
        checks = {check["code"]: check for check in admin.get("/api/admin/health").json()["checks"]}
        assert checks["workers_behind"]["values"]["waiting"] == 3
        assert metric(admin, "coscribe_worker_queue_seconds") > 0
    assert admin.get("/api/health").json() == {"status": "ok"}
    assert metric(admin, "coscribe_worker_wait_seconds_count") >= waits_before + WORKERS + 3


def test_the_work_of_an_abandoned_request_leaves_the_queue(server, admin, author):
    with exporting(server, admin, author, WORKERS + 1) as document:
        with abandoned(author, "GET", f"/api/documents/{document}/export"):
            eventually(lambda: metric(admin, "coscribe_worker_queue") == 2)
        eventually(lambda: metric(admin, "coscribe_worker_queue") == 1)
    assert server.arrivals == WORKERS + 1


def test_a_write_is_made_even_if_its_client_leaves_the_queue(server, admin, author):
    with exporting(server, admin, author, WORKERS + 1):
        with abandoned(author, "POST", "/api/documents", json={"markdown": "# Kept"}):
            eventually(lambda: metric(admin, "coscribe_worker_queue") == 2)
        assert metric(admin, "coscribe_worker_queue") == 2
    eventually(lambda: "Kept" in author.get("/api/documents").text)


async def test_a_worker_leaves_ctrl_c_to_the_server():
    try:
        outcome = await workers.in_worker(signal.raise_signal, signal.SIGINT)
    except KeyboardInterrupt:
        outcome = "It reached the caller."
    assert outcome is None


async def test_a_free_worker_goes_to_each_person_in_turn():
    turns = Turns(1)
    order = []

    async def work(person):
        async with turns.take(person):
            order.append(person)
            await asyncio.sleep(0)

    await asyncio.gather(*map(work, "aaaabbbbcc"))
    assert "".join(order) == "abcabcabab"
    assert (turns.running, turns.waiting) == (0, 0)


async def test_a_task_that_a_request_started_is_not_abandoned_with_it():
    async def gone_already():
        pass

    with requester.answering(gone_already):
        await requester.abandonment()
        assert await asyncio.create_task(workers.in_worker(abs, -1)) == 1


async def test_the_time_limit_counts_the_running_and_not_the_wait(monkeypatch):
    await workers.in_worker(abs, -1)  # The process has now started.
    monkeypatch.setattr(workers, "TIME_LIMIT_SECONDS", 3)
    monkeypatch.setattr(workers, "turns", Turns(1))
    async with workers.turns.take(requester.SERVER):
        waiting = asyncio.create_task(workers.in_worker(abs, -2))
        await asyncio.sleep(3.1)
    assert await waiting == 2
    with pytest.raises(Unavailable, match="took over 3 seconds"):
        await workers.in_worker(time.sleep, 600)
