"""OpenAPI 3.1, from the routes, their handlers and the list of operations."""

import re
from collections.abc import Iterable
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

from pydantic import BaseModel, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode
from starlette.routing import BaseRoute, Route

from coscribe.web.openapi.handlers import Handler, read_handler
from coscribe.web.openapi.operations import OPERATIONS, Media, Operation

Json = dict[str, Any]

_WITHOUT_BODY = {204, 302, 303}
_TOKEN = "From `coscribe token create` or `POST /api/credentials`. A browser has a cookie instead."
_SCHEMES = {
    "token": {"type": "http", "scheme": "bearer", "description": _TOKEN},
    "link": {"type": "http", "scheme": "bearer", "description": "The secret of a viewer's link."},
}


class Problem(BaseModel):
    """`code` is stable, and `detail` is a sentence for a person."""

    status: int
    code: str
    title: str
    detail: str


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False


class _Schemas:
    """Pydantic names the types that schemas share only once it has them all."""

    def __init__(self) -> None:
        self._wanted: list[tuple[Json, JsonSchemaMode, Any]] = []

    def of(self, shape: Any, mode: JsonSchemaMode = "serialization") -> Json:
        """It is empty until `complete`. A dictionary stands for an object with those keys."""
        if isinstance(shape, dict):
            properties = {key: self.of(each) for key, each in shape.items()}
            return {"type": "object", "properties": properties, "required": list(shape)}
        self._wanted.append(({}, mode, shape))
        return self._wanted[-1][0]

    def complete(self) -> Json:
        schemas, shared = TypeAdapter.json_schemas(
            [(n, mode, TypeAdapter(shape)) for n, (_, mode, shape) in enumerate(self._wanted)],
            ref_template="#/components/schemas/{model}",
            schema_generator=_Untitled,
        )
        for n, (schema, mode, _) in enumerate(self._wanted):
            schema.update(schemas[n, mode])
        return dict(shared["$defs"])


def describe(routes: Iterable[BaseRoute]) -> Json:
    schemas = _Schemas()
    paths: dict[str, Json] = {}
    for route in routes:
        if isinstance(route, Route) and route.path.startswith("/api/"):
            for method in sorted((route.methods or set()) - {"HEAD"}):
                paths.setdefault(route.path, {})[method.lower()] = _operation(
                    route, method, schemas
                )
    problem = {
        "description": "A refusal or a failure",
        "content": {"application/problem+json": {"schema": schemas.of(Problem)}},
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Coscribe", "version": version("coscribe")},
        "paths": paths,
        "components": {
            "schemas": schemas.complete(),
            "responses": {"Problem": problem},
            "securitySchemes": _SCHEMES,
        },
    }


def _operation(route: Route, method: str, schemas: _Schemas) -> Json:
    handler, listed = read_handler(route.endpoint), OPERATIONS[f"{method} {route.path}"]
    ways_in: list[tuple[bool, Json]] = [
        (handler.takes_account, {"token": []}),
        (handler.takes_guest, {"link": []}),
        (listed.is_account_optional, {}),
    ]
    statuses = sorted({*handler.statuses, *listed.other_statuses})
    described = {
        "operationId": "_".join([method.lower(), *re.findall(r"\w+", route.path)[1:]]),
        "summary": listed.summary,
        "tags": [route.endpoint.__module__.rpartition(".")[2].removesuffix("_routes")],
        "security": [way for is_taken, way in ways_in if is_taken],
        "parameters": _parameters(route, handler),
        "responses": {str(each): _response(each, listed, schemas) for each in statuses}
        | {each: {"$ref": "#/components/responses/Problem"} for each in ("4XX", "5XX")},
    }
    if taken := _body(handler, schemas):
        described["requestBody"] = taken
    return described


def _parameters(route: Route, handler: Handler) -> list[Json]:
    query = handler.query.model_json_schema(schema_generator=_Untitled) if handler.query else {}
    return [
        *(
            {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
            for name in route.param_convertors
        ),
        *(
            {"name": name, "in": "query", "required": name in query.get("required", ())}
            | {"schema": schema}
            for name, schema in query.get("properties", {}).items()
        ),
    ]


def _body(handler: Handler, schemas: _Schemas) -> Json | None:
    if handler.body:
        return {
            "required": any(each.is_required() for each in handler.body.model_fields.values()),
            "content": {"application/json": {"schema": schemas.of(handler.body, "validation")}},
        }
    if not (handler.takes_file or handler.takes_files):
        return None
    file: Json = {"type": "string", "format": "binary"}
    if handler.takes_files:
        file = {"type": "array", "items": file, "minItems": 1}
    form = {"type": "object", "properties": {"file": file}, "required": ["file"]}
    return {"required": True, "content": {"multipart/form-data": {"schema": form}}}


def _response(status: int, listed: Operation, schemas: _Schemas) -> Json:
    described: Json = {"description": HTTPStatus(status).phrase}
    if isinstance(listed.reply, Media):
        described["content"] = {each: {} for each in listed.reply.types}
    elif status not in _WITHOUT_BODY:
        described["content"] = {"application/json": {"schema": schemas.of(listed.reply)}}
    return described
