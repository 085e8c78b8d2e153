"""Making an edit, and deciding what becomes of it."""

from typing import Any, Literal

from pydantic import BaseModel, Field
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from coscribe.web.replies import reply
from coscribe.web.requests import actor, body, workspace
from coscribe.workspace import drafts, edits
from coscribe.workspace.change_list import ChangeList

BLOCKS_BODY_BYTES = 5_000_000


class Selected(BaseModel):
    index: int = Field(ge=0)
    blocks: list[dict[str, Any]] = Field(min_length=1)
    start: int = Field(alias="from")
    stop: int = Field(alias="to")


class NewSuggestion(BaseModel, extra="forbid"):
    index: int = Field(ge=0)
    before: list[dict[str, Any]] = Field(min_length=1)
    after: list[dict[str, Any]]
    replaces: str | None = None


class FromTab(BaseModel):
    tab: str | None = Field(default=None, max_length=100)


class NewEdit(ChangeList, FromTab, extra="forbid"):
    # Other keys are refused, since a mistyped `propose` must not apply the edit.
    propose: bool = False


class NewSource(FromTab, extra="forbid"):
    before: str
    after: str


class Settlement(FromTab, extra="forbid"):
    ids: list[str] = Field(max_length=1000)
    decision: Literal["accept", "reject"]


class Choice(FromTab, extra="forbid"):
    only: list[int] | None = None


async def make_edit(request: Request) -> Response:
    person, given = await actor(request), await body(request, NewEdit)
    asked = edits.Request(person, request.path_params["id"], propose=given.propose, tab=given.tab)
    return reply(
        await workspace(request).edits.make(asked, drafts.replacing(given.text_changes())), 201
    )


async def get_source(request: Request) -> Response:
    page = await workspace(request).edits.page(await actor(request), request.path_params["id"])
    return reply({"markdown": page.text})


async def change_source(request: Request) -> Response:
    person, given = await actor(request), await body(request, NewSource)
    asked = edits.Request(person, request.path_params["id"], edits.SOURCE, tab=given.tab)
    return reply(await workspace(request).edits.retype(asked, given.before, given.after), 201)


async def suggest(request: Request) -> Response:
    person, given = await actor(request), await body(request, NewSuggestion, BLOCKS_BODY_BYTES)
    suggestions = workspace(request).suggestions
    return reply(await suggestions.make(person, request.path_params["id"], **dict(given)), 201)


async def list_pending(request: Request) -> Response:
    person, suggestions = await actor(request), workspace(request).suggestions
    return reply({"edits": await suggestions.pending(person, request.path_params["id"])})


async def settle(request: Request) -> Response:
    person, given = await actor(request), await body(request, Settlement)
    suggestions, accept = workspace(request).suggestions, given.decision == "accept"
    return reply(
        await suggestions.settle(person, request.path_params["id"], given.ids, accept, given.tab)
    )


async def get_edit(request: Request) -> Response:
    person = await actor(request)
    return reply(await workspace(request).edits.get(person, request.path_params["id"]))


async def preview_edit(request: Request) -> Response:
    person, edit_id = await actor(request), request.path_params["id"]
    return reply({"changes": await workspace(request).edits.preview(person, edit_id)})


async def accept_edit(request: Request) -> Response:
    person, given = await actor(request), await body(request, Choice)
    edit_id = request.path_params["id"]
    return reply(await workspace(request).edits.accept(person, edit_id, given.tab, given.only))


async def reject_edit(request: Request) -> Response:
    person, given = await actor(request), await body(request, Choice)
    return reply(
        await workspace(request).edits.reject(person, request.path_params["id"], given.only)
    )


async def publish_edit(request: Request) -> Response:
    person = await actor(request)
    return reply(await workspace(request).edits.publish(person, request.path_params["id"]))


async def undo_edit(request: Request) -> Response:
    person = await actor(request)
    return reply(await workspace(request).edits.undo(person, request.path_params["id"]))


ROUTES = [
    Route("/api/documents/{id}/edits", make_edit, methods=["POST"]),
    Route("/api/documents/{id}/source", get_source),
    Route("/api/documents/{id}/source", change_source, methods=["POST"]),
    Route("/api/documents/{id}/suggestions", list_pending),
    Route("/api/documents/{id}/suggestions", suggest, methods=["POST"]),
    Route("/api/documents/{id}/suggestions/settle", settle, methods=["POST"]),
    Route("/api/edits/{id}", get_edit),
    Route("/api/edits/{id}/preview", preview_edit),
    Route("/api/edits/{id}/accept", accept_edit, methods=["POST"]),
    Route("/api/edits/{id}/reject", reject_edit, methods=["POST"]),
    Route("/api/edits/{id}/publish", publish_edit, methods=["POST"]),
    Route("/api/edits/{id}/undo", undo_edit, methods=["POST"]),
]
