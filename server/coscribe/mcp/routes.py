"""MCP, for other programs' models: who asks, and what they sent. `protocol` does the rest."""

import asyncio

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from coscribe.access.secrets import digest
from coscribe.access.sessions import Bearer, Sessions
from coscribe.errors import NotSignedIn
from coscribe.features.oauth.addresses import RESOURCE_METADATA_PATH, RESOURCE_PATH, issuer_of
from coscribe.features.oauth.queries import ACCESS
from coscribe.features.oauth.service import SCOPES, Connections
from coscribe.http.authentication import charge_to, secret
from coscribe.http.bodies import raw_body
from coscribe.http.connections import service
from coscribe.http.problems import on_failure
from coscribe.http.routing import Feature
from coscribe.mcp.workspace import Caller, McpServices


async def serve_mcp(request: Request) -> Response:
    try:
        await _bearer(request)
        message = await raw_body(request)
        bearer = await _bearer(request)  # The body may have been held back.
    except NotSignedIn as error:
        refusal = await on_failure(request, error)
        refusal.headers["WWW-Authenticate"] = _challenge(request)
        return refusal
    caller = Caller(bearer, service(request, McpServices), issuer_of(request))
    # The SDK takes a second to import, and memory that most servers never need to spend.
    return await asyncio.to_thread(_exchange, caller, message)


async def _bearer(request: Request) -> Bearer:
    """Returns who sends the request. Only here do limited tokens and those of OAuth work."""
    credential_hash = digest(secret(request))
    issued = await service(request, Connections).held(ACCESS, secret(request))
    if issued and issued.connection.resource == issuer_of(request) + RESOURCE_PATH:
        credential_hash = issued.credential.hash
    bearer = await service(request, Sessions).bearer_of(credential_hash)
    charge_to(request, bearer.actor.id)
    return bearer


def _challenge(request: Request) -> str:
    """Tells a client where OAuth starts."""
    metadata = issuer_of(request) + RESOURCE_METADATA_PATH + RESOURCE_PATH
    error = 'error="invalid_token", ' if "authorization" in request.headers else ""
    return f'Bearer {error}resource_metadata="{metadata}", scope="{" ".join(SCOPES)}"'


def _exchange(caller: Caller, message: bytes) -> Response:
    from coscribe.mcp.protocol import Exchange

    return Exchange(caller, message)


FEATURE = Feature([Route(RESOURCE_PATH, serve_mcp, methods=["POST"])], cross_origin=[RESOURCE_PATH])
