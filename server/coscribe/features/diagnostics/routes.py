"""Health, the error log and metrics."""

import asyncio
from collections.abc import Iterator
from importlib.metadata import version
from typing import Annotated

from fastapi import Depends, Request, Response
from typing_extensions import TypedDict

from coscribe.access.watchers import Watchers
from coscribe.api_types import one_of
from coscribe.features.diagnostics import error_log
from coscribe.features.diagnostics.catalogue import (
    DOWN,
    STATUSES,
    Diagnostic,
    diagnostic,
    status_of,
)
from coscribe.features.diagnostics.error_log import LoggedError
from coscribe.features.diagnostics.health import Health
from coscribe.http.authentication import TOKEN, secret, signed_in_actor
from coscribe.http.connections import client_address, provided, service
from coscribe.http.replies import media
from coscribe.http.routing import Feature, api_router
from coscribe.services import DataFolder
from coscribe.sync.rooms import Rooms

HealthService = Annotated[Health, provided(Health)]

router = api_router("diagnostics")


class ServerStatus(TypedDict):
    status: Annotated[str, one_of(*STATUSES)]


class HealthReport(ServerStatus):
    version: str
    checks: list[Diagnostic]


class ErrorList(TypedDict):
    errors: list[LoggedError]


async def _admit_administrator(request: Request, _token: object = TOKEN) -> None:
    """Refuses all but administrators.

    Unlike `CurrentActor`, it still knows a recent one while the store is down.
    """
    await service(request, Watchers).admit(secret(request), signed_in_actor(request))


_FOR_ADMINISTRATORS = [Depends(_admit_administrator)]


@router.get(
    "/health", responses={503: {"model": ServerStatus}}, summary="Tell whether the server works"
)
async def get_status(response: Response, health: HealthService) -> ServerStatus:
    status = status_of(await health.running())
    if status == DOWN:
        response.status_code = 503
    return {"status": status}


@router.get(
    "/admin/health", dependencies=_FOR_ADMINISTRATORS, summary="Check each part of the server"
)
async def get_health(request: Request, health: HealthService) -> HealthReport:
    checks = [*await health.running(), *await health.set_up(), *_of_the_proxy(request)]
    return {"status": status_of(checks), "version": version("coscribe"), "checks": checks}


@router.get(
    "/admin/errors", dependencies=_FOR_ADMINISTRATORS, summary="List this node's latest errors"
)
async def list_errors(folder: Annotated[DataFolder, provided(DataFolder)]) -> ErrorList:
    return {"errors": await asyncio.to_thread(error_log.latest, folder)}


@router.get(
    "/metrics",
    dependencies=_FOR_ADMINISTRATORS,
    response_class=Response,
    responses=media("text/plain"),
    summary="Get Prometheus metrics",
)
async def get_metrics(health: HealthService, rooms: Annotated[Rooms, provided(Rooms)]) -> Response:
    from coscribe.features.diagnostics.prometheus import scraped

    return scraped(rooms, status_of(await health.running()))


def _of_the_proxy(request: Request) -> Iterator[Diagnostic]:
    """Yields what only a request that came through the proxy can tell."""
    forwarded = request.headers.getlist("x-forwarded-for")
    client = client_address(request)
    if forwarded and client not in ",".join(forwarded):
        yield diagnostic("proxy_not_believed", address=client)
    elif request.headers.get("referer", "").startswith("https:") and request.url.scheme != "https":
        yield diagnostic("proxy_hides_https")


FEATURE = Feature(router.routes)
