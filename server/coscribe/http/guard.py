"""What keeps other sites out: the origin check, and headers on every reply."""

from collections.abc import Set

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from coscribe.access.attempts import WINDOW_SECONDS, TooManyAttempts
from coscribe.http.problems import problem
from coscribe_document.causes import explain

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
        "font-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, cross_origin: Set[str] = frozenset()) -> None:
        """Other sites may call the `cross_origin` paths, with a token and never with a cookie."""
        self._app = app
        self._cross_origin = cross_origin
        self._with_cors = CORSMiddleware(
            app,
            allow_origins=["*"],
            allow_methods=["GET", "POST", "DELETE"],
            allow_headers=["*"],
            expose_headers=["WWW-Authenticate", "Retry-After"],
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                if message["status"] == TooManyAttempts.status:  # Unless it knows a shorter wait.
                    headers.setdefault("Retry-After", str(WINDOW_SECONDS))
            await send(message)

        app = self._app
        is_http = scope["type"] == "http"
        is_foreign = scope["type"] != "lifespan" and _is_foreign(Headers(scope=scope))
        if is_foreign and is_http and scope["path"] in self._cross_origin:
            del MutableHeaders(scope=scope)["cookie"]
            app = self._with_cors
        elif is_foreign:
            detail = explain(
                "foreign_origin",
                "The request comes from another site. A proxy must pass on the Host header.",
            )
            app = problem(403, "foreign_origin", detail) if is_http else WebSocketClose()
        await app(scope, receive, send_with_headers if is_http else send)


def _is_foreign(headers: Headers) -> bool:
    """Tells whether the request comes from another site.

    Browsers name the origin of every socket and every write, and programs name none.
    """
    origin = headers.get("origin")
    host = headers.get("host", "").lower()
    return origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}")
