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
from coscribe.workspace.files import File
from coscribe_document.errors import DocumentError, Notice

Item = TypeVar("Item")
Result = TypeVar("Result")

_WORTH_READING_AHEAD = range(200_000, 2_000_000)
"""In bytes. Past these, a fork or sending the tree back costs more than it saves."""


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
        return Notice("failed", self.message)


def run_batch(
    job: Callable[[Item], Result], items: Sequence[Item], processes: int | None = None
) -> Iterator[Result | Failure]:
    """A result for each item, in order, as they come."""
    attempt = partial(_attempt, job)
    processes = min(processes or os.cpu_count() or 1, len(items))
    if processes <= 1:
        yield from map(attempt, items)
        return
    pool = ProcessPoolExecutor(processes, get_context("fork" if _can_fork() else "spawn"))
    try:
        yield from pool.map(attempt, items, chunksize=max(len(items) // (50 * processes), 1))
    except BrokenProcessPool:
        raise Unavailable("A worker process died, perhaps short of memory.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def read_ahead(file: File) -> File:
    """Have another core read a lone file, while this process loads the writers."""
    size = file.path.stat().st_size if file.path.is_file() else 0
    if not (_can_fork() and (os.cpu_count() or 1) > 1 and size in _WORTH_READING_AHEAD):
        return file
    pool = ProcessPoolExecutor(1, get_context("fork"))
    future = pool.submit(file.read)
    pool.shutdown(wait=False)
    return file._replace(reading=future.result)


def _can_fork() -> bool:
    """A fork imports nothing again, but is safe only on Linux, and with no other thread running."""
    return sys.platform == "linux" and threading.active_count() == 1


def _attempt(job: Callable[[Item], Result], item: Item) -> Result | Failure:
    try:
        return job(item)
    except Exception as error:
        return Failure.of(error)
