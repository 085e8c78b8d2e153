from concurrent.futures import ThreadPoolExecutor

import pytest

from coscribe.sync import wire
from tests.sync_client import SyncClient

MEETING = "The meeting is on Monday.\n\nBring a pen.\n"


def act(person, edit, verb, **body):
    return person.post(f"/api/edits/{edit['id']}/{verb}", json=body)


def test_several_changes_arrive_as_one_update(author):
    document = author.create(MEETING)
    with SyncClient(author, document) as client:
        response = author.edit(document, ("Monday", "Friday"), ("a pen", "a **cake**"))
        client.until(lambda: client.updates)
        assert client.markdown() == "The meeting is on Friday.\n\nBring a **cake**.\n"
    assert (response.status_code, response.json()["status"]) == (201, "applied")


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (("Sunday", "x"), "missing_target"),
        ((".", "!"), "ambiguous_target"),
        (("Bring", "```\nBring"), "unsafe_change"),
    ],
)
def test_one_bad_change_refuses_them_all(author, change, code):
    document = author.create(MEETING)
    response = author.edit(document, ("Monday", "Friday"), change)
    assert (response.status_code, response.json()["code"]) == (422, code)
    assert response.headers["content-type"] == "application/problem+json"
    assert author.markdown(document) == MEETING


def test_undo_keeps_what_a_colleague_typed_and_can_be_redone(author):
    document = author.create(MEETING)
    edit = author.edit(document, ("Monday", "Friday")).json()
    with SyncClient(author, document, "tab") as colleague:
        colleague.type(" (room 4)", after="meeting")
        colleague.until_saved()
    assert act(author, edit, "undo").json()["status"] == "undone"
    assert author.markdown(document).startswith("The meeting (room 4) is on Monday.")
    assert act(author, edit, "undo").status_code == 409
    assert act(author, edit, "accept").json()["status"] == "applied"
    assert author.markdown(document).startswith("The meeting (room 4) is on Friday.")


def test_undo_reports_a_conflict_rather_than_guess(author):
    document = author.create(MEETING)
    edit = author.edit(document, ("Monday", "Friday")).json()
    author.edit(document, ("Friday", "Sunday"))
    response = act(author, edit, "undo")
    assert (response.status_code, response.json()["code"]) == (409, "edit_conflict")
    assert "Sunday" in author.markdown(document)
    assert author.get(f"/api/edits/{edit['id']}").json()["status"] == "applied"


def test_a_proposal_changes_nothing_until_accepted_in_whole_or_part(author):
    document = author.create(MEETING)
    refused = author.edit(document, ("meeting", "party"), propose=True).json()
    edit = author.edit(document, ("Monday", "Friday"), ("pen", "cake"), propose=True).json()
    assert (edit["status"], author.markdown(document)) == ("proposed", MEETING)
    assert act(author, refused, "reject").json()["status"] == "rejected"
    assert act(author, refused, "accept").status_code == 409
    accepted = act(author, edit, "accept", only=[1]).json()
    assert [each["status"] for each in accepted["changes"]] == ["proposed", "applied"]
    (place,) = author.get(f"/api/edits/{edit['id']}/preview").json()["changes"]
    assert (place["number"], place["index"]) == (0, 0)
    assert place["splices"] == [{"from": 19, "to": 25, "text": "Friday"}]
    assert act(author, edit, "reject", only=[1]).status_code == 409
    assert act(author, edit, "reject").json()["status"] == "applied"
    assert author.markdown(document) == MEETING.replace("pen", "cake")
    act(author, edit, "undo").raise_for_status()
    assert author.markdown(document) == MEETING


def test_an_edit_that_rebuilds_a_block_waits_for_its_typist_to_pause(author):
    document = author.create("Target line\n\nOther\n")
    with SyncClient(author, document, "tab") as typist, ThreadPoolExecutor(1) as pool:
        for count in range(150):
            typist.type(" x")
            typist.until_saved()
            if count == 5:
                response = pool.submit(author.edit, document, ("Target", "## Target"))
        response.result().raise_for_status()
    assert author.markdown(document) == f"## Target line{' x' * 150}\n\nOther\n"


def test_a_mistyped_option_applies_nothing(author):
    assert author.edit(author.create(MEETING), ("pen", "cake"), proposed=True).status_code == 422


def test_of_two_edits_to_one_word_the_second_finds_it_gone(author):
    document = author.create(MEETING)
    with ThreadPoolExecutor(4) as pool:
        responses = pool.map(lambda day: author.edit(document, ("Monday", day)), "ABCD")
        assert sorted(each.status_code for each in responses) == [201, 422, 422, 422]


def test_only_the_askers_tab_gets_the_edit_as_its_own_and_reports_its_undo(author, colleague):
    document = author.create(MEETING)
    author.share(document, colleague)
    with (
        SyncClient(colleague, document, "tab") as other,
        SyncClient(author, document, "tab") as tab,
    ):
        edit = author.edit(document, ("Monday", "Friday"), tab="tab").json()
        for client in (tab, other):
            client.until(lambda c=client: "Friday" in c.markdown())
        tab.settle()
        assert (tab.own_edits, tab.updates) == ([edit["id"]], 0)
        assert (other.own_edits, other.updates) == ([], 1)
        tab.send(wire.EDIT_REPORT, 1, edit["id"], 0)
        other.until(
            lambda: {"type": "edit", "id": edit["id"], "status": "undone"} in other.controls
        )
    assert author.get(f"/api/edits/{edit['id']}").json()["status"] == "undone"


@pytest.mark.parametrize(
    "changes", [[], [{"find": "a"}], [{"find": "a", "replace": "b", "in": "c"}], "text"]
)
def test_malformed_changes_are_named(author, changes):
    response = author.post(
        f"/api/documents/{author.create(MEETING)}/edits", json={"changes": changes}
    )
    assert response.status_code == 422
    assert "changes" in response.json()["detail"]
