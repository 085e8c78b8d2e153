"""MCP, for other programs' models: who asks, and what they sent. `protocol` does the rest."""

import asyncio

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from coscribe.errors import NotSignedIn
from coscribe.http.authentication import signed_in_actor
from coscribe.http.bodies import raw_body
from coscribe.http.connections import origin, service
from coscribe.http.problems import on_failure
from coscribe.http.routing import Feature
from coscribe.mcp.workspace import Caller, McpServices
from coscribe.settings import AccessSettings


async def serve_mcp(request: Request) -> Response:
    try:
        await signed_in_actor(request)
        message = await raw_body(request)
        actor = await signed_in_actor(request)  # The body may have been held back.
    except NotSignedIn as error:
        refusal = await on_failure(request, error)
        refusal.headers["WWW-Authenticate"] = "Bearer"
        return refusal
    address = service(request, AccessSettings).url or origin(request)
    caller = Caller(actor, service(request, McpServices), address)
    # The SDK takes a second to import, and memory that most servers never need to spend.
    return await asyncio.to_thread(_exchange, caller, message)


def _exchange(caller: Caller, message: bytes) -> Response:
    from coscribe.mcp.protocol import Exchange

    return Exchange(caller, message)


FEATURE = Feature([Route("/mcp", serve_mcp, methods=["POST"])])
