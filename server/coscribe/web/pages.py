"""The editor's built files, and the health check: all that needs no sign-in."""

from pathlib import Path

from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from coscribe.errors import Unavailable
from coscribe.storage import accounts
from coscribe.web.replies import reply
from coscribe.web.requests import workspace

STATIC = Path(__file__).with_name("static")


class _HashedFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        return response


async def page(_: Request) -> Response:
    if not (STATIC / "index.html").is_file():
        raise Unavailable("The editor is not built: run `uv sync --reinstall-package coscribe`.")
    return FileResponse(STATIC / "index.html")


async def health(request: Request) -> Response:
    await workspace(request).store.read(accounts.any_exists)
    return reply({"status": "ok"})


ROUTES = [
    Route("/api/health", health),
    *(Route(path, page) for path in ("/", "/d/{id}", "/setup", "/sign-in")),
    Mount(
        "/assets",
        _HashedFiles(directory=STATIC / "assets", check_dir=False),
        middleware=[Middleware(GZipMiddleware, compresslevel=5)],
    ),
]
