"""How much a route's body may hold, and the reading of a body within that limit."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from starlette.requests import Request
from starlette.types import Message, Receive

from coscribe_document.errors import TooLarge
from coscribe_document.limits import MAX_FILE_BYTES

Endpoint = TypeVar("Endpoint", bound=Callable[..., object])

BLOCKS_BYTES = 5_000_000
"""The limit of a body that quotes some blocks of a document."""
_ENVELOPE_BYTES = 10_000
"""What a form or JSON adds around a file of the largest size."""


Refusal = Callable[[float], TooLarge]
"""It returns the error for a body that is over so many megabytes."""


def _too_large(megabytes: float) -> TooLarge:
    return TooLarge(
        "request_too_large", "This is over the limit of {megabytes:g} MB.", megabytes=megabytes
    )


class BodyLimit(NamedTuple):
    size: int = 10_000
    files: int = 1
    refusal: Refusal = _too_large


def body_limit(
    size: int = MAX_FILE_BYTES, files: int = 1, refusal: Refusal = _too_large
) -> Callable[[Endpoint], Endpoint]:
    """Lets a route take more than the usual 10 kB. It goes below the route's own decorator."""

    def mark(endpoint: Endpoint) -> Endpoint:
        vars(endpoint)["body_limit"] = BodyLimit(size, files, refusal)
        return endpoint

    return mark


def limit_of(endpoint: Callable[..., object]) -> BodyLimit:
    limit: BodyLimit = vars(endpoint).get("body_limit", BodyLimit())
    return limit


def limited(request: Request, limit: int, refusal: Refusal = _too_large) -> Receive:
    """Returns a channel that raises TooLarge past the limit, or raises at once if it is declared.

    The framework's own limit answers in plain text, where ours must be a problem.
    """
    received = 0

    def check(size: int) -> None:
        if size > limit + _ENVELOPE_BYTES:
            raise refusal(limit / 1e6)

    async def receive() -> Message:
        nonlocal received
        message = await request.receive()
        received += len(message.get("body", b""))
        check(received)
        return message

    # HTTP allows any number of leading zeros, and `int` does not.
    check(int(request.headers.get("content-length", "").lstrip("0") or 0))
    return receive


async def raw_body(request: Request) -> bytes:
    """Reads the body of a route that is not JSON. The route must then check its sender again."""
    return await Request(request.scope, limited(request, MAX_FILE_BYTES)).body()
