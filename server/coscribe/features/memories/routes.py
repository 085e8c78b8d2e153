"""Listing, adding, keeping and deleting memories."""

from typing import Annotated

from pydantic import BaseModel, StringConstraints
from typing_extensions import TypedDict

from coscribe.features.memories.service import LONGEST, Memories, MemoryView
from coscribe.http.authentication import CurrentActor
from coscribe.http.connections import provided
from coscribe.http.routing import Feature, api_router

MemoryService = Annotated[Memories, provided(Memories)]
Fact = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST)]

router = api_router("memories")


class NewMemory(BaseModel, extra="forbid"):
    text: Fact


class KeptMemory(BaseModel, extra="forbid"):
    text: Fact | None = None


class MemoryList(TypedDict):
    memories: list[MemoryView]


@router.get("/memories", summary="List what the chat remembers")
async def list_memories(actor: CurrentActor, memories: MemoryService) -> MemoryList:
    return {"memories": await memories.kept(actor)}


@router.post("/memories", status_code=201, summary="Add a memory")
async def add_memory(body: NewMemory, actor: CurrentActor, memories: MemoryService) -> MemoryView:
    return await memories.add(actor, body.text)


@router.patch("/memories/{id}", summary="Keep or reword a memory")
async def keep_memory(
    id: str, body: KeptMemory, actor: CurrentActor, memories: MemoryService
) -> MemoryView:
    return await memories.keep(actor, id, body.text)


@router.delete("/memories/{id}", status_code=204, summary="Delete a memory")
async def remove_memory(id: str, actor: CurrentActor, memories: MemoryService) -> None:
    await memories.remove(actor, id)


FEATURE = Feature(router.routes)
