"""Conversations, their turns and their attachments."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from typing import Annotated, Literal

from pydantic import BaseModel, Field, StringConstraints
from pydantic_core import to_json
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from coscribe.access.accounts import Actor
from coscribe.chat.conversations import NewTurn
from coscribe.chat.stored_host import Event
from coscribe.storage.conversations import Key
from coscribe.web.edit_routes import BLOCKS_BODY_BYTES, FromTab, Selected
from coscribe.web.replies import reply
from coscribe.web.requests import actor, body, services, small_body, upload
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
    attachments: list[str] = Field(default=[], max_length=50)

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
            self.attachments,
        )


class NewConversation(BaseModel, extra="forbid"):
    project_id: str | None = None


class ConversationChange(NewConversation):
    """What is not given stays as it is."""

    title: str = ""
    pinned: bool = False


class Paste(BaseModel, extra="forbid"):
    text: str


async def list_conversations(request: Request) -> Response:
    threads = services(request).conversations.threads
    return reply({"conversations": await threads.list_for(await actor(request))})


async def start_conversation(request: Request) -> Response:
    person, given = await actor(request), await small_body(request, NewConversation)
    return reply(await services(request).conversations.threads.start(person, given.project_id), 201)


async def change_conversation(request: Request) -> Response:
    person, given = await actor(request), await small_body(request, ConversationChange)
    threads, values = services(request).conversations.threads, given.model_dump(exclude_unset=True)
    return reply(await threads.change(person, request.path_params["id"], values))


async def remove_conversation(request: Request) -> Response:
    person, threads = await actor(request), services(request).conversations.threads
    await threads.remove(person, request.path_params["id"])
    return Response(status_code=204)


async def get_thread(request: Request) -> Response:
    person, threads = await actor(request), services(request).conversations.threads
    return reply(await threads.get(person, _key(request, person)))


async def send_message(request: Request) -> Response:
    person, given = await actor(request), await body(request, NewMessage, BLOCKS_BODY_BYTES)
    events = await services(request).conversations.ask(person, _key(request, person), given.turn())
    unbuffered = {"X-Accel-Buffering": "no"}
    return StreamingResponse(_encoded(events), headers=unbuffered, media_type="text/event-stream")


async def forget_instruction(request: Request) -> Response:
    person, threads = await actor(request), services(request).conversations.threads
    await threads.forget(person, _key(request, person), request.path_params["subject"])
    return Response(status_code=204)


async def keep_answer(request: Request) -> Response:
    person, threads = await actor(request), services(request).conversations.threads
    return reply(await threads.keep(person, request.path_params["id"]))


async def attach_file(request: Request) -> Response:
    person, (name, data) = await actor(request), await upload(request)
    return reply(
        await services(request).conversations.attachments.add_file(person, name, data), 201
    )


async def attach_text(request: Request) -> Response:
    person, given = await actor(request), await body(request, Paste)
    return reply(
        await services(request).conversations.attachments.add_text(person, given.text), 201
    )


async def get_attachment(request: Request) -> Response:
    person, attachments = await actor(request), services(request).conversations.attachments
    return reply(await attachments.get(person, request.path_params["id"]))


async def remove_attachment(request: Request) -> Response:
    person, attachments = await actor(request), services(request).conversations.attachments
    await attachments.remove(person, request.path_params["id"])
    return Response(status_code=204)


def _key(request: Request, person: Actor) -> Key:
    if request.url.path.startswith("/api/documents/"):
        return Key(person.id, document_id=request.path_params["id"])
    return Key(person.id, id=request.path_params["id"])


async def _encoded(events: AsyncGenerator[Event]) -> AsyncIterator[bytes]:
    async with aclosing(events):
        async for event in events:
            yield b"event: %s\ndata: %s\n\n" % (event.name.encode(), to_json(event.data))


ROUTES = [
    *(
        route
        for chat in ("/api/documents/{id}/chat", "/api/conversations/{id}/chat")
        for route in (
            Route(chat, get_thread),
            Route(chat, send_message, methods=["POST"]),
            Route(f"{chat}/instructions/{{subject}}", forget_instruction, methods=["DELETE"]),
        )
    ),
    Route("/api/conversations", list_conversations),
    Route("/api/conversations", start_conversation, methods=["POST"]),
    Route("/api/conversations/{id}", change_conversation, methods=["PATCH"]),
    Route("/api/conversations/{id}", remove_conversation, methods=["DELETE"]),
    Route("/api/messages/{id}/document", keep_answer, methods=["POST"]),
    Route("/api/attachments", attach_file, methods=["POST"]),
    Route("/api/attachments/text", attach_text, methods=["POST"]),
    Route("/api/attachments/{id}", get_attachment),
    Route("/api/attachments/{id}", remove_attachment, methods=["DELETE"]),
]
