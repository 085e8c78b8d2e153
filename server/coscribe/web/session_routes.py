"""Signing in and out, one's own account, and the ways to get one."""

from contextlib import suppress

from pydantic import BaseModel, Field
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from coscribe.access.accounts import Actor
from coscribe.access.sessions import SESSION_LIFETIME
from coscribe.access.sharing import BadLink
from coscribe.web.replies import reply
from coscribe.web.requests import (
    actor,
    client_address,
    cookie_name,
    held_links,
    secret,
    set_cookie,
    small_body,
    workspace,
)


class Address(BaseModel):
    email: str


class SignIn(Address):
    password: str


class SignUp(SignIn):
    name: str = ""


class Ticket(BaseModel):
    token: str


class SetUp(SignUp, Ticket):
    pass


class Reset(Ticket):
    password: str


class Join(Reset):
    name: str = ""


class Profile(BaseModel, extra="forbid"):
    name: str | None = None
    address: str | None = Field(default=None, max_length=1000)
    review: bool | None = None


class NewPassword(BaseModel):
    current: str
    new: str
    end_tokens: bool = False


class NewToken(BaseModel):
    label: str = ""


async def ways_in(request: Request) -> Response:
    settings = workspace(request).access_settings
    single_sign_on = settings.oidc_name if settings.oidc_issuer else None
    ways = {"sign_up": settings.sign_up == "open", "mail": bool(settings.smtp_url)}
    return reply(ways | {"single_sign_on": single_sign_on})


async def who_am_i(request: Request) -> Response:
    return reply(await actor(request))


async def change_profile(request: Request) -> Response:
    person, given = await actor(request), await small_body(request, Profile)
    return reply(await workspace(request).accounts.change_profile(person, **dict(given)))


async def sign_in(request: Request) -> Response:
    given, sessions = await small_body(request, SignIn), workspace(request).sessions
    person = await sessions.check_password(given.email, given.password, client_address(request))
    return await signed_in(request, person, reply(person))


async def sign_out(request: Request) -> Response:
    session = request.cookies.get(cookie_name(request), "")
    await workspace(request).sessions.sign_out(await actor(request), session)
    response = Response(status_code=204)
    response.delete_cookie(cookie_name(request))
    response.delete_cookie(cookie_name(request, "links"))
    return response


async def set_up(request: Request) -> Response:
    person = await workspace(request).admission.set_up(**dict(await small_body(request, SetUp)))
    return await signed_in(request, person, reply(person, 201))


async def sign_up(request: Request) -> Response:
    given, admission = await small_body(request, SignUp), workspace(request).admission
    person = await admission.sign_up(**dict(given), client=client_address(request))
    return await signed_in(request, person, reply(person, 201))


async def read_ticket(request: Request) -> Response:
    given = await small_body(request, Ticket)
    return reply({"email": await workspace(request).admission.address_of(given.token)})


async def join(request: Request) -> Response:
    person = await workspace(request).admission.join(**dict(await small_body(request, Join)))
    return await signed_in(request, person, reply(person, 201))


async def change_password(request: Request) -> Response:
    person, given = await actor(request), await small_body(request, NewPassword)
    await workspace(request).sessions.change_password(
        person, secret(request), given.current, given.new, given.end_tokens, client_address(request)
    )
    return Response(status_code=204)


async def forgot_password(request: Request) -> Response:
    given, parts = await small_body(request, Address), workspace(request)
    parts.admission.count_reset(given.email, client_address(request))
    parts.background.start(parts.admission.mail_reset(given.email))
    return Response(status_code=204)


async def reset_password(request: Request) -> Response:
    person = await workspace(request).admission.reset(**dict(await small_body(request, Reset)))
    return await signed_in(request, person, reply(person))


async def list_credentials(request: Request) -> Response:
    found = await workspace(request).sessions.list_for(await actor(request), secret(request))
    return reply({"credentials": found})


async def create_token(request: Request) -> Response:
    person, given = await actor(request), await small_body(request, NewToken)
    return reply(
        {"token": await workspace(request).sessions.create_token(person, given.label)}, 201
    )


async def revoke_credential(request: Request) -> Response:
    await workspace(request).sessions.revoke(await actor(request), request.path_params["id"])
    return Response(status_code=204)


async def signed_in(request: Request, person: Actor, response: Response) -> Response:
    session = await workspace(request).sessions.open(person, request.headers.get("user-agent", ""))
    set_cookie(request, response, "session", session, SESSION_LIFETIME)
    # What this browser read as a guest stays open to the account.
    for token in held_links(request):
        with suppress(BadLink):
            await workspace(request).sharing.open_link(person, token)
        response.delete_cookie(cookie_name(request, "links"))
    return response


ROUTES = [
    Route("/api/sign-in", ways_in),
    Route("/api/session", who_am_i),
    Route("/api/session", sign_in, methods=["POST"]),
    Route("/api/session", change_profile, methods=["PATCH"]),
    Route("/api/session", sign_out, methods=["DELETE"]),
    Route("/api/setup", set_up, methods=["POST"]),
    Route("/api/sign-up", sign_up, methods=["POST"]),
    Route("/api/ticket", read_ticket, methods=["POST"]),
    Route("/api/join", join, methods=["POST"]),
    Route("/api/password", change_password, methods=["PUT"]),
    Route("/api/password/forgot", forgot_password, methods=["POST"]),
    Route("/api/password/reset", reset_password, methods=["POST"]),
    Route("/api/credentials", list_credentials),
    Route("/api/credentials", create_token, methods=["POST"]),
    Route("/api/credentials/{id}", revoke_credential, methods=["DELETE"]),
]
