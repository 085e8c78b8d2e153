from contextlib import closing

import httpx
import pytest
from starlette.routing import Route
from websockets.exceptions import InvalidStatus

from coscribe.access.attempts import MOST_ATTEMPTS
from coscribe.sync import wire
from coscribe.web.app import ROUTES
from tests.server_process import PASSWORD, Person, coscribe
from tests.stores import query
from tests.sync_client import SyncClient, open_socket

ROLES = ["anonymous", "stranger", "viewer", "commenter", "editor", "owner", "administrator"]
DOCUMENT = "/api/documents/{id}"
CHANGE = {"json": {"changes": [{"find": "Text", "replace": "Word"}]}}
FILE = {"files": {"file": ("file.md", b"Text")}}

# The least role that each route needs, and a body that reaches its permission check.
NEEDS = {
    **{("GET", path): ("anonymous", {}) for path in ("/", "/d/{id}", "/setup", "/sign-in")},
    ("GET", "/api/health"): ("anonymous", {}),
    ("POST", "/api/session"): ("anonymous", {}),
    ("POST", "/api/setup"): ("anonymous", {}),
    ("GET", "/api/session"): ("stranger", {}),
    ("PATCH", "/api/session"): ("stranger", {}),
    ("DELETE", "/api/session"): ("stranger", {}),
    ("GET", "/api/model"): ("stranger", {}),
    ("GET", "/api/documents"): ("stranger", {}),
    ("POST", "/api/documents"): ("stranger", {}),
    ("POST", "/api/documents/import"): ("stranger", FILE),
    ("POST", "/api/markdown/read"): ("stranger", {}),
    ("POST", "/api/markdown/write"): ("stranger", {}),
    ("POST", "/api/welcome"): ("stranger", {}),
    ("GET", "/api/images"): ("stranger", {}),
    ("GET", f"{DOCUMENT}/images"): ("viewer", {}),
    ("GET", f"{DOCUMENT}/source"): ("viewer", {}),
    ("POST", f"{DOCUMENT}/source"): ("editor", {"json": {"before": "", "after": ""}}),
    ("POST", f"{DOCUMENT}/assets/fetch"): ("editor", {"json": {"url": "none"}}),
    ("POST", f"{DOCUMENT}/assets/copy"): (
        "editor",
        {"json": {"document_id": "{id}", "sources": []}},
    ),
    ("POST", "/api/look"): ("stranger", {}),
    ("GET", "/api/templates"): ("stranger", {}),
    ("POST", "/api/templates"): ("stranger", {}),
    ("GET", "/api/projects"): ("stranger", {}),
    ("POST", "/api/projects"): ("stranger", {}),
    ("GET", DOCUMENT): ("viewer", {}),
    ("POST", "/sync/{id}"): ("viewer", {}),
    ("GET", f"{DOCUMENT}/look"): ("viewer", {}),
    ("GET", f"{DOCUMENT}/export"): ("viewer", {}),
    ("GET", f"{DOCUMENT}/assets"): ("viewer", {}),
    ("GET", f"{DOCUMENT}/versions"): ("viewer", {}),
    ("GET", f"{DOCUMENT}/chat"): ("viewer", {}),
    ("POST", f"{DOCUMENT}/chat"): ("viewer", {"json": {"message": "Hello"}}),
    ("DELETE", f"{DOCUMENT}/chat/instructions/{{subject}}"): ("viewer", {}),
    ("GET", "/api/edits/{id}/preview"): ("viewer", {}),
    ("GET", "/api/edits/{id}"): ("viewer", {}),
    ("POST", f"{DOCUMENT}/assets"): ("editor", FILE),
    ("POST", f"{DOCUMENT}/edits"): ("editor", CHANGE),
    ("POST", "/api/edits/{id}/accept"): ("editor", {}),
    ("POST", "/api/edits/{id}/reject"): ("editor", {}),
    ("POST", "/api/edits/{id}/undo"): ("editor", {}),
    ("POST", f"{DOCUMENT}/look"): ("editor", {"json": {"template": "report"}}),
    ("PATCH", DOCUMENT): ("owner", {"json": {"project_id": None}}),
    **{(method, "/api/templates/{id}"): ("owner", {}) for method in ("GET", "PATCH", "DELETE")},
    ("GET", "/api/projects/{id}/export"): ("owner", {}),
    ("PATCH", "/api/projects/{id}"): ("owner", {"json": {"name": "Renamed"}}),
    ("DELETE", "/api/projects/{id}"): ("owner", {}),
    ("GET", f"{DOCUMENT}/shares"): ("owner", {}),
    ("PUT", f"{DOCUMENT}/shares/{{email}}"): ("owner", {"json": {"role": "viewer"}}),
    ("DELETE", f"{DOCUMENT}/shares/{{email}}"): ("owner", {}),
    ("POST", "/api/messages/{id}/document"): ("owner", {}),
    ("POST", "/api/model/download"): ("administrator", {}),
}


def test_every_route_has_its_least_role_listed():
    routes = [each for each in ROUTES if isinstance(each, Route)]
    assert {(m, each.path) for each in routes for m in each.methods - {"HEAD"}} == set(NEEDS)


@pytest.mark.parametrize("role", ROLES[:-1])
def test_every_route_refuses_exactly_the_roles_below_its_own(
    server, author, colleague, model, role
):
    document = author.create("Text")
    edit = author.edit(document, ("Text", "Other"), propose=True).json()["id"]
    model.says("An answer")
    author.chat(document, "Well?")
    ids = {"edits": edit, "messages": author.thread(document)[1]["id"]}
    ids["projects"] = author.post("/api/projects", json={"name": role}).json()["id"]
    ids["templates"] = author.post("/api/templates", json={"name": role, "toml": ""}).json()["id"]
    if role in ("viewer", "commenter", "editor"):
        author.share(document, colleague, role)
    with closing(
        Person(server.url, (author if role == "owner" else colleague).email, role)
    ) as caller:
        if role == "anonymous":
            caller.cookies.clear()
        # Signing out goes last.
        for method, path in sorted(NEEDS, key=lambda route: route == ("DELETE", "/api/session")):
            needed, body = NEEDS[method, path]
            about = next((each for kind, each in ids.items() if f"/api/{kind}" in path), document)
            url = path.format(id=about, email=colleague.email, subject="tone")
            if "document_id" in body.get("json", {}):
                body = {"json": body["json"] | {"document_id": document}}
            response = caller.request(method, url, **body)
            hidden = response.status_code == 404 and "not shared" in response.text
            refused = response.status_code in (401, 403) or hidden
            assert refused == (ROLES.index(role) < ROLES.index(needed)), (method, path)


def test_a_strangers_socket_is_refused(author, colleague):
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(colleague, author.create("Secret"))


@pytest.mark.parametrize("role", ["viewer", "commenter"])
def test_a_readers_socket_cannot_write(author, colleague, role):
    document = author.create("Text\n")
    author.share(document, colleague, role)
    with SyncClient(colleague, document, "tab") as reader:
        update = reader.change(lambda: reader.text().insert(0, "Mine "))
        reader.send(wire.SYNC, wire.STEP_2, update)
        reader.send(wire.SYNC, wire.UPDATE, update)
        reader.send(wire.NUMBERED_UPDATE, 1, update)
        reader.send(wire.EDIT_REPORT, 2, "edit", 0)
        reader.settle()
        assert (len(reader.denials), reader.saved) == (3, 0)
    assert author.markdown(document) == "Text\n"


def test_losing_a_share_or_signing_out_closes_open_sockets(server, author, colleague):
    document = author.create("Text")
    author.share(document, colleague)
    with SyncClient(colleague, document) as client:
        author.share(document, colleague, "viewer")
        assert client.close_code() == wire.CLOSE_RESTART
    with SyncClient(colleague, document) as client:
        author.delete(f"/api/documents/{document}/shares/{colleague.email}")
        assert client.close_code() == wire.CLOSE_NO_ACCESS
    other = Person(server.url, author.email, "Author")
    with closing(other), SyncClient(other, document) as client:
        other.delete("/api/session")
        assert client.close_code() == wire.CLOSE_SIGNED_OUT


@pytest.mark.parametrize("origin", ["https://example.org", "http://127.0.0.1:1", "null"])
def test_another_origin_is_refused(server, author, origin):
    assert author.post("/api/documents", headers={"Origin": origin}).status_code == 403
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(author, author.create(), origin=origin)
    assert author.post("/api/documents", headers={"Origin": server.url}).status_code == 201


def test_a_token_acts_as_its_account_and_no_secret_is_stored(server, author):
    token = coscribe("token", "create", "AUTHOR@example.org", "--data", server.data).stdout.strip()
    me = httpx.get(f"{server.url}/api/session", headers={"Authorization": f"Bearer {token}"})
    assert me.json()["email"] == author.email
    rows = [query(server.data, f"SELECT * FROM {table}") for table in ("account", "credential")]
    files = [path.read_bytes() for path in server.data.glob("coscribe.*")]
    stored = b"".join([repr(rows).encode(), *files])
    for secret in (token, PASSWORD, *author.cookies.values()):
        assert secret.encode() not in stored
    assert b"$argon2id$" in stored


def test_guessing_passwords_is_cut_short(server):
    guess = {"email": "nobody@example.org", "password": "guess"}
    with httpx.Client(base_url=server.url) as client:
        codes = [
            client.post("/api/session", json=guess).status_code for _ in range(MOST_ATTEMPTS + 1)
        ]
    assert codes == [401] * MOST_ATTEMPTS + [429]


def test_the_printed_link_makes_one_administrator_once(own_server):
    token = own_server.setup_link.partition("#")[2]
    form = {"token": token, "email": "first@example.org", "name": "First", "password": PASSWORD}
    with httpx.Client(base_url=own_server.url) as client:
        assert client.get("/api/session").json()["code"] == "setup_needed"
        assert client.post("/api/setup", json=form | {"token": "guess"}).status_code == 403
        assert client.post("/api/setup", json=form | {"password": "short"}).status_code == 422
        assert client.post("/api/setup", json=form).status_code == 201
        assert client.get("/api/session").json()["admin"] is True
        assert client.post("/api/setup", json=form | {"email": "b@example.org"}).status_code == 403
