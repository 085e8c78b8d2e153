"""Single sign-on through OpenID Connect. Authlib does the protocol."""

import json
import logging
import re
from contextlib import suppress
from datetime import timedelta
from functools import cache
from typing import Annotated, Any
from urllib.parse import quote, unquote, urlencode

from fastapi import Query
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from coscribe.access.accounts import AccountDisabled
from coscribe.access.admission import Admission, Claims
from coscribe.errors import Forbidden, Problem
from coscribe.features.auth.browser_sessions import open_session
from coscribe.features.groups import claims as group_claims
from coscribe.features.groups.service import Groups
from coscribe.http.connections import origin, provided
from coscribe.http.cookies import cookie_name, set_cookie
from coscribe.http.routing import Feature, api_router
from coscribe.settings import AccessSettings

Settings = Annotated[AccessSettings, provided(AccessSettings)]
CALLBACK = "/api/openid/callback"
_OWN_PATH = re.compile(r"/(?![/\\])[!-~]{0,500}")

logger = logging.getLogger(__name__)


router = api_router("auth")


@router.get(
    "/openid/start",
    status_code=302,
    response_class=Response,
    responses={303: {"description": "It failed, and the sign-in page says why."}},
    summary="Start single sign-on",
)
async def start(
    request: Request,
    settings: Settings,
    next: Annotated[str, Query(description="The path to open once signed in.")] = "/",
) -> Response:
    # What Authlib keeps between the two steps lives in a cookie, so any node can take the second.
    request.scope["session"] = {"next": next if _OWN_PATH.fullmatch(next) else "/"}
    try:
        callback = (settings.url or origin(request)) + CALLBACK
        response: Response = await _provider(settings).authorize_redirect(
            request, callback, scope=await _scope(settings)
        )
    except Exception as error:
        return _failed(error)
    set_cookie(
        request, response, "openid", quote(json.dumps(request.session)), timedelta(minutes=15)
    )
    return response


@router.get(
    "/openid/callback",
    status_code=303,
    response_class=Response,
    summary="Come back from the OpenID provider",
)
async def finish(
    request: Request,
    settings: Settings,
    admission: Annotated[Admission, provided(Admission)],
    groups: Annotated[Groups, provided(Groups)],
) -> Response:
    request.scope["session"] = {}
    with suppress(ValueError, TypeError):
        request.session.update(
            json.loads(unquote(request.cookies.get(cookie_name(request, "openid"), "")))
        )
    try:
        token = await _provider(settings).authorize_access_token(request)
        actor = await admission.admit(await _claims(token, settings))
        if settings.oidc_groups_claim:
            await groups.follow_provider(actor, await _claimed_groups(token, settings))
    except Exception as error:
        return _failed(error)
    wanted = str(request.session.get("next"))
    response = RedirectResponse(wanted if _OWN_PATH.fullmatch(wanted) else "/", 303)
    response.delete_cookie(cookie_name(request, "openid"))
    await open_session(request, response, actor)
    return response


async def _scope(settings: AccessSettings) -> str:
    """Adds the scope that is named like the claim of groups, if the provider has one.

    Some providers send the claim only then, and others refuse a scope that they do not know.
    """
    scopes = ["openid", "email", "profile", *settings.oidc_scopes.replace(",", " ").split()]
    metadata = await _provider(settings).load_server_metadata()
    if settings.oidc_groups_claim in metadata.get("scopes_supported", ()):
        scopes.append(settings.oidc_groups_claim)
    return " ".join(dict.fromkeys(scopes))


async def _claims(token: dict[str, Any], settings: AccessSettings) -> Claims:
    said = token["userinfo"]
    identity = (said["iss"], str(said["sub"]))
    if "email" not in said:
        said = await _userinfo(token, settings)
    is_verified = said.get("email_verified", settings.oidc_trust_email) in (True, "true")
    return Claims(*identity, str(said.get("email", "")), is_verified, str(said.get("name", "")))


async def _claimed_groups(token: dict[str, Any], settings: AccessSettings) -> set[str]:
    """Reads the claim in the ID token, or else in userinfo. If neither has it, there is no group.

    Providers leave the claim out for someone who is in none, and who must then lose their last.
    """
    value = group_claims.find(token["userinfo"], settings.oidc_groups_claim)
    if value is None:
        value = group_claims.find(await _userinfo(token, settings), settings.oidc_groups_claim)
    if value is None:
        logger.warning("The provider sent no claim %s: no groups.", settings.oidc_groups_claim)
    return group_claims.names_in(value)


async def _userinfo(token: dict[str, Any], settings: AccessSettings) -> dict[str, Any]:
    """Asks the provider for the claims that are not in the ID token, if it can be asked."""
    provider = _provider(settings)
    if "userinfo_endpoint" not in await provider.load_server_metadata():
        return {}
    said = dict(await provider.userinfo(token=token))
    if str(said.get("sub")) != str(token["userinfo"]["sub"]):
        raise ValueError("The provider's userinfo and its ID token name different people.")
    return said


@cache
def _provider(settings: AccessSettings) -> Any:
    from authlib.integrations.starlette_client import OAuth

    if not settings.oidc_issuer:
        raise Problem("sign_on_not_set", "Single sign-on is not set up on this server.")
    return OAuth().register(
        "openid",
        server_metadata_url=f"{settings.oidc_issuer}/.well-known/openid-configuration",
        client_id=settings.oidc_client_id,
        client_secret=settings.oidc_client_secret or None,
        client_kwargs={"scope": "openid email profile", "code_challenge_method": "S256"},
    )


def _failed(error: Exception) -> Response:
    """Redirects to the sign-in page, which says what happened: the caller is a person in a browser,
    not a program.
    """
    query = {"error": "single_sign_on_failed"}
    if isinstance(error, Forbidden | AccountDisabled):
        query = {"error": error.code, **error.facts()}
    logger.warning("Single sign-on failed: %s", error, extra={"code": query["error"]})
    return RedirectResponse(f"/sign-in?{urlencode(query)}", 303)


FEATURE = Feature(router.routes)
