"""What a handler takes and which statuses it gives, read from the calls in its source.

So `body(request, NewEdit)` both parses a body and describes it, and the two cannot differ.
"""

import ast
import inspect
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from pydantic import BaseModel
from starlette.responses import RedirectResponse, Response, StreamingResponse

from coscribe.web.queries import query
from coscribe.web.replies import attachment, reply
from coscribe.web.requests import actor, body, reader, small_body, upload, uploads

Function = Callable[..., Any]

_STATUS_UNLESS_GIVEN: dict[Function, int] = {
    reply: 200,
    attachment: 200,
    Response: 200,
    StreamingResponse: 200,
    RedirectResponse: 307,
}


class Handler(NamedTuple):
    takes_account: bool
    takes_guest: bool
    query: type[BaseModel] | None
    body: type[BaseModel] | None
    takes_file: bool
    takes_files: bool
    statuses: set[int]


class _Call(NamedTuple):
    function: Function
    arguments: dict[str, ast.expr]
    names: dict[str, Any]
    """The globals of the caller."""


def read_handler(handler: Function) -> Handler:
    calls = list(_calls(handler))
    called = {each.function for each in calls}

    def shape(*parsers: Function) -> type[BaseModel] | None:
        parsing = (each for each in calls if each.function in parsers)
        return next((each.names[ast.unparse(each.arguments["shape"])] for each in parsing), None)

    return Handler(
        takes_account=not called.isdisjoint({actor, reader}),
        takes_guest=reader in called,
        query=shape(query),
        body=shape(body, small_body),
        takes_file=upload in called,
        takes_files=uploads in called,
        statuses={status for each in calls for status in _statuses(each)},
    )


def _calls(caller: Function) -> Iterator[_Call]:
    """With those of the private functions of its module that it calls."""
    names = caller.__globals__
    for node in ast.walk(ast.parse(inspect.getsource(caller))):
        if not (isinstance(node, ast.Call) and isinstance(node.func, ast.Name)):
            continue
        function: Any = names.get(node.func.id)
        if node.func.id.startswith("_") and inspect.isfunction(function):
            yield from _calls(function)
        elif getattr(function, "__module__", "").startswith(("coscribe.web", "starlette")):
            given = dict(zip(inspect.signature(function).parameters, node.args, strict=False))
            yield _Call(function, given | {k.arg: k.value for k in node.keywords if k.arg}, names)


def _statuses(call: _Call) -> list[int]:
    if call.function not in _STATUS_UNLESS_GIVEN:
        return []
    given = call.arguments.get("status") or call.arguments.get("status_code")
    if given is None:
        return [_STATUS_UNLESS_GIVEN[call.function]]
    values = (each.value for each in ast.walk(given) if isinstance(each, ast.Constant))
    return [each for each in values if isinstance(each, int)]
