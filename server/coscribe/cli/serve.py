"""`coscribe serve`."""

import gc
import sys
from pathlib import Path

import click

from coscribe.cli import options


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535))
@options.data
def serve(host: str, port: int, data: Path) -> None:
    """Run the server."""
    gc.disable()  # Importing makes no garbage, and looking for some takes a tenth of the start.
    import anyio

    from coscribe import server

    def announce(setup_token: str | None) -> None:
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        url = f"http://{f'[{shown}]' if ':' in shown else shown}:{listener.getsockname()[1]}"
        click.echo(f"Coscribe is running at {url} with its data in {data}")
        if setup_token:
            click.echo(f"Create the first administrator at {url}/setup#{setup_token}")

    with server.listen(host, port) as listener:
        loop = {"use_uvloop": sys.platform != "win32"}
        anyio.run(server.serve, listener, data, announce, backend_options=loop)
