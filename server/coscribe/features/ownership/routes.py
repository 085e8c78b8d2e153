"""Handing over a project, a document, or all that a disabled account leaves."""

from typing import Annotated

from pydantic import BaseModel
from typing_extensions import TypedDict

from coscribe.access.share_views import Person
from coscribe.features.ownership.service import Handovers
from coscribe.features.ownership.views import Departure, OwnedAlone
from coscribe.http.authentication import CurrentActor
from coscribe.http.connections import provided
from coscribe.http.routing import Feature, api_router
from coscribe.storage.rights.subjects import Subject

HandoverService = Annotated[Handovers, provided(Handovers)]

router = api_router("ownership")


class Heir(BaseModel, extra="forbid"):
    email: str


class HeirOfAll(Heir):
    """With `private`, the heir also gets what the leaver shared with nobody."""

    private: bool = False


class Transferred(TypedDict):
    transferred: int


@router.post("/projects/{id}/transfer", summary="Hand a project over")
async def transfer_project(
    id: str, body: Heir, actor: CurrentActor, handovers: HandoverService
) -> Person:
    heir = await handovers.transfer(actor, Subject("project", id), body.email)
    return Person(email=heir.email, name=heir.name)


@router.post("/documents/{id}/transfer", summary="Hand a document over")
async def transfer_document(
    id: str, body: Heir, actor: CurrentActor, handovers: HandoverService
) -> Person:
    heir = await handovers.transfer(actor, Subject("document", id), body.email)
    return Person(email=heir.email, name=heir.name)


@router.get("/account/owned", summary="List what you alone own")
async def list_owned(actor: CurrentActor, handovers: HandoverService) -> OwnedAlone:
    return await handovers.owned_alone(actor)


@router.get("/people/{email}/departure", summary="Tell what disabling an account ends and leaves")
async def get_departure(email: str, actor: CurrentActor, handovers: HandoverService) -> Departure:
    return await handovers.departure(actor, email)


@router.post("/people/{email}/transfer", summary="Hand over what a disabled account owns")
async def transfer_all(
    email: str, body: HeirOfAll, actor: CurrentActor, handovers: HandoverService
) -> Transferred:
    return {"transferred": await handovers.transfer_all(actor, email, body.email, body.private)}


FEATURE = Feature(router.routes)
