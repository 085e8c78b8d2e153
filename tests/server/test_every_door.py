"""Every route and every kind of socket message, against every kind of caller."""

import json
from contextlib import closing
from types import SimpleNamespace

import httpx
import pytest
from starlette.routing import Mount, Route, WebSocketRoute
from websockets.exceptions import InvalidStatus

from coscribe.app import ROUTES
from coscribe.sync import wire
from coscribe.sync.messages import HANDLERS
from tests.exporters.documents import picture
from tests.kept_files import keep
from tests.server_process import Person, Server
from tests.sync_client import SyncClient

# Who may pass.
OWNER = {"owner"}
EDITORS = OWNER | {"editor", "editor by group"}
COMMENTERS = EDITORS | {"commenter"}
MEMBERS = COMMENTERS | {"viewer", "viewer by group"}
READERS = MEMBERS | {"link"}
ADMINISTRATOR = {"administrator"}
ACCOUNTS = MEMBERS | ADMINISTRATOR | {"stranger", "out of the group"}
ANY_READER = ACCOUNTS | {"link"}
EVERYONE = ANY_READER | {"anonymous", "disabled"}
PROGRAMS_ALONE = set()

DOCUMENT, PROJECT = "/api/documents/{id}", "/api/projects/{id}"
CHANGE = {"changes": [{"find": "Text", "replace": "Word"}]}
PARAGRAPH = [{"type": "paragraph", "content": [{"type": "text", "text": "Text"}]}]
FILE = "a file"
SITE = {"address": "", "title": "", "pages": [], "published": True}
CONVERSATION = "/api/conversations/{id}"
PAGES = (
    "/",
    "/d/{id}",
    "/c/{id}",
    "/f/{id}",
    "/setup",
    "/sign-in",
    "/join",
    "/reset",
    "/link",
    "/oauth/authorize",
    "/service-worker.js",
)

# Each with a body that reaches its permission check. They are called in this order.
DOORS = {
    **{("GET", path): (EVERYONE, None) for path in PAGES},
    **{
        ("GET", f"/s/{{address}}/{path}"): (EVERYONE, None)
        for path in ("", "{page}", "images/{page}/{image}")
    },
    ("GET", "/api/health"): (EVERYONE, None),
    ("GET", "/api/openapi.json"): (EVERYONE, None),
    ("GET", "/api/sign-in"): (EVERYONE, None),
    ("GET", "/api/openid/start"): (EVERYONE, None),
    ("GET", "/api/openid/callback"): (EVERYONE, None),
    **{
        ("POST", f"/api/{path}"): (EVERYONE, {})
        for path in ("session", "setup", "sign-up", "ticket", "join", "links/open")
    },
    ("POST", "/api/password/forgot"): (EVERYONE, {}),
    ("POST", "/api/password/reset"): (EVERYONE, {}),
    ("GET", "/api/documents"): (ANY_READER, None),
    ("GET", "/api/document-filters"): (ANY_READER, None),
    ("POST", "/api/documents/export"): (ANY_READER, {}),
    ("GET", "/api/tags"): (ACCOUNTS, None),
    **{
        ("POST", f"/api/documents/{action}"): (ACCOUNTS, {})
        for action in ("move", "tag", "trash", "restore")
    },
    ("GET", "/api/projects"): (ANY_READER, None),
    ("GET", "/api/search"): (ANY_READER, None),
    ("POST", "/api/look"): (ANY_READER, {}),
    ("POST", "/api/markdown/write"): (ANY_READER, {}),
    **{
        ("GET", f"/api/{path}"): (ACCOUNTS, None)
        for path in (
            "session",
            "credentials",
            "model",
            "model/standing",
            "templates",
            "images",
            "notifications",
            "trash",
            "trash/files",
            "files",
            "failed-imports",
            "jobs",
            "conversations",
            "memories",
            "recipients",
        )
    },
    **{
        ("POST", f"/api/{path}"): (ACCOUNTS, {})
        for path in (
            "documents",
            "welcome",
            "markdown/read",
            "templates",
            "projects",
            "credentials",
            "conversations",
            "memories",
            "attachments/text",
        )
    },
    ("PATCH", "/api/session"): (ACCOUNTS, {}),
    ("PUT", "/api/password"): (ACCOUNTS, {}),
    ("POST", "/api/notifications/read"): (ACCOUNTS, {}),
    ("POST", "/api/documents/import"): (ACCOUNTS, FILE),
    ("POST", "/api/attachments"): (ACCOUNTS, FILE),
    **{
        ("GET", f"/api/admin/{path}"): (ADMINISTRATOR, None)
        for path in ("provider", "meaning", "usage", "health", "errors", "check", "embedded")
    },
    ("PUT", "/api/admin/provider"): (ADMINISTRATOR, {"provider": {}}),
    ("POST", "/api/admin/provider/test"): (ADMINISTRATOR, {"provider": {"kind": "mistral"}}),
    ("POST", "/api/admin/check"): (ADMINISTRATOR, None),
    ("POST", "/api/admin/check/cancel"): (ADMINISTRATOR, None),
    ("DELETE", "/api/admin/embedded/{model}"): (ADMINISTRATOR, None),
    ("PUT", "/api/admin/meaning"): (ADMINISTRATOR, {"model": ""}),
    ("PUT", "/api/admin/budget"): (ADMINISTRATOR, {}),
    ("GET", "/api/metrics"): (ADMINISTRATOR, None),
    ("GET", "/api/account/export"): (ACCOUNTS, None),
    ("POST", "/api/account/delete"): (ACCOUNTS, {}),
    ("POST", "/mcp"): (ACCOUNTS, {}),
    ("GET", "/.well-known/oauth-protected-resource"): (EVERYONE, None),
    ("GET", "/.well-known/oauth-protected-resource/mcp"): (EVERYONE, None),
    ("GET", "/.well-known/oauth-authorization-server"): (EVERYONE, None),
    ("POST", "/oauth/register"): (EVERYONE, {}),
    ("POST", "/oauth/token"): (PROGRAMS_ALONE, {}),
    ("POST", "/oauth/revoke"): (PROGRAMS_ALONE, {}),
    ("POST", "/api/oauth/request"): (ACCOUNTS, {}),
    ("POST", "/api/oauth/consent"): (ACCOUNTS, {}),
    ("GET", "/api/account/owned"): (ACCOUNTS, None),
    ("POST", f"{DOCUMENT}/transfer"): (OWNER, {"email": "nobody@example.org"}),
    ("POST", f"{PROJECT}/transfer"): (OWNER, {"email": "nobody@example.org"}),
    ("GET", "/api/people/{email}/departure"): (ADMINISTRATOR, None),
    ("POST", "/api/people/{email}/transfer"): (ADMINISTRATOR, {"email": "nobody@example.org"}),
    ("POST", "/api/people/{email}/delete"): (ADMINISTRATOR, {}),
    ("GET", "/api/people"): (ADMINISTRATOR, None),
    ("PATCH", "/api/people/{email}"): (ADMINISTRATOR, {}),
    ("POST", "/api/people/{email}/reset"): (ADMINISTRATOR, {}),
    ("POST", "/api/invitations"): (ADMINISTRATOR, {"email": "new@example.org"}),
    ("DELETE", "/api/invitations/{email}"): (ADMINISTRATOR, None),
    ("GET", "/api/admin/activity"): (ADMINISTRATOR, None),
    ("GET", "/api/groups"): (ADMINISTRATOR, None),
    ("POST", "/api/groups"): (ADMINISTRATOR, {"name": "New"}),
    **{
        (method, "/api/groups/{id}/members/{email}"): (ADMINISTRATOR, None)
        for method in ("PUT", "DELETE")
    },
    **{(method, "/api/groups/{id}"): (ADMINISTRATOR, {}) for method in ("PATCH", "DELETE")},
    ("POST", "/api/model/download"): (ADMINISTRATOR, {}),
    ("POST", "/sync/{id}"): (READERS, None),
    **{("GET", DOCUMENT + path): (READERS, None) for path in ("", "/export", "/assets", "/look")},
    **{
        ("GET", DOCUMENT + path): (READERS, None)
        for path in ("/backlinks", "/headings", "/destination")
    },
    ("GET", f"{PROJECT}/export"): (READERS, None),
    ("GET", f"{PROJECT}/files"): (READERS, None),
    **{
        ("GET", f"/api/files/{{id}}{path}"): (READERS, None)
        for path in ("", "/content", "/picture")
    },
    **{
        ("GET", f"{DOCUMENT}/{path}"): (MEMBERS, None)
        for path in ("images", "source", "comments", "suggestions", "chat", "import")
    },
    ("GET", f"{DOCUMENT}/recovered"): (MEMBERS, None),
    ("GET", f"{DOCUMENT}/publication"): (MEMBERS, None),
    ("POST", f"{DOCUMENT}/chat"): (MEMBERS, {"message": "Hello"}),
    ("DELETE", f"{DOCUMENT}/chat/instructions/{{subject}}"): (MEMBERS, None),
    ("POST", f"{DOCUMENT}/duplicate"): (MEMBERS, {}),
    ("POST", f"{DOCUMENT}/visit"): (MEMBERS, None),
    **{(method, f"{DOCUMENT}/pin"): (MEMBERS, None) for method in ("PUT", "DELETE")},
    ("GET", "/api/edits/{id}"): (MEMBERS, None),
    ("GET", "/api/edits/{id}/preview"): (MEMBERS, None),
    ("POST", "/api/edits/{id}/publish"): (COMMENTERS, {}),
    ("GET", f"{DOCUMENT}/people"): (COMMENTERS, None),
    ("POST", f"{DOCUMENT}/comments"): (COMMENTERS, {"text": "Why?"}),
    ("POST", "/api/comments/{id}/replies"): (COMMENTERS, {"text": "Because."}),
    ("PATCH", "/api/comments/{id}"): (COMMENTERS, {"resolved": True}),
    ("POST", f"{DOCUMENT}/suggestions"): (
        COMMENTERS,
        {"index": 0, "before": PARAGRAPH, "after": []},
    ),
    ("POST", f"{DOCUMENT}/suggestions/settle"): (EDITORS, {"ids": [], "decision": "accept"}),
    ("GET", f"{DOCUMENT}/original"): (EDITORS, None),
    ("POST", f"{PROJECT}/files"): (EDITORS, FILE),
    ("POST", f"{PROJECT}/replace"): (EDITORS, {"find": "Monday", "replace": "Friday"}),
    ("PATCH", "/api/files/{id}"): (EDITORS, {"name": "Monday.png"}),
    ("POST", f"{PROJECT}/folders"): (EDITORS, {"name": "New"}),
    **{(method, "/api/folders/{id}"): (EDITORS, {}) for method in ("PATCH", "DELETE")},
    ("POST", f"{DOCUMENT}/edits"): (EDITORS, CHANGE),
    ("POST", f"{DOCUMENT}/look"): (EDITORS, {"template": "report"}),
    ("POST", f"{DOCUMENT}/source"): (EDITORS, {"before": "", "after": ""}),
    ("POST", f"{DOCUMENT}/assets"): (EDITORS, FILE),
    ("POST", f"{DOCUMENT}/assets/fetch"): (EDITORS, {"url": "none"}),
    ("POST", f"{DOCUMENT}/assets/copy"): (EDITORS, {"document_id": "this", "sources": []}),
    **{
        ("POST", f"/api/edits/{{id}}/{step}"): (EDITORS, {})
        for step in ("accept", "reject", "undo")
    },
    ("GET", f"{DOCUMENT}/versions"): (EDITORS, None),
    ("GET", "/api/versions/{id}"): (EDITORS, None),
    ("POST", f"{DOCUMENT}/versions"): (EDITORS, {"name": "Sent"}),
    ("PATCH", "/api/versions/{id}"): (EDITORS, {"name": "First"}),
    ("POST", "/api/versions/{id}/restore"): (EDITORS, {}),
    **{
        door: (OWNER, body)
        for subject in (DOCUMENT, PROJECT)
        for door, body in {
            ("GET", f"{subject}/shares"): None,
            ("PUT", f"{subject}/shares/{{email}}"): {"role": "viewer"},
            ("DELETE", f"{subject}/shares/{{email}}"): None,
            ("PUT", f"{subject}/groups/{{group_id}}"): {"role": "viewer"},
            ("DELETE", f"{subject}/groups/{{group_id}}"): None,
            ("DELETE", f"{subject}/invitations/{{email}}"): None,
            ("GET", f"{subject}/activity"): None,
            ("POST", f"{subject}/links"): {},
        }.items()
    },
    ("PUT", f"{PROJECT}/site"): (OWNER, SITE),
    **{("GET", f"{PROJECT}/site{path}"): (OWNER, None) for path in ("", "/candidates", "/export")},
    ("DELETE", f"{PROJECT}/site"): (OWNER, None),
    **{(method, "/api/templates/{id}"): (OWNER, {}) for method in ("GET", "PATCH", "DELETE")},
    ("POST", "/api/messages/{id}/document"): (OWNER, {}),
    **{("GET", f"/api/runs/{{id}}{path}"): (OWNER, None) for path in ("", "/events")},
    **{
        ("POST", f"/api/runs/{{id}}/{step}"): (OWNER, {})
        for step in ("stop", "accept", "reject", "reopen", "undo", "redo")
    },
    ("GET", f"{CONVERSATION}/chat"): (OWNER, None),
    ("POST", f"{DOCUMENT}/chat/read-ahead"): (MEMBERS, None),
    ("GET", f"{CONVERSATION}/revision"): (OWNER, None),
    ("POST", f"{CONVERSATION}/chat"): (OWNER, {"message": "Hello"}),
    ("DELETE", f"{CONVERSATION}/chat/instructions/{{subject}}"): (OWNER, None),
    **{(method, CONVERSATION): (OWNER, {}) for method in ("PATCH", "DELETE")},
    **{(method, "/api/attachments/{id}"): (OWNER, None) for method in ("GET", "DELETE")},
    **{(method, "/api/memories/{id}"): (OWNER, {}) for method in ("PATCH", "DELETE")},
    ("DELETE", "/api/failed-imports/{id}"): (OWNER, None),
    ("GET", "/api/imports/{id}"): (OWNER, None),
    ("GET", "/api/jobs/{id}"): (OWNER, None),
    ("POST", "/api/jobs/{id}/cancel"): (OWNER, None),
    ("DELETE", "/api/recovered/{id}"): (OWNER, None),
    ("DELETE", "/api/files/{id}"): (OWNER, None),
    ("DELETE", "/api/comments/{id}"): (OWNER, None),
    ("DELETE", "/api/links/{id}"): (OWNER, None),
    ("DELETE", "/api/credentials/{id}"): (OWNER, None),
    ("PATCH", DOCUMENT): (OWNER, {"project_id": None}),
    ("PATCH", PROJECT): (OWNER, {"name": "Renamed"}),
    ("DELETE", PROJECT): (OWNER, None),
    ("POST", "/api/trash/{id}/restore"): (OWNER, {}),
    ("DELETE", DOCUMENT): (OWNER, None),
    ("DELETE", "/api/trash/{id}"): (OWNER, None),
    ("DELETE", "/api/trash"): (ACCOUNTS, None),
    ("DELETE", "/api/session"): (ACCOUNTS, None),
}

MESSAGES = {
    (wire.CONTROL,): (READERS, ['{"type": "ping"}']),
    (wire.SYNC, wire.STEP_1): (READERS, [b"\0"]),
    (wire.AWARENESS,): (READERS, [wire.encode(1, 7, 1, "{}")]),
    (wire.QUERY_AWARENESS,): (READERS, []),
    (wire.SYNC, wire.STEP_2): (EDITORS, ["an update"]),
    (wire.SYNC, wire.UPDATE): (EDITORS, ["an update"]),
    (wire.NUMBERED_UPDATE,): (EDITORS, [1, "an update"]),
    (wire.EDIT_REPORT,): (EDITORS, [2, "an edit", 0]),
    (wire.GUARDED_UPDATE,): (EDITORS, [1, 10**6, b"", b"", "an update"]),
    (wire.RECOVERED_TEXT,): (EDITORS, [1, "7:2", json.dumps(PARAGRAPH)]),
}


@pytest.fixture(scope="module")
def server(tmp_path_factory, model_server):
    with Server(tmp_path_factory.mktemp("doors"), model_server.env) as running:
        yield running


def recovered_text(person, document):
    with SyncClient(person, document, "tab") as client:
        client.send(wire.RECOVERED_TEXT, 1, "7:1", json.dumps(PARAGRAPH))
        client.settle()
    return person.get(f"/api/documents/{document}/recovered").json()["recovered"][0]["id"]


def share_through_a_group(role, owner, admin, project, member):
    """Returns the id of a group that has the project. The member is in it if the role says so."""
    group = admin.group(project)
    given = {"role": "viewer" if role == "viewer by group" else "editor"}
    owner.put(f"/api/projects/{project}/groups/{group}", json=given).raise_for_status()
    membership = f"/api/groups/{group}/members/{member.email}"
    if role.endswith("group") or role == "disabled":
        admin.put(membership).raise_for_status()
    if role == "out of the group":
        admin.delete(membership).raise_for_status()
    return group


@pytest.fixture(params=sorted(EVERYONE))
def visit(request, server, model):
    """Things that belong to the owner, and someone who comes to them in a role."""
    role, owner, admin = request.param, server.person("Owner"), server.person("Admin", admin=True)
    other, third = server.person("Other"), server.person("Third")
    project = owner.post("/api/projects", json={"name": role}).json()["id"]
    document, trashed = owner.create("Text\n\nOn Monday", project_id=project), owner.create()
    path = DOCUMENT.format(id=document)
    owner.delete(DOCUMENT.format(id=trashed))
    model.says("An answer")
    owner.chat(document, "Well?")
    owner.post("/api/credentials", json={})
    owner.post("/api/documents/import", files={"file": ("Monday.xlsx", b"")})
    link = owner.post(f"{PROJECT.format(id=project)}/links", json={}).json()
    ids = {
        "projects": project,
        "links": link["id"],
        "edits": owner.edit(document, ("Text", "Other"), propose=True).json()["id"],
        "messages": owner.thread(document)[1]["id"],
        "comments": owner.post(f"{path}/comments", json={"text": "Well?"}).json()["id"],
        "versions": owner.get(f"{path}/versions").json()["versions"][0]["id"],
        "templates": owner.post(
            "/api/templates", json={"name": role, "toml": "", "replace": True}
        ).json()["id"],
        "credentials": owner.get("/api/credentials").json()["credentials"][0]["id"],
        "trash/{id}/": trashed,
        "folders": owner.post(f"/api/projects/{project}/folders", json={"name": "A"}).json()["id"],
        "files": keep(owner, project, "Monday.png", picture(4, 4)),
        "conversations": owner.post("/api/conversations").json()["id"],
        "attachments": owner.post("/api/attachments/text", json={"text": "Monday"}).json()["id"],
        "memories": owner.post("/api/memories", json={"text": "Monday"}).json()["id"],
        "recovered": recovered_text(owner, document),
        "failed-imports": owner.get("/api/failed-imports").json()["failures"][0]["id"],
        "jobs": next(
            job["id"] for job in owner.get("/api/jobs").json()["jobs"] if job["kind"] == "import"
        ),
    }
    ids["imports"] = ids["jobs"]
    ids["runs"] = ids["messages"]
    ids["groups"] = share_through_a_group(role, owner, admin, project, other)
    src = owner.post(f"{path}/assets", files={"file": picture(4, 4)}).json()["src"]
    if role in ("viewer", "commenter", "editor", "disabled"):
        shares = f"{PROJECT.format(id=project)}/shares/{other.email}"
        owner.put(shares, json={"role": role.replace("disabled", "editor")}).raise_for_status()
    person = {"owner": owner, "administrator": admin}.get(role, other)
    with closing(Person(server.url, person.email, role)) as caller:
        if role in ("anonymous", "link"):
            caller.cookies.clear()
        if role == "link":
            caller.post("/api/links/open", json={"token": link["path"].partition("#")[2]})
        admin.patch(f"/api/people/{other.email}", json={"disabled": role == "disabled"})
        yield SimpleNamespace(
            role=role,
            caller=caller,
            owner=owner,
            document=document,
            ids=ids,
            src=src,
            email=third.email,
        )
    admin.patch(f"/api/people/{other.email}", json={"disabled": False})


def test_every_route_and_every_message_is_listed():
    routes = [each for each in ROUTES if isinstance(each, Route)]
    assert {(m, each.path) for each in routes for m in each.methods - {"HEAD"}} == set(DOORS)
    others = [(type(each), each.path) for each in ROUTES if not isinstance(each, Route)]
    assert others == [(WebSocketRoute, "/sync/{id}"), (Mount, "/assets")]
    assert set(HANDLERS) == set(MESSAGES)


def test_each_door_opens_to_exactly_those_listed(visit):
    try_messages(visit)
    for (method, path), (allowed, body) in DOORS.items():
        named = (each for kind, each in visit.ids.items() if path.startswith(f"/api/{kind}"))
        path = path.replace("{address}", "none").replace("{page}", "a").replace("{image}", "a.png")
        path = path.replace("{group_id}", visit.ids["groups"]).replace("{model}", "smollm3-3b")
        url = path.format(id=next(named, visit.document), email=visit.email, subject="tone")
        if body == FILE:
            sent = {"files": {"file": ("file.md", b"Text")}}
        else:
            sent = {
                "json": body | {"document_id": visit.document}
                if body and "document_id" in body
                else body
            }
        response = visit.caller.request(method, url, params={"src": visit.src}, **sent)
        hidden = response.status_code == 404 and "not shared" in response.text
        refused = response.status_code in (401, 403) or hidden
        assert refused == (visit.role not in allowed), (method, path, response.text[:200])
        assert response.status_code < 500
        assert not (refused and "Monday" in response.text)


def try_messages(visit):
    if visit.role not in READERS:
        with pytest.raises(InvalidStatus, match="403"):
            SyncClient(visit.caller, visit.document)
        return
    edit = visit.owner.edit(visit.document, ("Monday", "Monday at noon")).json()["id"]

    def state():
        recovered = visit.caller.get(f"/api/documents/{visit.document}/recovered").json()
        status = visit.owner.get(f"/api/edits/{edit}").text
        return visit.owner.markdown(visit.document), status, recovered.get("recovered")

    for kind, (allowed, parts) in MESSAGES.items():
        with SyncClient(visit.caller, visit.document, "tab") as client:
            before = state()
            update = client.change(lambda c=client: c.text(1).insert(0, "x"))
            client.send(*kind, *({"an update": update, "an edit": edit}.get(p, p) for p in parts))
            client.settle()
            assert (state() != before) == (allowed == EDITORS and visit.role in EDITORS), kind
            assert not client.denials or visit.role not in allowed


def test_a_request_from_another_origin_is_refused_on_every_route_but_those_of_assistants(server):
    for_assistants = ("/mcp", "/.well-known/", "/oauth/register", "/oauth/token", "/oauth/revoke")
    with httpx.Client(base_url=server.url, headers={"Origin": "https://example.org"}) as foreign:
        for method, path in DOORS:
            is_refused = foreign.request(method, path).json().get("code") == "foreign_origin"
            assert is_refused != path.startswith(for_assistants), path
