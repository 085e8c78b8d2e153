"""The OpenAPI description, held against the routes and against what they do."""

import inspect
import re

import httpx
import pytest
import schemathesis
from starlette.routing import Route

from coscribe.app import ROUTES
from tests.server.test_every_door import DOORS, EVERYONE, FILE

API = [each for each in ROUTES if isinstance(each, Route) and each.path.startswith("/api/")]


@pytest.fixture(scope="module")
def description(shared_server):
    url = f"{shared_server.url}/api/openapi.json"
    return httpx.get(url, timeout=60).raise_for_status().json()


@pytest.fixture
def operations(description):
    return {
        (method.upper(), path): operation
        for path, methods in description["paths"].items()
        for method, operation in methods.items()
    }


def test_it_is_valid_and_has_every_route_and_no_other(description, operations):
    schemathesis.openapi.from_dict(description).validate()
    routes = {(method, each.path) for each in API for method in each.methods - {"HEAD"}}
    assert set(operations) == routes
    assert len({each["operationId"] for each in operations.values()}) == len(routes)
    for route, operation in operations.items():
        successes = {each for each in operation["responses"] if each < "4"}
        assert successes, route
        assert operation["summary"], route
        is_described = any(operation["responses"][status].get("content") for status in successes)
        assert is_described != (successes <= {"204", "302", "303"}), route


def untyped_objects(schema, path=""):
    if isinstance(schema, list):
        schema = dict(enumerate(schema))
    if isinstance(schema, dict):
        has_types = "properties" in schema or isinstance(schema.get("additionalProperties"), dict)
        if schema.get("type") == "object" and not has_types:
            yield path
        for key, inner in schema.items():
            yield from untyped_objects(inner, f"{path}/{key}")


def test_only_what_has_no_fixed_keys_is_left_untyped(description):
    assert set(untyped_objects(description)) == {
        "/paths//api/openapi.json/get/responses/200/content/application/json/schema",
        "/components/schemas/TreeNode/properties/attrs",
        "/components/schemas/TreeMark/properties/attrs",
        "/components/schemas/TemplateEdit/properties/set",
    }


def test_it_names_the_callers_that_each_door_lets_in(operations):
    for route, operation in operations.items():
        allowed, ways = DOORS[route][0], operation["security"]
        assert (not ways or {} in ways) == (allowed == EVERYONE), route
        assert ({"link": []} in ways) == ("link" in allowed and allowed != EVERYONE), route


def test_a_route_parses_a_body_exactly_if_it_is_described_and_needs_what_is_required(
    server, description, operations
):
    person = server.person("Described")
    for (method, path), operation in sorted(operations.items(), key=lambda e: e[0][0] == "DELETE"):
        body, url = operation.get("requestBody", {"content": {}}), re.sub("{.*?}", "none", path)
        assert ("multipart/form-data" in body["content"]) == (DOORS[method, path][1] == FILE)
        if method == "GET" or (method, path) == ("DELETE", "/api/session"):
            assert not body["content"]
            continue
        parses = "body is wrong" in person.request(method, url, content=b"[").text
        assert parses == ("application/json" in body["content"]), (method, path)
        if parses and body["required"]:
            name = body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
            first = description["components"]["schemas"][name]["required"][0]
            assert f"{first}: Field required" in person.request(method, url, json={}).text


def test_no_handler_reads_a_query_that_is_not_described(operations):
    assert [each.path for each in API if "query_params" in inspect.getsource(each.endpoint)] == []
    exporting = operations["GET", "/api/documents/{id}/export"]["parameters"]
    assert [(each["name"], each["in"]) for each in exporting] == [
        ("id", "path"),
        ("format", "query"),
    ]
