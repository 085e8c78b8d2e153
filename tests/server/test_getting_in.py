"""Invitations, passwords, sessions and mail."""

import email
import email.policy
import queue
import re
from contextlib import closing

import httpx
import pytest
from aiosmtpd.controller import Controller

from coscribe.access.sessions import MOST_FROM_ANYWHERE
from coscribe.sync import wire
from tests.server_process import PASSWORD, Person, Server, coscribe, free_port
from tests.stores import query
from tests.sync_client import SyncClient

NEW = "another long password"


def secret(reply):
    return reply.json()["path"].partition("#")[2]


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
def office(tmp_path_factory, mailbox):
    """A server that has mail."""
    port = free_port()
    settings = {
        "COSCRIBE_URL": f"http://127.0.0.1:{port}",
        "COSCRIBE_SMTP_URL": mailbox.url,
        "COSCRIBE_MAIL_FROM": "coscribe@example.org",
    }
    with Server(tmp_path_factory.mktemp("office"), settings, port=port) as server:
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
    made = person.post("/api/credentials", json={"label": "Backup"}).json()
    bearer = {"Authorization": f"Bearer {made['token']}"}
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


@pytest.mark.parametrize(
    "words",
    [
        "=?utf-8?q?hi=0D=0AReply-To:_z@example.org=0D=0A=0D=0AOther_body?=",
        "=?utf-8?b?aGkNClJlcGx5LVRvOiB6QGV4YW1wbGUub3Jn?=",
        "Été =?utf-8?q?=0AReply-To:_z@example.org?= à Nîmes",
    ],
)
def test_a_title_and_a_name_reach_a_mail_as_the_words_that_they_are(office, mailbox, words):
    sender = office.person("Sender")
    sender.patch("/api/session", json={"name": words}).raise_for_status()
    sender.share(sender.create(title=words), office.person("Clerk"))
    mail = mailbox.get(timeout=20)
    assert mail["Reply-To"] is None
    assert mail["Subject"] == f"[Coscribe] {words}"
    assert mail.get_content().startswith(f"{words} partage « {words} » avec vous.")


@pytest.mark.parametrize(
    "address",
    [
        "=?utf-8?q?a=0d=0areply-to=3a_z?=@example.org",
        "team:other@example.org",
        "other(not.this.one)@example.org",
    ],
)
def test_an_address_that_mail_would_read_as_another_is_refused(office, mailbox, address):
    admin = office.person("Admin", admin=True)
    assert admin.post("/api/invitations", json={"email": address}).status_code == 422

    # An earlier release may have made an account for it.
    odd = office.person(f"Odd{len(address)}")
    query(office.data, "UPDATE account SET email = :a WHERE email = :b", a=address, b=odd.email)
    httpx.post(f"{office.url}/api/password/forgot", json={"email": address}).raise_for_status()
    admin.post("/api/invitations", json={"email": "o'neill+fair@example.org"})
    assert mailbox.get(timeout=20)["To"] == "o'neill+fair@example.org"
    assert mailbox.empty()


def test_a_new_password_can_end_the_tokens_too(server):
    person = server.person("Careful")
    token = person.post("/api/credentials", json={}).json()["token"]
    given = {"current": PASSWORD, "new": NEW, "end_tokens": True}
    person.put("/api/password", json=given).raise_for_status()
    bearer = {"Authorization": f"Bearer {token}"}
    assert person.get("/api/session", headers=bearer).status_code == 401
    assert person.get("/api/session").status_code == 200


def test_a_request_that_was_held_back_dies_with_its_senders_rights(server):
    admin, leaver = server.person("Admin", admin=True), server.person("Leaver", admin=True)
    invitation = secret(leaver.post("/api/invitations", json={"email": "friend@example.org"}))

    def slowly():
        yield b"{"
        leaver.get("/api/session")
        admin.patch(f"/api/people/{leaver.email}", json={"disabled": True})
        yield b"}"

    assert leaver.post("/api/credentials", content=slowly()).status_code == 401
    assert admin.post("/api/ticket", json={"token": invitation}).status_code == 403


def test_guesses_from_many_addresses_are_cut_short_too(server):
    def guess(number):
        form, origin = (
            {"email": "aim@example.org", "password": "wrong"},
            {"X-Forwarded-For": f"192.0.2.{number}"},
        )
        return client.post("/api/session", json=form, headers=origin).status_code

    with httpx.Client(base_url=server.url, timeout=60) as client:
        assert [guess(each) for each in range(MOST_FROM_ANYWHERE + 1)][-2:] == [401, 429]


def test_single_sign_on_with_no_name_is_offered_under_its_host(tmp_path):
    settings = {"COSCRIBE_OIDC_ISSUER": "http://127.0.0.1:9", "COSCRIBE_OIDC_CLIENT_ID": "coscribe"}
    with Server(tmp_path, settings) as server:
        assert httpx.get(f"{server.url}/api/sign-in").json()["single_sign_on"] == "127.0.0.1"
