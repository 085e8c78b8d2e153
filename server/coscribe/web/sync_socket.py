"""The WebSocket that carries a room's frames."""

import asyncio
from contextlib import suppress

from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from coscribe.access.permissions import Role
from coscribe.errors import NotSignedIn, Problem, Unavailable
from coscribe.events import AccessChanged
from coscribe.sync import messages, wire
from coscribe.sync.member import Member
from coscribe.sync.room import Room
from coscribe.web.requests import actor, workspace

_RECHECK_SECONDS = 30
"""For what raises no event here: a session that expires, or a change by another process."""


async def sync(socket: WebSocket) -> None:
    rooms = workspace(socket).rooms
    with suppress(WebSocketDisconnect):
        try:
            async with rooms.join(await actor(socket), socket.path_params["id"]) as (room, member):
                await socket.accept()
                await _serve(socket, room, member)
        except Problem as problem:
            # A browser learns why only from a socket that was accepted. Programs get an HTTP 403.
            if "origin" in socket.headers:
                await socket.accept()
            refusal = _refusal(problem)
            await socket.close(refusal.code, refusal.reason)


async def _serve(socket: WebSocket, room: Room, member: Member) -> None:
    tasks = [
        asyncio.create_task(work)
        for work in (_receive(socket, room, member), _send(socket, member), _watch(socket, member))
    ]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
    for task in done:
        task.result()


async def _receive(socket: WebSocket, room: Room, member: Member) -> None:
    while (message := await socket.receive())["type"] == "websocket.receive":
        if member.closed is None:
            try:
                messages.receive(room, member, message.get("bytes") or b"")
            except wire.Refused as refusal:
                member.close(refusal)


async def _send(socket: WebSocket, member: Member) -> None:
    while (frame := await member.next_frame()) is not None:
        await socket.send_bytes(frame)
    assert member.closed
    await socket.close(member.closed.code, member.closed.reason)


async def _watch(socket: WebSocket, member: Member) -> None:
    """Close the socket when its rights change. If some are left, the client comes back."""
    parts, changed = workspace(socket), asyncio.Event()

    def notice(event: AccessChanged) -> None:
        if event.user_id == member.actor.id:
            changed.set()

    parts.events.subscribe(AccessChanged, notice)
    try:
        while True:
            try:
                person, document_id = await actor(socket), socket.path_params["id"]
                if await parts.permissions.require(person, document_id, Role.VIEWER) != member.role:
                    member.close(wire.Refused("Your role has changed.", wire.CLOSE_RESTART))
            except Problem as problem:
                member.close(_refusal(problem))
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), _RECHECK_SECONDS)
            changed.clear()
    finally:
        parts.events.unsubscribe(AccessChanged, notice)


def _refusal(problem: Problem) -> wire.Refused:
    if isinstance(problem, Unavailable):
        return wire.Refused("The store cannot be read.", wire.CLOSE_RESTART)
    signed_out = isinstance(problem, NotSignedIn)
    return wire.Refused(str(problem), wire.CLOSE_SIGNED_OUT if signed_out else wire.CLOSE_NO_ACCESS)


ROUTES = [WebSocketRoute("/sync/{id}", sync)]
