"""The API's description in OpenAPI 3.1, as FastAPI makes it from the routes."""

import asyncio
import re
from functools import cache
from importlib.metadata import version
from typing import Any, NotRequired

from fastapi import FastAPI, Request
from fastapi.openapi.constants import REF_TEMPLATE
from fastapi.openapi.utils import get_openapi
from pydantic import TypeAdapter
from typing_extensions import TypedDict

from coscribe.http.problems import PROBLEM_TYPE
from coscribe.http.routing import Feature, api_router
from coscribe_document.causes import Cause

Json = dict[str, Any]

router = api_router("description")


class Problem(TypedDict):
    """`code` is stable. `detail` is an English sentence, and `cause` says the same as data."""

    status: int
    code: str
    title: str
    detail: str
    cause: Cause | None
    request_id: str | None
    account: NotRequired[str]


@router.get("/openapi.json", summary="Get this description")
async def get_description(request: Request) -> Json:
    return await asyncio.to_thread(_description, request.app)


@cache
def _description(app: FastAPI) -> Json:
    return describe(app.routes)


def describe(routes: list[Any]) -> Json:
    """Returns FastAPI's description, with our error format in place of its own."""
    description = get_openapi(
        title="Coscribe",
        version=version("coscribe"),
        routes=routes,
        separate_input_output_schemas=False,
    )
    components = description["components"]
    schemas = components["schemas"]
    del schemas["HTTPValidationError"], schemas["ValidationError"]
    schemas["Problem"] = TypeAdapter(Problem).json_schema(ref_template=REF_TEMPLATE)
    schemas |= schemas["Problem"].pop("$defs")
    components["responses"] = {
        "Problem": {
            "description": "A refusal or a failure",
            "content": {PROBLEM_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}},
        }
    }
    for path, operations in description["paths"].items():
        for method, operation in operations.items():
            operation["operationId"] = "_".join([method, *re.findall(r"\w+", path)[1:]])
            _complete(operation, schemas)
    return description


def _complete(operation: Json, schemas: Json) -> None:
    operation.setdefault("security", [])
    operation.setdefault("parameters", [])
    responses = operation["responses"]
    responses.pop("422", None)
    for statuses in ("4XX", "5XX"):
        responses[statuses] = {"$ref": "#/components/responses/Problem"}
    body = operation.get("requestBody")
    if body:  # An absent body reads as an empty object.
        (content,) = body["content"].values()
        body["required"] = "required" in schemas[content["schema"]["$ref"].rpartition("/")[2]]


FEATURE = Feature(router.routes)
