"""An administrator ends a leaver's account: what is logged, handed over and erased."""

from secrets import token_hex
from unittest.mock import patch

import pytest

from coscribe.access.accounts import Accounts
from coscribe.features.account.deleting import AccountDeletion
from coscribe.features.account.queries import HeirNeeded
from coscribe.storage.store import StorageFailed
from coscribe_document.errors import Unreadable
from tests.kept_files import add_folder, add_member, content, keep
from tests.notes import services_of
from tests.rich_store import got, sent
from tests.server.test_ownership import delete_account, role_in
from tests.server_process import Server
from tests.stores import query


@pytest.fixture
def admin(server):
    return server.person("Admin", admin=True)


@pytest.fixture
def leaver(server):
    return server.person(f"Leaver{token_hex(4)}")


@pytest.fixture
def heir(server):
    return server.person(f"Heir{token_hex(4)}")


def set_standing(by, person, **standing):
    sent(by, "PATCH", f"people/{person.email}", standing)


def delete_for(admin, person, **body):
    return admin.post(f"/api/people/{person.email}/delete", json=body)


def latest(admin, count):
    """Lists the log's last lines from the earliest, with the address of each person in them."""
    lines = got(admin, f"admin/activity?limit={count}")["activity"]
    people = ("actor", "former_owner", "person")
    return [
        (line["action"], *(line[key] and line[key]["email"] for key in people))
        for line in reversed(lines)
    ]


def test_the_log_tells_a_departure_and_whose_work_was_handed_over(admin, leaver, heir):
    add_member(leaver, leaver.project("Works"), heir)
    for standing in ({"admin": True}, {"admin": False, "disabled": True}, {"disabled": True}):
        set_standing(admin, leaver, **standing)
    sent(admin, "POST", f"people/{leaver.email}/transfer", {"email": heir.email})
    set_standing(admin, leaver, disabled=False)
    assert latest(admin, 5) == [
        ("promoted", admin.email, None, leaver.email),
        ("demoted", admin.email, None, leaver.email),
        ("account_disabled", admin.email, None, leaver.email),
        ("transferred", admin.email, leaver.email, heir.email),
        ("account_enabled", admin.email, None, leaver.email),
    ]
    delete_account(heir, heir=leaver.email).raise_for_status()
    assert latest(admin, 1) == [("own_account_deleted", None, None, None)]


def test_a_deleted_folder_is_named_to_its_projects_owners_alone(admin, leaver, heir):
    project = leaver.project("Works")
    add_member(leaver, project, heir)
    sent(heir, "DELETE", f"folders/{add_folder(leaver, project, 'Disputes')}")
    for reader, log, title in ((leaver, f"projects/{project}", "Disputes"), (admin, "admin", None)):
        line = got(reader, f"{log}/activity")["activity"][0]
        assert (line["action"], line["actor"]["email"]) == ("deleted", heir.email)
        assert (line["item"]["kind"], line["item"]["title"]) == ("folder", title)


def test_an_administrator_deletes_a_disabled_account_once_its_work_has_an_heir(
    server, admin, leaver, heir
):
    project = leaver.project("Works")
    add_member(leaver, project, heir)
    diary = leaver.create("# Unshared diary\n", project_id=leaver.project("Unshared plans"))
    refusals = [delete_for(admin, leaver, heir=heir.email)]
    set_standing(admin, leaver, disabled=True)
    refusals += [
        delete_for(heir, leaver, heir=heir.email),
        delete_for(admin, leaver),
        delete_for(admin, leaver, heir=leaver.email),
    ]
    assert [reply.json()["cause"]["key"] for reply in refusals] == [
        "deleting_enabled_account",
        "administrators_only",
        "leaver_needs_heir",
        "heir_disabled",
    ]
    departure = got(admin, f"people/{leaver.email}/departure")
    assert ([item["title"] for item in departure["shared"]], departure["private"]) == (["Works"], 1)

    delete_for(admin, leaver, heir=heir.email).raise_for_status()
    assert role_in(heir, project) == "owner"
    assert query(server.data, "SELECT id FROM document WHERE id = :id", id=diary) == []
    assert delete_for(admin, leaver).status_code == 404
    assert ("account_deleted", admin.email, None, None) in latest(admin, 3)
    log = admin.get("/api/admin/activity").text
    assert "Unshared" not in log
    assert leaver.email not in log


def hand_over(leaver, heir, letter):
    sent(leaver, "POST", f"documents/{letter}/transfer", {"email": heir.email})


def hand_over_to_a_trash(leaver, heir, letter):
    hand_over(leaver, heir, letter)
    sent(heir, "DELETE", f"documents/{letter}")


def move_to_a_team(leaver, heir, letter):
    project = heir.project("Team")
    add_member(heir, project, leaver)
    sent(leaver, "PATCH", f"documents/{letter}", {"project_id": project})


@pytest.mark.parametrize(
    ("give_away", "is_in_project"),
    [(hand_over, False), (hand_over, True), (hand_over_to_a_trash, False), (move_to_a_team, False)],
)
def test_a_file_that_a_surviving_document_links_to_is_named_and_inherited(
    server, admin, leaver, heir, give_away, is_in_project
):
    project = leaver.project("Papers")
    lease, payslip = keep(leaver, project, "lease.pdf"), keep(leaver, project, "payslip.pdf")
    leaver.create(f"# Diary\n\n[Pay](/f/{payslip})\n", project_id=project)
    if not is_in_project:
        sent(leaver, "DELETE", f"projects/{project}")
    letter = leaver.create("# Letter\n\nSee it.\n")
    leaver.edit(letter, ("See it.", f"See the [lease](/f/{lease}).")).raise_for_status()
    give_away(leaver, heir, letter)
    set_standing(admin, leaver, disabled=True)

    assert delete_for(admin, leaver).json()["code"] == "heir_needed"
    shared = got(admin, f"people/{leaver.email}/departure")["shared"]
    assert [item["title"] for item in shared] == ["lease.pdf"]
    delete_for(admin, leaver, heir=heir.email).raise_for_status()
    assert content(heir, lease).is_success
    assert query(server.data, "SELECT id FROM kept_file WHERE id = :id", id=payslip) == []


def test_a_linked_file_stays_in_a_private_project_that_is_handed_over_whole(admin, leaver, heir):
    project = leaver.project("Papers")
    lease = keep(leaver, project, "lease.pdf")
    leaver.share(leaver.create(f"[Lease](/f/{lease})\n"), heir)
    set_standing(admin, leaver, disabled=True)
    sent(admin, "POST", f"people/{leaver.email}/transfer", {"email": heir.email, "private": True})
    assert got(heir, f"files/{lease}")["project"]["id"] == project


def test_only_a_member_is_told_that_a_file_is_in_the_trash(admin, leaver, heir):
    project = leaver.project("Works")
    add_member(leaver, project, heir, "viewer")
    file = keep(leaver, project)
    sent(leaver, "DELETE", f"files/{file}")
    causes = [person.get(f"/api/files/{file}").json()["cause"]["key"] for person in (heir, admin)]
    assert causes == ["file_in_trash", "no_such_file"]


@pytest.mark.parametrize("kind", ["documents", "projects"])
@pytest.mark.parametrize("way", ["link", "invitation"])
def test_what_disabling_cuts_off_still_needs_an_heir(admin, leaver, heir, kind, way):
    shared = leaver.create("# Rules\n") if kind == "documents" else leaver.project("Rules")
    leaver.create("# Diary\n")
    set_standing(admin, leaver, admin=True)
    if way == "link":
        sent(leaver, "POST", f"{kind}/{shared}/links", {"role": "viewer"})
    else:
        offer = {"email": f"{token_hex(4)}@example.org", f"{kind[:-1]}_id": shared}
        sent(leaver, "POST", "invitations", offer)
    for standing in ({"admin": False}, {"disabled": True}, {"disabled": False}, {"disabled": True}):
        set_standing(admin, leaver, **standing)
    departure = got(admin, f"people/{leaver.email}/departure")
    assert ([item["id"] for item in departure["shared"]], departure["private"]) == ([shared], 1)
    assert delete_for(admin, leaver).json()["code"] == "heir_needed"
    reply = admin.post(f"/api/people/{leaver.email}/transfer", json={"email": heir.email})
    assert reply.json() == {"transferred": 1}


def forget_surveys(server):
    query(server.data, "DELETE FROM document_link")
    query(server.data, "UPDATE link_survey SET seq = seq - 1")


def test_only_a_deletion_waits_for_every_documents_links(tmp_path):
    with Server(tmp_path) as server:
        admin = server.person("Admin", admin=True)
        leaver = server.person("Leaver")
        admin.create(f"[Lease](/f/{keep(leaver, leaver.project('Papers'))})\n")
        for number in range(25):
            admin.create(f"# Minutes {number}\n")
        set_standing(admin, leaver, disabled=True)
        forget_surveys(server)
        assert got(admin, f"people/{leaver.email}/departure")["shared"] == []
        assert delete_for(admin, leaver).json()["code"] == "heir_needed"


@pytest.mark.parametrize(
    ("step", "failure", "refusal"),
    [
        ("storage.linking.document_links.save", StorageFailed.untranslated("Full."), StorageFailed),
        ("features.links.index.in_worker", Unreadable.untranslated("Damaged."), HeirNeeded),
    ],
)
async def test_a_survey_that_fails_erases_no_linked_file(tmp_path, step, failure, refusal):
    with Server(tmp_path) as server:
        admin = server.person("Admin", admin=True)
        leaver = server.person("Leaver")
        admin.create(f"[Lease](/f/{keep(leaver, leaver.project('Papers'))})\n")
        set_standing(admin, leaver, disabled=True)
        forget_surveys(server)
        async with services_of(server) as services:
            actor = await services[Accounts].find(admin.email)
            with patch(f"coscribe.{step}", side_effect=failure), pytest.raises(refusal):
                await services[AccountDeletion].delete_disabled(actor, leaver.email, None)
