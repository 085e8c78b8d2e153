"""The Markdown reader and writer, lent to the editor for pasting and copying."""

from typing import Any

from pydantic import BaseModel
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from coscribe.web.replies import reply
from coscribe.web.requests import actor, body, reader
from coscribe.workspace import clipboard


class Pasted(BaseModel):
    markdown: str
    definitions: list[dict[str, Any]] = []
    at_start: bool = False


class Copied(BaseModel):
    content: list[dict[str, Any]]


async def read_markdown(request: Request) -> Response:
    await actor(request)
    return reply(await clipboard.read(**dict(await body(request, Pasted))))


async def write_markdown(request: Request) -> Response:
    await reader(request)
    return reply({"markdown": await clipboard.write((await body(request, Copied)).content)})


ROUTES = [
    Route("/api/markdown/read", read_markdown, methods=["POST"]),
    Route("/api/markdown/write", write_markdown, methods=["POST"]),
]
