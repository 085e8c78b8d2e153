"""What the chat remembers of a person."""

from typing import Annotated

from pydantic import BaseModel, StringConstraints
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from coscribe.chat.memories import LONGEST
from coscribe.web.replies import reply
from coscribe.web.requests import actor, services, small_body

Fact = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST)]


class NewMemory(BaseModel, extra="forbid"):
    text: Fact


class KeptMemory(BaseModel, extra="forbid"):
    text: Fact | None = None


async def list_memories(request: Request) -> Response:
    memories = services(request).conversations.memories
    return reply({"memories": await memories.kept(await actor(request))})


async def add_memory(request: Request) -> Response:
    person, given = await actor(request), await small_body(request, NewMemory)
    return reply(await services(request).conversations.memories.add(person, given.text), 201)


async def keep_memory(request: Request) -> Response:
    person, given = await actor(request), await small_body(request, KeptMemory)
    memories = services(request).conversations.memories
    return reply(await memories.keep(person, request.path_params["id"], given.text))


async def remove_memory(request: Request) -> Response:
    person, memories = await actor(request), services(request).conversations.memories
    await memories.remove(person, request.path_params["id"])
    return Response(status_code=204)


ROUTES = [
    Route("/api/memories", list_memories),
    Route("/api/memories", add_memory, methods=["POST"]),
    Route("/api/memories/{id}", keep_memory, methods=["PATCH"]),
    Route("/api/memories/{id}", remove_memory, methods=["DELETE"]),
]
