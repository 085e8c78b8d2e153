"""Folders of notes on disk, and a server's store opened as a command opens it."""

from contextlib import asynccontextmanager
from unittest.mock import patch

from coscribe.wiring import open_services
from tests.stores import store_settings


def write_files(folder, files):
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data.encode() if isinstance(data, str) else data)


def files_in(folder):
    """Returns the bytes of each file by its path, hidden folders aside."""
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    shown = (path for path in paths if not path.parts[0].startswith("."))
    return {path.as_posix(): (folder / path).read_bytes() for path in shown}


@asynccontextmanager
async def services_of(server):
    with patch.dict("os.environ", store_settings(server.data)):
        async with open_services(server.data) as services:
            yield services
