"""Disabling an account ends every way in that it had, and enabling it revives none."""

from contextlib import closing

import httpx
import pytest

from coscribe.sync import wire
from tests.server_process import PASSWORD, Person, coscribe
from tests.sync_client import SyncClient

SOON = 5
"""In seconds. A socket also checks its own rights, but only every 30."""


@pytest.fixture(params=["page", "command"])
def set_disabled(request, server):
    """`set_disabled(person, disabled)`, by an administrator or by a command beside the server."""

    def by_page(person, disabled):
        admin = server.person("Admin", admin=True)
        admin.patch(f"/api/people/{person.email}", json={"disabled": disabled}).raise_for_status()

    def by_command(person, disabled):
        undo = [] if disabled else ["--undo"]
        coscribe("user", "disable", person.email, *undo, "--data", server.data, check=True)

    return by_page if request.param == "page" else by_command


@pytest.fixture
def leaver(request, server):
    return server.person(f"Leaver{abs(hash(request.node.name))}")


def secret_of(reply):
    return {"token": reply.raise_for_status().json()["path"].partition("#")[2]}


def test_its_open_editor_is_closed(leaver, set_disabled):
    with SyncClient(leaver, leaver.create("Text\n"), "tab") as editor:
        set_disabled(leaver, True)
        assert editor.close_code(SOON) == wire.CLOSE_SIGNED_OUT


def test_its_links_end_for_good(server, leaver, colleague, set_disabled):
    project = leaver.project("Team")
    leaver.put(f"/api/projects/{project}/shares/{colleague.email}", json={"role": "editor"})
    theirs = colleague.create("The team's text\n", project_id=project)
    own = leaver.create("Notes\n")
    for_guests = secret_of(leaver.post(f"/api/projects/{project}/links", json={}))
    for_editors = secret_of(leaver.post(f"/api/documents/{own}/links", json={"role": "editor"}))
    colleague.post("/api/links/open", json=for_editors).raise_for_status()

    with httpx.Client(base_url=server.url) as guest:
        guest.post("/api/links/open", json=for_guests).raise_for_status()
        with SyncClient(guest, theirs, "tab") as reading:
            set_disabled(leaver, True)
            assert guest.get(f"/api/documents/{theirs}/export").status_code == 401
            assert reading.close_code(SOON) == wire.CLOSE_SIGNED_OUT
        set_disabled(leaver, False)
        assert guest.post("/api/links/open", json=for_guests).json()["code"] == "bad_link"
    assert colleague.get(f"/api/documents/{own}").status_code == 404
    assert colleague.get(f"/api/documents/{theirs}").json()["project"]["name"] == "Team"


def test_enabling_it_revives_no_session_token_or_reset_link(server, leaver, set_disabled):
    token = leaver.post("/api/credentials", json={}).json()["token"]
    admin = server.person("Admin", admin=True)
    reset = secret_of(admin.post(f"/api/people/{leaver.email}/reset"))
    set_disabled(leaver, True)
    set_disabled(leaver, False)
    for headers in ({}, {"Authorization": f"Bearer {token}"}):
        assert leaver.get("/api/session", headers=headers).status_code == 401
    assert leaver.post("/api/ticket", json=reset).status_code == 403
    with closing(Person(server.url, leaver.email, "")) as returned:
        assert len(returned.get("/api/credentials").json()["credentials"]) == 1


def test_it_gets_no_new_token_and_only_its_password_learns_why(server, leaver):
    server.person("Admin", admin=True).patch(f"/api/people/{leaver.email}", json={"disabled": True})
    refused = coscribe("token", "create", leaver.email, "--data", server.data)
    assert (refused.returncode, refused.stdout) == (1, "")
    for password, code in ((PASSWORD, "account_disabled"), ("a guess", "bad_credentials")):
        reply = leaver.post("/api/session", json={"email": leaver.email, "password": password})
        assert (reply.status_code, reply.json()["code"]) == (401, code)
