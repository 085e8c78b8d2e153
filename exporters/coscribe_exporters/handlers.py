"""Handler tables that cannot fall behind what they handle."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

Kind = TypeVar("Kind")
Result = TypeVar("Result")
Handlers = Mapping[Kind, Callable[..., Result]]


def handler_table(
    kinds: Iterable[Kind], handlers: Handlers[Kind, Result]
) -> Handlers[Kind, Result]:
    """Return `handlers`, or raise unless it has exactly one handler for each of `kinds`."""
    if unmatched := set(kinds) ^ set(handlers):
        raise LookupError(f"Kinds and handlers differ by {sorted(map(str, unmatched))}.")
    return handlers
