"""The chat, and the model behind it."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from typing import Annotated, Literal

from pydantic import StringConstraints
from pydantic_core import to_json
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from coscribe.chat.conversations import NewTurn
from coscribe.chat.stored_host import Event
from coscribe.errors import Conflict
from coscribe.providers.embedded import Embedded
from coscribe.web.edit_routes import BLOCKS_BODY_BYTES, FromTab, Selected
from coscribe.web.replies import reply
from coscribe.web.requests import actor, body, services
from coscribe_prompts.catalogue import ACTIONS

LONGEST_MESSAGE = 200_000


class NewMessage(FromTab):
    message: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_MESSAGE)
    ]
    selection: Selected | None = None
    action: Literal["correct", "shorten", "rephrase", "translate"] | None = None
    language: Literal["en", "fr"] = "en"
    replaces: str | None = None
    comment: str | None = None
    suggest: bool = False

    def turn(self) -> NewTurn:
        selection = self.selection.model_dump(by_alias=True) if self.selection else None
        action = f"translate:{self.language}" if self.action == "translate" else self.action
        instruction = ACTIONS[action] if action and selection else None
        return NewTurn(
            self.message,
            selection,
            instruction,
            self.replaces,
            self.tab,
            self.comment,
            self.suggest,
        )


async def get_thread(request: Request) -> Response:
    person, conversations = await actor(request), services(request).conversations
    return reply(await conversations.thread(person, request.path_params["id"]))


async def send_message(request: Request) -> Response:
    person, given = await actor(request), await body(request, NewMessage, BLOCKS_BODY_BYTES)
    events = await services(request).conversations.ask(
        person, request.path_params["id"], given.turn()
    )
    unbuffered = {"X-Accel-Buffering": "no"}
    return StreamingResponse(_encoded(events), headers=unbuffered, media_type="text/event-stream")


async def forget_instruction(request: Request) -> Response:
    person, path = await actor(request), request.path_params
    await services(request).conversations.forget(person, path["id"], path["subject"])
    return Response(status_code=204)


async def keep_answer(request: Request) -> Response:
    person, conversations = await actor(request), services(request).conversations
    return reply(await conversations.keep(person, request.path_params["id"]))


async def get_model(request: Request) -> Response:
    await actor(request)
    return reply(services(request).model.status())


async def download_model(request: Request) -> Response:
    (await actor(request)).require_administrator()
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
    Route(
        "/api/documents/{id}/chat/instructions/{subject}", forget_instruction, methods=["DELETE"]
    ),
    Route("/api/messages/{id}/document", keep_answer, methods=["POST"]),
    Route("/api/model", get_model),
    Route("/api/model/download", download_model, methods=["POST"]),
]
