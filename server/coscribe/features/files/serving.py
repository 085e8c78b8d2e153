"""Replies that hold someone's file, made so that nothing in it runs.

The reply is a download, its policy is a sandbox, and it declares no type that a browser would run
as a page or a script. `http/guard.py` forbids the browser to guess another.
"""

import logging
import re
from collections.abc import AsyncIterator
from typing import NamedTuple
from urllib.parse import quote

from starlette.responses import StreamingResponse
from starlette.types import Send

from coscribe.errors import Problem
from coscribe.features.files.media_types import served_as

_SANDBOX = "sandbox; default-src 'none'; frame-ancestors 'none'"

logger = logging.getLogger(__name__)


class Content(NamedTuple):
    name: str
    media_type: str
    size: int
    parts: AsyncIterator[bytes]
    """It raises a Problem if the rest may no longer be sent."""


class Download(StreamingResponse):
    def __init__(self, content: Content) -> None:
        headers = {
            "Content-Disposition": _disposition(content.name),
            "Content-Length": str(content.size),
            "Content-Security-Policy": _SANDBOX,
        }
        super().__init__(content.parts, headers=headers, media_type=served_as(content.media_type))

    async def stream_response(self, send: Send) -> None:
        """Leaves the reply unfinished after a Problem, so that no client takes it for the file."""
        try:
            await super().stream_response(send)
        except Problem as problem:
            logger.warning("A download was cut short", extra={"code": problem.code})


def _disposition(name: str) -> str:
    """Gives the name twice: whole, and in plain letters for the programs that read no other."""
    plain = re.sub(r"[^A-Za-z0-9 .()-]", "_", name)
    return f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name, safe='')}"
