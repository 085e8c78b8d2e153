"""The images of documents."""

from pydantic import BaseModel, Field
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from coscribe.web.queries import query
from coscribe.web.replies import reply
from coscribe.web.requests import actor, body, reader, upload, workspace


class FromWeb(BaseModel, extra="forbid"):
    url: str = Field(max_length=2000)


class FromDocument(BaseModel, extra="forbid"):
    document_id: str
    sources: list[str] = Field(max_length=1000)


class Shown(BaseModel):
    src: str = Field(default="", description="As the document has it.")


async def add_image(request: Request) -> Response:
    person, (_, data) = await actor(request), await upload(request)
    src = await workspace(request).assets.add(person, request.path_params["id"], data)
    return reply({"src": src}, 201)


async def fetch_image(request: Request) -> Response:
    person, given = await actor(request), await body(request, FromWeb)
    src = await workspace(request).assets.fetch(person, request.path_params["id"], given.url)
    return reply({"src": src}, 201)


async def copy_images(request: Request) -> Response:
    person, given = await actor(request), await body(request, FromDocument)
    assets, document_id = workspace(request).assets, request.path_params["id"]
    copied = await assets.copy(person, document_id, given.document_id, given.sources)
    return reply({"sources": copied})


async def get_image(request: Request) -> Response:
    person, src = await reader(request), query(request, Shown).src
    image = await workspace(request).assets.get(person, request.path_params["id"], src)
    return Response(image.data, media_type=image.media_type)


async def list_images(request: Request) -> Response:
    person, document_id = await actor(request), request.path_params.get("id")
    return reply({"images": await workspace(request).assets.list_for(person, document_id)})


ROUTES = [
    Route("/api/images", list_images),
    Route("/api/documents/{id}/images", list_images),
    Route("/api/documents/{id}/assets", get_image),
    Route("/api/documents/{id}/assets", add_image, methods=["POST"]),
    Route("/api/documents/{id}/assets/fetch", fetch_image, methods=["POST"]),
    Route("/api/documents/{id}/assets/copy", copy_images, methods=["POST"]),
]
