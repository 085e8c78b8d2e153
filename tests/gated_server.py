"""The real server, with a gate at which a test can hold its work for as long as it likes."""

import sys
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

from tests.server_process import Server

GATED = "Gated"
"""Reading a file of this name, or exporting a document of this title, waits for the gate."""
FATAL = "Fatal"
"""Reading a file of this name kills the server."""
WORKERS = 2

_SCRIPT = """#!{python}
import os, pathlib, signal, time
from coscribe.features.exports.exporting import Export
from coscribe.features.imports import reading

FOLDER = pathlib.Path(__file__).parent

def pass_gate():
    with (FOLDER / "arrivals").open("a") as arrivals:
        arrivals.write("x")
    while not (FOLDER / "open").exists():
        time.sleep(0.05)

def read(name, data, real=reading.read):
    if name.startswith("{gated}"):
        pass_gate()
    if name.startswith("{fatal}"):
        os.kill(os.getppid(), signal.SIGKILL)
    return real(name, data)

def alone(self, document, real=Export.alone):
    if document.title == "{gated}":
        pass_gate()
    return real(self, document)

reading.read = read
Export.alone = alone
if __name__ == "__main__":
    os.cpu_count = lambda: {workers}
    from coscribe.cli.main import main
    from coscribe.features.diagnostics import health
    health.LONG_WAIT_SECONDS = 1
    main()
"""


class GatedServer(Server):
    """Its gate starts closed, and its health takes one second in the queue for a long wait."""

    def __init__(self, folder, env=None):
        self._folder = Path(folder)
        command = self._folder / "gated.py"
        script = _SCRIPT.format(python=sys.executable, gated=GATED, fatal=FATAL, workers=WORKERS)
        command.write_text(script)
        command.chmod(0o700)
        super().__init__(folder, env, command)
        self.close_gate()

    def open_gate(self):
        (self._folder / "open").touch()

    def close_gate(self):
        (self._folder / "open").unlink(missing_ok=True)
        (self._folder / "arrivals").write_text("")

    @property
    def arrivals(self):
        """How often work has come to the gate since it was closed."""
        return len((self._folder / "arrivals").read_text())

    def __exit__(self, *details):
        self.open_gate()  # The workers of a server that was killed are still waiting at it.
        super().__exit__(*details)


@contextmanager
def abandoned(person, method, path, **options):
    """Sends the request, and closes its connection on leaving, without reading any reply."""
    request = person.build_request(method, path, **options)
    with closing(HTTPConnection(request.url.host, request.url.port)) as connection:
        connection.request(method, path, request.read(), dict(request.headers))
        yield


def eventually(condition):
    """Returns the function's first true value. Only the test's time limit ends the wait."""
    while not (value := condition()):
        time.sleep(0.1)
    return value
