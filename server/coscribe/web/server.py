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

from coscribe.errors import Unavailable
from coscribe.providers.keys import KeyUnreadable
from coscribe.settings import proxies
from coscribe.sync.rooms import Rooms
from coscribe.web import error_log
from coscribe.web.app import create_app
from coscribe.web.tracing import TracedSocket
from coscribe.workspace.workspace import open_workspace
from coscribe_document.limits import MAX_FILE_BYTES


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Unavailable(f"Port {port} is in use: choose another with --port.") from None
        raise Unavailable(f"This machine cannot listen on {host}, port {port}.") from None


class _DrainingServer(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, rooms: Rooms) -> None:
        super().__init__(config)
        self._rooms = rooms

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self._rooms.drain()
        await super().shutdown(sockets)


async def serve(listener: socket.socket, folder: Path, ready: Callable[[str | None], None]) -> None:
    """`ready` gets the secret that makes the first administrator, while there is none."""
    async with open_workspace(folder) as workspace:
        error_log.start(folder)
        with suppress(KeyUnreadable):  # An administrator mends that in the page.
            await workspace.models.current()
        for upkeep in (
            workspace.indexing.keep_up,
            workspace.meaning.keep_up,
            workspace.trash.finish_erasing,
            workspace.outside_changes.keep_looking,
        ):
            workspace.background.keep(upkeep)
        config = uvicorn.Config(
            create_app(workspace),
            ws=TracedSocket,
            ws_max_size=MAX_FILE_BYTES,
            forwarded_allow_ips=proxies(),
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=3,
        )
        server = _DrainingServer(config, workspace.rooms)
        # uvicorn raises the signal again once it has stopped, which would cut the last commit.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, server.handle_exit)
        # A thread that computes must hand Python's lock back soon, or typing waits for it.
        sys.setswitchinterval(0.001)
        gc.freeze()  # Looking through what was imported would pause typing too.
        ready(await workspace.admission.offer_setup())
        await server.serve([listener])
