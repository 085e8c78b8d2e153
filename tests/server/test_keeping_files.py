"""A project's files follow the rules of its documents, and none is lost on the way."""

import random
from contextlib import closing

import httpx
import pytest

from coscribe.features.account import queries as account_queries
from coscribe.features.trash.service import Trash
from coscribe.storage.files import contents
from coscribe.storage.store import Store
from coscribe.wiring import open_services
from tests.kept_files import SPREADSHEET, add_folder, add_member, content, keep, names, upload
from tests.server.test_own_data import delete, own_data
from tests.stores import POSTGRESQL, query, url_of, using_store


@pytest.fixture
def project(author, colleague):
    """The author owns it, and the colleague edits it."""
    made = author.project("Council")
    add_member(author, made, colleague)
    return made


def change(person, file, **values):
    return person.patch(f"/api/files/{file}", json=values)


def trashed(person):
    files = person.get("/api/trash/files").json()["files"]
    return [(file["name"], file["erasable"]) for file in files]


def logged(server, file):
    lines = "SELECT action, title FROM activity WHERE item_kind = 'file' AND item_id = :file"
    return query(server.data, f"{lines} ORDER BY created_at", file=file)


def test_a_list_is_by_name_and_by_place_and_can_be_searched(author, project):
    folder = add_folder(author, project, "Accounts")
    for name in ("facture 10.pdf", "Zèbre 100%.png", "Facture 2.pdf", "école.ods"):
        keep(author, project, name)
    keep(author, project, "bilan.ods", folder_id=folder)
    deep = upload(author, project, "mars.ods", folder_id=folder, subfolders="../2026/T1").json()

    at_top = ["école.ods", "Facture 2.pdf", "facture 10.pdf", "Zèbre 100%.png"]
    assert names(author, project, top=True) == at_top
    assert names(author, project, folder_id=folder) == ["bilan.ods"]
    assert len(names(author, project)) == 6
    assert names(author, project, q="ODS Ecol") == ["école.ods"]
    assert names(author, project, q="%") == ["Zèbre 100%.png"]
    folders = {
        each["name"]: each for each in author.get("/api/projects").json()["projects"][0]["folders"]
    }
    assert (folders.keys(), deep["folder_id"]) == ({"Accounts", "2026", "T1"}, folders["T1"]["id"])
    assert names(author) == []

    elsewhere = add_folder(author, author.project("Other"), "Elsewhere")
    assert upload(author, project, folder_id=elsewhere).status_code == 404
    for wrong in ({"cursor": "a-b"}, {"limit": 0}, {"limit": 501}):
        assert author.get(f"/api/projects/{project}/files", params=wrong).status_code == 422


def test_pages_give_each_file_once_while_others_come_and_go(author, project):
    rng = random.Random(3)
    staying = {keep(author, project, rng.choice(["a", "É", "b 1", "é"])) for _ in range(12)}
    seen, cursor = [], ""
    while cursor is not None:
        page = author.get(f"/api/projects/{project}/files?limit=3&cursor={cursor}").json()
        seen += [file["id"] for file in page["files"]]
        cursor = page["next"]
        author.delete(f"/api/files/{seen[-1]}").raise_for_status()
        author.delete("/api/trash").raise_for_status()
        keep(author, project, "0 comes first")
    assert sorted(seen) == sorted(staying)


def test_editors_rename_and_file_but_only_an_owner_takes_out(server, author, colleague, project):
    file, folder = keep(colleague, project), add_folder(author, project, "Accounts")
    changed = change(colleague, file, name=" Bilan  2026.xlsx", folder_id=folder).json()
    assert (changed["name"], changed["folder_id"]) == ("Bilan 2026.xlsx", folder)
    assert change(colleague, file, name="Bilan.xlsx").json()["folder_id"] == folder
    assert names(author, project, q="bilan.") == ["Bilan.xlsx"]
    theirs = colleague.project("Theirs")
    for wrong, status in [
        ({"project_id": None}, 403),
        ({"project_id": theirs}, 403),
        ({"name": "a/b"}, 422),
        ({"name": "Half done", "folder_id": add_folder(colleague, theirs, "Inside")}, 404),
    ]:
        assert change(colleague, file, **wrong).status_code == status
    assert change(author, file, project_id=theirs).status_code == 404

    assert change(author, file, project_id=None).json()["project"] is None
    assert (names(author), content(colleague, file).status_code) == (["Bilan.xlsx"], 404)
    change(author, file, project_id=project).raise_for_status()
    assert content(colleague, file).content == SPREADSHEET
    assert logged(server, file) == [("moved_out", "Bilan.xlsx"), ("moved_in", "Bilan.xlsx")]


def test_an_uploader_trashes_and_restores_and_only_an_owner_erases(
    server, author, colleague, project
):
    file, others = keep(colleague, project), keep(author, project, "statutes.pdf")
    assert colleague.delete(f"/api/files/{others}").status_code == 403
    colleague.delete(f"/api/files/{file}").raise_for_status()
    author.delete(f"/api/files/{others}").raise_for_status()
    assert (content(author, file).status_code, names(author, project)) == (404, [])
    assert author.get(f"/api/files/{file}").status_code == 404
    assert trashed(colleague) == [("budget.xlsx", False)]
    assert trashed(author) == [("statutes.pdf", True), ("budget.xlsx", True)]

    assert colleague.post(f"/api/trash/{others}/restore").status_code == 404
    assert colleague.delete(f"/api/trash/{others}").status_code == 404
    assert colleague.delete(f"/api/trash/{file}").status_code == 403
    colleague.delete("/api/trash").raise_for_status()
    colleague.post(f"/api/trash/{file}/restore").raise_for_status()
    assert content(author, file).content == SPREADSHEET
    assert author.delete(f"/api/trash/{file}").status_code == 404

    author.delete(f"/api/files/{file}").raise_for_status()
    author.delete(f"/api/trash/{file}").raise_for_status()
    assert trashed(author) == [("statutes.pdf", True)]
    assert query(server.data, "SELECT 1 FROM file_part WHERE file_id = :file", file=file) == []
    actions = ("trashed", "restored", "trashed", "deleted")
    assert logged(server, file) == [(action, "budget.xlsx") for action in actions]


def test_a_link_opens_the_files_of_its_project_and_a_documents_share_opens_none(
    server, author, project
):
    file, outsider = keep(author, project), server.person("Outsider")
    document = author.create(f"[Budget](/f/{file})", project_id=project)
    author.share(document, outsider)
    assert "not shared with you" in content(outsider, file).json()["detail"]
    for subject, status in ((f"documents/{document}", 404), (f"projects/{project}", 200)):
        link = author.post(f"/api/{subject}/links", json={}).json()
        bearer = {"Authorization": f"Bearer {link['path'].partition('#')[2]}"}
        with httpx.Client(base_url=server.url, headers=bearer) as guest:
            assert content(guest, file).status_code == status
            assert "Author" not in guest.get(f"/api/files/{file}").text
            author.delete(f"/api/links/{link['id']}").raise_for_status()
            assert content(guest, file).status_code == 401


def test_a_file_outlasts_its_folder_its_uploader_and_its_project(
    server, author, colleague, project
):
    above = add_folder(author, project, "Accounts")
    folder = add_folder(author, project, "2026", above)
    file, binned = (keep(colleague, project, name, folder_id=folder) for name in ("a", "binned"))
    colleague.delete(f"/api/files/{binned}").raise_for_status()
    author.delete(f"/api/folders/{folder}").raise_for_status()
    assert names(author, project, folder_id=above) == ["a"]

    author.delete(f"/api/projects/{project}/shares/{colleague.email}").raise_for_status()
    assert (content(colleague, file).status_code, trashed(colleague)) == (404, [])
    assert not any(name.startswith(("files/", "trash/")) for name in own_data(colleague))
    assert delete(colleague).status_code == 204
    assert author.get(f"/api/files/{file}").json()["uploader"] == "—"

    author.delete(f"/api/projects/{project}").raise_for_status()
    author.post(f"/api/trash/{binned}/restore").raise_for_status()
    assert names(author) == ["a", "binned"]
    successor = author.project("New council")
    change(author, file, project_id=successor).raise_for_status()
    assert (names(author, successor), content(author, file).content) == (["a"], SPREADSHEET)


def test_a_persons_files_are_in_their_data_and_only_their_own_are_erased_with_them(
    server, author, colleague, project
):
    folder = add_folder(author, project, "Accounts")
    for_team = [keep(colleague, project, folder_id=folder) for _ in range(2)]
    keep(author, project, "not theirs.pdf")
    former, alone = colleague.project("Former"), colleague.project("Alone")
    private = [keep(colleague, former, name, b"A private payslip") for name in ("pay.pdf", "old")]
    private.append(keep(colleague, alone, "diary.txt", b"A private payslip"))
    colleague.delete(f"/api/files/{private[1]}").raise_for_status()
    colleague.delete(f"/api/projects/{former}").raise_for_status()

    zipped = own_data(colleague)
    assert {name: data for name, data in zipped.items() if "/" in name} == {
        "files/Council/Accounts/budget.xlsx": SPREADSHEET,
        "files/Council/Accounts/budget (2).xlsx": SPREADSHEET,
        **dict.fromkeys(
            ["files/pay.pdf", "files/Alone/diary.txt", "trash/old"], b"A private payslip"
        ),
    }

    assert delete(colleague).status_code == 204
    assert [content(author, file).content for file in for_team] == [SPREADSHEET] * 2
    assert not {(file,) for file in private} & set(query(server.data, "SELECT id FROM kept_file"))
    if not POSTGRESQL:
        stored = b"".join(each.read_bytes() for each in server.data.glob("*.sqlite3*"))
        assert not any(word in stored for word in (b"private payslip", b"diary.txt"))


async def test_an_erasure_of_files_that_was_cut_short_is_finished(server, author, monkeypatch):
    file = keep(author, author.project("Alone"))
    using_store(server.data, monkeypatch)
    async with open_services(server.data) as services:
        account_id = author.get("/api/session").json()["id"]
        await services[Store].write(account_queries.remove_account, account_id)
        await services[Trash].keep_up()
    assert (file,) not in query(server.data, "SELECT id FROM kept_file")


async def test_a_projects_files_are_read_one_at_a_time_for_its_zip(server, author, project):
    folder = add_folder(author, project, "Accounts")
    keep(author, project, "a", b"First", folder_id=folder)
    leaving = [keep(author, project, name) for name in "bc"]
    keep(author, project, "d", b"Last")
    with closing(Store(server.data, url_of(server.data))) as store:
        reading = contents.of_project(store, project)
        read = [await anext(reading)]
        author.delete(f"/api/files/{leaving[0]}").raise_for_status()
        change(author, leaving[1], project_id=None).raise_for_status()
        read += [found async for found in reading]
    found = [(file.name, file.folder_id, data) for file, data in read]
    assert found == [("a", folder, b"First"), ("d", None, b"Last")]
