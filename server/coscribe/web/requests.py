"""What a route takes from a request: who sends it, its body, and the parts to call."""

import math
from dataclasses import dataclass, field
from datetime import timedelta
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.types import Message

from coscribe.access.accounts import Actor
from coscribe.access.rates import Rate, Rates
from coscribe.chat.conversations import Conversations
from coscribe.errors import NotSignedIn, WrongCall
from coscribe.workspace.change_list import first_fault
from coscribe.workspace.workspace import Workspace
from coscribe_document.errors import TooLarge
from coscribe_document.limits import MAX_FILE_BYTES

Body = TypeVar("Body", bound=BaseModel)

SMALL_BODY_BYTES = 10_000
_ACTOR, _COUNTED = "coscribe.actor", "coscribe.counted"
_MOST_LINKS = 20
_ENVELOPE_BYTES = 10_000
"""What a form or JSON adds around a file of the largest size."""


@dataclass(frozen=True, slots=True)
class Services:
    workspace: Workspace
    conversations: Conversations
    rates: Rates = field(default_factory=Rates)


def services(connection: HTTPConnection) -> Services:
    found: Services = connection.app.state.services
    return found


def workspace(connection: HTTPConnection) -> Workspace:
    return services(connection).workspace


def cookie_name(connection: HTTPConnection, kind: str = "session") -> str:
    """Browsers share cookies between ports, and two servers on one host must not."""
    return f"coscribe_{kind}_{connection.url.port or 0}"


def set_cookie(
    request: Request, response: Response, kind: str, value: str, lifetime: timedelta
) -> None:
    response.set_cookie(
        cookie_name(request, kind),
        value,
        max_age=int(lifetime.total_seconds()),
        httponly=True,
        secure=request.url.scheme == "https",
    )


def client_address(request: HTTPConnection) -> str:
    return request.client.host if request.client else ""


def held_links(connection: HTTPConnection) -> list[str]:
    """The secrets of the last links that this browser opened with no account."""
    held = connection.cookies.get(cookie_name(connection, "links"), "")
    return list(filter(None, held.split(".")))[:_MOST_LINKS]


def origin(connection: HTTPConnection) -> str:
    return f"{connection.url.scheme}://{connection.url.netloc}"


def secret(connection: HTTPConnection) -> str:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return token.strip()
    return connection.cookies.get(cookie_name(connection), "")


async def actor(connection: HTTPConnection) -> Actor:
    person = await workspace(connection).sessions.authenticate(secret(connection))
    earlier = connection.scope.setdefault(_ACTOR, person)
    if (earlier.id, earlier.admin) != (person.id, person.admin):
        raise NotSignedIn("Your account has changed. Sign in again.")
    _count(connection, person.id)
    return person


async def reader(connection: HTTPConnection) -> Actor:
    """For what a read-only link allows: an account, or else a guest."""
    try:
        return await actor(connection)
    except NotSignedIn:
        if _ACTOR in connection.scope:  # What began with an account's rights ends with them.
            raise
        tokens = [secret(connection), *held_links(connection)]
        if guest := await workspace(connection).sharing.guest(tokens):
            _count(connection, client_address(connection))
            return guest
        raise


async def small_body(request: Request, shape: type[Body]) -> Body:
    return await body(request, shape, SMALL_BODY_BYTES)


async def body(request: Request, shape: type[Body], limit: int = MAX_FILE_BYTES) -> Body:
    try:
        return shape.model_validate_json(await _limited(request, limit).body() or b"{}")
    except ValidationError as error:
        raise WrongCall(f"The request's body is wrong: {first_fault(error)}") from None


async def raw_body(request: Request) -> bytes:
    return await _limited(request, MAX_FILE_BYTES).body()


async def upload(request: Request) -> tuple[str, bytes]:
    return (await uploads(request, 1))[0]


async def uploads(request: Request, most: int) -> list[tuple[str, bytes]]:
    """The name and the bytes of each `file` of the form."""
    async with _limited(request, MAX_FILE_BYTES).form(max_files=most, max_fields=10) as form:
        files = [each for each in form.getlist("file") if isinstance(each, UploadFile)]
        if not files:
            raise WrongCall('Send the file as the multipart field "file".')
        return [(each.filename or "", await each.read()) for each in files]


def _count(connection: HTTPConnection, person: str) -> None:
    """Once for a request, before its body is read. A socket counts its own messages."""
    if connection.scope["type"] != "http" or _COUNTED in connection.scope:
        return
    connection.scope[_COUNTED] = True
    rate = _rate_of(connection.scope["method"], connection.url.path, services(connection).rates)
    if wait := math.ceil(rate.take(person)):
        detail = f"Too many {rate.what}. Try again in {wait} s."
        raise HTTPException(429, detail, {"Retry-After": str(wait)})


def _rate_of(method: str, path: str, rates: Rates) -> Rate:
    match method, path.split("/")[1:]:
        case _, ["sync", _]:
            return rates.typing
        case _, ["api", "account", "export"]:
            return rates.whole_data
        case (_, [*_, "export"]) | ("POST", [*_, "import" | "attachments" | "duplicate"]):
            return rates.files
        case "POST", [*_, "chat"]:
            return rates.chat
    return rates.requests


def _limited(request: Request, limit: int) -> Request:
    """Starlette's own limit answers in plain text, where ours must be a problem."""
    # HTTP allows any number of leading zeros, and `int` does not.
    declared, received = int(request.headers.get("content-length", "").lstrip("0") or 0), 0

    def check(size: int) -> None:
        if size > limit + _ENVELOPE_BYTES:
            raise TooLarge(f"This is over the limit of {limit / 1e6:g} MB.")

    async def receive() -> Message:
        nonlocal received
        message = await request.receive()
        check(received := received + len(message.get("body", b"")))
        # A body may be held back until after its sender has lost their rights.
        if not message.get("more_body") and _ACTOR in request.scope:
            await actor(request)
        return message

    check(declared)
    return Request(request.scope, receive)
