"""The chat, and the model behind it."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from typing import Annotated, Any

from pydantic import BaseModel, Field, StringConstraints
from pydantic_core import to_json
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from coscribe.chat.conversations import Event
from coscribe.errors import Conflict
from coscribe.providers.embedded import Embedded
from coscribe.web.edit_routes import FromTab
from coscribe.web.replies import reply
from coscribe.web.requests import actor, body, services, workspace
from coscribe_document.editing.passages import Selection
from coscribe_document.tree_json import blocks_from_json

LONGEST_MESSAGE = 200_000
_LARGEST_BODY = 5_000_000


class Selected(BaseModel):
    index: int = Field(ge=0)
    blocks: list[dict[str, Any]] = Field(min_length=1)
    start: int = Field(alias="from")
    stop: int = Field(alias="to")

    def selection(self) -> Selection:
        return Selection(self.index, blocks_from_json(self.blocks), self.start, self.stop)


class NewMessage(FromTab):
    message: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_MESSAGE)
    ]
    selection: Selected | None = None


async def get_thread(request: Request) -> Response:
    person, conversations = await actor(request), services(request).conversations
    return reply({"messages": await conversations.thread(person, request.path_params["id"])})


async def send_message(request: Request) -> Response:
    person, given = await actor(request), await body(request, NewMessage, _LARGEST_BODY)
    selection = given.selection.selection() if given.selection else None
    events = await services(request).conversations.ask(
        person, request.path_params["id"], given.message, selection, given.tab
    )
    unbuffered = {"X-Accel-Buffering": "no"}
    return StreamingResponse(_encoded(events), headers=unbuffered, media_type="text/event-stream")


async def get_model(request: Request) -> Response:
    await actor(request)
    return reply(services(request).model.status())


async def download_model(request: Request) -> Response:
    workspace(request).permissions.require_administrator(await actor(request))
    model = services(request).model
    if not isinstance(model, Embedded):
        raise Conflict("Another provider is set, so there is nothing to download.")
    model.start_download()
    return reply(model.status(), 202)


async def _encoded(events: AsyncGenerator[Event]) -> AsyncIterator[bytes]:
    async with aclosing(events):
        async for event in events:
            yield b"event: %s\ndata: %s\n\n" % (event.name.encode(), to_json(event.data))


ROUTES = [
    Route("/api/documents/{id}/chat", get_thread),
    Route("/api/documents/{id}/chat", send_message, methods=["POST"]),
    Route("/api/model", get_model),
    Route("/api/model/download", download_model, methods=["POST"]),
]
