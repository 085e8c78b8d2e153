"""Running the application until it is told to stop."""

import errno
import gc
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import uvicorn

from coscribe.access.admission import Admission
from coscribe.app import create_app, start_features
from coscribe.assistant.evaluation.rehearsal import Rehearsals
from coscribe.assistant.runs.report import LiveRuns
from coscribe.errors import Unavailable
from coscribe.features.diagnostics import error_log
from coscribe.http.tracing import TracedSocket
from coscribe.providers.keys import KeyUnreadable
from coscribe.providers.models import Models
from coscribe.scratch import REHEARSALS
from coscribe.settings import proxies
from coscribe.sync.rooms import Rooms
from coscribe.wiring import open_services
from coscribe_document.limits import MAX_FILE_BYTES


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Unavailable.untranslated(
                f"Port {port} is in use: choose another with --port."
            ) from None
        raise Unavailable.untranslated(
            f"This machine cannot listen on {host}, port {port}."
        ) from None


class _DrainingServer(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, rooms: Rooms, runs: LiveRuns) -> None:
        super().__init__(config)
        self._rooms = rooms
        self._runs = runs

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._runs.end_streams()
        await self._rooms.drain()
        await super().shutdown(sockets)


async def serve(listener: socket.socket, folder: Path, ready: Callable[[str | None], None]) -> None:
    """Serves until the process is told to stop.

    `ready` is called just before, with the secret that makes the first administrator, or with None
    if there is one already.
    """
    async with open_services(folder) as services:
        error_log.start(folder)
        with suppress(KeyUnreadable):  # An administrator mends that in the page.
            await services[Models].current()
        services.add(Rehearsals, REHEARSALS)
        start_features(services)
        config = uvicorn.Config(
            create_app(services),
            ws=TracedSocket,
            ws_max_size=MAX_FILE_BYTES,
            forwarded_allow_ips=proxies(),
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=3,
        )
        server = _DrainingServer(config, services[Rooms], services[LiveRuns])
        # uvicorn raises the signal again once it has stopped, which would cut the last commit.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, server.handle_exit)
        # A thread that computes must hand Python's lock back soon, or typing waits for it.
        sys.setswitchinterval(0.001)
        gc.freeze()  # Looking through what was imported would pause typing too.
        gc.enable()
        ready(await services[Admission].offer_setup())
        await server.serve([listener])
