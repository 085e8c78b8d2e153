"""Failures as `application/problem+json`, which is the one error format of the API."""

from http import HTTPStatus
from typing import Any

from fastapi.exceptions import RequestValidationError
from pydantic_core import to_json
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.responses import Response

from coscribe import failures
from coscribe.errors import Problem, WrongCall, described_fault
from coscribe_document.errors import DocumentError

PROBLEM_TYPE = "application/problem+json"
FAILURE = "coscribe.failure"
"""The key, in a scope, of the server's own failure, which is logged once the request ends."""

_DOCUMENT_STATUS = {"edit_conflict": 409, "too_large": 413}


def problem(status: int, code: str, detail: str, /, **facts: str) -> Response:
    body = {
        "status": status,
        "code": code,
        "title": HTTPStatus(status).phrase,
        "detail": detail,
        "request_id": failures.request_id.get(),
    }
    return Response(to_json(body | facts), status, media_type=PROBLEM_TYPE)


async def on_failure(connection: HTTPConnection, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        error = _wrong_call(connection, error)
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


def _wrong_call(connection: HTTPConnection, error: RequestValidationError) -> WrongCall:
    fault = error.errors()[0]
    part, *place = fault["loc"]
    is_json = connection.headers.get("content-type") == "application/json"
    if part == "body" and place[:1] == ["file"] and (fault["type"] == "missing" or not is_json):
        return WrongCall('Send the file as the multipart field "file".')
    return WrongCall(f"The request's {part} is wrong: {described_fault(place, fault['msg'])}")


HANDLERS: dict[Any, Any] = dict.fromkeys(
    (Problem, DocumentError, HTTPException, RequestValidationError, ClientDisconnect, Exception),
    on_failure,
)
