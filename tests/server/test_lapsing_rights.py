"""What a person made in a project gives them nothing once they may no longer write there."""

import asyncio
import time
from contextlib import closing

import pytest

from coscribe.storage.rights import links
from coscribe.storage.store import Store
from tests import rich_store
from tests.kept_files import keep
from tests.rich_store import got, sent
from tests.server.test_ownership import give, link_token, remove, role_of
from tests.server_process import Person, Server
from tests.stores import query, url_of

_EXPIRE = "UPDATE access_grant SET expires_at = '2020-01-01 00:00:00' WHERE project_id = :project"
_EXPIRE += " AND link_hash IS NOT NULL"


def opens(person, link):
    return person.post("/api/links/open", json=link).is_success


def wait_until_ended(person, link):
    deadline = time.monotonic() + 20
    while opens(person, link):
        assert time.monotonic() < deadline, "The link still works."
        time.sleep(0.05)


def give_group(owner, project, group, role):
    sent(owner, "PUT", f"projects/{project}/groups/{group}", {"role": role})


@pytest.mark.parametrize("way", ["removed", "lowered", "group lowered", "out of the group"])
def test_a_creator_who_only_views_the_project_only_views_what_they_made(
    server, author, colleague, way
):
    admin = server.person("Admin", admin=True)
    project = author.project("Association")
    give_group(author, project, admin.group("Everyone", author, colleague), "viewer")
    writers = admin.group("Writers", author, colleague)
    if "group" in way:
        give_group(author, project, writers, "editor")
    else:
        give(author, project, colleague, "editor").raise_for_status()
    minutes, draft = (colleague.create(project_id=project) for _ in range(2))
    scan, old_scan = (keep(colleague, project) for _ in range(2))
    sent(colleague, "DELETE", f"documents/{draft}")
    sent(colleague, "DELETE", f"files/{old_scan}")
    writing = link_token(colleague, f"documents/{minutes}", "editor")
    reading = link_token(colleague, f"documents/{minutes}", "viewer")

    if way == "removed":
        remove(author, project, colleague).raise_for_status()
    elif way == "lowered":
        give(author, project, colleague, "viewer").raise_for_status()
    elif way == "group lowered":
        give_group(author, project, writers, "viewer")
    else:
        sent(admin, "DELETE", f"groups/{writers}/members/{colleague.email}")

    assert role_of(colleague, minutes) == got(colleague, f"files/{scan}")["role"] == "viewer"
    assert got(colleague, "trash")["documents"] == got(colleague, "trash/files")["files"] == []
    people = got(author, f"documents/{minutes}/shares")["people"]
    (shown,) = (person for person in people if person["email"] == colleague.email)
    assert (shown["creator"], shown["sources"][0]["kind"]) == (False, "project")
    assert {each["documents"] for each in got(author, f"projects/{project}/shares")["people"]} == {
        0
    }
    assert (opens(colleague, writing), opens(colleague, reading)) == (False, True)

    give(author, project, colleague, "editor").raise_for_status()
    assert role_of(colleague, minutes) == got(colleague, f"files/{scan}")["role"] == "owner"


def test_a_move_into_a_project_that_its_creator_views_makes_them_a_viewer(author, colleague):
    drafts, archive = author.project("Drafts"), author.project("Archive")
    give(author, drafts, colleague, "editor").raise_for_status()
    give(author, archive, colleague, "viewer").raise_for_status()
    minutes, scan = colleague.create(project_id=drafts), keep(colleague, drafts)
    writing = link_token(colleague, f"documents/{minutes}", "editor")
    for path in (f"documents/{minutes}", f"files/{scan}"):
        sent(author, "PATCH", path, {"project_id": archive})
        assert got(colleague, path)["role"] == "viewer"
    assert not opens(colleague, writing)


def test_the_links_made_through_a_link_end_when_it_expires(server, author, colleague):
    stayer = server.person("Stayer")
    project = author.project("Association")
    way_in = link_token(author, f"projects/{project}", "editor")
    give(author, project, stayer, "editor").raise_for_status()
    made = []
    for person in (colleague, stayer):
        assert opens(person, way_in)
        made.append(link_token(person, f"documents/{person.create(project_id=project)}", "editor"))
    query(server.data, _EXPIRE, project=project)
    wait_until_ended(colleague, made[0])
    assert opens(colleague, made[1])


def test_they_end_too_if_it_expired_while_the_server_was_stopped(tmp_path):
    with Server(tmp_path) as server:
        chair, clerk = server.person("Chair"), server.person("Clerk")
        project = chair.project("Association")
        assert opens(clerk, link_token(chair, f"projects/{project}", "editor"))
        made = link_token(clerk, f"documents/{clerk.create(project_id=project)}", "editor")
        server.stop()
        query(server.data, _EXPIRE, project=project)
        server.start()
        with closing(Person(server.url, clerk.email, "Clerk")) as again:
            wait_until_ended(again, made)


def test_in_migrating_a_link_outlives_the_expired_one_that_its_maker_came_by(tmp_path):
    server = rich_store.server_on(rich_store.DUMPS / "0004.sql", tmp_path)
    notes = "FROM document WHERE title = 'Notes'"
    link = "INSERT INTO link (id, document_id, project_id, hash, role, created_at, expires_at)"
    past = "'2020-01-01 00:00:00'"
    for statement in (
        "DELETE FROM project_share",
        f"{link} SELECT 'in', NULL, project_id, 'in', 'editor', created_at, {past} {notes}",
        f"{link} SELECT 'made', id, NULL, 'made', 'editor', created_at, NULL {notes}",
        f"INSERT INTO link_use (link_id, account_id) SELECT 'in', owner_id {notes}",
    ):
        query(server.data, statement)
    with closing(Store(server.data, url_of(server.data))) as store:
        asyncio.run(store.write(links.settle_expired))
    assert query(server.data, "SELECT expires_at FROM access_grant WHERE id = 'made'") == [(None,)]
