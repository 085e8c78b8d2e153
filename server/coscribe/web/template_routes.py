"""Templates, and the look of a document."""

import asyncio

from pydantic import BaseModel, Field
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from coscribe.errors import WrongCall
from coscribe.web.edit_routes import FromTab
from coscribe.web.replies import attachment, reply
from coscribe.web.requests import actor, body, reader, small_body, workspace
from coscribe.workspace import edits
from coscribe.workspace.look_requests import ExpectedLook, LookRequest
from coscribe.workspace.look_views import look_of_text
from coscribe.workspace.stored import safe_stem
from coscribe_exporters.descriptors import descriptors
from coscribe_exporters.fonts import STAND_INS

_LOOK_BODY_BYTES = 1_000_000


class LookEdit(LookRequest, FromTab):
    propose: bool = False
    expected: ExpectedLook | None = None


class FrontMatter(BaseModel):
    front_matter: str = ""
    sample: str = ""
    language: str = ""


class TemplateChange(BaseModel, extra="forbid"):
    name: str | None = None
    shared: bool | None = None


class NewTemplate(BaseModel, extra="forbid"):
    name: str | None = None
    document_id: str | None = Field(default=None, max_length=100)
    toml: str | None = None
    shared: bool = False
    replace: bool = False


async def read_look(request: Request) -> Response:
    await reader(request)
    given = await body(request, FrontMatter, _LOOK_BODY_BYTES)
    return reply(await asyncio.to_thread(look_of_text, **dict(given)))


async def get_look(request: Request) -> Response:
    person = await reader(request)
    return reply(await workspace(request).looks.get(person, request.path_params["id"]))


async def change_look(request: Request) -> Response:
    person, given = await actor(request), await body(request, LookEdit, _LOOK_BODY_BYTES)
    asked = edits.Request(person, request.path_params["id"], propose=given.propose, tab=given.tab)
    return reply(await workspace(request).looks.change(asked, given, given.expected), 201)


async def list_templates(request: Request) -> Response:
    found = await workspace(request).templates.list_for(await actor(request))
    fonts = sorted(name.title() for name in STAND_INS)
    return reply({"templates": found, "parameters": descriptors(), "fonts": fonts})


async def add_template(request: Request) -> Response:
    person, given, parts = (
        await actor(request),
        await body(request, NewTemplate),
        workspace(request),
    )
    options = (given.name or "", given.shared, given.replace)
    if given.toml is not None and given.document_id is None:
        return reply(await parts.templates.add_file(person, given.toml, *options), 201)
    if given.toml is None and given.document_id is not None:
        return reply(await parts.looks.save_as_template(person, given.document_id, *options), 201)
    raise WrongCall("Give either document_id or toml.")


async def get_template(request: Request) -> Response:
    person = await actor(request)
    template = await workspace(request).templates.file(person, request.path_params["id"])
    name = f"{safe_stem(template.name)}.toml"
    return attachment(name, "application/toml", template.toml().encode(), [])


async def change_template(request: Request) -> Response:
    person, given = await actor(request), await small_body(request, TemplateChange)
    templates = workspace(request).templates
    return reply(await templates.change(person, request.path_params["id"], **dict(given)))


async def remove_template(request: Request) -> Response:
    await workspace(request).templates.remove(await actor(request), request.path_params["id"])
    return Response(status_code=204)


ROUTES = [
    Route("/api/look", read_look, methods=["POST"]),
    Route("/api/documents/{id}/look", get_look),
    Route("/api/documents/{id}/look", change_look, methods=["POST"]),
    Route("/api/templates", list_templates),
    Route("/api/templates", add_template, methods=["POST"]),
    Route("/api/templates/{id}", get_template),
    Route("/api/templates/{id}", change_template, methods=["PATCH"]),
    Route("/api/templates/{id}", remove_template, methods=["DELETE"]),
]
