"""A project owns its documents: nobody's leaving takes them from the team."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from coscribe.sync import wire
from tests import rich_store
from tests.kept_files import content, keep
from tests.rich_store import got, sent
from tests.server_process import PASSWORD, Person, coscribe
from tests.stores import query
from tests.sync_client import SyncClient


def role_of(person, document):
    return person.get(f"/api/documents/{document}").json().get("role")


def role_in(person, project):
    return {each["id"]: each["role"] for each in got(person, "projects")["projects"]}.get(project)


def give(owner, project, person, role):
    return owner.put(f"/api/projects/{project}/shares/{person.email}", json={"role": role})


def remove(owner, project, person):
    return owner.delete(f"/api/projects/{project}/shares/{person.email}")


def told(person, kind):
    listed = got(person, "notifications")["notifications"]
    return [(each["by"], each["title"]) for each in listed if each["kind"] == kind]


def link_token(owner, path, role):
    return {"token": sent(owner, "POST", f"{path}/links", {"role": role})["path"].partition("#")[2]}


def delete_account(person, **fields):
    confirmation = {"email": person.email, "password": PASSWORD, **fields}
    return person.post("/api/account/delete", json=confirmation)


@pytest.fixture
def people(server, request):
    """An owner and a member who own nothing yet, and an administrator."""
    mark = abs(hash(request.node.name))
    return (
        server.person(f"Chair{mark}"),
        server.person(f"Clerk{mark}"),
        server.person("Admin", True),
    )


@pytest.fixture
def team(people):
    """The owner's project, with minutes that the member created."""
    chair, clerk, _ = people
    project = chair.project("Association")
    give(chair, project, clerk, "editor").raise_for_status()
    return project, clerk.create("# Minutes\n", project_id=project)


def test_a_removed_member_loses_the_minutes_that_they_created_and_the_team_keeps_them(people, team):
    (chair, clerk, _), (project, minutes) = people, team
    own_link = link_token(clerk, f"documents/{minutes}", "editor")
    with SyncClient(clerk, minutes) as socket:
        remove(chair, project, clerk).raise_for_status()
        assert socket.close_code() == wire.CLOSE_NO_ACCESS
    assert clerk.post("/api/links/open", json=own_link).status_code == 404
    assert (role_of(chair, minutes), role_of(clerk, minutes)) == ("owner", None)
    assert got(clerk, "documents")["documents"] == clerk.search("Minutes") == []
    assert b"Minutes" not in clerk.get("/api/account/export").content


def test_an_owner_who_is_lowered_loses_the_links_that_would_let_them_write(people, team):
    (chair, clerk, _), (project, minutes) = people, team
    writing, reading = (
        link_token(chair, f"documents/{minutes}", role) for role in ("editor", "viewer")
    )
    give(chair, project, clerk, "owner").raise_for_status()
    give(clerk, project, chair, "viewer").raise_for_status()
    assert chair.post("/api/links/open", json=writing).status_code == 404
    assert sent(chair, "POST", "links/open", reading)["role"] == "viewer"


def test_a_published_project_needs_an_heir_though_it_has_no_other_member(people):
    chair, _, _ = people
    project = chair.project("Public")
    pages = [chair.create("# Welcome\n", project_id=project)]
    site = {"address": f"site-{project}", "title": "Public", "pages": pages, "published": True}
    sent(chair, "PUT", f"projects/{project}/site", site)
    assert delete_account(chair).json()["code"] == "heir_needed"


def test_a_project_with_a_disabled_co_owner_is_not_erased_with_the_other_owner(people, team):
    (chair, clerk, admin), (project, _) = people, team
    give(chair, project, clerk, "owner").raise_for_status()
    sent(admin, "PATCH", f"people/{clerk.email}", {"disabled": True})
    assert delete_account(chair).json()["code"] == "heir_needed"


def test_a_project_whose_team_came_by_a_link_is_handed_over_once_that_has_ended(people):
    chair, clerk, admin = people
    project = chair.project("By link")
    sent(clerk, "POST", "links/open", link_token(chair, f"projects/{project}", "editor"))
    minutes = clerk.create("# Minutes\n", project_id=project)
    own_link = link_token(clerk, f"documents/{minutes}", "editor")
    sent(admin, "PATCH", f"people/{chair.email}", {"disabled": True})
    assert clerk.post("/api/links/open", json=own_link).status_code == 404
    sent(admin, "POST", f"people/{chair.email}/transfer", {"email": clerk.email})
    assert role_of(clerk, minutes) == "owner"


def test_a_link_does_not_follow_a_document_where_its_maker_cannot_go(people, team):
    (chair, clerk, _), (_, minutes) = people, team
    own_link = link_token(clerk, f"documents/{minutes}", "editor")
    sent(chair, "PATCH", f"documents/{minutes}", {"project_id": chair.project("Board")})
    assert clerk.post("/api/links/open", json=own_link).status_code == 404


def test_an_editors_filing_does_not_undo_the_owners_taking_out(people, team):
    (chair, clerk, _), (project, _) = people, team
    with ThreadPoolExecutor(2) as threads:
        for _ in range(10):
            path = f"/api/documents/{chair.create(project_id=project)}"
            taken = threads.submit(chair.patch, path, json={"project_id": None})
            threads.submit(clerk.patch, path, json={"project_id": project}).result()
            assert taken.result().is_success
            assert chair.get(path).json()["project"] is None


def test_an_empty_id_restores_nothing(people):
    chair, _, _ = people
    sent(chair, "DELETE", f"documents/{chair.create()}")
    chair.post("/api/documents/restore", json={"ids": [""]})
    assert len(got(chair, "trash")["documents"]) == 1


def test_a_link_for_reading_does_not_give_a_former_member_their_documents_back(people, team):
    (chair, clerk, _), (project, minutes) = people, team
    remove(clerk, project, clerk).raise_for_status()
    sent(clerk, "POST", "links/open", link_token(chair, f"projects/{project}", "viewer"))
    assert role_of(clerk, minutes) == "viewer"


def test_a_creator_shares_and_trashes_but_neither_takes_out_nor_erases(people, team):
    (chair, clerk, admin), (_, minutes) = people, team
    clerk.share(minutes, admin, "viewer")
    for place in (None, clerk.project("Mine")):
        moved = clerk.patch(f"/api/documents/{minutes}", json={"project_id": place})
        assert moved.json()["cause"]["key"] == "belongs_to_project"
    handed = clerk.post(f"/api/documents/{minutes}/transfer", json={"email": admin.email})
    assert handed.status_code == 409

    sent(clerk, "DELETE", f"documents/{minutes}")
    assert clerk.delete(f"/api/trash/{minutes}").status_code == 403
    sent(clerk, "DELETE", "trash")
    for person, erasable in ((clerk, False), (chair, True)):
        (trashed,) = got(person, "trash")["documents"]
        assert (trashed["id"], trashed["erasable"]) == (minutes, erasable)
    sent(chair, "POST", f"trash/{minutes}/restore")
    sent(chair, "PATCH", f"documents/{minutes}", {"project_id": None})
    assert [role_of(each, minutes) for each in people] == ["owner", None, "viewer"]


def test_deleting_a_project_gives_its_documents_to_the_deleter_with_their_own_shares(people, team):
    (chair, clerk, admin), (project, minutes) = people, team
    clerk.share(minutes, admin, "commenter")
    trashed = clerk.create("# Draft\n", project_id=project)
    sent(clerk, "DELETE", f"documents/{trashed}")
    sent(chair, "DELETE", f"projects/{project}")
    assert [role_of(each, minutes) for each in people] == ["owner", None, "commenter"]
    assert [each["id"] for each in got(chair, "trash")["documents"]] == [trashed]


def test_the_last_owner_who_can_sign_in_cannot_leave(people, team):
    (chair, clerk, admin), (project, _) = people, team
    assert remove(chair, project, chair).json()["code"] == "last_owner"
    assert give(chair, project, chair, "editor").json()["code"] == "last_owner"
    give(chair, project, clerk, "owner").raise_for_status()
    sent(admin, "PATCH", f"people/{clerk.email}", {"disabled": True})
    assert remove(chair, project, chair).json()["code"] == "last_owner"
    give(chair, project, admin, "owner").raise_for_status()
    remove(chair, project, chair).raise_for_status()
    assert (role_in(chair, project), role_in(admin, project)) == (None, "owner")


def test_an_owner_hands_over_a_project_and_a_document(people, team):
    (chair, clerk, admin), (project, _) = people, team
    letter = chair.create("# Letter\n")
    own_link = link_token(chair, f"documents/{letter}", "editor")
    for path in (f"projects/{project}", f"documents/{letter}"):
        heir = {"email": clerk.email.upper()}
        assert admin.post(f"/api/{path}/transfer", json=heir).status_code == 404
        sent(chair, "POST", f"{path}/transfer", heir)
    assert (role_in(chair, project), role_in(clerk, project)) == ("editor", "owner")
    assert (role_of(chair, letter), role_of(clerk, letter)) == ("editor", "owner")
    assert {title for _, title in told(clerk, "inherited")} == {"Association", "Letter"}

    sent(clerk, "DELETE", f"documents/{letter}/shares/{chair.email}")
    assert chair.post("/api/links/open", json=own_link).status_code == 404


def test_an_administrator_hands_over_a_leavers_work_which_is_recorded_and_told(
    server, people, team
):
    (chair, clerk, admin), (project, minutes) = people, team
    diary = chair.create("# Diary\n")
    heir = server.person("Successor")
    link_token(chair, f"projects/{project}", "viewer")
    before = got(admin, f"people/{chair.email}/departure")
    assert before.items() >= {"shared": [], "shared_count": 1, "private": 1, "links": 1}.items()
    everything = f"people/{chair.email}/transfer"
    assert admin.post(f"/api/{everything}", json={"email": heir.email}).status_code == 409

    sent(admin, "PATCH", f"people/{chair.email}", {"disabled": True})
    assert role_of(clerk, minutes) == "owner"
    departure = admin.get(f"/api/people/{chair.email}/departure")
    assert "Association" in departure.text
    assert "Diary" not in departure.text
    assert sent(admin, "POST", everything, {"email": heir.email}) == {"transferred": 1}
    assert (role_of(heir, minutes), role_of(heir, diary)) == ("owner", None)
    assert role_of(admin, minutes) is None
    assert told(clerk, "transfer") == [("Successor", "Association")]
    recorded = (
        "SELECT email FROM activity JOIN account ON account.id = actor_id "
        "WHERE action = 'transferred' AND item_id = :project"
    )
    assert query(server.data, recorded, project=project) == [(admin.email,)]

    sent(admin, "POST", f"documents/{diary}/transfer", {"email": heir.email})
    assert role_of(heir, diary) == "owner"


def test_the_commands_say_what_disabling_ends_and_hand_over(server, people, team):
    (chair, clerk, admin), (project, _) = people, team
    sent(admin, "PATCH", f"people/{chair.email}", {"admin": True})
    sent(chair, "POST", "invitations", {"email": "awaited@example.org"})
    said = coscribe("user", "disable", chair.email, "--data", server.data, check=True).stdout
    assert "awaited@example.org" in said
    assert "coscribe user transfer" in said
    coscribe("user", "transfer", chair.email, clerk.email, "--data", server.data, check=True)
    assert role_in(clerk, project) == "owner"


def test_deleting_an_account_first_asks_who_gets_what_it_shared(server, people, team):
    (chair, clerk, _), (project, minutes) = people, team
    agenda = chair.create("# Agenda\n", project_id=project)
    letter, diary = chair.create("# Letter\n"), chair.create("# Diary\n")
    chair.share(letter, clerk, "viewer")
    hobby = chair.create("# Stamps\n", project_id=chair.project("Hobby"))
    owned = got(chair, "account/owned")
    assert [each["title"] for each in owned["shared"]] == ["Association", "Letter"]
    assert delete_account(chair).json()["code"] == "heir_needed"
    assert delete_account(chair, heir=chair.email).status_code == 409
    assert delete_account(chair, heir="nobody@example.org").status_code == 404
    assert role_of(chair, diary) == "owner"

    delete_account(chair, heir=clerk.email).raise_for_status()
    assert [role_of(clerk, each) for each in (agenda, minutes, letter)] == ["owner"] * 3
    left = "SELECT id FROM document WHERE id IN (:diary, :hobby)"
    assert query(server.data, left, diary=diary, hobby=hobby) == []
    named = "SELECT title FROM activity WHERE title IN ('Hobby', 'Stamps')"
    assert query(server.data, named) == []


@pytest.fixture
def personal_files(people):
    """The owner's two files outside any project. A shared letter has just been linked to one."""
    chair, clerk, _ = people
    project = chair.project("Dissolved")
    lease, payslip = keep(chair, project, "lease.pdf"), keep(chair, project, "payslip.pdf")
    letter = chair.create("# Letter\n\nSee it.\n", project_id=project)
    chair.create(f"# Diary\n\n[Pay](/f/{payslip})\n", project_id=project)
    chair.share(letter, clerk, "viewer")
    sent(chair, "DELETE", f"projects/{project}")
    chair.edit(letter, ("See it.", f"See the [lease](/f/{lease}).")).raise_for_status()
    return lease, payslip


def test_an_heir_gets_the_files_that_their_documents_link_to(server, people, personal_files):
    (chair, clerk, _), (lease, payslip) = people, personal_files
    delete_account(chair, heir=clerk.email).raise_for_status()
    assert content(clerk, lease).is_success
    assert query(server.data, "SELECT id FROM kept_file WHERE id = :id", id=payslip) == []


def test_a_leavers_other_files_are_handed_over_with_what_is_private(people, personal_files):
    chair, clerk, admin = people
    owned = got(chair, "account/owned")
    assert [each["title"] for each in owned["shared"]] == ["Letter", "lease.pdf"]
    assert owned["private"] == 2
    sent(admin, "PATCH", f"people/{chair.email}", {"disabled": True})
    for private in (False, True):
        heir = {"email": clerk.email, "private": private}
        assert sent(admin, "POST", f"people/{chair.email}/transfer", heir) == {"transferred": 2}
        assert [content(clerk, file).is_success for file in personal_files] == [True, private]
    assert "payslip" not in admin.get("/api/admin/activity").raise_for_status().text


def test_a_member_who_deletes_their_account_leaves_their_documents_and_trash(people, team):
    (chair, clerk, admin), (project, minutes) = people, team
    trashed = clerk.create("# Draft\n", project_id=project)
    sent(clerk, "DELETE", f"documents/{trashed}")
    delete_account(clerk).raise_for_status()
    assert chair.markdown(minutes) == "# Minutes\n"
    sent(chair, "POST", f"trash/{trashed}/restore")
    chair.share(minutes, admin, "commenter")
    sent(admin, "POST", f"documents/{minutes}/comments", {"text": "Who was there?"})
    assert told(chair, "comment") == [("Admin", "Minutes")]


@pytest.mark.parametrize("seed", range(3))
def test_whatever_members_do_a_projects_documents_keep_an_owner(server, seed):
    rng = random.Random(seed)
    members = [server.person(f"Member{seed}{letter}") for letter in "abc"]
    project = members[0].project("Shared")
    documents = []
    for _ in range(25):
        person, other = rng.choice(members), rng.choice(members)
        deed = rng.choice(["give", "give", "remove", "transfer", "create"])
        if deed == "give":
            reply = give(person, project, other, rng.choice(["viewer", "editor", "owner"]))
        elif deed == "remove":
            reply = remove(person, project, other)
        elif deed == "transfer":
            reply = person.post(f"/api/projects/{project}/transfer", json={"email": other.email})
        else:
            reply = person.post("/api/documents", json={"project_id": project})
            documents += [reply.json()["id"]] if reply.is_success else []
        assert reply.status_code < 500
        roles = [role_in(member, project) for member in members]
        assert "owner" in roles
    for member, role in zip(members, roles, strict=True):
        listed = {each["id"] for each in got(member, "documents")["documents"]}
        assert listed == (set(documents) if role else set())


@pytest.mark.parametrize("role", ["editor", "commenter", "viewer", None])
def test_in_migrating_a_creator_keeps_the_right_to_write_and_nobody_gains_one(tmp_path, role):
    server = rich_store.server_on(rich_store.DUMPS / "0004.sql", tmp_path)
    change = "UPDATE project_share SET role = :role" if role else "DELETE FROM project_share"
    query(server.data, change, role=role)
    with (
        server,
        closing(Person(server.url, "author@example.org", "Author")) as author,
        closing(Person(server.url, "colleague@example.org", "Colleague")) as colleague,
    ):
        documents = rich_store.titled(author)
        assert {each["role"] for each in documents.values()} == {"owner"}
        assert role_of(colleague, documents["Notes"]["id"]) in ("editor", "owner")
        assert role_of(colleague, documents["Chauffage"]["id"]) == role
        if role:
            notes = documents["Notes"]
            membership = f"/api/projects/{notes['project']['id']}/shares/{colleague.email}"
            author.delete(membership).raise_for_status()
            assert colleague.get(f"/api/documents/{notes['id']}").status_code == 404
