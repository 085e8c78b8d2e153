"""The metrics that this process has counted since it started, as plain numbers."""

from bisect import bisect_left
from collections import Counter, defaultdict

BUCKET_SECONDS = (0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 60, float("inf"))


class Durations:
    def __init__(self) -> None:
        self.counts = [0] * len(BUCKET_SECONDS)
        self.seconds = 0.0

    def add(self, seconds: float) -> None:
        self.counts[bisect_left(BUCKET_SECONDS, seconds)] += 1
        self.seconds += seconds


requests: Counter[tuple[str, str, str]] = Counter()
"""By method, route and status."""
durations: defaultdict[tuple[str, str], Durations] = defaultdict(Durations)
"""By method and route."""
logged: Counter[tuple[str]] = Counter()
"""By level."""
model_calls: Counter[tuple[str]] = Counter()
model_tokens: Counter[tuple[str, str]] = Counter()
"""By model and direction."""
model_cost: defaultdict[tuple[str], float] = defaultdict(float)
model_failures: Counter[tuple[str]] = Counter()
"""By error code."""
worker_waits = Durations()
"""The time that work spent in the queue before it got a worker process."""
jobs: Counter[tuple[str, str]] = Counter()
"""The runs that have ended, by kind and status."""
