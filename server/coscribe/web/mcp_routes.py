"""MCP, for other programs' models: who asks, and what they sent. `mcp_server` does the protocol."""

import asyncio

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from coscribe.access.accounts import Actor
from coscribe.errors import NotSignedIn
from coscribe.web.replies import on_failure
from coscribe.web.requests import actor, origin, raw_body, workspace


async def serve_mcp(request: Request) -> Response:
    try:
        person, message = await actor(request), await raw_body(request)
    except NotSignedIn as error:
        refusal = await on_failure(request, error)
        refusal.headers["WWW-Authenticate"] = "Bearer"
        return refusal
    # The SDK takes a second to import, and memory that most servers never need to spend.
    return await asyncio.to_thread(_exchange, request, person, message)


def _exchange(request: Request, person: Actor, message: bytes) -> Response:
    from coscribe.web.mcp_server import Exchange
    from coscribe.web.mcp_tools import Caller

    parts = workspace(request)
    return Exchange(Caller(person, parts, parts.access_settings.url or origin(request)), message)


ROUTES = [Route("/mcp", serve_mcp, methods=["POST"])]
