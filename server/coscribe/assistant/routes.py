"""Conversations, their turns and their attachments."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from typing import Annotated, Literal

from fastapi import Request, Response, UploadFile
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field, StringConstraints
from pydantic_core import to_json
from typing_extensions import TypedDict

from coscribe.access.accounts import Actor
from coscribe.assistant.attachments import Attachments
from coscribe.assistant.conversations import Conversations, NewTurn
from coscribe.assistant.stored_host import Event
from coscribe.assistant.threads import Threads
from coscribe.assistant.views import (
    AttachmentText,
    ChatThread,
    ConversationView,
    DocumentLink,
    NewAttachment,
)
from coscribe.documents.requests import FromTab, Selected
from coscribe.http.authentication import CurrentActor
from coscribe.http.bodies import BLOCKS_BYTES, body_limit
from coscribe.http.connections import provided
from coscribe.http.replies import media
from coscribe.http.routing import Feature, api_router
from coscribe.storage.conversations import Key
from coscribe_prompts.catalogue import ACTIONS

ThreadService = Annotated[Threads, provided(Threads)]
AttachmentService = Annotated[Attachments, provided(Attachments)]
_EVENTS = "text/event-stream"
LONGEST_MESSAGE = 200_000

router = api_router("chat")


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


class ConversationList(TypedDict):
    conversations: list[ConversationView]


@router.get("/conversations", summary="List your conversations")
async def list_conversations(actor: CurrentActor, threads: ThreadService) -> ConversationList:
    return {"conversations": await threads.list_for(actor)}


@router.post("/conversations", status_code=201, summary="Start a conversation")
async def start_conversation(
    body: NewConversation, actor: CurrentActor, threads: ThreadService
) -> ConversationView:
    return await threads.start(actor, body.project_id)


@router.patch("/conversations/{id}", summary="Rename, pin or move a conversation")
async def change_conversation(
    id: str, body: ConversationChange, actor: CurrentActor, threads: ThreadService
) -> ConversationView:
    return await threads.change(actor, id, body.model_dump(exclude_unset=True))


@router.delete("/conversations/{id}", status_code=204, summary="Delete a conversation")
async def remove_conversation(id: str, actor: CurrentActor, threads: ThreadService) -> None:
    await threads.remove(actor, id)


@router.get("/documents/{id}/chat", summary="Get your thread in a document")
@router.get("/conversations/{id}/chat", summary="Get your thread in a conversation")
async def get_thread(
    id: str, request: Request, actor: CurrentActor, threads: ThreadService
) -> ChatThread:
    return await threads.get(actor, _key(request, actor, id))


@router.post(
    "/documents/{id}/chat",
    response_class=Response,
    responses=media(_EVENTS),
    summary="Ask the chat in a document",
)
@router.post(
    "/conversations/{id}/chat",
    response_class=Response,
    responses=media(_EVENTS),
    summary="Ask the chat in a conversation",
)
@body_limit(BLOCKS_BYTES)
async def send_message(
    id: str,
    request: Request,
    body: NewMessage,
    actor: CurrentActor,
    conversations: Annotated[Conversations, provided(Conversations)],
) -> Response:
    """The reply is a stream of events with JSON data, which ends in `done` or `error`."""
    events = await conversations.ask(actor, _key(request, actor, id), body.turn())
    unbuffered = {"X-Accel-Buffering": "no"}
    return StreamingResponse(_encoded(events), headers=unbuffered, media_type=_EVENTS)


@router.delete(
    "/documents/{id}/chat/instructions/{subject}",
    status_code=204,
    summary="Remove a lasting instruction from a document",
)
@router.delete(
    "/conversations/{id}/chat/instructions/{subject}",
    status_code=204,
    summary="Remove a lasting instruction from a conversation",
)
async def forget_instruction(
    id: str, subject: str, request: Request, actor: CurrentActor, threads: ThreadService
) -> None:
    await threads.forget(actor, _key(request, actor, id), subject)


@router.post("/messages/{id}/document", summary="Keep an answer as a document")
async def keep_answer(id: str, actor: CurrentActor, threads: ThreadService) -> DocumentLink:
    return await threads.keep(actor, id)


@router.post("/attachments", status_code=201, summary="Attach a file")
@body_limit()
async def attach_file(
    file: UploadFile, actor: CurrentActor, attachments: AttachmentService
) -> NewAttachment:
    return await attachments.add_file(actor, file.filename or "", await file.read())


@router.post("/attachments/text", status_code=201, summary="Attach a text")
@body_limit()
async def attach_text(
    body: Paste, actor: CurrentActor, attachments: AttachmentService
) -> NewAttachment:
    return await attachments.add_text(actor, body.text)


@router.get("/attachments/{id}", summary="Read an attachment")
async def get_attachment(
    id: str, actor: CurrentActor, attachments: AttachmentService
) -> AttachmentText:
    return await attachments.get(actor, id)


@router.delete("/attachments/{id}", status_code=204, summary="Delete an attachment")
async def remove_attachment(id: str, actor: CurrentActor, attachments: AttachmentService) -> None:
    await attachments.remove(actor, id)


def _key(request: Request, actor: Actor, id: str) -> Key:
    if request.url.path.startswith("/api/documents/"):
        return Key(actor.id, document_id=id)
    return Key(actor.id, id=id)


async def _encoded(events: AsyncGenerator[Event]) -> AsyncIterator[bytes]:
    async with aclosing(events):
        async for event in events:
            yield b"event: %s\ndata: %s\n\n" % (event.name.encode(), to_json(event.data))


FEATURE = Feature(router.routes)
