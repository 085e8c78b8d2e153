"""JSON replies, files, and failures as `application/problem+json`."""

import logging
from http import HTTPStatus
from urllib.parse import quote

from pydantic_core import to_json
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.responses import Response

from coscribe import failures
from coscribe.errors import Problem
from coscribe_document.errors import DocumentError, Notice

PROBLEM_TYPE = "application/problem+json"
FAILURE = "coscribe.failure"
"""The key in a scope of the server's own failure, which is logged once the request ends."""

_DOCUMENT_STATUS = {"edit_conflict": 409, "too_large": 413}
_EXPORT_FAILED = {"code": "export_failed"}
_LONGEST_WARNINGS_HEADER = 3000
"""Proxies refuse replies whose headers pass 4 kB."""

logger = logging.getLogger(__name__)


def reply(data: object, status: int = 200) -> Response:
    return Response(to_json(data), status, media_type="application/json")


def attachment(name: str, media_type: str, data: bytes, notices: list[Notice]) -> Response:
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    if failed := sum(each.code == "failed" for each in notices):
        logger.warning("A download lacks %d of its documents", failed, extra=_EXPORT_FAILED)
    if notices:
        headers["Coscribe-Warnings"] = _warnings_header(notices)
    return Response(data, headers=headers, media_type=media_type)


def _warnings_header(notices: list[Notice]) -> str:
    shown: list[Notice] = []
    for notice in notices:
        if len(quote(to_json([*shown, notice]))) > _LONGEST_WARNINGS_HEADER:
            shown.append(Notice("more", f"{len(notices) - len(shown)} more are not shown."))
            break
        shown.append(notice)
    return quote(to_json(shown))


def problem(status: int, code: str, detail: str, /, **facts: str) -> Response:
    body = {"status": status, "code": code, "title": HTTPStatus(status).phrase, "detail": detail}
    body["request_id"] = failures.request_id.get()
    return Response(to_json(body | facts), status, media_type=PROBLEM_TYPE)


async def on_failure(connection: HTTPConnection, error: Exception) -> Response:
    if isinstance(error, Problem):
        if error.status >= 500:
            connection.scope[FAILURE] = error
        return problem(error.status, error.code, str(error), **error.facts())
    if isinstance(error, DocumentError):
        return problem(_DOCUMENT_STATUS.get(error.code, 422), error.code, str(error))
    if isinstance(error, HTTPException):
        code = HTTPStatus(error.status_code).name.lower()
        response = problem(error.status_code, code, f"{error.detail.rstrip('.')}.")
        response.headers.update(error.headers or {})
        return response
    if isinstance(error, ClientDisconnect):
        return problem(400, "bad_request", "The request was cut short.")
    return problem(500, "internal", failures.sentence_for(error))


HANDLERS = dict.fromkeys(
    (Problem, DocumentError, HTTPException, ClientDisconnect, Exception), on_failure
)
