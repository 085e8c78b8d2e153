"""A project's zip holds the files that it keeps, and they come back as files."""

import asyncio
import os
import tracemalloc
from functools import partial
from io import BytesIO
from zipfile import ZipFile

import pytest

from coscribe.access.accounts import Accounts
from coscribe.errors import Problem
from coscribe.features.exports.exporting import Export
from coscribe.features.exports.service import Downloads
from tests.kept_files import SPREADSHEET, add_folder, content, image, keep, names
from tests.notes import services_of
from tests.office_files import zipped
from tests.server.test_document_links import exported, imported, stored_text
from tests.server_process import coscribe

SCAN = b"%PDF-1.4 a signed lease"


@pytest.fixture
def project(author):
    made = author.project("Club")
    scans = add_folder(author, made, "Scans")
    lease = keep(author, made, "Bail signé.pdf", SCAN, folder_id=scans)
    budget = keep(author, made)
    text = f"# Index\n\n[Lease](/f/{lease}#page=2) [Budget](/f/{budget})\n"
    author.create(text, project_id=made, folder_id=add_folder(author, made, "Notes"))
    return made


def test_files_are_in_their_folders_and_links_lead_to_them(author, project):
    author.delete(f"/api/files/{keep(author, project, 'trashed.bin')}").raise_for_status()
    files = exported(author, project)
    assert files.keys() == {".kept-files", "Notes/Index.md", "Scans/Bail signé.pdf", "budget.xlsx"}
    assert (files["Scans/Bail signé.pdf"], files["budget.xlsx"]) == (SCAN, SPREADSHEET)
    links = "[Lease](../Scans/Bail%20signé.pdf#page=2) [Budget](../budget.xlsx)"
    assert links in files["Notes/Index.md"].decode()
    assert b'href="../budget.xlsx"' in exported(author, project, "html")["Notes/Index.html"]


@pytest.mark.parametrize("top", ["", "Unpacked/"])
def test_they_come_back_as_files_with_their_links(author, project, top):
    keep(author, project, "notes.md", b"Kept as it is")
    keep(author, project, "photo.png", image())
    files = exported(author, project)
    again, ids = imported(author, {top + path: data for path, data in files.items()}, "Club.zip")
    (index,) = ids.values()
    budget = stored_text(author, index).partition("[Budget](/f/")[2].rstrip(")\n")
    assert content(author, budget).content == SPREADSHEET
    back = exported(author, again)
    del back[".kept-files"], files[".kept-files"]
    assert back == {top + path: data for path, data in files.items()}


def test_a_file_takes_the_place_of_no_document_image_or_other_file(author):
    project, _ = imported(author, {"a.md": "![](p.png)", "b/c.md": "C", "p.png": image()})
    first, second = (keep(author, project, "A.md", data) for data in (b"First", b"Second"))
    keep(author, project, "p.png", b"Kept")
    keep(author, project, "b", b"No folder")
    author.create(f"# Z\n\n[1](/f/{first}) [2](/f/{second})\n", project_id=project)
    files = exported(author, project)
    kept = [files[path] for path in ("A (2).md", "A (3).md", "p.png", "b (2)")]
    assert kept == [b"First", b"Second", b"Kept", b"No folder"]
    assert b"[1](A%20%282%29.md) [2](A%20%283%29.md)" in files["Z.md"]
    assert files["a.md"].startswith(b"![](images/")


def test_a_zip_of_files_alone_comes_back_and_says_so(author):
    project, other = author.project("Scans"), author.project("Other")
    keep(author, project)
    upload = {"file": ("a.zip", zipped(exported(author, project)))}
    reply = author.post("/api/documents/import", files=upload, params={"project_id": other})
    assert (reply.status_code, reply.json()["documents"]) == (201, [])
    assert [warning["code"] for warning in reply.json()["warnings"]] == ["zip_of_files_only"]
    assert names(author, other) == ["budget.xlsx"]


def test_files_that_look_like_litter_come_back_under_their_names(author, project):
    for name in ("desktop.ini", "Thumbs.db", ".env", "~$notes.docx"):
        keep(author, project, name, b"Kept")
    again, ids = imported(author, exported(author, project) | {".DS_Store": b"Litter"})
    assert (names(author, again), len(ids)) == (names(author, project), 1)


def test_the_zip_can_leave_the_files_out(author, project):
    reply = author.get(f"/api/projects/{project}/export", params={"documents_only": True})
    assert ZipFile(BytesIO(reply.content)).namelist() == ["Notes/Index.md"]


def test_a_zip_that_is_too_large_is_told_the_way_out(author):
    reply = author.post("/api/documents/import", files={"file": ("a.zip", bytes(50_100_000))})
    assert reply.status_code == 413
    assert "with its documents only" in reply.json()["detail"]


async def test_a_person_has_two_zips_with_files_in_the_making_at_most(server, author, project):
    async with services_of(server) as services:
        actor = await services[Accounts].find(author.email)
        download = partial(services[Downloads].project, actor, project, Export(["md"]))
        ended = await asyncio.gather(*(download() for _ in range(3)), return_exceptions=True)
        ended.append(await download())
    refusals = [each.status for each in ended if isinstance(each, Problem)]
    for each in ended:
        if not isinstance(each, Problem):
            each.file.close()
    assert refusals == [429]


def test_the_zip_is_not_held_in_memory(server, author):
    project = author.project("Scans")
    for _ in range(12):
        keep(author, project, "scan.bin", os.urandom(1_000_000))

    async def measured():
        async with services_of(server) as services:
            actor = await services[Accounts].find(author.email)
            downloads = services[Downloads]
            tracemalloc.start()
            try:
                with (await downloads.project(actor, project, Export(["md"]))).file as file:
                    return file.seek(0, os.SEEK_END), tracemalloc.get_traced_memory()[1]
            finally:
                tracemalloc.stop()

    size, peak = asyncio.run(measured())
    assert size > 12_000_000 > peak * 1.5


def test_the_command_says_that_it_leaves_them_out(server, project, tmp_path):
    call = ("--project", project, "--to", "md", "--out", tmp_path, "--data", server.data)
    assert "leaves out 2 kept files" in coscribe("export", *call).stderr
