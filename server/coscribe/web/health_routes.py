"""Health, errors and metrics."""

import asyncio
from collections.abc import Iterator
from importlib.metadata import version

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from coscribe.web import error_log
from coscribe.web.replies import reply
from coscribe.web.requests import actor, client_address, secret, workspace
from coscribe.workspace.findings import DOWN, Finding, found, status_of


async def health(request: Request) -> Response:
    status = status_of(await workspace(request).health.running())
    return reply({"status": status}, 503 if status == DOWN else 200)


async def health_in_detail(request: Request) -> Response:
    await _require_administrator(request)
    checks = workspace(request).health
    findings = [*await checks.running(), *await checks.set_up(), *_proxy(request)]
    return reply(
        {"status": status_of(findings), "version": version("coscribe"), "checks": findings}
    )


async def errors(request: Request) -> Response:
    await _require_administrator(request)
    return reply({"errors": await asyncio.to_thread(error_log.latest, workspace(request).folder)})


async def metrics(request: Request) -> Response:
    await _require_administrator(request)
    from coscribe.web.metrics import scraped

    parts = workspace(request)
    return scraped(parts.rooms, status_of(await parts.health.running()))


async def _require_administrator(request: Request) -> None:
    await workspace(request).watchers.admit(secret(request), actor(request))


def _proxy(request: Request) -> Iterator[Finding]:
    """What only a request that came through the proxy can tell."""
    forwarded, client = request.headers.getlist("x-forwarded-for"), client_address(request)
    if forwarded and client not in ",".join(forwarded):
        yield found("proxy_not_believed", address=client)
    elif request.headers.get("referer", "").startswith("https:") and request.url.scheme != "https":
        yield found("proxy_hides_https")


ROUTES = [
    Route("/api/health", health),
    Route("/api/admin/health", health_in_detail),
    Route("/api/admin/errors", errors),
    Route("/api/metrics", metrics),
]
