"""Listing tags. `features/filing` sets them, on one document or on many."""

from typing import Annotated

from typing_extensions import TypedDict

from coscribe.features.tags.service import Tags, TagView
from coscribe.http.authentication import CurrentActor
from coscribe.http.connections import provided
from coscribe.http.routing import Feature, api_router

router = api_router("tags")


class TagList(TypedDict):
    tags: list[TagView]


@router.get("/tags", summary="List the tags of your documents")
async def list_tags(
    actor: CurrentActor, tags: Annotated[Tags, provided(Tags)], project_id: str | None = None
) -> TagList:
    return {"tags": await tags.list_for(actor, project_id)}


FEATURE = Feature(router.routes)
