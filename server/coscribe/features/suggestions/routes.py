"""Suggesting a change, and reviewing all that is proposed in a document."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from coscribe.api_types import Block
from coscribe.documents.edit_views import EditView
from coscribe.documents.requests import FromTab
from coscribe.features.suggestions.service import PendingEdit, Settled, Suggestions
from coscribe.http.authentication import CurrentActor
from coscribe.http.bodies import BLOCKS_BYTES, body_limit
from coscribe.http.connections import provided
from coscribe.http.routing import Feature, api_router

SuggestionService = Annotated[Suggestions, provided(Suggestions)]

router = api_router("suggestions")


class NewSuggestion(BaseModel, extra="forbid"):
    index: int = Field(ge=0)
    before: list[Block] = Field(min_length=1)
    after: list[Block]
    replaces: str | None = None


class Settlement(FromTab, extra="forbid"):
    ids: list[str] = Field(max_length=1000)
    decision: Literal["accept", "reject"]


class PendingList(TypedDict):
    edits: list[PendingEdit]


@router.get("/documents/{id}/suggestions", summary="List all that is proposed")
async def list_pending(id: str, actor: CurrentActor, suggestions: SuggestionService) -> PendingList:
    return {"edits": await suggestions.pending(actor, id)}


@router.post("/documents/{id}/suggestions", status_code=201, summary="Suggest other blocks")
@body_limit(BLOCKS_BYTES)
async def suggest(
    id: str, body: NewSuggestion, actor: CurrentActor, suggestions: SuggestionService
) -> EditView:
    return await suggestions.make(actor, id, body.index, body.before, body.after, body.replaces)


@router.post("/documents/{id}/suggestions/settle", summary="Accept or reject several proposals")
@body_limit()
async def settle(
    id: str, body: Settlement, actor: CurrentActor, suggestions: SuggestionService
) -> Settled:
    return await suggestions.settle(actor, id, body.ids, body.decision == "accept", body.tab)


FEATURE = Feature(router.routes)
