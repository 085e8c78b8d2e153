"""Running one job over many documents, on all cores, carrying on past those that fail."""

import logging
import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from multiprocessing import get_context
from typing import NamedTuple, TypeVar

from coscribe.errors import Problem, Unavailable
from coscribe_document.errors import DocumentError, Notice

Item = TypeVar("Item")
Result = TypeVar("Result")


class Failure(NamedTuple):
    message: str

    @classmethod
    def of(cls, error: Exception) -> "Failure":
        if isinstance(error, DocumentError | Problem):
            return cls(str(error))
        if isinstance(error, OSError):
            return cls(f"{error.strerror}: {error.filename}." if error.filename else f"{error}.")
        logging.getLogger(__name__).error("A document hit a fault in Coscribe", exc_info=error)
        return cls(f"This is a fault in Coscribe, not in the document: {error!r}.")

    @property
    def notice(self) -> Notice:
        return Notice("failed", self.message, None)


def run_batch(
    job: Callable[[Item], Result], items: Sequence[Item], processes: int | None = None
) -> Iterator[Result | Failure]:
    """Yields the job's result for each item, or a Failure, in order and as they come."""
    attempt = partial(_attempt, job)
    processes = min(processes or os.cpu_count() or 1, len(items))
    if processes <= 1:
        yield from map(attempt, items)
        return
    # A fork imports nothing again, but is safe only on Linux, and with no other thread running.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    pool = ProcessPoolExecutor(processes, get_context("fork" if can_fork else "spawn"))
    try:
        yield from pool.map(attempt, items, chunksize=max(len(items) // (50 * processes), 1))
    except BrokenProcessPool:
        raise Unavailable.untranslated("A worker process died, perhaps short of memory.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _attempt(job: Callable[[Item], Result], item: Item) -> Result | Failure:
    try:
        return job(item)
    except Exception as error:
        return Failure.of(error)
