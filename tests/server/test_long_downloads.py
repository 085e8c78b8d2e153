"""A download that outlasts its reader's access holds nothing that was written afterwards."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from io import BytesIO
from zipfile import ZipFile

import pytest

from tests.server_process import Person

SLOW_TO_PRINT = "A paragraph of some length, with **marks**.\n\n" * 1500


def text_of(zipped):
    with ZipFile(BytesIO(zipped)) as archive:
        return b"".join(map(archive.read, archive.namelist()))


@pytest.fixture
def reader(server, colleague):
    """The colleague, with a session that a test may end."""
    with closing(Person(server.url, colleague.email, colleague.name)) as person:
        yield person


@pytest.fixture
def project(author, reader):
    """Its id, and that of the document which its zip comes to last."""
    made = author.project("Payroll")
    author.put(f"/api/projects/{made}/shares/{reader.email}", json={"role": "viewer"})
    for _ in range(4):
        author.create(SLOW_TO_PRINT, project_id=made)
    return made, author.create("# Last\n\nNothing yet\n", project_id=made)


@contextmanager
def downloading(person, project_id):
    path = f"/api/projects/{project_id}/export"
    with ThreadPoolExecutor(1) as thread:
        download = thread.submit(person.get, path, params={"format": "html"})
        time.sleep(0.3)
        yield download
        assert not download.done(), "The download must still be under way."


def test_a_projects_zip_is_refused_to_someone_who_was_removed_meanwhile(author, reader, project):
    project_id, _ = project
    with downloading(reader, project_id) as download:
        author.delete(f"/api/projects/{project_id}/shares/{reader.email}").raise_for_status()
    assert download.result().status_code == 404


def test_a_projects_zip_is_refused_to_a_session_that_ended_meanwhile(reader, project):
    with downloading(reader, project[0]) as download:
        reader.delete("/api/session").raise_for_status()
    assert download.result().status_code == 401


def test_a_projects_zip_leaves_out_a_document_that_was_taken_out_meanwhile(author, reader, project):
    project_id, last = project
    with downloading(reader, project_id) as download:
        author.patch(f"/api/documents/{last}", json={"project_id": None}).raise_for_status()
    assert b"Nothing yet" not in text_of(download.result().raise_for_status().content)


def test_the_zip_of_ones_own_data_stops_with_the_account(server, colleague):
    leaver = server.person("Packing")
    for _ in range(3):  # Their originals fill the buffers, so the server waits for its reader.
        page = f"<p>Text</p><!-- {os.urandom(8_000_000).hex()} -->"
        leaver.post("/api/documents/import", files={"file": ("a.html", page)}).raise_for_status()
    last = leaver.create("# Shared\n\nNothing yet\n")
    leaver.share(last, colleague)
    leaver.post("/api/memories", json={"text": "A private fact"}).raise_for_status()

    with leaver.stream("GET", "/api/account/export") as download:
        admin = server.person("Admin", admin=True)
        admin.patch(f"/api/people/{leaver.email}", json={"disabled": True})
        colleague.edit(last, ("Nothing yet", "Written afterwards")).raise_for_status()
        zipped = download.read()
    assert b"Written afterwards" not in text_of(zipped)
    assert b"A private fact" not in text_of(zipped)
    assert b"session ended" in ZipFile(BytesIO(zipped)).read("errors.txt")


def test_the_zip_of_ones_own_data_leaves_out_a_project_that_was_lost_meanwhile(server, author):
    member, project = server.person("Uploader"), author.project("Payroll")
    share = f"/api/projects/{project}/shares/{member.email}"
    author.put(share, json={"role": "editor"})
    for name in ("a", "b", "c", "last"):
        upload = {"file": (f"{name}.bin", os.urandom(8_000_000) if name != "last" else b"Salaries")}
        member.post(f"/api/projects/{project}/files", files=upload).raise_for_status()
    with member.stream("GET", "/api/account/export") as download:
        pieces = download.iter_bytes()
        first = next(pieces)
        author.delete(share).raise_for_status()
        assert b"Salaries" not in text_of(first + b"".join(pieces))
