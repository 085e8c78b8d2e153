from contextlib import closing

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from coscribe.access.sessions import MOST_FOR_ONE_ACCOUNT
from coscribe.sync import wire
from tests.server_process import PASSWORD, Person, coscribe
from tests.stores import query
from tests.sync_client import SyncClient, open_socket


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
            client.post("/api/session", json=guess).status_code
            for _ in range(MOST_FOR_ONE_ACCOUNT + 1)
        ]
    assert codes == [401] * MOST_FOR_ONE_ACCOUNT + [429]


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
