"""The two ways to a room: a WebSocket, and requests for where a proxy lets none through."""

import asyncio
import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from coscribe import failures
from coscribe.access.permissions import Permissions, Role
from coscribe.errors import NotSignedIn, Problem, Unavailable
from coscribe.events import AccessChanged, Events
from coscribe.http.authentication import actor_or_guest
from coscribe.http.bodies import raw_body
from coscribe.http.connections import service
from coscribe.http.routing import Feature
from coscribe.http.socket_protocol import EXTENSION, SocketProtocol
from coscribe.http.tracing import log_closing
from coscribe.storage.store import Store
from coscribe.sync import messages, wire
from coscribe.sync.member import Member
from coscribe.sync.polling import Visit
from coscribe.sync.rooms import Rooms

_RECHECK_SECONDS = 30
"""For the one end of a right that raises no event: a session that expires."""


async def sync_by_socket(socket: WebSocket) -> None:
    rooms = service(socket, Rooms)
    document_id = socket.path_params["id"]
    link: SocketProtocol = socket.scope["extensions"][EXTENSION]
    try:
        with _Doubts.about(service(socket, Events)) as doubts:
            actor = await actor_or_guest(socket)
            doubts.user_id = actor.id
            async with rooms.join(actor, document_id, link) as (room, member):
                await socket.accept()
                link.listen(partial(messages.receive, room, member), partial(room.revive, member))
                link.ended.add_done_callback(lambda _: doubts.raised.set())
                while await doubts.wait() and not link.ended.done():
                    await _check_rights(socket, member)
    except Problem as problem:
        if isinstance(problem, Unavailable):
            failures.report("A socket was refused", problem)
        # A browser learns why only from a socket that was accepted. Programs get an HTTP status.
        if "origin" in socket.headers:
            await socket.accept()
        link.close(*_refusal(problem).closing)


async def sync_by_request(request: Request) -> Response:
    actor = await actor_or_guest(request)
    body = await raw_body(request)
    if not actor.links:  # The body may have been held back until the session had ended.
        await actor_or_guest(request)
    visit = Visit(
        service(request, Store), service(request, Rooms), actor, request.path_params["id"]
    )
    frames = await visit.make(
        body, request.query_params.get("cursor"), partial(_check_rights, request)
    )
    if frames and wire.is_control(frames[-1], "close"):
        log_closing(json.loads(wire.Reader(frames[-1][1:]).string())["code"])
    return Response(wire.encode(*frames), media_type="application/octet-stream")


class _Doubts:
    """Wakes a socket when its rights may have changed."""

    def __init__(self) -> None:
        self.user_id: str | None = None
        self.raised = asyncio.Event()

    @classmethod
    @contextmanager
    def about(cls, events: Events) -> Iterator["_Doubts"]:
        doubts = cls()
        events.subscribe(AccessChanged, doubts._notice)
        try:
            yield doubts
        finally:
            events.unsubscribe(AccessChanged, doubts._notice)

    async def wait(self) -> bool:
        timer = asyncio.get_running_loop().call_later(_RECHECK_SECONDS, self.raised.set)
        await self.raised.wait()
        timer.cancel()
        self.raised.clear()
        return True

    def _notice(self, event: AccessChanged) -> None:
        if None in (self.user_id, event.user_id) or event.user_id == self.user_id:
            self.raised.set()


async def _check_rights(connection: Request | WebSocket, member: Member) -> None:
    """Closes the member's connection if their rights have changed.

    If some are left, the client connects again.
    """
    permissions = service(connection, Permissions)
    try:
        actor = await actor_or_guest(connection)
        role = await permissions.require(actor, connection.path_params["id"], Role.VIEWER)
        if role != member.role:
            member.close(wire.Refused("Your role has changed.", wire.CLOSE_RESTART))
    except Problem as problem:
        member.close(_refusal(problem))


def _refusal(problem: Problem) -> wire.Refused:
    if isinstance(problem, Unavailable):
        return wire.Refused(str(problem), wire.CLOSE_RESTART)
    signed_out = isinstance(problem, NotSignedIn)
    return wire.Refused(str(problem), wire.CLOSE_SIGNED_OUT if signed_out else wire.CLOSE_NO_ACCESS)


FEATURE = Feature(
    [
        WebSocketRoute("/sync/{id}", sync_by_socket),
        Route("/sync/{id}", sync_by_request, methods=["POST"]),
    ]
)
