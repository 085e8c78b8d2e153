"""The editor's built files, which need no sign-in."""

import asyncio
import gzip
from functools import cache
from pathlib import Path

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from coscribe.errors import Unavailable
from coscribe.http.problems import on_failure
from coscribe.http.routing import Feature

STATIC = Path(__file__).with_name("static")
_COMPRESSIBLE = (".js", ".mjs", ".css", ".svg", ".json", ".ttf", ".wasm")


class _HashedFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        wants_gzip = "gzip" in Headers(scope=scope).get("accept-encoding", "")
        if isinstance(response, FileResponse) and wants_gzip and path.endswith(_COMPRESSIBLE):
            packed = await asyncio.to_thread(_compressed, Path(response.path))
            response = Response(packed, 200, {"Content-Encoding": "gzip"}, response.media_type)
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        response.headers["Vary"] = "Accept-Encoding"
        return response


@cache
def _compressed(path: Path) -> bytes:
    return gzip.compress(path.read_bytes())


async def page(_: Request) -> Response:
    if not (STATIC / "index.html").is_file():
        raise Unavailable.untranslated(
            "The editor is not built: run `uv sync --inexact --reinstall-package coscribe`."
        )
    return FileResponse(STATIC / "index.html")


async def service_worker(_: Request) -> Response:
    """Serves the service worker at the root, since it only controls the addresses under its own."""
    return FileResponse(STATIC / "service-worker.js")


async def not_found(request: Request, error: Exception) -> Response:
    """Answers a browser with the application, which says that there is no such page and how to go
    on. Programs, and any request for the API or an asset, get a problem.
    """
    wants_page = "text/html" in request.headers.get("accept", "")
    if not wants_page or request.url.path.startswith(("/api/", "/assets/")):
        return await on_failure(request, error)
    return FileResponse(STATIC / "index.html", 404)


FEATURE = Feature(
    [
        *(
            Route(path, page)
            for path in (
                "/",
                "/d/{id}",
                "/c/{id}",
                "/f/{id}",
                "/setup",
                "/sign-in",
                "/join",
                "/reset",
                "/link",
            )
        ),
        Route("/service-worker.js", service_worker),
        Mount("/assets", _HashedFiles(directory=STATIC / "assets", check_dir=False)),
    ]
)
