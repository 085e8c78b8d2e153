"""Real files, in folders and with links between them, come back byte for byte by every way."""

import posixpath
from urllib.parse import quote

import pytest

from checks.shared_material import CORPUS, SHARED
from tests.notes import files_in, write_files
from tests.server.test_document_links import backlinks, exported, imported
from tests.server.test_folders_of_notes import photo
from tests.server_process import Server, coscribe


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="module")
def notes():
    """Each file links to the next in three spellings, and shows an image of another folder."""
    files = sorted(CORPUS.glob("*.md"))
    assert len(files) == 40
    paths = [file.name.replace("-", " é/", 2) for file in files]
    arranged = {"images/plan.jpg": photo("red")}
    for file, path, following in zip(files, paths, [*paths[1:], paths[0]], strict=True):
        link, image = (
            posixpath.relpath(target, posixpath.dirname(path))
            for target in (following, "images/plan.jpg")
        )
        links = f"[Next]({quote(link)}), [top](<./{link}#top>), [again][next-file] ![]({image})"
        arranged[path] = file.read_bytes() + f"\n\n{links}\n\n[next-file]: <{link}>\n".encode()
    return arranged


def assert_same(found, wanted):
    assert sorted(found) == sorted(wanted)
    assert [path for path in wanted if found[path] != wanted[path]] == []


def test_by_a_zip(server, notes):
    person = server.person("Zipper")
    project, ids = imported(person, notes)
    assert [path for path, document in ids.items() if not backlinks(person, document)] == []
    assert_same(exported(person, project), notes)


def test_by_the_commands_and_then_by_sync(server, notes, tmp_path):
    write_files(tmp_path / "in", notes)
    store = ("--project", "Corpus", "--data", server.data)
    account = ("--owner", server.person("Typist").email, *store)
    assert coscribe("import", tmp_path / "in", *account).returncode == 0
    assert coscribe("export", "--to", "md", "--out", tmp_path / "out", *store).returncode == 0
    assert_same(files_in(tmp_path / "out"), notes)

    assert coscribe("sync", tmp_path / "in", *account).stdout.startswith("Made 0 changes")
    edited = {path: data.replace(b" the ", b" THE ", 3) for path, data in notes.items()}
    write_files(tmp_path / "in", edited)
    result = coscribe("sync", tmp_path / "in", *account)
    assert result.stdout.endswith(" and 0 in the folder.\n"), result.stdout + result.stderr
    assert_same(files_in(tmp_path / "in"), edited)
    assert coscribe("sync", tmp_path / "new", "--init", *account).returncode == 0
    assert_same(files_in(tmp_path / "new"), edited)


def test_a_zip_that_was_reported(server):
    person = server.person("Gardener")
    upload = {"file": ("Garden.zip", (SHARED / "faults" / "linked-docs.zip").read_bytes())}
    made = person.post("/api/documents/import", files=upload).json()
    assert [each["name"] for each in made["failures"]] == ["prices.csv"]
    assert all(backlinks(person, each["id"]) for each in made["documents"])
    files = exported(person, made["project"]["id"])
    assert files.keys() == {"Index.md", "Rota list.md", "shed/Tools.md"}
    assert b"(./shed/Tools.md#rakes)" in files["Index.md"]
