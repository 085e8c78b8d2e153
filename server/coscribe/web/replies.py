"""JSON replies, and failures as `application/problem+json`."""

import logging
from http import HTTPStatus

from pydantic_core import to_json
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.responses import Response

from coscribe.errors import Problem
from coscribe_document.errors import DocumentError

_DOCUMENT_STATUS = {"edit_conflict": 409, "too_large": 413}

logger = logging.getLogger(__name__)


def reply(data: object, status: int = 200) -> Response:
    return Response(to_json(data), status, media_type="application/json")


def problem(status: int, code: str, detail: str) -> Response:
    body = {"status": status, "code": code, "title": HTTPStatus(status).phrase, "detail": detail}
    return Response(to_json(body), status, media_type="application/problem+json")


async def on_failure(_: HTTPConnection, error: Exception) -> Response:
    if isinstance(error, Problem):
        if error.status >= 500:
            logger.error("%s", error)
        return problem(error.status, error.code, str(error))
    if isinstance(error, DocumentError):
        return problem(_DOCUMENT_STATUS.get(error.code, 422), error.code, str(error))
    if isinstance(error, HTTPException):
        code = HTTPStatus(error.status_code).name.lower()
        response = problem(error.status_code, code, f"{error.detail.rstrip('.')}.")
        response.headers.update(error.headers or {})
        return response
    if isinstance(error, ClientDisconnect):
        return problem(400, "bad_request", "The request was cut short.")
    return problem(500, "internal", "Something went wrong. The server's log says what.")


HANDLERS = dict.fromkeys(
    (Problem, DocumentError, HTTPException, ClientDisconnect, Exception), on_failure
)
