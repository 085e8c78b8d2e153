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
        response: Response = await _provider(settings).authorize_redirect(request, callback)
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
    request: Request, settings: Settings, admission: Annotated[Admission, provided(Admission)]
) -> Response:
    request.scope["session"] = {}
    with suppress(ValueError, TypeError):
        request.session.update(
            json.loads(unquote(request.cookies.get(cookie_name(request, "openid"), "")))
        )
    try:
        actor = await admission.admit(await _claims(request, settings))
    except Exception as error:
        return _failed(error)
    wanted = str(request.session.get("next"))
    response = RedirectResponse(wanted if _OWN_PATH.fullmatch(wanted) else "/", 303)
    response.delete_cookie(cookie_name(request, "openid"))
    await open_session(request, response, actor)
    return response


async def _claims(request: Request, settings: AccessSettings) -> Claims:
    provider = _provider(settings)
    token = await provider.authorize_access_token(request)
    userinfo = token["userinfo"]
    identity = (userinfo["iss"], str(userinfo["sub"]))
    if "email" not in userinfo:
        userinfo = await provider.userinfo(token=token)
    is_verified = userinfo.get("email_verified", settings.oidc_trust_email) in (True, "true")
    return Claims(
        *identity, str(userinfo.get("email", "")), is_verified, str(userinfo.get("name", ""))
    )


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
