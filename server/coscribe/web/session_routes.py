"""Signing in and out, and the first administrator."""

from pydantic import BaseModel, Field
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from coscribe.access.accounts import SESSION_LIFETIME, Actor
from coscribe.web.replies import reply
from coscribe.web.requests import SMALL_BODY_BYTES, actor, body, cookie_name, workspace


class SignIn(BaseModel):
    email: str
    password: str


class SetUp(SignIn):
    token: str
    name: str = ""


class Profile(BaseModel, extra="forbid"):
    name: str | None = None
    address: str | None = Field(default=None, max_length=1000)
    review: bool | None = None


async def who_am_i(request: Request) -> Response:
    return reply(await actor(request))


async def change_profile(request: Request) -> Response:
    person, given = await actor(request), await body(request, Profile, SMALL_BODY_BYTES)
    return reply(await workspace(request).accounts.change_profile(person, **dict(given)))


async def sign_in(request: Request) -> Response:
    given = await body(request, SignIn, SMALL_BODY_BYTES)
    client = request.client.host if request.client else ""
    person = await workspace(request).accounts.check_password(given.email, given.password, client)
    return await _signed_in(request, person, 200)


async def set_up(request: Request) -> Response:
    given = await body(request, SetUp, SMALL_BODY_BYTES)
    return await _signed_in(request, await workspace(request).accounts.set_up(**dict(given)), 201)


async def sign_out(request: Request) -> Response:
    session = request.cookies.get(cookie_name(request), "")
    await workspace(request).accounts.sign_out(await actor(request), session)
    response = Response(status_code=204)
    response.delete_cookie(cookie_name(request))
    return response


async def _signed_in(request: Request, person: Actor, status: int) -> Response:
    response = reply(person, status)
    response.set_cookie(
        cookie_name(request),
        await workspace(request).accounts.open_session(person),
        max_age=int(SESSION_LIFETIME.total_seconds()),
        httponly=True,
        secure=request.url.scheme == "https",
    )
    return response


ROUTES = [
    Route("/api/session", who_am_i),
    Route("/api/session", sign_in, methods=["POST"]),
    Route("/api/session", change_profile, methods=["PATCH"]),
    Route("/api/session", sign_out, methods=["DELETE"]),
    Route("/api/setup", set_up, methods=["POST"]),
]
