"""Downloading all of one's data, and deleting an account."""

from functools import partial
from typing import Annotated

from fastapi import Request, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel

from coscribe.features.account.archive import OwnData
from coscribe.features.account.deleting import AccountDeletion
from coscribe.http.authentication import CurrentActor, signed_in_actor
from coscribe.http.connections import client_address, provided
from coscribe.http.cookies import cookie_name
from coscribe.http.replies import media
from coscribe.http.routing import Feature, api_router
from coscribe.storage.tables import now

_ZIP = "application/zip"

router = api_router("account")


class Confirmation(BaseModel, extra="forbid"):
    """`heir` is the address of whoever gets what the account alone owns and has shared."""

    email: str
    password: str = ""
    heir: str | None = None


class Succession(BaseModel, extra="forbid"):
    """`heir` is the address of whoever gets what the account alone owns and has shared."""

    heir: str | None = None


@router.get(
    "/account/export",
    response_class=Response,
    responses=media(_ZIP),
    summary="Download all your data",
)
async def export_own_data(
    request: Request, actor: CurrentActor, own_data: Annotated[OwnData, provided(OwnData)]
) -> Response:
    pieces = own_data.export(actor, partial(signed_in_actor, request))
    headers = {"Content-Disposition": f'attachment; filename="coscribe-{now():%Y-%m-%d}.zip"'}
    return StreamingResponse(pieces, headers=headers, media_type=_ZIP)


@router.post("/account/delete", status_code=204, summary="Delete your account")
async def delete_account(
    request: Request,
    response: Response,
    body: Confirmation,
    actor: CurrentActor,
    deletion: Annotated[AccountDeletion, provided(AccountDeletion)],
) -> None:
    await deletion.delete(actor, body.email, body.password, body.heir, client_address(request))
    response.delete_cookie(cookie_name(request))


@router.post("/people/{email}/delete", status_code=204, summary="Delete a disabled account")
async def delete_disabled_account(
    email: str,
    body: Succession,
    actor: CurrentActor,
    deletion: Annotated[AccountDeletion, provided(AccountDeletion)],
) -> None:
    await deletion.delete_disabled(actor, email, body.heir)


FEATURE = Feature(router.routes)
