"""Signing in through a real OpenID provider: oidc-provider, which is certified."""

import json
import subprocess

import httpx
import pytest

from checks.node_peers import node_command
from tests.server_process import PASSWORD, Server, free_port

PEOPLE = {
    "clerk": {"email": "Clerk@example.org", "email_verified": True},
    "invited": {"email": "invited@example.org", "email_verified": True, "name": "Invited"},
    "unknown": {"email": "unknown@example.org", "email_verified": True},
    "unverified": {"email": "admin@example.org", "email_verified": False},
    "successor": {"email": "clerk@example.org", "email_verified": True},
}


@pytest.fixture(scope="module")
def provider():
    """The settings that name it, and two ports that it sends people back to."""
    ports = free_port(), free_port()
    callbacks = (f"http://127.0.0.1:{port}/api/openid/callback" for port in ports)
    command = node_command("openid_provider.js", json.dumps(PEOPLE), *callbacks)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as running:
        issuer = next(line for line in running.stdout if line.startswith("http")).strip()
        names = ("ISSUER", "CLIENT_ID", "CLIENT_SECRET")
        values = zip(names, (issuer, "coscribe", "secret"), strict=True)
        yield {f"COSCRIBE_OIDC_{name}": value for name, value in values}, ports
        running.kill()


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
