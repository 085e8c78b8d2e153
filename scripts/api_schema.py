"""Prints the API's description as one JSON Schema, from which the editor's types are generated.

Its properties are the routes, such as "GET /documents/{id}". Each has its `path` and `query`
parameters, its `body` and its `reply`. `npm run api-types` in editor/ runs this.
"""

import json
import sys
from collections.abc import Iterator
from typing import Any

from coscribe.app import ROUTES
from coscribe.http.description import describe

Json = dict[str, Any]


def main() -> None:
    description = describe(ROUTES)
    schemas = description["components"]["schemas"]
    routes = {
        f"{method.upper()} {path.removeprefix('/api')}": _route(operation)
        for path, operations in description["paths"].items()
        for method, operation in operations.items()
    }
    replies = [route.get("properties", {}).get("reply") for route in routes.values()]
    for name in _used_by(replies, schemas):
        _require_defaults(schemas[name])
    whole = _object(routes, required=list(routes)) | {"components": {"schemas": schemas}}
    for schema in _objects_in(whole):
        # The generator would declare a type for each property that has a title.
        if isinstance(schema.get("title"), str):
            del schema["title"]
    for name, schema in schemas.items():
        schema["title"] = name
    json.dump(whole | {"title": "Routes"}, sys.stdout)


def _route(operation: Json) -> Json:
    parts = {}
    for place in ("path", "query"):
        parameters = [
            parameter for parameter in operation["parameters"] if parameter["in"] == place
        ]
        if parameters:
            types = {parameter["name"]: parameter["schema"] for parameter in parameters}
            parts[place] = _object(types, required=list(types) if place == "path" else [])
    successes = [reply for status, reply in operation["responses"].items() if status < "3"]
    for part, messages in (("body", [operation.get("requestBody", {})]), ("reply", successes)):
        for message in messages:
            if "application/json" in message.get("content", {}):
                parts[part] = message["content"]["application/json"]["schema"]
    return _object(parts, required=list(parts)) if parts else {"tsType": "object"}


def _object(properties: Json, required: list[str]) -> Json:
    return {"type": "object", "properties": properties, "required": required}


def _objects_in(value: object) -> Iterator[Json]:
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for inner in value:
            yield from _objects_in(inner)


def _used_by(value: object, schemas: Json) -> set[str]:
    """Returns the names of the schemas that the value refers to, at any depth."""
    names: set[str] = set()
    unread = [value]
    while unread:
        for schema in _objects_in(unread.pop()):
            name = schema.get("$ref", "").rpartition("/")[2]
            if name and name not in names:
                names.add(name)
                unread.append(schemas[name])
    return names


def _require_defaults(schema: Json) -> None:
    """A reply always holds the properties that have a default. FastAPI lists no default of null."""
    always = [
        name
        for name, inner in schema["properties"].items()
        if "default" in inner or {"type": "null"} in inner.get("anyOf", [])
    ]
    schema["required"] = [*schema.get("required", []), *always]


if __name__ == "__main__":
    main()
