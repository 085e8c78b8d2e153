"""Listing people, inviting one, resetting a password, and promoting or disabling an account."""

from typing import Annotated

from pydantic import BaseModel
from typing_extensions import TypedDict

from coscribe.access.accounts import Accounts, AccountView
from coscribe.access.admission import Admission, PendingInvitation, SentInvitation
from coscribe.access.permissions import Permissions, Role, SharedRole
from coscribe.http.authentication import CurrentActor
from coscribe.http.connections import provided
from coscribe.http.routing import Feature, api_router

AccountService = Annotated[Accounts, provided(Accounts)]
AdmissionService = Annotated[Admission, provided(Admission)]

router = api_router("people")


class NewInvitation(BaseModel, extra="forbid"):
    email: str
    document_id: str | None = None
    project_id: str | None = None
    role: SharedRole = "editor"


class Standing(BaseModel, extra="forbid"):
    admin: bool | None = None
    disabled: bool | None = None


class Everyone(TypedDict):
    people: list[AccountView]
    invitations: list[PendingInvitation]


class ResetLink(TypedDict):
    path: str


@router.get("/people", summary="List accounts")
async def list_people(
    actor: CurrentActor, accounts: AccountService, admission: AdmissionService
) -> Everyone:
    return Everyone(
        people=await accounts.everyone(actor), invitations=await admission.invitations(actor)
    )


@router.patch("/people/{email}", status_code=204, summary="Promote or disable an account")
async def set_standing(
    email: str, body: Standing, actor: CurrentActor, accounts: AccountService
) -> None:
    await accounts.set_standing(actor, email, body.admin, body.disabled)


@router.post("/people/{email}/reset", status_code=201, summary="Make a link that sets a password")
async def make_reset_link(
    email: str, actor: CurrentActor, admission: AdmissionService
) -> ResetLink:
    return {"path": await admission.reset_link(actor, email)}


@router.post("/invitations", status_code=201, summary="Invite someone")
async def invite(
    body: NewInvitation,
    actor: CurrentActor,
    admission: AdmissionService,
    permissions: Annotated[Permissions, provided(Permissions)],
) -> SentInvitation:
    shares: dict[str, str] = {}
    if body.document_id:
        await permissions.require(actor, body.document_id, Role.OWNER)
        shares[body.document_id] = body.role
    if body.project_id:
        await permissions.project(actor, body.project_id, Role.OWNER)
        shares[body.project_id] = body.role
    return await admission.invite(actor, body.email, shares)


@router.delete("/invitations/{email}", status_code=204, summary="Withdraw an invitation")
async def withdraw_invitation(email: str, actor: CurrentActor, admission: AdmissionService) -> None:
    await admission.withdraw(actor, email)


FEATURE = Feature(router.routes)
