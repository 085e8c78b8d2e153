"""Conversations, their turns and their attachments."""

from functools import cache
from typing import Annotated, Literal
from zoneinfo import available_timezones

from fastapi import Request, Response, UploadFile
from pydantic import BaseModel, Field, StringConstraints, field_validator
from typing_extensions import TypedDict

from coscribe.access.accounts import Actor
from coscribe.assistant.conversations.asking import Conversations, NewTurn
from coscribe.assistant.conversations.attachments import Attachments
from coscribe.assistant.conversations.threads import Threads
from coscribe.assistant.conversations.views import (
    AttachmentText,
    ChatThread,
    ConversationView,
    DocumentLink,
    NewAttachment,
)
from coscribe.assistant.runs.requests import RunRequest
from coscribe.assistant.runs.routes import EVENTS, FollowingService, RunService, streamed
from coscribe.assistant.runs.views import RunView
from coscribe.assistant.small_models.reading_ahead import ReadingAhead
from coscribe.documents.requests import FromTab, Selected
from coscribe.http.authentication import CurrentActor
from coscribe.http.bodies import BLOCKS_BYTES, body_limit
from coscribe.http.connections import provided
from coscribe.http.replies import media
from coscribe.http.routing import Feature, api_router
from coscribe.storage.conversations import Key
from coscribe.tools.editing import Phrases
from coscribe_prompts.catalogue import ACTIONS

ThreadService = Annotated[Threads, provided(Threads)]
AttachmentService = Annotated[Attachments, provided(Attachments)]
ConversationService = Annotated[Conversations, provided(Conversations)]
ReadingService = Annotated[ReadingAhead, provided(ReadingAhead)]
LONGEST_MESSAGE = 200_000

router = api_router("chat")


_time_zones = cache(available_timezones)


class NewMessage(FromTab):
    message: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_MESSAGE)
    ]
    run_id: str | None = Field(
        default=None,
        pattern=r"^[A-Za-z0-9_-]{16,64}$",
        description="A random id for its run. Sent again with it, the message is stored only once.",
    )
    selection: Selected | None = None
    action: Literal["correct", "shorten", "rephrase", "translate"] | None = None
    language: Literal["en", "fr"] = "en"
    replaces: str | None = None
    comment: str | None = None
    suggest: bool = False
    attachments: list[str] = Field(default=[], max_length=50)
    locale: Literal["en", "fr"] | None = Field(default=None, description="The person's language.")
    time_zone: str = Field(default="UTC", max_length=100, description="As Europe/Paris.")

    @field_validator("time_zone")
    @classmethod
    def _known_or_utc(cls, name: str) -> str:
        """A browser may name a zone that this server does not know, and must still be answered."""
        return name if name in _time_zones() else "UTC"

    def turn(self) -> NewTurn:
        selection = self.selection.model_dump(by_alias=True) if self.selection else None
        action = f"translate:{self.language}" if self.action == "translate" else self.action
        instruction = ACTIONS[action] if action and selection else None
        request = RunRequest(
            tab=self.tab, suggest=self.suggest, locale=self.locale, time_zone=self.time_zone
        )
        return NewTurn(
            message=self.message,
            run_id=self.run_id,
            selection=selection,
            action=instruction,
            replaces=self.replaces,
            comment=self.comment,
            attachments=self.attachments,
            request=request,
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


class Revision(TypedDict):
    revision: str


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


@router.get("/conversations/{id}/revision", summary="Learn whether a conversation has changed")
async def get_revision(id: str, actor: CurrentActor, threads: ThreadService) -> Revision:
    return {"revision": await threads.revision(actor, id)}


@router.get("/documents/{id}/chat", summary="Get your thread in a document")
@router.get("/conversations/{id}/chat", summary="Get your thread in a conversation")
async def get_thread(
    id: str, request: Request, actor: CurrentActor, threads: ThreadService
) -> ChatThread:
    return await threads.get(actor, _key(request, actor, id))


@router.post(
    "/documents/{id}/chat",
    response_class=Response,
    responses=media(EVENTS),
    summary="Ask the chat in a document",
)
@router.post(
    "/conversations/{id}/chat",
    response_class=Response,
    responses=media(EVENTS),
    summary="Ask the chat in a conversation",
)
@body_limit(BLOCKS_BYTES)
async def send_message(
    id: str,
    request: Request,
    body: NewMessage,
    actor: CurrentActor,
    conversations: ConversationService,
    following: FollowingService,
) -> Response:
    """The reply is a stream of events with JSON data, from `run` to `done` or `error`."""
    run_id = await conversations.ask(actor, _key(request, actor, id), body.turn())
    return streamed(following.events(actor, run_id))


@router.post(
    "/documents/{id}/chat/read-ahead", status_code=204, summary="Have the model read a document"
)
async def read_ahead(id: str, actor: CurrentActor, reading: ReadingService) -> None:
    """The embedded model reads it while it is idle, so that a message is answered sooner."""
    await reading.start(actor, id)


@router.post("/projects/{id}/replace", status_code=202, summary="Find and replace in a project")
async def replace_in_project(
    id: str,
    body: Phrases,
    actor: CurrentActor,
    conversations: ConversationService,
    runs: RunService,
) -> RunView:
    """It starts a run, in a new conversation, whose edits all wait for review."""
    return await runs.get(actor, await conversations.replace_in_project(actor, id, body))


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


FEATURE = Feature(router.routes)
