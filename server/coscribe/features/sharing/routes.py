"""Sharing a document or a project, with a person, a group or by a link, on the same routes."""

from contextlib import suppress
from typing import Annotated, Literal

from fastapi import Depends, Query, Request, Response
from pydantic import AwareDatetime, BaseModel
from typing_extensions import TypedDict

from coscribe.access.permissions import Role, SharedRole
from coscribe.access.sessions import SESSION_LIFETIME
from coscribe.access.share_views import Access, GivenShare, IssuedLink, Mentionable, OpenedLink
from coscribe.access.sharing import Sharing
from coscribe.errors import NotSignedIn
from coscribe.features.sharing.directory import Directory, Recipients
from coscribe.features.sharing.group_shares import GroupShares
from coscribe.http.authentication import TOKEN, CurrentActor, signed_in_actor
from coscribe.http.connections import provided
from coscribe.http.cookies import held_links, set_cookie
from coscribe.http.routing import Feature, api_router
from coscribe.storage.rights.subjects import Subject

router = api_router("sharing")


class NewShare(BaseModel):
    role: Literal["viewer", "commenter", "editor", "owner"]


class NewGroupShare(BaseModel):
    role: SharedRole


class NewLink(BaseModel, extra="forbid"):
    # Other keys are refused, since a mistyped `expires_at` would make a link last for ever.
    role: SharedRole = "viewer"
    expires_at: AwareDatetime | None = None


class LinkSecret(BaseModel):
    token: str


class MentionableList(TypedDict):
    people: list[Mentionable]


async def _subject(id: str, request: Request) -> Subject:
    is_project = request.url.path.startswith("/api/projects/")
    return Subject("project" if is_project else "document", id)


Shared = Annotated[Subject, Depends(_subject)]
SharingService = Annotated[Sharing, provided(Sharing)]
GroupShareService = Annotated[GroupShares, provided(GroupShares)]


@router.get("/recipients", summary="Suggest people and groups to share with")
async def suggest_recipients(
    actor: CurrentActor,
    directory: Annotated[Directory, provided(Directory)],
    q: Annotated[str, Query(max_length=320, description="The start of a name or an address.")] = "",
) -> Recipients:
    return await directory.suggest(actor, q)


@router.get("/documents/{id}/shares", summary="List a document's shares and links")
@router.get("/projects/{id}/shares", summary="List a project's shares and links")
async def list_shares(subject: Shared, actor: CurrentActor, sharing: SharingService) -> Access:
    return await sharing.list_for(actor, subject)


@router.put("/documents/{id}/shares/{email}", summary="Share a document")
@router.put("/projects/{id}/shares/{email}", summary="Share a project")
async def share(
    subject: Shared, email: str, body: NewShare, actor: CurrentActor, sharing: SharingService
) -> GivenShare:
    return await sharing.share(actor, subject, email, Role(body.role))


@router.delete("/documents/{id}/shares/{email}", status_code=204, summary="Stop sharing a document")
@router.delete("/projects/{id}/shares/{email}", status_code=204, summary="Stop sharing a project")
async def unshare(
    subject: Shared, email: str, actor: CurrentActor, sharing: SharingService
) -> None:
    await sharing.unshare(actor, subject, email)


@router.put(
    "/documents/{id}/groups/{group_id}", status_code=204, summary="Share a document with a group"
)
@router.put(
    "/projects/{id}/groups/{group_id}", status_code=204, summary="Share a project with a group"
)
async def share_with_group(
    subject: Shared,
    group_id: str,
    body: NewGroupShare,
    actor: CurrentActor,
    shares: GroupShareService,
) -> None:
    await shares.set(actor, subject, group_id, body.role)


@router.delete(
    "/documents/{id}/groups/{group_id}", status_code=204, summary="Take a document from a group"
)
@router.delete(
    "/projects/{id}/groups/{group_id}", status_code=204, summary="Take a project from a group"
)
async def unshare_with_group(
    subject: Shared, group_id: str, actor: CurrentActor, shares: GroupShareService
) -> None:
    await shares.set(actor, subject, group_id, None)


@router.delete(
    "/documents/{id}/invitations/{email}", status_code=204, summary="Withdraw a document's offer"
)
@router.delete(
    "/projects/{id}/invitations/{email}", status_code=204, summary="Withdraw a project's offer"
)
async def withdraw_offer(
    subject: Shared, email: str, actor: CurrentActor, sharing: SharingService
) -> None:
    await sharing.withdraw_offer(actor, subject, email)


@router.post("/documents/{id}/links", status_code=201, summary="Make a link to a document")
@router.post("/projects/{id}/links", status_code=201, summary="Make a link to a project")
async def add_link(
    subject: Shared, body: NewLink, actor: CurrentActor, sharing: SharingService
) -> IssuedLink:
    return await sharing.add_link(actor, subject, Role(body.role), body.expires_at)


@router.get("/documents/{id}/people", summary="List a document's readers")
async def list_readers(id: str, actor: CurrentActor, sharing: SharingService) -> MentionableList:
    return {"people": await sharing.people(actor, id)}


@router.post(
    "/links/open", dependencies=[TOKEN], openapi_extra={"security": [{}]}, summary="Open a link"
)
async def open_link(
    request: Request, response: Response, body: LinkSecret, sharing: SharingService
) -> OpenedLink:
    """It needs no account if the link is for reading. The browser then keeps it in a cookie."""
    actor = None
    with suppress(NotSignedIn):
        actor = await signed_in_actor(request)
    opened = await sharing.open_link(actor, body.token)
    if actor is None:
        held = ".".join(dict.fromkeys([body.token, *held_links(request)]))
        set_cookie(request, response, "links", held, SESSION_LIFETIME)
    return opened


@router.delete("/links/{id}", status_code=204, summary="End a link")
async def remove_link(id: str, actor: CurrentActor, sharing: SharingService) -> None:
    await sharing.remove_link(actor, id)


FEATURE = Feature(router.routes)
