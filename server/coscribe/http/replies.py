"""Replies that are files."""

import logging
from typing import Any
from urllib.parse import quote

from pydantic_core import to_json
from starlette.responses import Response

from coscribe_document.errors import Notice, notice

_LONGEST_WARNINGS_HEADER = 3000
"""Proxies refuse replies whose headers pass 4 kB."""

logger = logging.getLogger(__name__)


def media(*types: str) -> dict[int | str, dict[str, Any]]:
    """Describes a reply that is not JSON, as the `responses` of its route."""
    return {200: {"description": "OK", "content": {media_type: {} for media_type in types}}}


def attachment(name: str, media_type: str, data: bytes, notices: list[Notice]) -> Response:
    """Returns a file to download. Its notices travel in the header `Coscribe-Warnings`."""
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    failed = [warning.code for warning in notices].count("failed")
    if failed:
        code = {"code": "export_failed"}
        logger.warning("A download lacks %d of its documents", failed, extra=code)
    if notices:
        headers["Coscribe-Warnings"] = _warnings_header(notices)
    return Response(data, headers=headers, media_type=media_type)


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
