"""Replies that are files."""

import logging
import os
from collections.abc import Iterator
from typing import IO, Any
from urllib.parse import quote

from pydantic_core import to_json
from starlette.responses import Response, StreamingResponse

from coscribe_document.errors import Notice, notice

_PIECE_BYTES = 1_000_000
_LONGEST_WARNINGS_HEADER = 3000
"""Proxies refuse replies whose headers pass 4 kB."""

logger = logging.getLogger(__name__)


def media(*types: str) -> dict[int | str, dict[str, Any]]:
    """Describes a reply that is not JSON, as the `responses` of its route."""
    return {200: {"description": "OK", "content": {media_type: {} for media_type in types}}}


def attachment(name: str, media_type: str, data: bytes, notices: list[Notice]) -> Response:
    """Returns a file to download. Its notices travel in the header `Coscribe-Warnings`."""
    return Response(data, headers=_attachment_headers(name, notices), media_type=media_type)


def zip_attachment(name: str, file: IO[bytes], notices: list[Notice]) -> Response:
    """Returns a zip to download, which is read from its file piece by piece and then closed."""
    headers = _attachment_headers(name, notices)
    headers["Content-Length"] = str(os.fstat(file.fileno()).st_size)
    return StreamingResponse(_pieces(file), headers=headers, media_type="application/zip")


def _pieces(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        while piece := file.read(_PIECE_BYTES):
            yield piece


def _attachment_headers(name: str, notices: list[Notice]) -> dict[str, str]:
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    failed = [warning.code for warning in notices].count("failed")
    if failed:
        code = {"code": "export_failed"}
        logger.warning("A download lacks %d of its documents", failed, extra=code)
    if notices:
        headers["Coscribe-Warnings"] = _warnings_header(notices)
    return headers


def _warnings_header(notices: list[Notice]) -> str:
    """Encodes the first notices that fit in the header, then one that counts the others."""
    shown: list[Notice] = []
    for candidate in notices:
        if len(_encoded([*shown, candidate])) > _LONGEST_WARNINGS_HEADER:
            left_out = len(notices) - len(shown)
            return _encoded([*shown, notice("more", "{count} more are not shown.", count=left_out)])
        shown.append(candidate)
    return _encoded(shown)


def _encoded(notices: list[Notice]) -> str:
    """Percent-encodes the notices' JSON, except its punctuation, which would otherwise take half of
    the header.
    """
    return quote(to_json(notices), safe='/"{}[]:')
