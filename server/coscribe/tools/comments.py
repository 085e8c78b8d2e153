"""Tools that read and answer a document's comments."""

from datetime import datetime
from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints

from coscribe.features.comments.views import LONGEST_COMMENT
from coscribe.storage.rights.readers import comments_of
from coscribe.tools import actions
from coscribe.tools.declaring import Done, Effect, OnDocument, Result, tool
from coscribe.tools.workspace import Workspace

_THREADS_AT_ONCE = 30


class WhichComments(OnDocument):
    with_resolved: bool = False
    skip: int = Field(default=0, ge=0, description="How many to pass over.")


class Comment(BaseModel):
    author: str
    at: datetime
    text: str


class Thread(BaseModel):
    thread_id: str
    passage: str | None = Field(description="The words that it is about, if they are still there.")
    resolved: bool
    comments: list[Comment]


class Threads(Result):
    document_id: str
    threads: list[Thread]
    total: int

    def sources(self) -> set[str]:
        return {comments_of(self.document_id)}


@tool(Effect.READS)
async def read_comments(workspace: Workspace, given: WhichComments) -> Threads:
    """Read a document's open threads of comments, each with the passage that it is about."""
    comments = workspace.services.comments
    views = await comments.threads(workspace.person, given.document_id, present_only=True)
    wanted = [view for view in views if given.with_resolved or not view["resolved"]]
    threads = [
        Thread(
            thread_id=view["id"],
            passage=view["quote"] or None,
            resolved=view["resolved"],
            comments=[
                Comment(
                    author=comment["author"],
                    at=workspace.local(comment["created_at"]),
                    text=comment["text"],
                )
                for comment in view["comments"]
            ],
        )
        for view in wanted[given.skip : given.skip + _THREADS_AT_ONCE]
    ]
    return Threads(document_id=given.document_id, threads=threads, total=len(wanted))


class Answer(OnDocument):
    thread_id: str
    reply: Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_COMMENT)] = (
        Field(default="", description="Plain text, sent in the person's name.")
    )
    resolve: bool = Field(default=False, description="Close it, if nothing is left to do.")


@tool(Effect.CHANGES)
async def answer_comment(workspace: Workspace, given: Answer) -> Done:
    """Reply to a thread of comments, resolve it, or both."""
    document_id = given.document_id
    outcome = "Nothing was asked for."
    if given.reply:
        reply = actions.Reply(document_id=document_id, thread_id=given.thread_id, text=given.reply)
        outcome = await workspace.act(reply, propose=False)
    if given.resolve:
        closing = actions.Resolve(document_id=document_id, thread_id=given.thread_id)
        outcome = await workspace.act(closing, propose=False)
    return Done(outcome=outcome)
