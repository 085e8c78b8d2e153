"""The metrics in Prometheus's format. Its library takes 3 MB, so the first scrape imports this."""

from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Any

from prometheus_client import CollectorRegistry, Metric, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4
from prometheus_client.utils import floatToGoString
from starlette.responses import Response

from coscribe import metrics
from coscribe.features.diagnostics.catalogue import STATUSES
from coscribe.http.tracing import TracedSocket
from coscribe.jobs.workers import turns
from coscribe.sync.rooms import Rooms


def scraped(rooms: Rooms, status: str) -> Response:
    registry = CollectorRegistry()
    registry.register(_Collector(rooms, status))
    ProcessCollector(registry=registry)
    return Response(generate_latest(registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)


class _Collector:
    def __init__(self, rooms: Rooms, status: str) -> None:
        self._rooms = rooms
        self._status = status

    def collect(self) -> Iterator[Metric]:
        health = GaugeMetricFamily("coscribe_health", "1 for the present state.", labels=["state"])
        for status in STATUSES:
            health.add_metric([status], status == self._status)
        yield health
        yield _counter("requests", "Requests.", metrics.requests, "method", "route", "status")
        yield _durations()
        yield _counter("logged", "Entries of the error log.", metrics.logged, "level")
        yield GaugeMetricFamily("coscribe_rooms", "Documents in memory.", self._rooms.open_now)
        yield GaugeMetricFamily("coscribe_sockets", "Open WebSockets.", TracedSocket.open_now)
        committer = self._rooms.committer
        yield _counter("commits", "Commits of typing.", {(): committer.commits})
        yield _counter("commit_failures", "Commits that failed.", {(): committer.failures})
        yield _counter("model_calls", "Calls that were counted.", metrics.model_calls, "model")
        yield _counter("model_tokens", "Tokens.", metrics.model_tokens, "model", "direction")
        yield _counter("model_cost", "In the budget's currency.", metrics.model_cost, "model")
        yield _counter("model_failures", "Calls that failed.", metrics.model_failures, "code")
        yield _counter("jobs", "Runs of jobs that ended.", metrics.jobs, "kind", "status")
        yield from _workers()


def _workers() -> Iterator[Metric]:
    yield GaugeMetricFamily("coscribe_workers_busy", "Worker processes at work.", turns.running)
    yield GaugeMetricFamily("coscribe_worker_queue", "Work that waits for one.", turns.waiting)
    yield GaugeMetricFamily(
        "coscribe_worker_queue_seconds", "The wait of the oldest in the queue.", turns.longest_wait
    )
    waits = HistogramMetricFamily("coscribe_worker_wait_seconds", "Waits that ended.", labels=[])
    waits.add_metric([], _buckets(metrics.worker_waits), metrics.worker_waits.seconds)
    yield waits


def _counter(name: str, description: str, values: Mapping[Any, float], *labels: str) -> Metric:
    family = CounterMetricFamily(f"coscribe_{name}", description, labels=labels)
    for key, value in values.items():
        family.add_metric(key, value)
    return family


def _durations() -> Metric:
    family = HistogramMetricFamily(
        "coscribe_request_seconds", "Time to the end of the reply.", labels=["method", "route"]
    )
    for key, durations in metrics.durations.items():
        family.add_metric(key, _buckets(durations), durations.seconds)
    return family


def _buckets(durations: metrics.Durations) -> list[tuple[str, float]]:
    bounds = map(floatToGoString, metrics.BUCKET_SECONDS)
    return list(zip(bounds, accumulate(durations.counts), strict=True))
