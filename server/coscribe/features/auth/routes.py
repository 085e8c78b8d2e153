"""Signing in and out, one's own account, and the ways to get one."""

from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Request, Response
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from coscribe.access.accounts import Accounts, Actor
from coscribe.access.admission import Admission
from coscribe.access.outside_changes import OutsideChanges
from coscribe.access.sessions import CredentialView, Limits, Sessions
from coscribe.features.auth.browser_sessions import open_session
from coscribe.http.authentication import CurrentActor, secret
from coscribe.http.connections import client_address, provided
from coscribe.http.cookies import cookie_name
from coscribe.http.routing import Feature, api_router
from coscribe.jobs.background import Background
from coscribe.settings import AccessSettings

SessionService = Annotated[Sessions, provided(Sessions)]
AdmissionService = Annotated[Admission, provided(Admission)]

router = api_router("auth")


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


class NewToken(BaseModel, extra="forbid"):
    # An unknown key may be a mistyped limit, and ignoring it would give a token with none.
    label: str = ""
    read_only: bool = False
    project_id: str | None = None


class WaysIn(TypedDict):
    """`single_sign_on` is the provider's name, if one is set up."""

    sign_up: bool
    mail: bool
    single_sign_on: str | None


class TicketHolder(TypedDict):
    email: str


class CredentialList(TypedDict):
    credentials: list[CredentialView]


class IssuedToken(TypedDict):
    token: str


@router.get("/sign-in", summary="List the ways in")
async def list_ways_in(settings: Annotated[AccessSettings, provided(AccessSettings)]) -> WaysIn:
    return WaysIn(
        sign_up=settings.sign_up == "open",
        mail=bool(settings.smtp_url),
        single_sign_on=(settings.oidc_name or urlsplit(settings.oidc_issuer).hostname)
        if settings.oidc_issuer
        else None,
    )


@router.get("/session", summary="Get your account")
async def get_account(actor: CurrentActor) -> Actor:
    return actor


@router.post("/session", summary="Sign in, and get a cookie")
async def sign_in(
    request: Request, response: Response, body: SignIn, sessions: SessionService
) -> Actor:
    actor = await sessions.check_password(body.email, body.password, client_address(request))
    return await open_session(request, response, actor)


@router.patch("/session", summary="Change your account")
async def change_profile(
    body: Profile, actor: CurrentActor, accounts: Annotated[Accounts, provided(Accounts)]
) -> Actor:
    return await accounts.change_profile(actor, body.name, body.address, body.review)


@router.delete("/session", status_code=204, summary="Sign out")
async def sign_out(
    request: Request, response: Response, actor: CurrentActor, sessions: SessionService
) -> None:
    await sessions.sign_out(actor, request.cookies.get(cookie_name(request), ""))
    response.delete_cookie(cookie_name(request))
    response.delete_cookie(cookie_name(request, "links"))


@router.post("/setup", status_code=201, summary="Make the first administrator")
async def set_up(
    request: Request, response: Response, body: SetUp, admission: AdmissionService
) -> Actor:
    return await open_session(request, response, await admission.set_up(**dict(body)))


@router.post("/sign-up", status_code=201, summary="Make an account, if sign-up is open")
async def sign_up(
    request: Request, response: Response, body: SignUp, admission: AdmissionService
) -> Actor:
    actor = await admission.sign_up(**dict(body), client=client_address(request))
    return await open_session(request, response, actor)


@router.post("/ticket", summary="Tell whom an invitation or a reset is for")
async def read_ticket(body: Ticket, admission: AdmissionService) -> TicketHolder:
    return {"email": await admission.address_of(body.token)}


@router.post("/join", status_code=201, summary="Accept an invitation")
async def join(
    request: Request, response: Response, body: Join, admission: AdmissionService
) -> Actor:
    return await open_session(request, response, await admission.join(**dict(body)))


@router.put("/password", status_code=204, summary="Change your password")
async def change_password(
    request: Request, body: NewPassword, actor: CurrentActor, sessions: SessionService
) -> None:
    await sessions.change_password(
        actor, secret(request), body.current, body.new, body.end_tokens, client_address(request)
    )


@router.post("/password/forgot", status_code=204, summary="Ask for a link that sets a new password")
async def forgot_password(
    request: Request,
    body: Address,
    admission: AdmissionService,
    background: Annotated[Background, provided(Background)],
) -> None:
    admission.count_reset(body.email, client_address(request))
    # The reply does not wait for the mail, or its delay would tell which addresses have accounts.
    background.start(admission.mail_reset(body.email))


@router.post("/password/reset", summary="Set a new password with that link")
async def reset_password(
    request: Request, response: Response, body: Reset, admission: AdmissionService
) -> Actor:
    return await open_session(request, response, await admission.reset(**dict(body)))


@router.get("/credentials", summary="List your sessions and tokens")
async def list_credentials(
    request: Request, actor: CurrentActor, sessions: SessionService
) -> CredentialList:
    return {"credentials": await sessions.list_for(actor, secret(request))}


@router.post("/credentials", status_code=201, summary="Make a token")
async def create_token(
    body: NewToken, actor: CurrentActor, sessions: SessionService
) -> IssuedToken:
    limits = Limits(body.read_only, body.project_id)
    return {"token": await sessions.create_token(actor, body.label, limits)}


@router.delete("/credentials/{id}", status_code=204, summary="End a session or a token")
async def revoke_credential(id: str, actor: CurrentActor, sessions: SessionService) -> None:
    await sessions.revoke(actor, id)


FEATURE = Feature(router.routes, services=[OutsideChanges])
