"""Keeping the time for a very large document in step with its size."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused(is_large: bool) -> Iterator[None]:
    """Trees hold no cycles, yet Python would search all that is built so far, over and over."""
    pauses = is_large and gc.isenabled()
    if pauses:
        gc.disable()
    try:
        yield
    finally:
        if pauses:
            gc.enable()
