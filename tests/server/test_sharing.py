from contextlib import closing
from datetime import UTC, datetime, timedelta

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from coscribe.sync import wire
from tests.exporters.documents import picture
from tests.stores import POSTGRESQL, query
from tests.sync_client import RequestClient, SyncClient


@pytest.fixture
def visitor(server):
    with closing(httpx.Client(base_url=server.url)) as browser:
        yield browser


def link_to(owner, document, **given):
    link = owner.post(f"/api/documents/{document}/links", json=given).raise_for_status().json()
    return link["id"], {"token": link["path"].partition("#")[2]}


def test_a_read_only_link_needs_no_account_and_ends_at_once(server, author, visitor):
    document, other = author.create("Open to all\n"), author.create("Private\n")
    link, token = link_to(author, document)
    assert visitor.post("/api/links/open", json=token).json() == {
        "document_id": document,
        "role": "viewer",
    }
    assert [each["id"] for each in visitor.get("/api/documents").json()["documents"]] == [document]
    assert visitor.get(f"/api/documents/{other}").status_code == 404
    assert token["token"] not in repr(query(server.data, "SELECT * FROM access_grant"))
    with SyncClient(visitor, document, "tab") as guest:
        assert guest.markdown() == "Open to all\n"
        author.delete(f"/api/links/{link}")
        assert guest.close_code() == wire.CLOSE_SIGNED_OUT
    assert visitor.post("/api/links/open", json=token).json()["code"] == "bad_link"


def test_a_guest_who_signs_in_keeps_the_links_that_still_work(author, colleague, visitor):
    kept, lost = author.create("Kept\n"), author.create("Lost\n")
    for document in (kept, lost):
        link, token = link_to(author, document)
        visitor.post("/api/links/open", json=token).raise_for_status()
    author.delete(f"/api/links/{link}")
    visitor.post("/api/session", json={"email": colleague.email, "password": colleague.password})
    assert [colleague.get(f"/api/documents/{id}").status_code for id in (kept, lost)] == [200, 404]
    assert len(visitor.cookies) == 1


def test_an_invitation_carries_the_share_of_ones_own_project(server, author, visitor):
    admin = server.person("Admin", admin=True)
    own, other = (each.post("/api/projects", json={"name": "Fair"}) for each in (admin, author))
    given = {"email": "stallholder@example.org", "role": "viewer"}
    refused, invited = (
        admin.post("/api/invitations", json=given | {"project_id": each.json()["id"]})
        for each in (other, own)
    )
    assert refused.status_code == 404
    token = invited.json()["path"].partition("#")[2]
    visitor.post("/api/join", json={"token": token, "password": "a long password"})
    assert visitor.get("/api/projects").json()["projects"] == [own.json() | {"role": "viewer"}]


def test_a_guest_is_never_sent_words_that_were_deleted(author, visitor):
    document = author.create("The price is ninety.\n")
    author.edit(document, ("ninety", "agreed"))
    visitor.post("/api/links/open", json=link_to(author, document)[1])
    first = visitor.post(f"/sync/{document}", content=wire.encode(wire.encode(0, 0, b"\0")))
    replayed = visitor.post(f"/sync/{document}", params={"cursor": "0."})
    assert [
        (b"agreed" in each.content, b"ninety" in each.content) for each in (first, replayed)
    ] == [(True, False)] * 2
    with RequestClient(visitor, document, "tab") as guest:
        author.edit(document, ("agreed", "fair"))
        guest.until(lambda: "fair" in guest.markdown())


def test_a_link_gives_an_account_its_role_until_it_expires(server, author, colleague, visitor):
    document, tomorrow = author.create("Text\n"), datetime.now(UTC) + timedelta(days=1)
    link, token = link_to(author, document, role="editor", expires_at=tomorrow.isoformat())
    assert visitor.post("/api/links/open", json=token).status_code == 401
    bearer = {"Authorization": f"Bearer {token['token']}"}
    assert visitor.get(f"/api/documents/{document}", headers=bearer).status_code == 401
    author.share(document, colleague, "viewer")
    colleague.post("/api/links/open", json=token)
    assert colleague.edit(document, ("Text", "Word")).status_code == 201
    query(
        server.data,
        "UPDATE access_grant SET expires_at = '2020-01-01 00:00:00' WHERE id = :id",
        id=link,
    )
    assert colleague.get(f"/api/documents/{document}").json()["role"] == "viewer"
    colleague.delete(f"/api/documents/{document}/shares/{colleague.email}").raise_for_status()
    assert colleague.get(f"/api/documents/{document}").status_code == 404


def test_a_projects_share_reaches_what_is_in_it_and_nothing_that_leaves(author, colleague):
    project = author.post("/api/projects", json={"name": "Works"}).json()["id"]
    document = author.create("Text\n", project_id=project)
    author.put(f"/api/projects/{project}/shares/{colleague.email}", json={"role": "editor"})
    theirs = colleague.create("Theirs\n", project_id=project)
    assert author.get(f"/api/documents/{theirs}").json()["role"] == "owner"
    listed = {each["id"]: each for each in colleague.get("/api/projects").json()["projects"]}
    assert listed[project].items() >= {"name": "Works", "documents": 2, "role": "editor"}.items()
    with SyncClient(colleague, document) as client:
        author.patch(f"/api/documents/{document}", json={"project_id": None})
        assert client.close_code() == wire.CLOSE_NO_ACCESS


def test_the_trash_hides_a_document_from_all_and_gives_it_back_with_its_shares(author, colleague):
    document = author.create("# Old notes\n")
    author.share(document, colleague)
    with SyncClient(colleague, document) as client:
        author.delete(f"/api/documents/{document}")
        assert client.close_code() == wire.CLOSE_NO_ACCESS
    assert [document in each.get("/api/documents").text for each in (author, colleague)] == [
        False
    ] * 2
    assert author.get("/api/trash").json()["documents"][0]["title"] == "Old notes"
    author.post(f"/api/trash/{document}/restore")
    assert colleague.markdown(document) == "# Old notes\n"
    assert author.delete(f"/api/trash/{document}").status_code == 404


def test_emptying_the_trash_leaves_no_trace_in_the_store(server, model):
    author, count = server.person("Tidy"), "SELECT 1 FROM asset"
    before = len(query(server.data, count))
    doomed, kept = author.create("# Timbuktu\n\nText\n"), author.create("Kept\n")
    path, images = f"/api/documents/{doomed}", [picture(33, 7), picture(7, 33)]
    for document, image in ((doomed, images[0]), (doomed, images[1]), (kept, images[1])):
        author.post(f"/api/documents/{document}/assets", files={"file": image})
    author.post(f"{path}/comments", json={"text": "Timbuktu?", "quote": "Text"})
    author.post(f"{path}/versions", json={"name": "Timbuktu"})
    model.edits(("Text", "Timbuktu again"), text="Timbuktu")
    author.chat(doomed, "Say Timbuktu")
    with SyncClient(author, kept, "tab") as elsewhere, SyncClient(author, doomed, "tab") as client:
        client.type(" Timbuktu")
        client.until_saved()
        author.delete(path)
        author.delete("/api/trash").raise_for_status()
        elsewhere.type("!")
        elsewhere.until_saved()
    tables = ("log_entry", "version", "source", "edit", "comment", "conversation", "asset_link")
    for table in tables:
        assert not query(server.data, f"SELECT 1 FROM {table} WHERE document_id = :id", id=doomed)
    assert len(query(server.data, count)) == before + 1
    if not POSTGRESQL:
        stored = b"".join(each.read_bytes() for each in server.data.glob("coscribe.*"))
        assert (b"Timbuktu" in stored, b"Kept" in stored) == (False, True)


def test_a_link_that_expires_closes_its_sockets_and_lists_who_opened_it(author, colleague):
    document, soon = author.create("Text\n"), datetime.now(UTC) + timedelta(seconds=2)
    colleague.post(
        "/api/links/open", json=link_to(author, document, expires_at=soon.isoformat())[1]
    )
    with SyncClient(colleague, document) as client, pytest.raises(ConnectionClosed, match="4403"):
        client.until(lambda: False, seconds=10)
    (link,) = author.get(f"/api/documents/{document}/shares").json()["links"]
    assert [each["name"] for each in link["people"]] == ["Colleague"]


def test_a_notification_has_the_title_that_was_just_given(author, colleague):
    document = author.create("# Draft")
    author.share(document, colleague)
    author.edit(document, ("Draft", "Minutes"))
    listed = colleague.get("/api/notifications").json()["notifications"]
    assert [each["title"] for each in listed if each["document_id"] == document] == ["Minutes"]


def access_of(owner, path, person):
    """The person's real role, and the kind and the role of each way by which it reaches them."""
    listed = owner.get(f"{path}/shares").json()["people"]
    (found,) = (each for each in listed if each["email"] == person.email)
    return found["role"], [(each["kind"], each["role"]) for each in found["sources"]]


@pytest.mark.parametrize("kind", ["documents", "projects"])
def test_lowering_someone_holds_against_the_edit_link_that_they_opened(author, colleague, kind):
    project = author.project("Works")
    document = author.create("Text\n", project_id=project)
    path = f"/api/{kind}/{document if kind == 'documents' else project}"
    link = author.post(f"{path}/links", json={"role": "editor"}).json()
    token = {"token": link["path"].partition("#")[2]}
    colleague.post("/api/links/open", json=token).raise_for_status()

    author.put(f"{path}/shares/{colleague.email}", json={"role": "viewer"}).raise_for_status()
    assert colleague.edit(document, ("Text", "Word")).status_code == 403
    assert colleague.post("/api/links/open", json=token).json()["role"] == "viewer"
    assert colleague.edit(document, ("Text", "Word")).status_code == 403
    assert access_of(author, path, colleague) == ("viewer", [("share", "viewer")])

    author.delete(f"{path}/shares/{colleague.email}").raise_for_status()
    assert colleague.post("/api/links/open", json=token).json()["code"] == "bad_link"
    assert colleague.get(f"/api/documents/{document}").status_code == 404


def test_someone_who_left_can_come_back_by_their_link_unless_it_was_closed_to_them(
    author, colleague
):
    document = author.create("Text\n")
    _, token = link_to(author, document, role="editor")
    own_share = f"/api/documents/{document}/shares/{colleague.email}"
    colleague.post("/api/links/open", json=token)
    colleague.delete(own_share).raise_for_status()
    assert colleague.post("/api/links/open", json=token).json()["role"] == "editor"
    author.share(document, colleague, "viewer")
    colleague.delete(own_share).raise_for_status()
    assert colleague.post("/api/links/open", json=token).status_code == 404


def test_the_owner_sees_each_persons_real_role_and_where_it_comes_from(author, colleague):
    project = author.project("Works")
    document = author.create("Text\n", project_id=project)
    path = f"/api/documents/{document}"
    author.share(document, colleague, "viewer")
    colleague.post("/api/links/open", json=link_to(author, document, role="commenter")[1])
    author.put(f"/api/projects/{project}/shares/{colleague.email}", json={"role": "editor"})
    author.post(f"/api/projects/{project}/links", json={})
    assert access_of(author, path, colleague) == (
        "editor",
        [("project", "editor"), ("link", "commenter"), ("share", "viewer")],
    )
    assert access_of(author, path, author) == ("owner", [("owner", "owner")])
    assert [each["role"] for each in author.get(f"{path}/shares").json()["project_links"]] == [
        "viewer"
    ]

    # The project's list shows those who still reach some of its documents.
    author.delete(f"/api/projects/{project}/shares/{colleague.email}")
    _, listed = author.get(f"/api/projects/{project}/shares").json()["people"]
    assert listed.items() >= {"name": "Colleague", "role": None, "documents": 1}.items()
