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
from coscribe_document.causes import Explanation, explain, keyed
from coscribe_document.errors import DocumentError
from coscribe_exporters.wrong_values import reason_for

PROBLEM_TYPE = "application/problem+json"
FAILURE = "coscribe.failure"
"""The key, in a scope, of the server's own failure, which is logged once the request ends."""

_DOCUMENT_STATUS = {"edit_conflict": 409, "too_large": 413}


def problem(status: int, code: str, explanation: Explanation, /, **facts: str) -> Response:
    body = {
        "status": status,
        "code": code,
        "title": HTTPStatus(status).phrase,
        "detail": explanation.text,
        "cause": explanation.cause,
        "request_id": failures.request_id.get(),
    }
    return Response(to_json(body | facts), status, media_type=PROBLEM_TYPE)


async def on_failure(connection: HTTPConnection, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        error = _wrong_call(connection, error)
    if isinstance(error, Problem):
        if error.status >= 500:
            connection.scope[FAILURE] = error
        response = problem(error.status, error.code, error.explanation, **error.facts())
        response.headers.update(error.headers())
        return response
    if isinstance(error, DocumentError):
        return problem(_DOCUMENT_STATUS.get(error.code, 422), error.code, error.explanation)
    if isinstance(error, HTTPException):
        code = HTTPStatus(error.status_code).name.lower()
        explanation = Explanation(f"{error.detail.rstrip('.')}.", None)
        response = problem(error.status_code, code, explanation)
        response.headers.update(error.headers or {})
        return response
    if isinstance(error, ClientDisconnect):
        return problem(
            400, "bad_request", explain("request_cut_short", "The request was cut short.")
        )
    return problem(500, "internal", failures.explanation_for(error))


def _wrong_call(connection: HTTPConnection, error: RequestValidationError) -> WrongCall:
    fault = error.errors()[0]
    part, *place = fault["loc"]
    is_json = connection.headers.get("content-type") == "application/json"
    if part == "body" and place[:1] == ["file"] and (fault["type"] == "missing" or not is_json):
        return WrongCall.untranslated('Send the file as the multipart field "file".')
    field = ".".join(map(str, place))[:100] or part
    return WrongCall.of(
        Explanation(
            f"The request's {part} is wrong: {described_fault(place, fault['msg'])}",
            keyed("bad_value", field=field, reason=reason_for(fault)),
        )
    )


HANDLERS: dict[Any, Any] = dict.fromkeys(
    (Problem, DocumentError, HTTPException, RequestValidationError, ClientDisconnect, Exception),
    on_failure,
)
