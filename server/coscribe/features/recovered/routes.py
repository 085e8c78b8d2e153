"""Listing one's recovered text, and discarding it."""

from typing import Annotated

from typing_extensions import TypedDict

from coscribe.features.recovered.service import RecoveredTexts, RecoveredTextView
from coscribe.http.authentication import CurrentActor
from coscribe.http.connections import provided
from coscribe.http.routing import Feature, api_router

RecoveredService = Annotated[RecoveredTexts, provided(RecoveredTexts)]

router = api_router("recovered")


class RecoveredList(TypedDict):
    recovered: list[RecoveredTextView]


@router.get("/documents/{id}/recovered", summary="List your recovered text")
async def list_recovered(id: str, actor: CurrentActor, texts: RecoveredService) -> RecoveredList:
    return {"recovered": await texts.list_for(actor, id)}


@router.delete("/recovered/{id}", status_code=204, summary="Discard recovered text")
async def remove_recovered(id: str, actor: CurrentActor, texts: RecoveredService) -> None:
    await texts.remove(actor, id)


FEATURE = Feature(router.routes)
