"""Signing in through a real OpenID provider: oidc-provider, which is certified."""

import json
import os
import subprocess
from contextlib import contextmanager

import httpx
import pytest

from checks.node_peers import node_command
from coscribe.sync import wire
from tests.server_process import PASSWORD, Server, free_port
from tests.sync_client import SyncClient

PEOPLE = {
    "clerk": {"email": "Clerk@example.org", "email_verified": True},
    "invited": {"email": "invited@example.org", "email_verified": True, "name": "Invited"},
    "unknown": {"email": "unknown@example.org", "email_verified": True},
    "unverified": {"email": "admin@example.org", "email_verified": False},
    "successor": {"email": "clerk@example.org", "email_verified": True},
}


@contextmanager
def provider_of(people_file, **variables):
    """The settings that name it, and two ports that it sends people back to."""
    ports = free_port(), free_port()
    callbacks = (f"http://127.0.0.1:{port}/api/openid/callback" for port in ports)
    command = node_command("openid_provider.js", people_file, *callbacks)
    env = os.environ | variables
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as running:
        issuer = next(line for line in running.stdout if line.startswith("http")).strip()
        names = ("ISSUER", "CLIENT_ID", "CLIENT_SECRET")
        values = zip(names, (issuer, "coscribe", "secret"), strict=True)
        try:
            yield {f"COSCRIBE_OIDC_{name}": value for name, value in values}, ports
        finally:
            running.kill()


def test_the_provider_ends_with_the_check(tmp_path):
    people_file = tmp_path / "people.json"
    people_file.write_text("{}")
    with provider_of(people_file) as (settings, _):
        discovery = f"{settings['COSCRIBE_OIDC_ISSUER']}/.well-known/openid-configuration"
        httpx.get(discovery).raise_for_status()
    with pytest.raises(httpx.ConnectError):
        httpx.get(discovery)


@pytest.fixture(scope="module")
def provider(tmp_path_factory):
    people_file = tmp_path_factory.mktemp("provider") / "people.json"
    people_file.write_text(json.dumps(PEOPLE))
    with provider_of(people_file) as running:
        yield running


@pytest.fixture(scope="module")
def office(tmp_path_factory, provider):
    settings, (port, _) = provider
    with Server(tmp_path_factory.mktemp("office"), settings, port=port) as server:
        yield server


def through_the_provider(server, subject, next="/d/abc", browser_changes=False):
    """Where the person lands, and who they are."""
    forms = [{"prompt": "login", "login": subject, "password": "any"}, {"prompt": "consent"}]
    with httpx.Client() as browser:
        reply = browser.get(f"{server.url}/api/openid/start", params={"next": next})
        while not str(reply.next_request.url).startswith(server.url):
            reply = browser.send(reply.next_request)
            if not reply.is_redirect:
                reply = browser.post(reply.url, data=forms.pop(0))
        if browser_changes:
            browser.cookies.clear()
        landed = browser.get(reply.headers["location"]).headers["location"]
        return landed, browser.get(f"{server.url}/api/session").json().get("email")


def test_single_sign_on_admits_those_who_have_an_account_or_an_invitation(office):
    admin, clerk = office.person("Admin", admin=True), office.person("Clerk")
    admin.post("/api/invitations", json={"email": "invited@example.org"})
    assert through_the_provider(office, "clerk") == ("/d/abc", clerk.email)
    assert through_the_provider(office, "invited", "//example.org") == ("/", "invited@example.org")
    refusals = {
        "unknown": "sign_up_closed",
        "successor": "sign_up_closed",
        "unverified": "unverified_email",
    }
    for subject, code in refusals.items():
        assert through_the_provider(office, subject) == (f"/sign-in?error={code}", None)
    assert through_the_provider(office, "clerk", browser_changes=True)[1] is None
    empty = {"email": "invited@example.org", "password": ""}
    assert httpx.post(f"{office.url}/api/session", json=empty).status_code == 401
    admin.patch("/api/people/invited@example.org", json={"disabled": True})
    page, signed_in = through_the_provider(office, "invited")
    assert (page.startswith("/sign-in?error=account_disabled&account="), signed_in) == (True, None)


def test_after_an_open_sign_up_the_addresss_real_owner_takes_the_account(tmp_path, provider):
    settings, (_, port) = provider
    server = Server(tmp_path, settings | {"COSCRIBE_SIGN_UP": "open"}, port=port)
    with server, httpx.Client(base_url=server.url) as squatter:
        form = {"email": "clerk@example.org", "password": PASSWORD}
        squatter.post("/api/sign-up", json=form).raise_for_status()
        assert through_the_provider(server, "clerk")[1] == "clerk@example.org"
        assert [
            squatter.get("/api/session").status_code,
            squatter.post("/api/session", json=form).status_code,
        ] == [401] * 2
        assert through_the_provider(server, "unknown")[1] == "unknown@example.org"


@contextmanager
def following_groups(folder, settings, **variables):
    """A server, and a function that signs the clerk in with some claims and lists their groups."""
    people_file = folder / "people.json"
    with (
        provider_of(people_file, **variables) as (named, (port, _)),
        Server(folder, named | settings, port=port) as server,
    ):
        admin, clerk = server.person("Admin", admin=True), server.person("Clerk")

        def sign_in(**claims):
            people_file.write_text(json.dumps({"clerk": PEOPLE["clerk"] | claims}))
            assert through_the_provider(server, "clerk")[1] == clerk.email
            listed = admin.get("/api/groups").json()["groups"]
            return {group["name"]: group["id"] for group in listed if group["members"]}

        yield admin, clerk, sign_in


CLAIM = {"COSCRIBE_OIDC_GROUPS_CLAIM": "groups"}


@pytest.mark.parametrize("variables", [{}, {"CLAIMS_IN_ID_TOKEN": "1"}], ids=["userinfo", "token"])
def test_groups_follow_the_claim_and_one_that_ends_closes_sockets_and_links(tmp_path, variables):
    with following_groups(tmp_path, CLAIM, **variables) as (admin, clerk, sign_in):
        groups = sign_in(groups=["/Town/Board", "/School/Board"])
        assert groups.keys() == {"Town/Board", "School/Board"}
        project = admin.project("Works")
        for group in groups.values():
            admin.put(f"/api/projects/{project}/groups/{group}", json={"role": "editor"})
        document = clerk.create("Text\n", project_id=project)
        link = clerk.post(f"/api/documents/{document}/links", json={}).json()
        secret = {"token": link["path"].partition("#")[2]}

        def link_works():
            return httpx.post(admin.base_url.join("/api/links/open"), json=secret).is_success

        admin.patch(f"/api/groups/{groups['Town/Board']}", json={"name": "Council"})
        assert sign_in(groups="/Town/Board").keys() == {"Council"}
        assert sign_in(groups=["/School/Board"]).keys() == {"School/Board"}
        assert link_works()
        with SyncClient(clerk, document) as client:
            assert sign_in() == {}
            assert client.close_code() == wire.CLOSE_NO_ACCESS
        assert not link_works()
        latest = admin.get("/api/admin/activity").json()["activity"][0]
        assert (latest["action"], latest["item"]["title"]) == ("member_unclaimed", "School/Board")


def test_a_claim_leaves_what_was_done_by_hand_until_an_administrator_ties_the_two(tmp_path):
    with following_groups(tmp_path, CLAIM) as (admin, clerk, sign_in):
        board = admin.group("Board")
        helpers = admin.group("Helpers", clerk)
        groups = sign_in(groups=["board"])
        assert groups.keys() == {"board (SSO)", "Helpers"}

        tie = {"claim": "board"}
        assert admin.patch(f"/api/groups/{board}", json=tie).status_code == 409
        admin.delete(f"/api/groups/{groups['board (SSO)']}")
        admin.patch(f"/api/groups/{board}", json=tie).raise_for_status()
        admin.patch(f"/api/groups/{helpers}", json={"claim": "helpers"}).raise_for_status()
        assert sign_in(groups=["board", "helpers"]).keys() == {"Board", "Helpers"}
        assert sign_in(groups=[]).keys() == {"Helpers"}

        sign_in(groups=["board"])
        admin.patch(f"/api/groups/{board}", json={"claim": ""}).raise_for_status()
        assert sign_in(groups=[]).keys() == {"Board", "Helpers"}


def test_a_nested_claim_comes_with_the_scope_that_is_set(tmp_path):
    settings = {"COSCRIBE_OIDC_GROUPS_CLAIM": "realm_access.roles", "COSCRIBE_OIDC_SCOPES": "roles"}
    with following_groups(tmp_path, settings) as (_, _, sign_in):
        assert sign_in(realm_access={"roles": ["Treasury"]}, groups=["No"]).keys() == {"Treasury"}
