"""What an administrator does about people: inviting them, resetting a password, disabling them."""

from pydantic import BaseModel
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from coscribe.access.permissions import Role
from coscribe.web.replies import reply
from coscribe.web.requests import actor, small_body, workspace
from coscribe.web.share_routes import SharedRole


class Invitation(BaseModel, extra="forbid"):
    email: str
    document_id: str | None = None
    project_id: str | None = None
    role: SharedRole = "editor"


class Standing(BaseModel, extra="forbid"):
    admin: bool | None = None
    disabled: bool | None = None


async def list_people(request: Request) -> Response:
    person, parts = await actor(request), workspace(request)
    people = await parts.accounts.everyone(person)
    return reply({"people": people, "invitations": await parts.admission.invitations(person)})


async def set_standing(request: Request) -> Response:
    person, given = await actor(request), await small_body(request, Standing)
    email = request.path_params["email"]
    await workspace(request).accounts.set_standing(person, email, **dict(given))
    return Response(status_code=204)


async def make_reset_link(request: Request) -> Response:
    person, email = await actor(request), request.path_params["email"]
    return reply({"path": await workspace(request).admission.reset_link(person, email)}, 201)


async def invite(request: Request) -> Response:
    person, given, parts = (
        await actor(request),
        await small_body(request, Invitation),
        workspace(request),
    )
    if given.document_id:
        await parts.permissions.require(person, given.document_id, Role.OWNER)
    if given.project_id:
        await parts.permissions.project(person, given.project_id, Role.OWNER)
    shared = filter(None, (given.document_id, given.project_id))
    shares: dict[str, str] = dict.fromkeys(shared, given.role)
    return reply(await parts.admission.invite(person, given.email, shares), 201)


async def withdraw_invitation(request: Request) -> Response:
    await workspace(request).admission.withdraw(await actor(request), request.path_params["email"])
    return Response(status_code=204)


ROUTES = [
    Route("/api/people", list_people),
    Route("/api/people/{email}", set_standing, methods=["PATCH"]),
    Route("/api/people/{email}/reset", make_reset_link, methods=["POST"]),
    Route("/api/invitations", invite, methods=["POST"]),
    Route("/api/invitations/{email}", withdraw_invitation, methods=["DELETE"]),
]
