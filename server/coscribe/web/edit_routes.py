"""Making an edit, and deciding what becomes of it."""

from pydantic import BaseModel, Field
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from coscribe.web.replies import reply
from coscribe.web.requests import actor, body, workspace
from coscribe.workspace import drafts, edits
from coscribe.workspace.change_list import ChangeList


class FromTab(BaseModel):
    tab: str | None = Field(default=None, max_length=100)


class NewEdit(ChangeList, FromTab, extra="forbid"):
    """A mistyped `propose` must not apply the edit."""

    propose: bool = False


class NewSource(FromTab, extra="forbid"):
    before: str
    after: str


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
    asked = edits.Request(person, request.path_params["id"], tab=given.tab)
    return reply(await workspace(request).edits.retype(asked, given.before, given.after), 201)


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


async def undo_edit(request: Request) -> Response:
    person = await actor(request)
    return reply(await workspace(request).edits.undo(person, request.path_params["id"]))


ROUTES = [
    Route("/api/documents/{id}/edits", make_edit, methods=["POST"]),
    Route("/api/documents/{id}/source", get_source),
    Route("/api/documents/{id}/source", change_source, methods=["POST"]),
    Route("/api/edits/{id}", get_edit),
    Route("/api/edits/{id}/preview", preview_edit),
    Route("/api/edits/{id}/accept", accept_edit, methods=["POST"]),
    Route("/api/edits/{id}/reject", reject_edit, methods=["POST"]),
    Route("/api/edits/{id}/undo", undo_edit, methods=["POST"]),
]
