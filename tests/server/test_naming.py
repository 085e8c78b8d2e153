"""What documents and folders are called."""

import pytest

from tests import rich_store
from tests.server.test_upgrading import server_on
from tests.server_process import Person
from tests.stores import query
from tests.sync_client import SyncClient

MINUTES = "# Présents\n\nLa cantine ferme.\n"


def rename(person, document, title, **more):
    return person.patch(f"/api/documents/{document}", json={"title": title, **more})


def title(person, document):
    return person.get(f"/api/documents/{document}").json()["title"]


def imported(person, name, text=MINUTES, **place):
    sent = person.post("/api/documents/import", files={"file": (name, text.encode())}, params=place)
    return sent.raise_for_status().json()


def add_folder(person, project, name, parent=None):
    return person.post(f"/api/projects/{project}/folders", json={"name": name, "parent_id": parent})


def folder_names(person):
    (project,) = person.get("/api/projects").json()["projects"]
    return sorted(folder["name"] for folder in project["folders"])


def test_a_given_title_wins_everywhere_and_leaves_the_text(author, colleague):
    document = author.create(MINUTES)
    author.share(document, colleague)
    assert author.search("cantine")[0]["title"] == "Présents"

    renamed = rename(colleague, document, "  Conseil de\nfe\u0301vrier ").json()
    assert renamed["title"] == renamed["given_title"] == "Conseil de février"
    assert author.markdown(document) == MINUTES
    author.edit(document, ("Présents", "Absents")).raise_for_status()
    assert list(rich_store.titled(author)) == ["Conseil de février"]
    assert [found["title"] for found in author.search("fevrier")] == ["Conseil de février"]
    download = author.get(f"/api/documents/{document}/export")
    assert download.headers["Content-Disposition"].endswith("Conseil%20de%20f%C3%A9vrier.md")
    (notification,) = colleague.get("/api/notifications").json()["notifications"]
    assert notification["title"] == "Conseil de février"
    author.delete(f"/api/documents/{document}")
    assert author.get("/api/trash").json()["documents"][0]["title"] == "Conseil de février"
    author.post(f"/api/trash/{document}/restore")

    given_back = rename(author, document, None).json()
    assert (given_back["title"], given_back["given_title"]) == ("Absents", None)
    assert author.search("fevrier") == []


def test_those_who_have_it_open_are_told_of_a_new_title(author):
    document = author.create(MINUTES)
    with SyncClient(author, document, "tab") as client:
        rename(author, document, "Conseil")
        client.settle()
        assert "renamed" in [control["type"] for control in client.controls]


@pytest.mark.parametrize("bad", ["", " \n", "x" * 301, "a\0b"])
def test_a_bad_title_is_refused(author, bad):
    assert rename(author, author.create(), bad).json()["cause"]["key"] == "bad_title"


def test_only_editors_rename_and_a_refused_move_renames_nothing(author, colleague):
    document = author.create(MINUTES)
    author.share(document, colleague, "commenter")
    assert rename(colleague, document, "Mine").status_code == 403
    author.share(document, colleague, "editor")
    theirs = colleague.project("Theirs")
    assert rename(colleague, document, "Mine", project_id=theirs).status_code == 403
    assert title(author, document) == "Présents"

    project = author.project("Council")
    both = rename(author, document, "May", project_id=project).json()
    assert (both["title"], both["project"]["id"]) == ("May", project)
    assert rename(author, document, "June").json()["project"]["id"] == project
    for unclear in ({}, {"folder_id": None}, {"title": "July", "folder_id": None}):
        assert author.patch(f"/api/documents/{document}", json=unclear).status_code == 422


def test_an_imported_file_keeps_its_name_unless_its_front_matter_has_a_title(author):
    names = ["CR mars.md", "CR fe\u0301vrier.TXT", f"CR avril {'0a' * 16}.md"]
    made = [imported(author, name) for name in names]
    assert [document["title"] for document in made] == ["CR mars", "CR février", "CR avril"]
    assert [document["kind"] for document in made] == ["markdown", "text", "markdown"]
    assert author.markdown(made[0]["id"]) == MINUTES
    assert rename(author, made[0]["id"], None).json()["title"] == "Présents"
    declared = imported(author, "index.md", f"---\ntitle: Accueil\n---\n\n{MINUTES}")
    assert (declared["title"], declared["given_title"]) == ("Accueil", None)


def test_a_duplicate_is_named_as_a_copy_in_the_persons_language(author):
    def duplicate(document, **body):
        return author.post(f"/api/documents/{document}/duplicate", json=body or None).json()

    document = author.create(MINUTES)
    first = duplicate(document, language="fr")
    assert first["title"] == "Présents (copie)"
    assert author.markdown(first["id"]) == MINUTES
    assert [found["id"] for found in author.search("copie")] == [first["id"]]
    assert duplicate(first["id"], language="fr")["title"] == "Présents (copie 2)"
    assert duplicate(author.create())["title"] == "Untitled (copy)"
    rename(author, document, "x" * 300)
    assert duplicate(document)["title"] == "x" * 293 + " (copy)"


def test_sibling_folders_cannot_share_a_name(author):
    project = author.project("Council")
    summer = add_folder(author, project, "Été").json()["id"]
    refused = add_folder(author, project, "E\u0301TE\u0301")
    assert (refused.status_code, refused.json()["cause"]["key"]) == (409, "folder_name_taken")
    other = add_folder(author, project, "Ete").json()["id"]
    inner = add_folder(author, project, "été", other).json()["id"]
    assert author.patch(f"/api/folders/{other}", json={"name": "été"}).status_code == 409
    assert author.patch(f"/api/folders/{inner}", json={"parent_id": None}).status_code == 409
    assert author.patch(f"/api/folders/{summer}", json={"name": "ÉTÉ"}).status_code == 200
    assert imported(author, "e\u0301té/a.md", project_id=project)["folder_id"] == summer

    add_folder(author, project, "été (2)", other)
    add_folder(author, project, "Ete", other)
    author.delete(f"/api/folders/{other}").raise_for_status()
    assert folder_names(author) == ["Ete", "ÉTÉ", "été (2)", "été (3)"]


def test_an_upgrade_numbers_namesake_folders_and_describes_old_documents(tmp_path):
    server = server_on(rich_store.DUMPS / "0004.sql", tmp_path)
    for key, name in (("0", "2026"), ("1", "2026 (2)"), ("2", "Été"), ("3", "e\u0301te\u0301")):
        add = "INSERT INTO folder (id, project_id, name) SELECT :key, id, :name FROM project"
        query(server.data, add, key=key, name=name)
    with server:
        author = Person(server.url, "author@example.org", "Author")
        assert folder_names(author) == [
            "2026",
            "2026 (2)",
            "2026 (3)",
            "e\u0301te\u0301 (2)",
            "Été",
        ]
        assert query(server.data, "SELECT name FROM folder WHERE id = '0'") == [("2026 (3)",)]
        asked = {"order": "title", "template": "default"}
        listed = author.get("/api/documents", params=asked).json()["documents"]
        author.close()
    described = [(document["title"], document["kind"]) for document in listed]
    assert described == [("Chauffage", "text"), ("Minutes", "written"), ("Notes", "written")]
