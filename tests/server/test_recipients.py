"""Whom Share suggests, to whom, and the invitations that it lists."""

from contextlib import closing

import httpx
import pytest

from tests.server_process import PASSWORD, Person, Server
from tests.stores import query


def suggested(person, typed):
    found = person.get("/api/recipients", params={"q": typed}).raise_for_status().json()
    return [each["name"] for each in (*found["groups"], *found["people"])]


def test_suggestions_ignore_case_and_accents_and_put_disabled_people_last(server, author):
    admin = server.person("Admin", admin=True)
    names = {"Gone": "Économe", "School": "Direction de l’école", "Keeper": "E\u0301colier"}
    for address, name in names.items():
        server.person(address).patch("/api/session", json={"name": name})
    admin.patch("/api/people/gone@example.org", json={"disabled": True})
    admin.group("Écoles", author)
    assert suggested(author, "ECO") == ["Écoles", names["Keeper"], names["School"], "Économe"]
    assert suggested(author, "écol dir") == suggested(author, "school@exam") == [names["School"]]
    assert [suggested(author, typed) for typed in ("", "%", "_", "cole")] == [[]] * 4
    assert author.get("/api/recipients?q=gone").json()["people"][0]["disabled"]
    shares = f"/api/documents/{author.create()}/shares"
    assert author.put(f"{shares}/gone@example.org", json={"role": "viewer"}).json()["disabled"]


def test_where_anyone_signs_up_one_finds_only_those_whom_one_works_with(tmp_path):
    with Server(tmp_path, {"COSCRIBE_SIGN_UP": "open"}) as server:
        admin = server.person("Admin", admin=True)
        host, member, peer = (server.person(name) for name in ("Host", "Member", "Peer"))
        form = {"email": "stranger@example.org", "name": "Stranger", "password": PASSWORD}
        httpx.post(f"{server.url}/api/sign-up", json=form).raise_for_status()
        board = admin.group("Board", member)
        project = admin.project("Works")
        admin.put(f"/api/projects/{project}/groups/{board}", json={"role": "viewer"})
        with closing(Person(server.url, form["email"], "Stranger")) as stranger:

            def known():
                return {*suggested(stranger, "example"), *suggested(stranger, "b")} - {"Stranger"}

            assert (known(), suggested(host, "adm")) == (set(), [])
            assert suggested(admin, "stra") == ["Stranger"]
            theirs = f"/api/documents/{stranger.create()}/groups/{board}"
            assert stranger.put(theirs, json={"role": "viewer"}).status_code == 404

            document = host.create()
            host.share(document, stranger, "viewer")
            share = f"/api/projects/{project}/shares/{stranger.email}"
            admin.put(share, json={"role": "viewer"})
            assert known() == set()
            host.share(document, stranger, "commenter")
            assert known() == {"Host"}
            admin.put(share, json={"role": "commenter"})
            admin.group("Bakers", stranger, peer)
            assert known() == {"Host", "Admin", "Member", "Bakers", "Peer"}

            # Closing sign-up opens the directory, but not to those who let themselves in.
            outsider = server.person("Outsider")
            server.stop()
            server.env["COSCRIBE_SIGN_UP"] = "closed"
            server.start()
            assert suggested(stranger, "outs") == []
            assert suggested(outsider, "stra") == ["Stranger"]


NEWCOMER = "newcomer@example.org"


@pytest.fixture
def admin(server):
    return server.person("Admin", admin=True)


def invite(admin, **offer):
    sent = admin.post("/api/invitations", json={"email": NEWCOMER, **offer}).raise_for_status()
    return {"token": sent.json()["path"].partition("#")[2], "password": PASSWORD}


def roles_on_joining(server, invitation):
    """Maps each document of the new account to its role, or is None if the link is dead."""
    with httpx.Client(base_url=server.url) as browser:
        if not browser.post("/api/join", json=invitation).is_success:
            return None
        listed = browser.get("/api/documents").json()["documents"]
        return {document["id"]: document["role"] for document in listed}


def invitees(owner, document):
    listed = owner.get(f"/api/documents/{document}/shares").json()["invitations"]
    return [(each["email"], each["role"]) for each in listed]


def test_the_first_link_outlives_a_second_invitation_and_gives_what_both_offer(server, admin):
    minutes, budget = admin.create(), admin.create()
    first = invite(admin, document_id=minutes, role="editor")
    second = invite(admin, document_id=budget, role="commenter")
    invite(admin, document_id=minutes, role="viewer")
    assert invitees(admin, minutes) == [(NEWCOMER, "viewer")]
    assert roles_on_joining(server, first) == {minutes: "viewer", budget: "commenter"}
    assert (roles_on_joining(server, second), invitees(admin, minutes)) == (None, [])


def test_a_new_link_keeps_the_offers_of_one_that_then_expires(server, admin):
    minutes = admin.create()
    invite(admin, document_id=minutes)
    (first,) = query(server.data, "SELECT hash FROM ticket")
    renewed = invite(admin)
    query(server.data, "UPDATE ticket SET expires_at = '2020-01-01' WHERE hash = :id", id=first[0])
    assert roles_on_joining(server, renewed) == {minutes: "editor"}


def test_an_owner_withdraws_their_own_offer_and_no_other(server, admin, author):
    minutes, budget = admin.create(), admin.create()
    first = invite(admin, document_id=minutes)
    second = invite(admin, document_id=budget)
    admin.post(f"/api/documents/{minutes}/transfer", json={"email": author.email})
    author.delete(f"/api/documents/{minutes}/invitations/{NEWCOMER.upper()}").raise_for_status()
    assert (invitees(author, minutes), invitees(admin, budget)) == ([], [(NEWCOMER, "editor")])
    assert roles_on_joining(server, first) is None
    assert roles_on_joining(server, second) == {budget: "editor"}


def test_withdrawing_an_offer_leaves_the_link_that_someone_else_sent(server, admin):
    minutes = admin.create()
    invite(admin, document_id=minutes)
    plain = invite(server.person("Deputy", admin=True))
    admin.delete(f"/api/documents/{minutes}/invitations/{NEWCOMER}").raise_for_status()
    assert roles_on_joining(server, plain) == {}


@pytest.mark.parametrize("is_expired", [False, True])
def test_an_offer_ends_with_its_senders_account_whatever_link_is_used(server, admin, is_expired):
    deputy = server.person("Deputy", admin=True)
    minutes, budget = deputy.create(), admin.create()
    invite(deputy, document_id=minutes)
    (first,) = query(server.data, "SELECT hash FROM ticket")
    second = invite(admin, document_id=budget)
    if is_expired:
        expire = "UPDATE ticket SET expires_at = '2020-01-01' WHERE hash = :id"
        query(server.data, expire, id=first[0])
    assert admin.get(f"/api/people/{deputy.email}/departure").json()["invited"] == [NEWCOMER]
    admin.patch(f"/api/people/{deputy.email}", json={"disabled": True}).raise_for_status()
    assert roles_on_joining(server, second) == {budget: "editor"}


def test_an_offer_gives_no_more_than_its_sender_still_has(server, admin, author):
    project = author.project("Works")
    membership = f"/api/projects/{project}/shares/{admin.email}"
    author.put(membership, json={"role": "editor"}).raise_for_status()
    minutes, budget = (admin.create(project_id=project) for _ in range(2))
    invitation = invite(admin, document_id=minutes, role="editor")
    invite(admin, document_id=budget, role="viewer")
    author.put(membership, json={"role": "viewer"}).raise_for_status()
    assert invitees(author, minutes) == []
    assert roles_on_joining(server, invitation) == {budget: "viewer"}


def test_a_new_invitation_revives_no_offer_that_had_run_out(server, admin):
    invite(admin, document_id=admin.create())
    query(server.data, "UPDATE ticket SET expires_at = '2020-01-01'")
    assert roles_on_joining(server, invite(admin)) == {}
