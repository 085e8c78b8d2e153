"""The log of who shared, handed over, exported or deleted what, and who may read which part."""

import httpx
import pytest

from tests.server.test_sharing import link_to
from tests.server_process import PASSWORD
from tests.stores import query


@pytest.fixture
def admin(server):
    return server.person("Admin", admin=True)


def lines(person, path, **page):
    return person.get(f"{path}/activity", params=page).raise_for_status().json()["activity"]


def told(person, path, **page):
    """Lists the actor, the action, the title and the receiver of each line, from the earliest."""
    return [
        (
            line["actor"] and line["actor"]["name"],
            line["action"],
            line["item"]["title"],
            line["person"]["name"] if line["person"] else line["recipient"],
        )
        for line in reversed(lines(person, path, **page))
    ]


def test_a_projects_log_tells_its_story_to_its_owners(server, admin, author, colleague):
    project = admin.project("Works")
    path = f"/api/projects/{project}"
    group = admin.group("Board", colleague)
    for _ in range(2):
        admin.put(f"{path}/groups/{group}", json={"role": "editor"})
    for email in ("mistyped@example.org", "newcomer@example.org"):
        sent = admin.post("/api/invitations", json={"email": email, "project_id": project})
    admin.delete("/api/invitations/mistyped@example.org")
    joining = {"token": sent.json()["path"].partition("#")[2], "password": PASSWORD, "name": "New"}
    httpx.post(f"{server.url}/api/join", json=joining).raise_for_status()
    admin.delete(f"{path}/shares/{author.email}").raise_for_status()  # They had no access.
    admin.post(f"{path}/transfer", json={"email": author.email})
    draft = colleague.create("# Draft\n", project_id=project)
    colleague.get(f"{path}/export", params={"format": "md"}).raise_for_status()
    colleague.delete(f"/api/documents/{draft}")
    author.delete(f"/api/trash/{draft}")
    admin.delete(f"/api/groups/{group}")
    assert told(author, path) == [
        ("Admin", "shared", "Works", "Board"),
        ("Admin", "invited", "Works", "mistyped@example.org"),
        ("Admin", "invited", "Works", "newcomer@example.org"),
        ("Admin", "uninvited", "Works", "mistyped@example.org"),
        ("New", "joined", "Works", None),
        ("Admin", "transferred", "Works", "Author"),
        ("Colleague", "exported", "Works", None),
        ("Colleague", "trashed", "Draft", None),
        ("Author", "deleted", "Draft", None),
        ("Admin", "unshared", "Works", "Board"),
    ]


def test_a_document_that_leaves_takes_its_log_and_its_new_title_along(author, colleague):
    project = author.project("Works")
    path = f"/api/projects/{project}"
    author.put(f"{path}/shares/{colleague.email}", json={"role": "owner"})
    document = author.create("# Draft\n", project_id=project)
    author.patch(f"/api/documents/{document}", json={"project_id": None})
    author.edit(document, ("Draft", "Resignation"))
    link_to(author, document)
    assert told(colleague, path)[1:] == [("Author", "moved_out", "Draft", None)]
    assert told(author, f"/api/documents/{document}") == [
        ("Author", "moved_out", "Resignation", None),
        ("Author", "link_made", "Resignation", None),
    ]


def test_an_administrator_reads_no_title_that_is_not_open_to_them(admin, author, colleague):
    project = author.project("Dismissals")
    secret = author.create("# Salaries\n", project_id=project)
    author.share(secret, colleague)
    author.put(f"/api/projects/{project}/shares/{colleague.email}", json={"role": "viewer"})
    renamed = author.create("# Salaries\n")
    author.share(renamed, colleague)
    author.edit(renamed, ("Salaries", "Menus"))
    author.share(renamed, admin, "viewer")
    group = admin.group("Board", colleague)
    admin.patch(f"/api/groups/{group}", json={"name": "Council"})
    admin.delete(f"/api/groups/{group}/members/{colleague.email}")
    assert told(admin, "/api/admin", limit=8) == [
        ("Author", "shared", None, "Colleague"),
        ("Author", "shared", None, "Colleague"),
        ("Author", "shared", "Menus", "Colleague"),
        ("Author", "shared", "Menus", "Admin"),
        ("Admin", "group_made", "Board", None),
        ("Admin", "member_added", "Board", "Colleague"),
        ("Admin", "group_renamed", "Council", "Board"),
        ("Admin", "member_removed", "Council", "Colleague"),
    ]
    whole = admin.get("/api/admin/activity", params={"limit": 8}).text
    assert ("Salaries" in whole, "Dismissals" in whole) == (False, False)


def test_an_administrator_learns_no_title_by_acting_but_keeps_those_of_their_own(
    server, admin, author
):
    group, document = admin.group("Board"), author.create("# Salaries\n")
    author.put(f"/api/documents/{document}/groups/{group}", json={"role": "viewer"})
    admin.delete(f"/api/groups/{group}")
    admin.patch(f"/api/people/{author.email}", json={"disabled": True})
    heir = {"email": server.person("Heir").email}
    admin.post(f"/api/documents/{document}/transfer", json=heir).raise_for_status()
    admin.delete(f"/api/projects/{admin.project('Fair')}")
    assert told(admin, "/api/admin", limit=5) == [
        ("Admin", "unshared", None, "Board"),
        ("Admin", "deleted", "Board", None),
        ("Admin", "account_disabled", None, "Author"),
        ("Admin", "transferred", None, "Heir"),
        ("Admin", "deleted", "Fair", None),
    ]


def test_a_deleted_account_leaves_neither_name_nor_address_in_the_log(author, colleague):
    document = author.create("# Plan\n")
    author.share(document, colleague)
    colleague.delete(f"/api/documents/{document}/shares/{colleague.email}")
    proof = {"email": colleague.email, "password": PASSWORD}
    colleague.post("/api/account/delete", json=proof).raise_for_status()
    assert told(author, f"/api/documents/{document}") == [
        ("Author", "shared", "Plan", None),
        (None, "left", "Plan", None),
    ]


def test_pages_hold_each_line_once_though_times_tie_and_new_lines_come(server, author):
    document, other = author.create(), author.create()
    path = f"/api/documents/{document}"
    for _ in range(7):
        link_to(author, document)
    earliest = "SELECT min(created_at) FROM activity WHERE item_id = :id"
    tie = f"UPDATE activity SET created_at = ({earliest}) WHERE item_id = :id"
    query(server.data, tie, id=document)
    expected = [line["id"] for line in lines(author, path)]
    read, before = [], None
    for _ in range(3):
        page = author.get(f"{path}/activity", params={"limit": 3, "before": before}).json()
        read += [line["id"] for line in page["activity"]]
        before = page["next"]
        link_to(author, document)
    assert (read, len(read), before) == (expected, 7, None)
    assert author.get(f"/api/documents/{other}/activity?before={read[0]}").status_code == 422
