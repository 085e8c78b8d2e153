"""Documents: making, finding and exporting them."""

from typing import Literal

from pydantic import BaseModel, Field
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from coscribe.errors import NotFound
from coscribe.web.queries import AsFormat, query
from coscribe.web.replies import attachment, reply
from coscribe.web.requests import actor, body, origin, reader, workspace
from coscribe.workspace.documents import LONGEST_TITLE, Place
from coscribe.workspace.exports import Export
from coscribe.workspace.look_requests import LookRequest

_LONGEST_QUERY = 1000


class NewDocument(BaseModel, extra="forbid"):
    markdown: str | None = None
    title: str | None = Field(default=None, max_length=LONGEST_TITLE)
    project_id: str | None = None
    folder_id: str | None = None
    template: str | None = Field(default=None, max_length=200)


class Move(BaseModel, extra="forbid"):
    project_id: str | None
    folder_id: str | None = None


class Sought(BaseModel):
    q: str = Field(default="", description="Words that the documents hold.")
    project_id: str = ""


class Welcome(BaseModel):
    language: Literal["en", "fr"] = "en"


async def list_documents(request: Request) -> Response:
    return reply({"documents": await workspace(request).documents.list_for(await reader(request))})


async def create_document(request: Request) -> Response:
    person, given = await actor(request), await body(request, NewDocument)
    made = await workspace(request).documents.create(
        person,
        given.markdown or "",
        given.title or "",
        look=LookRequest(template=given.template) if given.template else None,
        place=Place(given.project_id, given.folder_id),
    )
    return reply(made, 201)


async def welcome(request: Request) -> Response:
    person, given = await actor(request), await body(request, Welcome)
    return reply({"id": await workspace(request).documents.welcome(person, given.language)})


async def search(request: Request) -> Response:
    person, given = await reader(request), query(request, Sought)
    words, project_id = given.q[:_LONGEST_QUERY], given.project_id or None
    return reply(await workspace(request).search.documents(person, words, project_id))


async def duplicate_document(request: Request) -> Response:
    person, documents = await actor(request), workspace(request).documents
    return reply(await documents.duplicate(person, request.path_params["id"]), 201)


async def pin_document(request: Request) -> Response:
    person, pinned = await actor(request), request.method == "PUT"
    await workspace(request).documents.pin(person, request.path_params["id"], pinned)
    return Response(status_code=204)


async def get_document(request: Request) -> Response:
    documents = workspace(request).documents
    return reply(await documents.get(await reader(request), request.path_params["id"]))


async def move_document(request: Request) -> Response:
    person, given, parts = await actor(request), await body(request, Move), workspace(request)
    await parts.projects.move(person, request.path_params["id"], Place(**dict(given)))
    try:
        return reply(await parts.documents.get(person, request.path_params["id"]))
    except NotFound:  # It was theirs to read only through the project.
        return Response(status_code=204)


async def export_document(request: Request) -> Response:
    person = await reader(request)
    wanted = Export([query(request, AsFormat).format], origin=origin(request))
    file = await workspace(request).downloads.document(person, request.path_params["id"], wanted)
    await reader(request)  # The session may have ended while the file was made.
    return attachment(*file)


ROUTES = [
    Route("/api/documents", list_documents),
    Route("/api/documents", create_document, methods=["POST"]),
    Route("/api/welcome", welcome, methods=["POST"]),
    Route("/api/search", search),
    Route("/api/documents/{id}", get_document),
    Route("/api/documents/{id}", move_document, methods=["PATCH"]),
    Route("/api/documents/{id}/export", export_document),
    Route("/api/documents/{id}/duplicate", duplicate_document, methods=["POST"]),
    Route("/api/documents/{id}/pin", pin_document, methods=["PUT", "DELETE"]),
]
