"""An id for each request and socket, and a line in the error log for each that fails."""

import json
import logging
import time
from http import HTTPStatus
from typing import ClassVar

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from websockets.http11 import Request

from coscribe import failures, metrics
from coscribe.http.problems import FAILURE, PROBLEM_TYPE
from coscribe.http.socket_protocol import SocketProtocol
from coscribe.sync import wire

HEADER = "X-Request-Id"
_NO_ROUTE = "(no route)"
_ROUTINE = ("not_signed_in", "setup_needed", "reconnect")
"""What happens to browsers all day, and asks nothing of an administrator."""
_NORMAL_CLOSE = 1000
_CLOSINGS = {
    _NORMAL_CLOSE: "foreign_origin",  # Before the handshake ends, only the guard closes so.
    1009: "too_large",
    1011: "internal",
    wire.CLOSE_RESTART: "reconnect",
    wire.CLOSE_TRY_LATER: "unavailable",
    wire.CLOSE_SIGNED_OUT: "not_signed_in",
    wire.CLOSE_NO_ACCESS: "forbidden",
    wire.CLOSE_OTHER_EPOCH: "reconnect",
    wire.CLOSE_OTHER_SCHEMA: "reconnect",
}

logger = logging.getLogger(__name__)


class Tracing:
    """Middleware that gives each request an id, counts it, and logs it if it fails.

    It names a route by its pattern, since a path's values and a query may be people's text.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request_id = failures.begin_request()
        started = time.monotonic()
        status = 500
        code = None
        is_problem = False

        async def send_with_id(message: Message) -> None:
            nonlocal status, code, is_problem
            if message["type"] == "http.response.start":
                status = message["status"]
                headers = MutableHeaders(scope=message)
                headers[HEADER] = request_id
                is_problem = status >= 400 and headers.get("content-type") == PROBLEM_TYPE
            elif is_problem and message.get("body"):
                code = json.loads(message["body"])["code"]
            await send(message)

        try:
            await self._app(scope, receive, send_with_id)
        except Exception as error:  # Starlette has replied, and raises it again to be logged.
            scope[FAILURE] = error
        method = scope["method"]
        route = getattr(scope.get("route"), "path", _NO_ROUTE)
        metrics.requests[method, route, str(status)] += 1
        metrics.durations[method, route].add(time.monotonic() - started)
        if fault := scope.pop(FAILURE, None):
            failures.report(f"{method} {route} {status}", fault)
        elif status >= 400:
            is_routine = code in _ROUTINE or (status == 404 and route == _NO_ROUTE)
            code = code or HTTPStatus(status).name.lower()
            _log_refusal(f"{method} {route} {status}", code, is_routine)
        return None


class TracedSocket(SocketProtocol):
    open_now: ClassVar[int] = 0
    _refused_with: int | None = None

    def close(self, code: int, reason: str = "") -> None:
        if not self.ended.done() and (code != _NORMAL_CLOSE or not self._accepted):
            self._refused_with = code
        super().close(code, reason)

    async def _run(self, request: Request) -> None:
        assert self._handshake
        self._handshake.headers[HEADER] = failures.begin_request()
        TracedSocket.open_now += 1
        try:
            await super()._run(request)
        finally:
            TracedSocket.open_now -= 1
        if self._refused_with:
            log_closing(self._refused_with)


def log_closing(close_code: int) -> None:
    """Logs why a connection was closed, by its code alone: the reason may quote an update."""
    code = _CLOSINGS.get(close_code, "invalid_request")
    _log_refusal(f"A connection to a document was closed with {close_code}", code, code in _ROUTINE)


def _log_refusal(what: str, code: str, is_routine: bool) -> None:
    level = logging.INFO if is_routine else logging.WARNING
    logger.log(level, "%s: %s", what, code, extra={"code": code})
