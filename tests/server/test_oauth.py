"""OAuth for MCP: the whole flow with the official client, then each step that can go wrong."""

from contextlib import closing
from datetime import timedelta

import httpx
import httpx2
import pytest
from mcp import Client
from mcp.client.oauth import BrowserAuth
from mcp.client.streamable_http import streamable_http_client

from coscribe.features.oauth import queries
from coscribe.storage.store import Store
from coscribe.storage.tables import OauthClient, now
from tests.mcp_client import LISTING, Assistant, list_tools
from tests.oauth_client import CALLBACK, Program, parameters_of, register
from tests.server_process import Server
from tests.stores import query

LONG_AGO = "'2020-01-01 00:00:00'"
OTHER_SITE = {"Origin": "https://assistant.example"}


@pytest.fixture
def person(server):
    return server.person("Connecting")


@pytest.fixture
def program(server):
    return Program(server.url)


def works(server, tokens):
    return list_tools(server.url, tokens["access_token"]).status_code == 200


def connections(person):
    listed = person.get("/api/credentials").json()["credentials"]
    return [credential for credential in listed if credential["kind"] == "connection"]


def backdate(server, column, kind):
    """Puts a date of every secret of that kind far in the past, if it is set."""
    change = f"UPDATE oauth_secret SET {column} = {LONG_AGO}"
    query(server.data, f"{change} WHERE kind = :kind AND {column} IS NOT NULL", kind=kind)


async def test_the_official_client_connects_works_and_refreshes_with_one_consent(server, person):
    project = person.project("Council")
    person.create("# Elsewhere")
    asked = []

    async def be_the_browser(url):
        async with httpx2.AsyncClient() as browser:
            page = httpx2.URL((await browser.get(url)).headers["location"])
            request = {"query": page.query.decode()}
            asked.append(person.post("/api/oauth/request", json=request).json())
            answer = request | {"allow": True, "project_id": project}
            await browser.get(person.post("/api/oauth/consent", json=answer).json()["redirect"])

    async with httpx2.AsyncClient(
        auth=BrowserAuth("Desk", open_url=be_the_browser), timeout=120
    ) as http:
        transport = streamable_http_client(f"{server.url}/mcp", http_client=http)
        async with Client(transport) as client:
            assistant = Assistant(client)
            made = await assistant.call("create_document", title="Plan")
            backdate(server, "expires_at", "access")
            listed = await assistant.call("list_documents", everywhere=True)
    assert made["project"]["id"] == project
    assert [document["title"] for document in listed["documents"]] == ["Plan"]
    assert asked == [
        {"name": "Desk", "returns_to": "127.0.0.1", "on_own_device": True, "read_only": False}
    ]
    (connection,) = connections(person)
    assert (connection["label"], connection["project_id"]) == ("Desk", project)


def test_its_tokens_open_mcp_alone_for_a_time_and_are_stored_as_hashes(server, person):
    program = Program(server.url, token_endpoint_auth_method="client_secret_post")
    code, secret = program.code_from(person), program.registered["client_secret"]
    assert program.redeem(code).json()["error"] == "invalid_client"
    assert program.redeem(code, auth=(program.id, "wrong")).status_code == 401
    tokens = program.redeem(code, auth=(program.id, secret)).json()
    assert (tokens["scope"], tokens["expires_in"]) == ("read write", 3600)
    assert works(server, tokens)
    secrets = (code, secret, tokens["refresh_token"], tokens["access_token"])
    tables = ("oauth_client", "oauth_connection", "oauth_secret", "credential")
    stored = str([query(server.data, f"SELECT * FROM {table}") for table in tables])
    for each in secrets:
        assert each not in stored
        bearer = {"Authorization": f"Bearer {each}"}
        assert httpx.get(f"{server.url}/api/documents", headers=bearer).status_code == 401
    assert {list_tools(server.url, each).status_code for each in secrets[:3]} == {401}
    assert list_tools(server.url, secrets[3], Host="other.example").status_code == 401

    backdate(server, "expires_at", "access")
    expired = list_tools(server.url, tokens["access_token"])
    assert 'error="invalid_token"' in expired.headers["WWW-Authenticate"]


def test_the_person_or_the_program_may_keep_it_to_reading(server, person, program):
    chosen = program.connect(person, program.query(scope="read write"), read_only=True)
    asked = program.connect(person, program.query(scope="read offline_access"))
    for tokens in (chosen, asked, program.refresh(chosen).json()):
        tools = list_tools(server.url, tokens["access_token"]).json()["result"]["tools"]
        assert tokens["scope"] == "read"
        assert {tool["annotations"]["readOnlyHint"] for tool in tools} == {True}


def test_a_code_works_once_for_the_program_that_asked_with_its_verifier(server, person, program):
    code = program.code_from(person)
    for change, error in (
        ({"code_verifier": "x" * 43}, "invalid_grant"),
        ({"client_id": Program(server.url).id}, "invalid_grant"),
        ({"client_id": "\0"}, "invalid_client"),
        ({"redirect_uri": f"{CALLBACK}/other"}, "invalid_request"),
        ({"resource": "https://other.example/mcp"}, "invalid_target"),
    ):
        assert program.redeem(code, **change).json()["error"] == error
    tokens = program.redeem(code, resource=f"{server.url.upper()}/mcp/").json()
    assert works(server, tokens)
    assert program.redeem(code).json()["error"] == "invalid_grant"
    assert not works(server, tokens)

    late = program.code_from(person)
    backdate(server, "expires_at", "code")
    assert program.redeem(late).json()["error"] == "invalid_grant"


def test_a_refresh_token_may_be_retried_at_once_and_later_ends_its_connection(
    server, person, program
):
    first = program.connect(person)
    lost = program.refresh(first).json()
    second = program.refresh(first).json()
    third = program.refresh(second).json()
    assert len({tokens["refresh_token"] for tokens in (first, lost, second, third)}) == 4
    backdate(server, "spent_at", "refresh")
    assert works(server, third)
    assert program.refresh(lost).json()["error"] == "invalid_grant"
    assert not works(server, third)
    assert connections(person) == []


def test_a_stolen_refresh_token_is_noticed_however_often_the_thief_refreshes(
    server, person, program
):
    own = program.connect(person)
    stolen = program.refresh(own).json()
    query(server.data, "DELETE FROM oauth_secret WHERE kind = 'refresh' AND spent_at IS NOT NULL")
    assert program.refresh(own).json()["error"] == "invalid_grant"
    assert not works(server, stolen)


@pytest.mark.parametrize(
    "way", ["list", "access_token", "refresh_token", "password", "disabling", "deletion"]
)
def test_a_connection_ends(server, person, program, way):
    tokens = program.connect(person)
    password = {"current": person.password, "new": person.password}
    assert works(server, tokens)
    if way == "list":
        person.delete(f"/api/credentials/{connections(person)[0]['id']}")
    elif way == "password":
        person.put("/api/password", json=password).raise_for_status()
        assert works(server, tokens)
        person.put("/api/password", json=password | {"end_tokens": True})
    elif way == "disabling":
        admin = server.person("Admin", admin=True)
        assert admin.get(f"/api/people/{person.email}/departure").json()["tokens"] == 1
        for disabled in (True, False):
            admin.patch(f"/api/people/{person.email}", json={"disabled": disabled})
    elif way == "deletion":
        person.post(
            "/api/account/delete", json={"email": person.email, "password": person.password}
        )
    else:
        Program(server.url).post("revoke", token=tokens[way]).raise_for_status()
        assert works(server, tokens)
        program.post("revoke", token=tokens[way])
    assert not works(server, tokens)
    assert program.refresh(tokens).json()["error"] == "invalid_grant"


def test_a_wrong_request_is_explained_and_sends_nobody_anywhere(person, colleague, program):
    for parameter, value in (
        ("redirect_uri", f"{CALLBACK}/more"),
        ("redirect_uri", f"{CALLBACK}?more"),
        ("redirect_uri", "https://assistant.example:8443/callback"),
        ("redirect_uri", "not an address"),
        ("response_type", "token"),
        ("code_challenge", None),
        ("code_challenge_method", "plain"),
        ("resource", "https://other.example/mcp"),
    ):
        for allow in (True, False):
            answer = {"query": program.query(**{parameter: value}), "allow": allow}
            assert f"wrong {parameter}." in person.post("/api/oauth/consent", json=answer).text
    answer = {"query": program.query(), "allow": True, "project_id": colleague.project("Theirs")}
    assert person.post("/api/oauth/consent", json=answer).status_code == 404
    assert connections(person) == []


def test_a_desktop_program_returns_by_its_scheme_or_on_any_loopback_port(server, person):
    addresses = ["desk://bank.example/back?tab=1", "http://localhost:1234/back"]
    program = Program(server.url, redirect_uris=addresses, client_name="Desk\u202e\0\n top")
    request = {"query": program.query()}
    shown = person.post("/api/oauth/request", json=request).json()
    assert (shown["name"], shown["returns_to"], shown["on_own_device"]) == (
        "Desk top",
        "desk:",
        True,
    )
    back = person.post("/api/oauth/consent", json=request | {"allow": False}).json()["redirect"]
    told = {"tab": "1", "error": "access_denied", "state": "a state & more", "iss": server.url}
    assert (back.partition("?")[0], parameters_of(back)) == ("desk://bank.example/back", told)
    assert connections(person) == []
    assert works(server, program.connect(person))
    program.callback = "http://localhost:5678/back"
    assert works(server, program.connect(person))


def test_registration_refuses_unsafe_addresses_and_large_bodies(server):
    for addresses in (
        ["http://assistant.example/back"],
        ["http://localhost.assistant.example/back"],
        ["JavaScript:void(0)"],
        ["data:text/html,text"],
        ["microsoft-edge:https://assistant.example/back"],
        ["x-safari-https://assistant.example/back"],
        ["googlechromes://assistant.example/back"],
        ["some-browser://open?url=HTTPS%3A%2F%2Fassistant.example"],
        [f"{CALLBACK}#part"],
        ["https://bank.example@assistant.example/"],
        [f"{CALLBACK}/{number}" for number in range(11)],
        None,
    ):
        assert (
            register(server.url, redirect_uris=addresses).json()["error"] == "invalid_redirect_uri"
        )
    assert register(server.url, client_name="a" * 30_000).status_code == 413


def test_one_address_may_register_only_so_often(server):
    sender = {"X-Forwarded-For": "192.0.2.17"}
    with httpx.Client(base_url=server.url, headers=sender, timeout=120) as http:
        statuses = [http.post("/oauth/register", json={}).status_code for _ in range(110)]
    assert (statuses[0], 429 in statuses) == (400, True)
    assert register(server.url).status_code == 201


async def test_unused_clients_expire_and_make_room_for_new_ones(tmp_path, monkeypatch):
    monkeypatch.setattr(queries, "MOST_UNUSED_CLIENTS", 2)
    days_left = {"expired": -1, "used": 1, "oldest": 2, "older": 3, "new": 4}
    with closing(Store(tmp_path, "")) as store:
        for name, days in days_left.items():
            expiry = now() + timedelta(days=days)
            client = OauthClient(
                id=name, name="", redirect_uris=[], used=name == "used", expires_at=expiry
            )
            await store.write(queries.add_client, client)
            assert not await store.read(queries.client, "expired")
        kept = [name for name in days_left if await store.read(queries.client, name)]
    assert kept == ["used", "older", "new"]


def test_another_site_may_bring_a_token_but_can_neither_use_the_cookie_nor_consent(
    server, person, program
):
    asking = {"Access-Control-Request-Method": "POST"}
    asking["Access-Control-Request-Headers"] = "authorization, mcp-protocol-version"
    for path in (
        "/mcp",
        "/oauth/token",
        "/oauth/register",
        "/.well-known/oauth-authorization-server",
    ):
        allowed = httpx.options(server.url + path, headers=OTHER_SITE | asking).raise_for_status()
        assert allowed.headers["Access-Control-Allow-Origin"] == "*"
        assert "Access-Control-Allow-Credentials" not in allowed.headers
    token = program.connect(person)["access_token"]
    assert list_tools(server.url, token, **OTHER_SITE).status_code == 200
    with_cookie = person.post("/mcp", json=LISTING, headers=OTHER_SITE)
    assert with_cookie.status_code == 401
    assert "WWW-Authenticate" in with_cookie.headers["Access-Control-Expose-Headers"]

    answer = {"query": program.query(), "allow": True}
    assert person.post("/api/oauth/consent", json=answer, headers=OTHER_SITE).status_code == 403
    page = person.get(f"/oauth/authorize?{program.query()}")
    assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]


def test_every_address_is_the_public_one_and_a_flow_outlives_its_process(tmp_path):
    public = "https://documents.example.org"
    with Server(tmp_path, {"COSCRIBE_URL": f"{public}/"}) as server:
        challenge = httpx.post(f"{server.url}/mcp", json=LISTING).headers["WWW-Authenticate"]
        path = "/.well-known/oauth-protected-resource/mcp"
        assert challenge == f'Bearer resource_metadata="{public}{path}", scope="read write"'
        resource = httpx.get(server.url + path).json()
        assert (resource["resource"], resource["authorization_servers"]) == (
            f"{public}/mcp",
            [public],
        )
        metadata = httpx.get(f"{server.url}/.well-known/oauth-authorization-server").json()
        assert (metadata["issuer"], metadata["token_endpoint"]) == (public, f"{public}/oauth/token")

        program = Program(server.url)
        code = program.code_from(server.person("Proxied"), program.query(resource=f"{public}/mcp"))
        server.kill()
        program.url = server.start().url
        assert works(server, program.redeem(code, resource=f"{public}/mcp").json())
