"""What a feature gives the application, and the rules that all routes of the API follow."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol, TypeVar, runtime_checkable
from urllib.parse import urlencode

from fastapi import APIRouter, params
from fastapi.routing import APIRoute
from pydantic_core import from_json
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import BaseRoute

from coscribe.errors import WrongCall
from coscribe.http.authentication import current_actor, current_reader
from coscribe.http.bodies import limit_of, limited
from coscribe.jobs import requester
from coscribe.jobs.turns import Abandoned

Result = TypeVar("Result")

_MOST_FORM_FIELDS = 10


@dataclass(frozen=True, slots=True)
class Feature:
    routes: Sequence[BaseRoute]
    services: Sequence[type[object]] = ()
    """Those that are made when the server starts, because they listen to events or have upkeep."""
    cross_origin: Sequence[str] = ()
    """The paths that a page of any site may call. No cookie reaches them from there."""


@runtime_checkable
class HasUpkeep(Protocol):
    async def keep_up(self) -> None:
        """Runs in the background while the server does, and is started again after a fault."""


def api_router(tag: str) -> APIRouter:
    """Returns a router for routes under /api. The description groups them by `tag`."""
    return APIRouter(prefix="/api", tags=[tag], route_class=ApiRoute)


class ApiRoute(APIRoute):
    """Checks the sender before it reads a body, and reads no more than the route's limit.

    FastAPI checks the sender again after that, so a body that was held back until they had lost
    their rights does nothing. A query parameter that is empty counts as absent.
    """

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_within_limits(request: Request) -> Response:
            _drop_empty_parameters(request)
            if self.body_field is None:
                return await handle(Request(request.scope, request.receive))
            await self._check_sender(request)
            if isinstance(self.body_field.field_info, params.Form):
                return await handle(await self._with_form(request))
            return await handle(await self._with_json(request))

        async def handle_while_awaited(request: Request) -> Response:
            try:
                with requester.answering(partial(_wait_for_disconnection, request)):
                    return await handle_within_limits(request)
            except Abandoned:
                raise ClientDisconnect from None

        # What a client asked to have written is written, even if it does not wait for the answer.
        return handle_while_awaited if self.methods == {"GET"} else handle_within_limits

    async def _check_sender(self, request: Request) -> None:
        for dependency in self.dependant.dependencies:
            if dependency.call in (current_actor, current_reader):
                await dependency.call(request)

    async def _with_form(self, request: Request) -> Request:
        limit = limit_of(self.endpoint)
        read = Request(request.scope, limited(request, limit.size, limit.refusal))
        await read.form(max_files=limit.files, max_fields=_MOST_FORM_FIELDS)
        return read

    async def _with_json(self, request: Request) -> Request:
        """Reads the body as JSON whatever type it declares, since `curl -d` declares a form."""
        MutableHeaders(scope=request.scope)["content-type"] = "application/json"
        read = _JsonRequest(request.scope, limited(request, limit_of(self.endpoint).size))
        await read.parse()
        return read


class _JsonRequest(Request):
    """A request whose parser refuses deep nesting and half an emoji, which Python's own accepts."""

    async def parse(self) -> None:
        try:
            self._parsed = from_json(await self.body())
        except ValueError as error:
            raise WrongCall.untranslated(
                f"The request's body is wrong: Invalid JSON: {error}."
            ) from None

    async def body(self) -> bytes:
        return await super().body() or b"{}"

    async def json(self) -> Any:
        return self._parsed


async def unless_abandoned(request: Request, work: Coroutine[Any, Any, Result]) -> Result:
    """Returns the result of the work, which is cancelled if the client leaves first."""
    working = asyncio.create_task(work)
    leaving = asyncio.create_task(_wait_for_disconnection(request))
    try:
        await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
    finally:
        working.cancel()
        leaving.cancel()
        await asyncio.wait([working, leaving])
    if working.cancelled():
        raise ClientDisconnect
    return working.result()


async def _wait_for_disconnection(request: Request) -> None:
    """Returns when the client has gone.

    A route's body has been read before it runs, so this takes nothing from it.
    """
    while (await request.receive())["type"] != "http.disconnect":
        pass


def _drop_empty_parameters(request: Request) -> None:
    filled = [(name, value) for name, value in request.query_params.multi_items() if value]
    request.scope["query_string"] = urlencode(filled).encode()
