"""Making, renaming and deleting groups, and choosing their members."""

from typing import Annotated

from pydantic import BaseModel, Field

from coscribe.features.groups import claims
from coscribe.features.groups.service import GroupList, Groups, GroupView
from coscribe.http.authentication import CurrentActor
from coscribe.http.connections import provided
from coscribe.http.routing import Feature, api_router

GroupService = Annotated[Groups, provided(Groups)]

router = api_router("groups")


class NewGroup(BaseModel, extra="forbid"):
    name: str


class GroupChange(BaseModel, extra="forbid"):
    """`claim` ties the group to one of the OpenID provider's. An empty one unties it."""

    name: str | None = None
    claim: str | None = Field(default=None, max_length=claims.LONGEST)


@router.get("/groups", summary="List groups and their members")
async def list_groups(actor: CurrentActor, groups: GroupService) -> GroupList:
    return await groups.list_for(actor)


@router.post("/groups", status_code=201, summary="Make a group")
async def create_group(body: NewGroup, actor: CurrentActor, groups: GroupService) -> GroupView:
    return await groups.create(actor, body.name)


@router.patch("/groups/{id}", status_code=204, summary="Rename a group, or tie it to a claim")
async def change_group(
    id: str, body: GroupChange, actor: CurrentActor, groups: GroupService
) -> None:
    await groups.change(actor, id, body.name, body.claim)


@router.delete("/groups/{id}", status_code=204, summary="Delete a group")
async def remove_group(id: str, actor: CurrentActor, groups: GroupService) -> None:
    await groups.remove(actor, id)


@router.put("/groups/{id}/members/{email}", status_code=204, summary="Put someone in a group")
async def add_member(id: str, email: str, actor: CurrentActor, groups: GroupService) -> None:
    await groups.set_member(actor, id, email, is_member=True)


@router.delete("/groups/{id}/members/{email}", status_code=204, summary="Take someone out of it")
async def remove_member(id: str, email: str, actor: CurrentActor, groups: GroupService) -> None:
    await groups.set_member(actor, id, email, is_member=False)


FEATURE = Feature(router.routes)
