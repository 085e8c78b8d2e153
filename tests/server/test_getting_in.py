"""Invitations, passwords, sessions and single sign-on."""

import email
import email.policy
import queue
import re
import socket
from contextlib import closing

import httpx
import pytest
from aiosmtpd.controller import Controller
from oidc_provider_mock import User, run_server_in_thread

from coscribe.sync import wire
from tests.server_process import PASSWORD, Person, Server, coscribe
from tests.stores import query
from tests.sync_client import SyncClient

NEW = "another long password"


def secret(reply):
    return reply.json()["path"].partition("#")[2]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@pytest.fixture(scope="module")
def mailbox():
    class Box(queue.Queue):
        async def handle_DATA(self, _server, _session, envelope):
            self.put(email.message_from_bytes(envelope.content, policy=email.policy.default))
            return "250 OK"

    smtp = Controller(box := Box(), hostname="127.0.0.1", port=free_port(), server_hostname="test")
    smtp.start()
    box.url = f"smtp://127.0.0.1:{smtp.port}"
    yield box
    smtp.stop()


@pytest.fixture(scope="module")
def provider():
    """An OpenID provider of its own: discovery, signed tokens, a nonce and all."""
    said = {
        "clerk": {"email": "Clerk@example.org", "email_verified": True},
        "invited": {"email": "invited@example.org", "email_verified": True, "name": "Invited"},
        "unknown": {"email": "unknown@example.org", "email_verified": True},
        "unverified": {"email": "admin@example.org", "email_verified": False},
        "successor": {"email": "clerk@example.org", "email_verified": True},
    }
    users = [User(sub=sub, claims=claims) for sub, claims in said.items()]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")  # It is on loopback.
        with run_server_in_thread(require_nonce=True, user_claims=users) as running:
            yield f"http://localhost:{running.server_port}"


@pytest.fixture(scope="module")
def office(tmp_path_factory, mailbox, provider):
    """A server that has mail and single sign-on."""
    port = free_port()
    settings = {
        "COSCRIBE_URL": f"http://127.0.0.1:{port}",
        "COSCRIBE_SMTP_URL": mailbox.url,
        "COSCRIBE_MAIL_FROM": "coscribe@example.org",
        "COSCRIBE_OIDC_ISSUER": provider,
        "COSCRIBE_OIDC_CLIENT_ID": "coscribe",
        "COSCRIBE_OIDC_CLIENT_SECRET": "secret",
    }
    server = Server(tmp_path_factory.mktemp("office"), settings)
    server.port = port
    with server:
        yield server


def test_an_invitation_makes_one_account_with_its_share_and_needs_no_mail(server):
    admin = server.person("Admin", admin=True)
    document = admin.create("Agenda\n")
    given = {"email": " Guest@Example.org", "document_id": document, "role": "commenter"}
    invited = admin.post("/api/invitations", json=given)
    assert invited.json()["mailed"] is False
    assert secret(invited) not in repr(query(server.data, "SELECT * FROM ticket"))
    with httpx.Client(base_url=server.url) as browser:
        form = {"token": secret(invited), "name": "Guest", "password": NEW}
        assert browser.post("/api/sign-up", json=form | given).json()["code"] == "sign_up_closed"
        assert browser.post("/api/join", json=form | {"password": "short"}).status_code == 422
        assert browser.post("/api/password/reset", json=form).json()["code"] == "bad_ticket"
        assert browser.post("/api/join", json=form).json()["email"] == "guest@example.org"
        assert browser.get(f"/api/documents/{document}").json()["role"] == "commenter"
        assert browser.post("/api/join", json=form).json()["code"] == "bad_ticket"


def test_an_invitation_can_be_withdrawn_and_runs_out(server):
    admin = server.person("Admin", admin=True)
    tokens = [
        secret(admin.post("/api/invitations", json={"email": f"{n}@example.org"})) for n in "ab"
    ]
    admin.delete("/api/invitations/a@example.org")
    query(
        server.data,
        "UPDATE ticket SET expires_at = '2020-01-01 00:00:00' WHERE email = 'b@example.org'",
    )
    assert [admin.post("/api/ticket", json={"token": each}).status_code for each in tokens] == [
        403
    ] * 2


def test_a_new_password_signs_out_the_other_browsers_and_a_reset_ends_tokens_too(server):
    person = server.person("Mover")
    bearer = {
        "Authorization": f"Bearer {person.post('/api/credentials', json={'label': 'Backup'}).json()['token']}"
    }
    with (
        closing(Person(server.url, person.email, "")) as laptop,
        SyncClient(laptop, person.create()) as client,
    ):
        listed = person.get("/api/credentials").json()["credentials"]
        assert [(each["kind"], each["current"]) for each in listed] == [
            ("session", False),
            ("token", False),
            ("session", True),
        ]
        assert person.put("/api/password", json={"current": "wrong", "new": NEW}).status_code == 403
        person.put("/api/password", json={"current": PASSWORD, "new": NEW}).raise_for_status()
        assert client.close_code() == wire.CLOSE_SIGNED_OUT
    assert [person.get("/api/session", headers=each).status_code for each in ({}, bearer)] == [
        200
    ] * 2

    token = (
        coscribe("user", "reset", person.email, "--data", server.data)
        .stdout.strip()
        .partition("#")[2]
    )
    httpx.post(f"{server.url}/api/password/reset", json={"token": token, "password": PASSWORD})
    assert [person.get("/api/session", headers=each).status_code for each in ({}, bearer)] == [
        401
    ] * 2
    Person(server.url, person.email, "").close()


def test_mail_carries_invitations_resets_and_mentions_with_the_servers_own_address(office, mailbox):
    admin, clerk = office.person("Admin", admin=True), office.person("Clerk")
    assert admin.post("/api/invitations", json={"email": "new@example.org"}).json()["mailed"]
    assert f"{office.url}/join#" in mailbox.get(timeout=20).get_content()

    for address in ("nobody@example.org", clerk.email):
        asked = httpx.post(
            f"{office.url}/api/password/forgot",
            json={"email": address},
            headers={"Host": "elsewhere.example"},
        )
        assert asked.status_code == 204
    mail = mailbox.get(timeout=20)
    token = re.search(rf"{office.url}/reset#(\w+)", mail.get_content())[1]
    assert (
        admin.post("/api/ticket", json={"token": token}).json()["email"]
        == mail["To"]
        == clerk.email
    )

    document = admin.create(title="Budget\nBcc: x@example.org")
    admin.share(document, clerk)
    assert mailbox.get(timeout=20)["Subject"] == "[Coscribe] Budget Bcc: x@example.org"
    admin.post(f"/api/documents/{document}/comments", json={"text": f"Secret, @{clerk.email}."})
    body = mailbox.get(timeout=20).get_content()
    assert (f"/d/{document}?comment=" in body, "Secret" in body) == (True, False)


def through_the_provider(office, subject, next="/d/abc", browser_changes=False):
    """Where the person lands, and who they are."""
    with httpx.Client() as browser:
        at_provider = browser.get(f"{office.url}/api/openid/start", params={"next": next})
        back = browser.post(at_provider.headers["location"], data={"sub": subject})
        if browser_changes:
            browser.cookies.clear()
        landed = browser.get(back.headers["location"]).headers["location"]
        return landed, browser.get(f"{office.url}/api/session").json().get("email")


def test_single_sign_on_admits_those_who_have_an_account_or_an_invitation(office, mailbox):
    admin, clerk = office.person("Admin", admin=True), office.person("Clerk")
    admin.post("/api/invitations", json={"email": "invited@example.org"})
    mailbox.get(timeout=20)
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
    assert through_the_provider(office, "invited")[1] is None


def test_after_an_open_sign_up_the_addresss_real_owner_takes_the_account(tmp_path, office):
    settings = office.env | {
        "COSCRIBE_SIGN_UP": "open",
        "COSCRIBE_SMTP_URL": "",
        "COSCRIBE_URL": "",
    }
    settings.pop("COSCRIBE_DATABASE_URL", None)
    with Server(tmp_path, settings) as server, httpx.Client(base_url=server.url) as squatter:
        form = {"email": "clerk@example.org", "password": NEW}
        squatter.post("/api/sign-up", json=form).raise_for_status()
        assert through_the_provider(server, "clerk")[1] == "clerk@example.org"
        assert [
            squatter.get("/api/session").status_code,
            squatter.post("/api/session", json=form).status_code,
        ] == [401] * 2
        assert through_the_provider(server, "unknown")[1] == "unknown@example.org"
