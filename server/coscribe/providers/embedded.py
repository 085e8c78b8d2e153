"""The model that runs on this machine, in a child process started at its first use."""

import asyncio
import logging
import secrets
import sys
import time
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import replace
from pathlib import Path

from coscribe.errors import Conflict
from coscribe.providers import download, memory
from coscribe.providers.catalogue import Entry
from coscribe.providers.model import (
    WAIT,
    WRITTEN_AT,
    Json,
    Model,
    ModelAbsent,
    ModelFailed,
    ModelUnreachable,
    Status,
    Wait,
)
from coscribe.providers.thinking import Habits
from coscribe.providers.turns import Turns
from coscribe.providers.urgency import is_background

_OPTIONS = {
    "temperature": 0,
    "max_tokens": 4096,
    "chat_template_kwargs": {"enable_thinking": False},
    "return_progress": True,
}
"""An edit wants the likeliest words, and a small model may never stop by itself. On a processor,
its thinking would take minutes."""
_PROGRESS = "prompt_progress"
_LEAST_TOKENS_TOLD = 128

logger = logging.getLogger(__name__)


class Embedded:
    def __init__(self, folder: Path, source: Entry | Path, context_tokens: int) -> None:
        """A model of the catalogue is expected in `folder`, or downloaded there."""
        self.habits = Habits(parses_thinking=True)
        self._context_tokens = context_tokens
        self._entry = source if isinstance(source, Entry) else None
        self._path = folder / source.file_name if isinstance(source, Entry) else source
        self._download: download.Download | None = None
        self._starting = asyncio.Lock()
        self._is_closed = False
        self._turns = Turns()
        self._unread: list[Json] = []
        self._reading_ahead: asyncio.Task[None] | None = None
        self._running: tuple[Process, Model] | None = None

    @property
    def context_tokens(self) -> int:
        return self._context_tokens

    def is_at(self, path: Path) -> bool:
        return self._path.resolve() == path.resolve()

    def status(self) -> Status:
        name = self._path.stem
        fetch = self._download
        running = fetch is not None and fetch.running
        if self._path.is_file():
            return Status("embedded", name)
        if self._entry is None:
            return Status("embedded", name, "absent")
        if fetch is None or not (running or fetch.failure):
            received = download.partial_bytes(self._entry, self._path.parent)
            return Status("embedded", name, "absent", self._entry.size, received)
        state = "downloading" if running else "failed"
        status = Status("embedded", name, state, fetch.size, fetch.received)
        if fetch.failure is None:
            return status
        code, said = fetch.failure
        return replace(status, error=said.text, error_code=code, error_cause=said.cause)

    def fingerprint(self) -> str:
        """It differs from one file to another."""
        self._require_file()
        return f"{self._path.name} {self._path.stat().st_size}"

    def start_download(self) -> None:
        """Starts or resumes it. Raises Conflict for a model that the memory cannot hold."""
        if self._entry is None:
            raise Conflict(
                "download_own_file", "COSCRIBE_MODEL names a file, so there is nothing to download."
            )
        if self.status().state not in ("absent", "failed"):
            return
        needed = self._entry.memory(self._context_tokens)
        total = memory.total_bytes()
        if needed > total:
            raise Conflict(
                "download_too_large",
                "{name} needs about {needed} GB of memory, and this server has {total} GB. In the "
                "administration page, choose a smaller model or context, or another provider.",
                name=self._entry.name,
                needed=round(needed / 1e9, 1),
                total=round(total / 1e9, 1),
            )
        self._download = download.Download(self._entry, self._path.parent)

    def stop_download(self) -> None:
        if self._download:
            self._download.stop()

    async def stream(self, request: Json) -> AsyncGenerator[Json]:
        """A request may hold a `grammar`, in llama.cpp's GBNF, that the reply then follows."""
        request = _OPTIONS | request
        if is_background.get():
            for chunk in await self._in_background(request):
                yield chunk
            return
        with self._turns.place_in_line() as waiting:
            async for ahead in waiting:
                yield {WAIT: Wait(reason="queued", ahead=ahead)}
            if self._running is None:
                yield {WAIT: Wait(reason="loading")}
            client = await self._client()
            async with aclosing(client.stream(request)) as chunks:
                async for chunk in chunks:
                    yield {WAIT: _reading(chunk[_PROGRESS])} if _PROGRESS in chunk else chunk

    def read_ahead(self, requests: list[Json]) -> None:
        """Has it read these when nobody waits, so that a request that starts alike is quick.

        They take the place of those that it has yet to read.
        """
        self._unread = requests
        if self._reading_ahead is None or self._reading_ahead.done():
            self._reading_ahead = asyncio.create_task(self._read_the_unread())

    async def _read_the_unread(self) -> None:
        try:
            while self._unread:
                await self._in_background(_OPTIONS | self._unread.pop(0) | {"max_tokens": 1})
        except ModelFailed as error:  # A message will meet the same failure, and tell of it.
            logger.warning("The embedded model could not read ahead (%s).", error.code)

    async def _in_background(self, request: Json) -> list[Json]:
        """Returns the whole reply at once, since it may be interrupted and asked for again."""
        client = await self._client()

        async def ask() -> list[Json]:
            async with aclosing(client.stream(request)) as chunks:
                return [
                    chunk | {WRITTEN_AT: time.monotonic()}
                    async for chunk in chunks
                    if _PROGRESS not in chunk
                ]

        return await self._turns.in_background(ask)

    async def close(self) -> None:
        """Ends its process for good. Requests that were waiting for their turn then fail."""
        self._is_closed = True
        if self._reading_ahead:
            self._reading_ahead.cancel()
        await self._stop()

    async def _stop(self) -> None:
        if self._running:
            (process, client), self._running = self._running, None
            await client.close()
            await process.communicate(b"")

    async def _client(self) -> Model:
        async with self._starting:
            if self._is_closed:
                raise ModelUnreachable(
                    "model_replaced", "Another model has been chosen. Ask again."
                )
            if self._running is None or self._running[0].returncode is not None:
                await self._stop()
                self._running = await self._start()
            return self._running[1]

    def _require_file(self) -> None:
        if not self._path.is_file():
            raise ModelAbsent(
                "model_absent", "There is no model yet. Download the embedded one, or set another."
            )

    async def _start(self) -> tuple[Process, Model]:
        from coscribe.providers.openai_compatible import OpenAICompatible

        self._require_file()
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "coscribe.providers.llama_process"),
            *(str(self._path), str(self._context_tokens)),
            stdin=PIPE,
            stdout=PIPE,
            start_new_session=True,
        )
        assert process.stdin
        assert process.stdout
        key = secrets.token_hex(24)
        process.stdin.write(f"{key}\n".encode())
        try:
            async for line in process.stdout:
                if line.startswith(b"listening "):
                    url = f"{line.split()[1].decode()}/v1"
                    return process, OpenAICompatible(url, self._path.stem, key)
        except asyncio.CancelledError:
            process.kill()
            raise
        await process.wait()
        raise ModelFailed(
            "model_not_loaded",
            "{name} could not be loaded: it is not a sound GGUF file, or memory is short.",
            name=self._path.name,
        )


def _reading(progress: Json) -> Wait | None:
    """Tells how much of a long prompt is read, beyond the start that was kept from another.

    It is coarse, since an exact count would tell a person how someone else's prompt started.
    """
    unread = progress["total"] - progress["cache"]
    if unread < _LEAST_TOKENS_TOLD:
        return None
    twentieths = 20 * (progress["processed"] - progress["cache"]) // unread
    return Wait(reason="reading", percent=5 * twentieths)
