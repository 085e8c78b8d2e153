"""OAuth's own endpoints, which programs call, and the two routes of the consent page."""

import asyncio
from typing import TYPE_CHECKING, Annotated

from fastapi import Request, Response
from pydantic import BaseModel, Field
from starlette.responses import JSONResponse
from starlette.routing import Route
from typing_extensions import TypedDict

from coscribe.access.sessions import Limits
from coscribe.features.oauth.addresses import RESOURCE_METADATA_PATH, RESOURCE_PATH, issuer_of
from coscribe.features.oauth.consent import AccessRequestView, Consents
from coscribe.features.oauth.service import SCOPES, Connections
from coscribe.http.authentication import CurrentActor
from coscribe.http.bodies import BodyLimit, limited
from coscribe.http.connections import client_address, provided, service
from coscribe.http.pages import page
from coscribe.http.rate_limits import count_request
from coscribe.http.routing import Feature, api_router

if TYPE_CHECKING:
    from coscribe.features.oauth.protocol import Endpoints

ConsentService = Annotated[Consents, provided(Consents)]

_AUTHORIZE = "/oauth/authorize"
_REGISTER = "/oauth/register"
_TOKEN = "/oauth/token"
_REVOKE = "/oauth/revoke"
_CLIENT_PROOFS = ["none", "client_secret_post", "client_secret_basic"]

router = api_router("oauth")


class AccessRequest(BaseModel, extra="forbid"):
    query: str = Field(description="The query with which the program opened /oauth/authorize.")


class Consent(AccessRequest):
    allow: bool
    read_only: bool = False
    project_id: str | None = None


class WayBack(TypedDict):
    redirect: str


@router.post("/oauth/request", summary="Tell which program asks for access")
async def describe_access_request(
    request: Request, body: AccessRequest, _: CurrentActor, consents: ConsentService
) -> AccessRequestView:
    return await consents.describe(body.query, issuer_of(request))


@router.post("/oauth/consent", summary="Allow or refuse a program")
async def answer_access_request(
    request: Request, body: Consent, actor: CurrentActor, consents: ConsentService
) -> WayBack:
    if not body.allow:
        return {"redirect": await consents.refuse(body.query, issuer_of(request))}
    limits = Limits(body.read_only, body.project_id)
    return {"redirect": await consents.allow(actor, body.query, issuer_of(request), limits)}


async def describe_resource(request: Request) -> Response:
    """Gives the metadata of RFC 9728."""
    issuer = issuer_of(request)
    return JSONResponse(
        {
            "resource": issuer + RESOURCE_PATH,
            "resource_name": "Coscribe",
            "authorization_servers": [issuer],
            "scopes_supported": SCOPES,
            "bearer_methods_supported": ["header"],
        }
    )


async def describe_server(request: Request) -> Response:
    """Gives the metadata of RFC 8414."""
    issuer = issuer_of(request)
    return JSONResponse(
        {
            "issuer": issuer,
            "authorization_endpoint": issuer + _AUTHORIZE,
            "registration_endpoint": issuer + _REGISTER,
            "token_endpoint": issuer + _TOKEN,
            "revocation_endpoint": issuer + _REVOKE,
            "scopes_supported": SCOPES,
            "response_types_supported": ["code"],
            "response_modes_supported": ["query"],
            "grant_types_supported": ["authorization_code", "refresh_token"],
            "code_challenge_methods_supported": ["S256"],
            "token_endpoint_auth_methods_supported": _CLIENT_PROOFS,
            "revocation_endpoint_auth_methods_supported": _CLIENT_PROOFS,
            "authorization_response_iss_parameter_supported": True,
        }
    )


async def register(request: Request) -> Response:
    bounded = _within_limits(request)
    return await (await _endpoints(request)).register(bounded)


async def issue_tokens(request: Request) -> Response:
    bounded = _within_limits(request)
    return await (await _endpoints(request)).issue_tokens(bounded)


async def revoke(request: Request) -> Response:
    bounded = _within_limits(request)
    return await (await _endpoints(request)).revoke(bounded)


def _within_limits(request: Request) -> Request:
    """Counts the request against its address, and returns it with a limit on its body."""
    count_request(request, client_address(request))
    return Request(request.scope, limited(request, BodyLimit().size))


async def _endpoints(request: Request) -> "Endpoints":
    """Imports the SDK on a thread, since that takes a second the first time."""

    def load() -> type["Endpoints"]:
        from coscribe.features.oauth.protocol import Endpoints

        return Endpoints

    return (await asyncio.to_thread(load))(service(request, Connections))


_FOR_PROGRAMS = [
    Route(RESOURCE_METADATA_PATH, describe_resource),
    Route(RESOURCE_METADATA_PATH + RESOURCE_PATH, describe_resource),
    Route("/.well-known/oauth-authorization-server", describe_server),
    Route(_REGISTER, register, methods=["POST"]),
    Route(_TOKEN, issue_tokens, methods=["POST"]),
    Route(_REVOKE, revoke, methods=["POST"]),
]

FEATURE = Feature(
    [*router.routes, Route(_AUTHORIZE, page), *_FOR_PROGRAMS],
    cross_origin=[route.path for route in _FOR_PROGRAMS],
)
