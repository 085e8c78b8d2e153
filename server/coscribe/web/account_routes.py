"""A person's own data: taking it all, and deleting the account."""

from functools import partial

from pydantic import BaseModel
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from coscribe.storage.tables import now
from coscribe.web.requests import actor, client_address, cookie_name, small_body, workspace


class Confirmation(BaseModel, extra="forbid"):
    email: str
    password: str = ""


async def export_own_data(request: Request) -> Response:
    pieces = workspace(request).own_data.export(await actor(request), partial(actor, request))
    headers = {"Content-Disposition": f'attachment; filename="coscribe-{now():%Y-%m-%d}.zip"'}
    return StreamingResponse(pieces, headers=headers, media_type="application/zip")


async def delete_account(request: Request) -> Response:
    person, given = await actor(request), await small_body(request, Confirmation)
    parts = workspace(request)
    await parts.sessions.confirm(person, given.email, given.password, client_address(request))
    await parts.trash.erase_account(person)
    response = Response(status_code=204)
    response.delete_cookie(cookie_name(request))
    return response


ROUTES = [
    Route("/api/account/export", export_own_data),
    Route("/api/account/delete", delete_account, methods=["POST"]),
]
