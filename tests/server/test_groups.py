"""Groups: keeping them, sharing with them, and what a change does at once."""

import asyncio
import random
import time
from contextlib import closing

import httpx
import pytest

from coscribe.features.groups import claims, queries
from coscribe.storage.rights import access_changes
from coscribe.storage.store import Store
from coscribe.sync import wire
from tests.server.test_sharing import access_of, link_to
from tests.stores import url_of
from tests.sync_client import SyncClient

RANKS = [None, "viewer", "commenter", "editor"]


@pytest.fixture
def admin(server):
    return server.person("Admin", admin=True)


def give(owner, path, group, role="editor"):
    owner.put(f"{path}/groups/{group}", json={"role": role}).raise_for_status()


def role_on(person, document):
    return person.get(f"/api/documents/{document}").json().get("role")


def test_a_group_has_a_name_of_its_own_whatever_its_case_or_its_unicode_form(admin, colleague):
    school = admin.group(" Cafe\u0301  du matin ", colleague, colleague)
    other = admin.group("Board")
    taken = {"name": "CAFÉ du matin"}
    for reply in (
        admin.post("/api/groups", json=taken),
        admin.patch(f"/api/groups/{other}", json=taken),
    ):
        assert reply.json()["cause"]["key"] == "group_name_taken"
    assert admin.post("/api/groups", json={"name": " "}).status_code == 422
    admin.patch(f"/api/groups/{school}", json=taken).raise_for_status()
    listed = admin.get("/api/groups").json()["groups"]
    assert [(group["name"], len(group["members"])) for group in listed] == [
        ("Board", 0),
        ("CAFÉ du matin", 1),
    ]
    admin.delete(f"/api/groups/{school}").raise_for_status()
    assert admin.put(f"/api/groups/{school}/members/{colleague.email}").status_code == 404


def test_a_group_is_never_an_owner(admin, author):
    path = f"/api/projects/{author.project('Works')}/groups/{admin.group('Board')}"
    assert author.put(path, json={"role": "owner"}).status_code == 422


@pytest.mark.parametrize("ending", ["member", "share", "group"])
def test_a_groups_access_ends_at_once_with_the_links_made_under_it(
    server, admin, author, colleague, ending
):
    group, project = admin.group("Board", colleague), author.project("Works")
    give(author, f"/api/projects/{project}", group)
    minutes = colleague.create("Minutes\n", project_id=project)
    _, secret = link_to(colleague, minutes)
    _, elsewhere = link_to(colleague, colleague.create("Mine\n"))
    ends = {
        "member": lambda: admin.delete(f"/api/groups/{group}/members/{colleague.email}"),
        "share": lambda: author.delete(f"/api/projects/{project}/groups/{group}"),
        "group": lambda: admin.delete(f"/api/groups/{group}"),
    }
    with SyncClient(colleague, minutes) as client:
        ends[ending]().raise_for_status()
        assert client.close_code() == wire.CLOSE_NO_ACCESS
    assert author.markdown(minutes) == "Minutes\n"
    opened = [httpx.post(f"{server.url}/api/links/open", json=each) for each in (secret, elsewhere)]
    assert [reply.status_code for reply in opened] == [404, 200]


@pytest.mark.parametrize("ending", ["member", "group"])
def test_a_change_that_another_process_makes_closes_sockets_too(server, admin, colleague, ending):
    group, document = admin.group("Board", colleague), admin.create("Text\n")
    give(admin, f"/api/documents/{document}", group)
    admin_id, member_id = (each.get("/api/session").json()["id"] for each in (admin, colleague))
    change = {
        "member": (queries.remove_member, admin_id, group, member_id),
        "group": (queries.remove, admin_id, group),
    }
    with (
        closing(Store(server.data, url_of(server.data))) as store,
        SyncClient(colleague, document) as client,
    ):
        before = asyncio.run(store.read(access_changes.latest)).number
        asyncio.run(store.write(*change[ending]))
        # The server may not have noticed the share yet, which would close the socket by chance.
        assert asyncio.run(store.read(access_changes.latest)).number > before
        assert client.close_code() == wire.CLOSE_NO_ACCESS


def test_members_are_told_of_a_share_that_gives_them_something(server, admin, author, colleague):
    reader, editor = server.person("Reader"), server.person("Editor")
    document = author.create("# Budget\n")
    author.share(document, editor)
    group = admin.group("Board", author, editor, colleague, reader)
    _until(lambda: _told(editor))
    editor.post("/api/notifications/read", json={})
    give(author, f"/api/documents/{document}", group, "viewer")
    for member in (colleague, reader):
        _until(lambda member=member: _told(member))
        assert _told(member) == [("share", "Author", "Budget")]
    assert (_told(author), _told(editor)) == ([], [])


def test_someone_who_has_only_a_groups_access_is_told_why_it_stays(admin, author, colleague):
    document = author.create("Text\n")
    path = f"/api/documents/{document}"
    group = admin.group("Board", colleague)
    give(author, path, group, "commenter")
    author.share(document, colleague)
    assert access_of(author, path, colleague) == (
        "editor",
        [("share", "editor"), ("group", "commenter")],
    )
    share = f"{path}/shares/{colleague.email}"
    colleague.delete(share).raise_for_status()
    for person, key in ((colleague, "leaving_through_group"), (author, "removing_through_group")):
        refusal = person.delete(share).json()
        assert (refusal["status"], refusal["code"]) == (409, "through_group")
        assert refusal["cause"] == {"key": key, "parameters": {"names": ["Board"]}}
    assert role_on(colleague, document) == "commenter"


def test_a_documents_list_names_its_creator_its_projects_owners_and_groups(
    admin, author, colleague
):
    project = author.project("Works")
    give(author, f"/api/projects/{project}", admin.group("Board", colleague))
    document = colleague.create("Text\n", project_id=project)
    access = colleague.get(f"/api/documents/{document}/shares").json()
    assert [(each["name"], each["creator"], each["owns_project"]) for each in access["people"]] == [
        ("Author", False, True),
        ("Colleague", True, False),
    ]
    (group,) = access["project_groups"]
    assert (group["name"], group["role"], access["groups"]) == ("Board", "editor", [])
    assert group["members"] == [{"email": colleague.email, "name": "Colleague", "disabled": False}]


def test_after_random_changes_everyone_has_the_best_role_that_reaches_them(server, admin, author):
    chance = random.Random(16)
    people = [server.person(name) for name in ("First", "Second")]
    groups = [admin.group(name) for name in ("Board", "Staff")]
    project = author.project("Works")
    document = author.create("Text\n", project_id=project)
    paths = [f"/api/projects/{project}", f"/api/documents/{document}"]
    members, roles = set(), {}
    for _ in range(30):
        group, person, path = chance.choice(groups), chance.choice(people), chance.choice(paths)
        if chance.random() < 0.5:
            members ^= {(group, person.email)}
            method = "PUT" if (group, person.email) in members else "DELETE"
            admin.request(method, f"/api/groups/{group}/members/{person.email}").raise_for_status()
        elif role := chance.choice(RANKS):
            give(author, path, group, role)
            roles[group, path] = role
        else:
            author.delete(f"{path}/groups/{group}").raise_for_status()
            roles.pop((group, path), None)
        shown = author.get(f"{paths[1]}/shares").json()["people"]
        listed = {each["email"]: each["sources"][0]["role"] for each in shown}
        for person in people:
            reaching = [role for (id, _), role in roles.items() if (id, person.email) in members]
            expected = max(reaching, key=RANKS.index, default=None)
            assert (role_on(person, document), listed.get(person.email)) == (expected, expected)


@pytest.mark.parametrize(
    ("name", "said", "expected"),
    [
        ("groups", {"groups": ["/A/B", " Cafe\u0301 ", 7, ""]}, {"/A/B", "Café", "7"}),
        ("groups", {"groups": "Board, Paris"}, {"Board, Paris"}),
        ("groups", {"groups": [None, True, {"name": "A"}, ["B"], "x" * 501]}, set()),
        ("groups", {"roles": ["A"]}, set()),
        ("roles", {"roles": {"Board": {"1": "example.org"}}}, {"Board"}),
        ("realm_access.roles", {"realm_access": {"roles": ["A"]}}, {"A"}),
        ("realm_access.roles", {"realm_access": "roles"}, set()),
        ("https://example.org/groups", {"https://example.org/groups": ["A"]}, {"A"}),
        ("access.docs.example.roles", {"access": {"docs.example": {"roles": "A"}}}, {"A"}),
    ],
)
def test_a_claim_is_read_in_each_shape_that_providers_give_it(name, said, expected):
    assert claims.names_in(claims.find(said, name)) == expected


def _told(person):
    listed = person.get("/api/notifications").json()["notifications"]
    return [(each["kind"], each["by"], each["title"]) for each in listed if not each["read"]]


def _until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
