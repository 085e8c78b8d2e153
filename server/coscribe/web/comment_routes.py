"""Comments, and the notifications that tell people of them."""

from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from coscribe.web.edit_routes import BLOCKS_BODY_BYTES, Selected
from coscribe.web.replies import reply
from coscribe.web.requests import actor, body, small_body, workspace

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=10_000)]
_TEXT_BODY_BYTES = 100_000


class Mentions(BaseModel, extra="forbid"):
    mentions: list[str] = Field(default=[], max_length=100)


class NewReply(Mentions):
    text: Text


class NewThread(NewReply):
    selection: Selected | None = None
    quote: Text | None = None


class CommentChange(Mentions):
    text: Text | None = None
    resolved: bool | None = None


class Read(BaseModel):
    ids: list[str] | None = None


async def list_threads(request: Request) -> Response:
    person, comments = await actor(request), workspace(request).comments
    return reply({"threads": await comments.threads(person, request.path_params["id"])})


async def start_thread(request: Request) -> Response:
    person, given = await actor(request), await body(request, NewThread, BLOCKS_BODY_BYTES)
    about = given.selection.model_dump(by_alias=True) if given.selection else given.quote
    comments, document_id = workspace(request).comments, request.path_params["id"]
    return reply(await comments.start(person, document_id, given.text, given.mentions, about), 201)


async def add_reply(request: Request) -> Response:
    person, given = await actor(request), await body(request, NewReply, _TEXT_BODY_BYTES)
    comments = workspace(request).comments
    return reply(await comments.reply(person, request.path_params["id"], **dict(given)), 201)


async def change_comment(request: Request) -> Response:
    person, given = await actor(request), await body(request, CommentChange, _TEXT_BODY_BYTES)
    comments = workspace(request).comments
    return reply(await comments.change(person, request.path_params["id"], **dict(given)))


async def remove_comment(request: Request) -> Response:
    await workspace(request).comments.remove(await actor(request), request.path_params["id"])
    return Response(status_code=204)


async def list_notifications(request: Request) -> Response:
    found = await workspace(request).notifications.list_for(await actor(request))
    return reply({"notifications": found})


async def mark_read(request: Request) -> Response:
    person, given = await actor(request), await small_body(request, Read)
    await workspace(request).notifications.mark_read(person, given.ids)
    return Response(status_code=204)


ROUTES = [
    Route("/api/documents/{id}/comments", list_threads),
    Route("/api/documents/{id}/comments", start_thread, methods=["POST"]),
    Route("/api/comments/{id}", change_comment, methods=["PATCH"]),
    Route("/api/comments/{id}", remove_comment, methods=["DELETE"]),
    Route("/api/comments/{id}/replies", add_reply, methods=["POST"]),
    Route("/api/notifications", list_notifications),
    Route("/api/notifications/read", mark_read, methods=["POST"]),
]
