"""The shares and the links of documents and projects."""

from contextlib import suppress
from typing import Literal

from pydantic import AwareDatetime, BaseModel
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from coscribe.access.permissions import Role
from coscribe.access.sessions import SESSION_LIFETIME
from coscribe.errors import NotSignedIn
from coscribe.storage.sharing import Subject
from coscribe.web.replies import reply
from coscribe.web.requests import actor, held_links, set_cookie, small_body, workspace
from coscribe.web.session_routes import Ticket

SharedRole = Literal["viewer", "commenter", "editor"]


class NewShare(BaseModel):
    role: SharedRole


class NewLink(BaseModel, extra="forbid"):
    # Other keys are refused, since a mistyped `expires_at` would make a link last for ever.
    role: SharedRole = "viewer"
    expires_at: AwareDatetime | None = None


async def list_shares(request: Request) -> Response:
    return reply(await workspace(request).sharing.list_for(await actor(request), _subject(request)))


async def share(request: Request) -> Response:
    person, given = await actor(request), await small_body(request, NewShare)
    other = await workspace(request).sharing.share(
        person, _subject(request), request.path_params["email"], Role(given.role)
    )
    return reply({"email": other.email, "name": other.name, "role": given.role})


async def unshare(request: Request) -> Response:
    person, email = await actor(request), request.path_params["email"]
    await workspace(request).sharing.share(person, _subject(request), email, None)
    return Response(status_code=204)


async def add_link(request: Request) -> Response:
    person, given = await actor(request), await small_body(request, NewLink)
    sharing, role = workspace(request).sharing, Role(given.role)
    return reply(await sharing.add_link(person, _subject(request), role, given.expires_at), 201)


async def remove_link(request: Request) -> Response:
    await workspace(request).sharing.remove_link(await actor(request), request.path_params["id"])
    return Response(status_code=204)


async def open_link(request: Request) -> Response:
    given, person = await small_body(request, Ticket), None
    with suppress(NotSignedIn):
        person = await actor(request)
    response = reply(await workspace(request).sharing.open_link(person, given.token))
    if person is None:
        held = ".".join(dict.fromkeys([given.token, *held_links(request)]))
        set_cookie(request, response, "links", held, SESSION_LIFETIME)
    return response


async def list_people(request: Request) -> Response:
    person, sharing = await actor(request), workspace(request).sharing
    return reply({"people": await sharing.people(person, request.path_params["id"])})


def _subject(request: Request) -> Subject:
    is_project = request.url.path.startswith("/api/projects/")
    return Subject("project" if is_project else "document", request.path_params["id"])


ROUTES = [
    *(
        route
        for subject in ("/api/documents/{id}", "/api/projects/{id}")
        for route in (
            Route(f"{subject}/shares", list_shares),
            Route(f"{subject}/shares/{{email}}", share, methods=["PUT"]),
            Route(f"{subject}/shares/{{email}}", unshare, methods=["DELETE"]),
            Route(f"{subject}/links", add_link, methods=["POST"]),
        )
    ),
    Route("/api/documents/{id}/people", list_people),
    Route("/api/links/open", open_link, methods=["POST"]),
    Route("/api/links/{id}", remove_link, methods=["DELETE"]),
]
