"""The two servers that `sync.py` compares, and the load tool that drives them."""

import json
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import httpx

COSCRIBE = str(Path(sys.executable).with_name("coscribe"))


class Contender:
    """A server with a store of its own, which lasts as long as the `with`."""

    def __init__(self, tools: Path) -> None:
        self.tools = tools
        self._scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self._scratch.name)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]

    def command(self) -> list[str]:
        raise NotImplementedError

    def options(self) -> list[str]:
        raise NotImplementedError

    def documents(self, count: int) -> list[str]:
        raise NotImplementedError

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self._scratch.cleanup()

    def start(self) -> None:
        self.process = subprocess.Popen(self.command(), stdout=subprocess.DEVNULL)
        while self.process.poll() is None:
            with suppress(httpx.TransportError):
                httpx.get(f"http://127.0.0.1:{self.port}/api/health")
                return
            time.sleep(0.1)
        sys.exit(f"{self.command()[0]} did not start.")

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait()

    def load(self, documents: list[str], *options: object) -> dict[str, Any]:
        command = ["node", str(self.tools / "load.mjs"), "--docs", ",".join(documents)]
        command += ["--server-pid", str(self.process.pid), *self.options(), *map(str, options)]
        ran = subprocess.run(command, stdout=subprocess.PIPE, text=True)
        if not ran.stdout:
            sys.exit("The load tool failed.")
        result: dict[str, Any] = json.loads(ran.stdout)
        return result


class Hocuspocus(Contender):
    def command(self) -> list[str]:
        script = self.tools / "peer-hocuspocus.mjs"
        return ["node", str(script), str(self.port), str(self.folder / "store.sqlite")]

    def options(self) -> list[str]:
        return ["--url", f"ws://127.0.0.1:{self.port}", "--hocuspocus"]

    def documents(self, count: int) -> list[str]:
        return [f"document-{time.monotonic_ns()}-{number}" for number in range(count)]


class Coscribe(Contender):
    def __init__(self, tools: Path) -> None:
        super().__init__(tools)
        self._run("user", "add", "load@example.org", "--password-stdin")
        self.token = self._run("token", "create", "load@example.org")
        headers = {"Authorization": f"Bearer {self.token}"}
        self.api = httpx.Client(
            base_url=f"http://127.0.0.1:{self.port}", headers=headers, timeout=300
        )

    def command(self) -> list[str]:
        return [COSCRIBE, "serve", "--port", str(self.port), "--data", str(self.folder)]

    def options(self) -> list[str]:
        return ["--url", f"ws://127.0.0.1:{self.port}/sync/{{doc}}", "--token", self.token]

    def documents(self, count: int, markdown: str = "") -> list[str]:
        replies = (
            self.api.post("/api/documents", json={"markdown": markdown}) for _ in range(count)
        )
        return [each.raise_for_status().json()["id"] for each in replies]

    def _run(self, *arguments: str) -> str:
        command = [COSCRIBE, *arguments, "--data", str(self.folder)]
        return subprocess.check_output(command, input="a long password", text=True).strip()
