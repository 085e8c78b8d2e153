"""The description of the API."""

import asyncio
from functools import cache
from typing import Any

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from coscribe.web.replies import reply


async def get_description(request: Request) -> Response:
    return reply(await asyncio.to_thread(_description, request.app))


@cache
def _description(app: Starlette) -> dict[str, Any]:
    from coscribe.web.openapi.description import describe

    return describe(app.routes)


ROUTES = [Route("/api/openapi.json", get_description)]
