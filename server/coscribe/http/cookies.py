"""The cookies that hold a browser's session and the links that it opened as a guest."""

from datetime import timedelta

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

_MOST_LINKS = 20


def cookie_name(connection: HTTPConnection, kind: str = "session") -> str:
    """Returns the cookie's name.

    It holds the port, since browsers share cookies between two servers on one host.
    """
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


def held_links(connection: HTTPConnection) -> list[str]:
    """Returns the secrets of the last links that this browser opened with no account."""
    held = connection.cookies.get(cookie_name(connection, "links"), "")
    return [secret for secret in held.split(".") if secret][:_MOST_LINKS]
