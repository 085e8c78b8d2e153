"""Starting a thread, replying to it, resolving it and deleting from it."""

from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints
from typing_extensions import TypedDict

from coscribe.documents.requests import Selected
from coscribe.features.comments.service import Comments
from coscribe.features.comments.views import LONGEST_COMMENT, ThreadView
from coscribe.http.authentication import CurrentActor
from coscribe.http.bodies import BLOCKS_BYTES, body_limit
from coscribe.http.connections import provided
from coscribe.http.routing import Feature, api_router

CommentService = Annotated[Comments, provided(Comments)]
Text = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_COMMENT)
]
_TEXT_BYTES = 100_000

router = api_router("comments")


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


class ThreadList(TypedDict):
    threads: list[ThreadView]


@router.get("/documents/{id}/comments", summary="List the comments")
async def list_threads(id: str, actor: CurrentActor, comments: CommentService) -> ThreadList:
    return {"threads": await comments.threads(actor, id)}


@router.post("/documents/{id}/comments", status_code=201, summary="Start a thread of comments")
@body_limit(BLOCKS_BYTES)
async def start_thread(
    id: str, body: NewThread, actor: CurrentActor, comments: CommentService
) -> ThreadView:
    about = body.selection.model_dump(by_alias=True) if body.selection else body.quote
    return await comments.start(actor, id, body.text, body.mentions, about)


@router.post("/comments/{id}/replies", status_code=201, summary="Reply to a comment")
@body_limit(_TEXT_BYTES)
async def add_reply(
    id: str, body: NewReply, actor: CurrentActor, comments: CommentService
) -> ThreadView:
    return await comments.reply(actor, id, body.text, body.mentions)


@router.patch("/comments/{id}", summary="Resolve or reword a comment")
@body_limit(_TEXT_BYTES)
async def change_comment(
    id: str, body: CommentChange, actor: CurrentActor, comments: CommentService
) -> ThreadView:
    return await comments.change(actor, id, body.text, body.mentions, body.resolved)


@router.delete("/comments/{id}", status_code=204, summary="Delete a comment")
async def remove_comment(id: str, actor: CurrentActor, comments: CommentService) -> None:
    await comments.remove(actor, id)


FEATURE = Feature(router.routes, services=[Comments])
