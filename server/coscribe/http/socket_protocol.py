"""A WebSocket protocol for uvicorn, which hands frames straight to a room.

The handshake goes through the application, as in ASGI. After it, a queue and a task for each
message would cost more than all the rest of a keystroke, so the route takes this object from
`scope["extensions"]` and is called back. It has binary messages only, and no compression.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from typing import Any, cast
from urllib.parse import unquote

from starlette.types import Message
from uvicorn import Config
from uvicorn.server import ServerState
from websockets.http11 import Request, Response
from websockets.server import ServerProtocol
from websockets.speedups import apply_mask

EXTENSION = "coscribe.socket"
LONGEST_BACKLOG_BYTES = 1_000_000
"""Sent since the peer stopped keeping up. Past it the socket is `congested`."""

_FIN = 0x80
_MASKED = 0x80

# Opcodes.
_MORE = 0
_TEXT = 1
_BINARY = 2
_CLOSE = 8
_PING = 9
_PONG = 10

# Close codes.
_NORMAL = 1000
_BAD_FRAME = 1002
_NOT_BINARY = 1003
_TOO_BIG = 1009
_FAULT = 1011
_RESTART = 1012

_FRAMES_PER_TURN = 100
_MOST_SENDS_WHILE_CONGESTED = 10_000
_CLOSING_SECONDS = 5
_SHORT_HEADERS = [bytes((_FIN | _BINARY, size)) for size in range(126)]

logger = logging.getLogger(__name__)


class _Violation(Exception):
    """Its arguments are a close code and a reason."""


class SocketProtocol(asyncio.Protocol):
    def __init__(
        self, config: Config, server_state: ServerState, app_state: dict[str, Any]
    ) -> None:
        self.congested = False
        self._config = config
        self._server = server_state
        self._loop = asyncio.get_running_loop()
        self.ended: asyncio.Future[None] = self._loop.create_future()
        self._on_message: Callable[[bytes], None] | None = None
        self._on_drained: Callable[[], None] = lambda: None
        self._handshake: Response | None = None
        self._accepted = False
        self._greeted = False
        self._unread = bytearray()
        self._fragments = bytearray()
        self._in_message = False
        self._reading_paused = False
        self._backlog: int | None = None
        self._sends_while_congested = 0
        self._heard = True
        self._pinged = False
        self._buffered = 0
        self._timer: asyncio.TimerHandle | None = None

    def listen(self, on_message: Callable[[bytes], None], on_drained: Callable[[], None]) -> None:
        """Starts passing each message to `on_message`.

        `on_drained` is called when a congested socket has caught up.
        """
        self._on_message = on_message
        self._on_drained = on_drained
        self._read_on()

    def send(self, message: bytes) -> None:
        if self.ended.done() or self._transport.is_closing():
            return None
        size = len(message)
        if self._backlog is not None:
            self._backlog += size
            self._sends_while_congested += self.congested
            self.congested = self._backlog > LONGEST_BACKLOG_BYTES
            if self._sends_while_congested > _MOST_SENDS_WHILE_CONGESTED:
                return self._transport.abort()
        if size < 126:
            self._transport.write(_SHORT_HEADERS[size] + message)
        else:
            length = b"\x7e" + size.to_bytes(2) if size < 65536 else b"\x7f" + size.to_bytes(8)
            self._transport.writelines((b"\x82" + length, message))
        return None

    def close(self, code: int, reason: str = "") -> None:
        """Closes the socket, or refuses its handshake.

        What the peer still sends is read and dropped, or a reset could overtake the reason.
        """
        if self.ended.done():
            return
        self.ended.set_result(None)
        if not self._accepted:
            status = HTTPStatus.FORBIDDEN if code < 1011 or code >= 4000 else HTTPStatus(503)
            self._write(ServerProtocol().reject(status, reason).serialize())
        else:
            self._write_control(_CLOSE, code.to_bytes(2) + reason.encode()[:123])
        self._unread.clear()
        self._pause_reading(False)
        self._after(_CLOSING_SECONDS, self._transport.abort)
        with suppress(OSError, RuntimeError):  # The peer has gone already.
            self._transport.write_eof()

    def shutdown(self) -> None:
        self.close(_RESTART, "The server is stopping.")
        self._transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._server.connections.add(cast(Any, self))

    def connection_lost(self, exc: Exception | None) -> None:
        self._server.connections.discard(cast(Any, self))
        if self._timer:
            self._timer.cancel()
        if not self.ended.done():
            self.ended.set_result(None)

    def pause_writing(self) -> None:
        self._backlog = 0

    def resume_writing(self) -> None:
        was_congested = self.congested
        self._backlog = None
        self._sends_while_congested = 0
        self.congested = False
        self._heard = True
        if was_congested:
            self._loop.call_soon(self._on_drained)

    def data_received(self, data: bytes) -> None:
        self._heard = True
        if self._handshake is None:
            self._open(data)
        elif self.ended.done():
            return
        elif self._unread or self._on_message is None:
            self._unread += data
            self._read_on()
        else:
            done = self._read(data)
            if done < len(data):
                self._unread += data[done:]

    def _open(self, head: bytes) -> None:
        """Checks the handshake and starts the application. uvicorn gives the whole head at once."""
        opening = ServerProtocol()
        opening.receive_data(head)
        request = next(iter(opening.events_received()), None)
        if not isinstance(request, Request):
            self._handshake = opening.reject(HTTPStatus.BAD_REQUEST, "The handshake is malformed.")
        else:
            self._handshake = opening.accept(request)
            if self._handshake.status_code == HTTPStatus.SWITCHING_PROTOCOLS:
                self._pause_reading(True)
                task = self._loop.create_task(self._run(request))
                self._server.tasks.add(task)
                return task.add_done_callback(self._server.tasks.discard)
        self._write(self._handshake.serialize())
        return self._transport.close()

    async def _run(self, request: Request) -> None:
        path, _, query = request.path.partition("?")
        scope = {
            "type": "websocket",
            "asgi": {"version": "3.0"},
            "scheme": "ws",
            "server": (self._transport.get_extra_info("sockname") or ("", 0))[:2],
            "client": (self._transport.get_extra_info("peername") or ("", 0))[:2],
            "root_path": "",
            "path": unquote(path),
            "query_string": query.encode("latin-1", "replace"),
            "headers": [
                (name.lower().encode(), value.encode("latin-1", "replace"))
                for name, value in request.headers.raw_items()
            ],
            "extensions": {EXTENSION: self},
        }
        try:
            await self._config.loaded_app(scope, self._asgi_receive, self._asgi_send)
        except Exception:
            logger.exception("A socket failed")
            self.close(_FAULT)
        finally:
            self.close(_NORMAL)

    async def _asgi_receive(self) -> Message:
        if self._greeted:
            await asyncio.shield(self.ended)
            return {"type": "websocket.disconnect", "code": _NORMAL}
        self._greeted = True
        return {"type": "websocket.connect"}

    async def _asgi_send(self, message: Message) -> None:
        if message["type"] != "websocket.accept":
            self.close(message.get("code", _NORMAL), message.get("reason") or "")
        elif self._handshake and not self.ended.done():
            self._accepted = True
            self._write(self._handshake.serialize())
            self._check_pulse()

    def _read_on(self) -> None:
        if self._on_message and not self.ended.done():
            self._pause_reading(False)
            done = self._read(self._unread)
            del self._unread[:done]

    def _read(self, data: bytes | bytearray) -> int:
        """Handles the frames that are whole, and returns where the rest starts."""
        at = 0
        end = len(data)
        try:
            for _ in range(_FRAMES_PER_TURN):
                if end - at < 2:
                    return at
                first = data[at]
                size = data[at + 1] ^ _MASKED
                start = at + 6
                if size > 125:
                    if size > 127:
                        raise _Violation(_BAD_FRAME, "A client's frame must be masked.")
                    start += 2 if size == 126 else 8
                    if start > end:
                        return at
                    size = int.from_bytes(data[at + 2 : start - 4])
                if size + len(self._fragments) > self._config.ws_max_size:
                    limit = self._config.ws_max_size // 1_000_000
                    raise _Violation(_TOO_BIG, f"A message is over {limit} MB.")
                if start + size > end:
                    return at
                at = start + size
                self._handle(first, apply_mask(data[start:at], data[start - 4 : start]))
                if self.ended.done():
                    return end
        except _Violation as violation:
            self.close(*violation.args)
            return end
        # One peer's flood must not keep the others waiting.
        self._pause_reading(True)
        self._loop.call_soon(self._read_on)
        return at

    def _handle(self, first: int, payload: bytes) -> None:
        assert self._on_message
        if first == _FIN | _BINARY and not self._in_message:
            self._on_message(payload)
        elif first & ~_FIN == (_MORE if self._in_message else _BINARY):
            self._fragments += payload
            self._in_message = not first & _FIN
            if not self._in_message:
                whole = bytes(self._fragments)
                self._fragments = bytearray()
                self._on_message(whole)
        elif first & ~_FIN == _TEXT:
            raise _Violation(_NOT_BINARY, "A message must be binary.")
        elif first ^ _FIN not in (_CLOSE, _PING, _PONG) or len(payload) > 125:
            raise _Violation(_BAD_FRAME, "A frame is malformed.")
        elif first == _FIN | _CLOSE:
            self.close(_NORMAL)
        elif first == _FIN | _PING and self._backlog is None:
            self._write_control(_PONG, payload)

    def _check_pulse(self) -> None:
        """Pings a silent peer, and drops one that is still silent at the next check.

        A peer that is taking in a long message cannot answer a ping, but counts as alive.
        """
        buffered = self._transport.get_write_buffer_size()
        is_alive = self._heard or buffered < self._buffered
        if self._pinged and not is_alive:
            return self._transport.abort()
        if not is_alive:
            self._write_control(_PING, b"")
        self._heard = False
        self._pinged = not is_alive
        self._buffered = buffered
        return self._after(self._config.ws_ping_interval or 20, self._check_pulse)

    def _after(self, seconds: float, action: Callable[[], None]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_later(seconds, action)

    def _pause_reading(self, pause: bool) -> None:
        if pause != self._reading_paused and not self._transport.is_closing():
            self._reading_paused = pause
            (self._transport.pause_reading if pause else self._transport.resume_reading)()

    def _write_control(self, opcode: int, payload: bytes) -> None:
        self._write(bytes((_FIN | opcode, len(payload))) + payload)

    def _write(self, data: bytes) -> None:
        if not self._transport.is_closing():
            self._transport.write(data)
