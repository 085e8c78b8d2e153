"""A folder of notes comes back with the same paths, names and bytes."""

import asyncio
from io import BytesIO
from urllib.parse import quote
from zipfile import ZipFile

import pytest
from PIL import Image

from coscribe.access.accounts import Accounts
from coscribe.documents.filing import markdown_name
from coscribe.documents.service import Documents
from coscribe.features.exports.exporting import Export
from coscribe.features.exports.service import Downloads
from tests.notes import files_in, services_of, write_files
from tests.office_files import zipped
from tests.server.test_document_links import exported, imported, stored_text
from tests.server_process import coscribe
from tests.stores import query


def photo(colour, format="JPEG"):
    file = BytesIO()
    Image.new("RGB", (4, 4), colour).save(file, format, comment=b"Taken at home")
    return file.getvalue()


NOTES = {
    "README.MD": "\ufeff# Présents\r\n\r\n* [5](2026/Q&A%20mai.md)\r\n\r\n![](a.jpg)\r\n".encode(),
    "README.txt": "Présents : 3 °C\n".encode("cp1252"),
    "a.jpg": photo("red"),
    "2026/Q&A mai.md": "# Présents\n\n![](a.jpg) ![](../a.jpg) <img src='é/b.gif'>\n".encode(),
    "2026/v1.2.markdown": "\ufeff# Présents\n\n[Up](../README.MD#présents)\n".encode("utf-16-le"),
    "2026/a.jpg": photo("blue"),
    "2026/é/b.gif": photo("green", "GIF"),
}


def test_a_zip_comes_back_as_it_was(author):
    project, _ = imported(author, NOTES)
    assert exported(author, project) == NOTES


def test_a_folder_comes_back_from_the_commands_which_name_unused_images(author, server, tmp_path):
    write_files(tmp_path / "in", NOTES | {"2026/spare.png": photo("red", "PNG")})
    options = ("--project", author.project("Notes"), "--data", server.data)
    result = coscribe("import", tmp_path / "in", "--owner", author.email, *options)
    assert f'left out: "{tmp_path / "in/2026/spare.png"}"' in result.stderr
    coscribe("export", "--to", "md", "--out", tmp_path / "out", *options)
    assert files_in(tmp_path / "out") == NOTES


def test_a_reader_gets_images_without_their_metadata(author, colleague):
    project, _ = imported(author, NOTES)
    author.put(f"/api/projects/{project}/shares/{colleague.email}", json={"role": "viewer"})
    files = exported(colleague, project)
    assert {"a.jpg", "2026/a.jpg"} < files.keys()
    assert b"Taken at home" not in b"".join(files.values())


@pytest.mark.parametrize(
    ("name", "top"), [("garden.zip", ""), ("Garden (1).zip", ""), ("Archive.zip", "Garden/")]
)
def test_a_zip_of_one_folder_is_not_nested_twice(author, name, top):
    project, _ = imported(author, {"Garden/a.md": "A", "Garden/shed/b.md": "B"}, name)
    assert exported(author, project).keys() == {f"{top}a.md", f"{top}shed/b.md"}


def test_a_missing_image_is_not_replaced_and_every_image_left_out_is_named(author):
    spare = {f"other/{number}.jpg": photo("red") for number in range(12)}
    upload = {"file": ("a.zip", zipped({"notes/a.md": "![](0.jpg)"} | spare))}
    made = author.post("/api/documents/import", files=upload).json()
    missing, unused = (warning["message"] for warning in made["warnings"])
    assert '"0.jpg" is missing' in missing
    assert all(path in unused for path in spare)


def test_two_images_that_want_one_path_both_go_out(author):
    project, ids = imported(author, NOTES)
    moved = ids["2026/Q&A mai.md"]
    author.patch(f"/api/documents/{moved}", json={"project_id": project, "folder_id": None})
    files = exported(author, project)
    assert files["a.jpg"] == NOTES["a.jpg"]
    shown = [part.partition(")")[0] for part in files["Q&A mai.md"].decode().split("![](")[1:]]
    assert [path in files and path.startswith("images/") for path in shown] == [True, True]


def test_no_name_leads_out_of_the_zip_or_replaces_another(author):
    project = author.project("Names")
    folder = author.post(f"/api/projects/{project}/folders", json={"name": "../up"}).json()["id"]
    for title in ("Plan", "plan"):
        author.create(title=title, project_id=project, folder_id=folder)
    assert exported(author, project).keys() == {"-up/Plan.md", "-up/plan (2).md"}


def test_a_selection_holds_what_the_asker_may_read_and_no_private_folder(author, colleague, server):
    _, ids = imported(author, {"a/b/one.md": "[2](c/two.md)", "a/b/c/two.md": "2", "three.md": "3"})
    chosen = [ids["a/b/one.md"], ids["a/b/c/two.md"]]
    for document in chosen:
        author.share(document, colleague, "viewer")

    async def selection(person, document_ids):
        async with services_of(server) as services:
            actor = await services[Accounts].find(person.email)
            made = await services[Downloads].selection(actor, document_ids, Export(["md"]))
        with made.file, ZipFile(made.file) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    assert asyncio.run(selection(author, chosen)).keys() == {"one.md", "c/two.md"}
    theirs = asyncio.run(selection(colleague, list(ids.values())))
    assert theirs.pop("errors.txt").decode().startswith(f"{ids['three.md']}: There is no such")
    assert theirs == {"one.md": b"[2](two.md)", "two.md": b"2"}
    logged = "SELECT item_id FROM activity WHERE action = 'exported' AND item_id = :id"
    assert len(query(server.data, logged, id=chosen[0])) == 2


def test_a_document_that_is_erased_during_a_zip_is_left_out(author, server, monkeypatch):
    project, ids = imported(author, {"a.md": "A", "b.md": "B", "c.md": "C"})
    load = Documents.load

    async def load_too_late(self, document_id):
        if document_id == ids["b.md"]:
            author.delete(f"/api/documents/{document_id}").raise_for_status()
            author.delete(f"/api/trash/{document_id}").raise_for_status()
        return await load(self, document_id)

    async def download():
        async with services_of(server) as services:
            actor = await services[Accounts].find(author.email)
            return await services[Downloads].project(actor, project, Export(["md"]))

    monkeypatch.setattr(Documents, "load", load_too_late)
    with asyncio.run(download()).file as file:
        assert ZipFile(file).namelist() == ["a.md", "c.md"]


def test_each_path_that_will_not_come_back_is_named_and_links_follow_the_paths_sent(author):
    paths = ["Docs/a.md", "docs/a.md", "docs/b.md", "x  y/c.md", "Plan.md", "plan.md"]
    files = dict.fromkeys([*paths, "d/" * 21 + "deep.md"], "Text")
    files["index.md"] = " ".join(f"[{path}]({quote(path)})" for path in paths)
    made = author.post("/api/documents/import", files={"file": ("a.zip", zipped(files))}).json()
    assert [(each["code"], each["message"].split('"')[1]) for each in made["warnings"]] == [
        ("folder_renamed", "docs"),
        ("folder_renamed", "x  y"),
        ("name_differs_by_case", "plan.md"),
        ("folder_too_deep", "d/" * 20 + "d"),
    ]
    ids = {each["file"]: each["id"] for each in made["documents"]}
    linked = " ".join(f"[{path}](/d/{ids[path]})" for path in paths)
    assert stored_text(author, ids["index.md"]).strip() == linked


def test_a_later_file_links_to_documents_by_the_paths_that_an_export_gives_them(author):
    project, ids = imported(author, {"old.md": "Old", "x  y/c.md": "C"})
    author.patch(f"/api/documents/{ids['old.md']}", json={"title": "New"}).raise_for_status()
    _, second = (author.create("# Minutes\n", project_id=project) for _ in "12")
    index = "[1](New.md) [2](<Minutes (2).md>) [3](<x  y/c.md>)"
    _, later = imported(author, {"index.md": index}, project_id=project)
    linked = f"[1](/d/{ids['old.md']}) [2](/d/{second}) [3](/d/{ids['x  y/c.md']})"
    assert stored_text(author, later["index.md"]).strip() == linked


def test_a_file_keeps_its_name_until_its_document_is_given_another():
    assert markdown_name("PV  mai?.txt", "PV mai?") == "PV  mai?.txt"
    assert markdown_name("PV mai.txt", "Juin: 1/2") == "Juin- 1-2.txt"
    assert markdown_name("PV mai.docx", None) == "PV mai.md"
