"""Folders, pins, copies, and files that become documents."""

import pytest

from tests.exporters.documents import picture
from tests.office_files import zipped
from tests.server_process import coscribe


def view(person, document):
    return person.get(f"/api/documents/{document}").json()


def folder_paths(person, project):
    listed = person.get("/api/projects").json()["projects"]
    folders = {f["id"]: f for each in listed if each["id"] == project for f in each["folders"]}

    def path(key):
        return f"{path(folders[key]['parent_id'])}/{folders[key]['name']}" if key else ""

    return {key: path(key) for key in folders}


def test_folders_nest_move_and_give_up_their_documents(author, colleague):
    project, other = author.project("School"), author.project("Other")
    author.put(f"/api/projects/{project}/shares/{colleague.email}", json={"role": "editor"})
    add = f"/api/projects/{project}/folders"
    year = author.post(add, json={"name": "2026"}).json()["id"]
    month = colleague.post(add, json={"name": "May", "parent_id": year}).json()["id"]
    document = author.create("Text", project_id=project, folder_id=year)
    path = f"/api/documents/{document}"

    assert colleague.patch(path, json={"project_id": project, "folder_id": month}).is_success
    assert colleague.patch(path, json={"project_id": None}).status_code == 403
    assert author.patch(path, json={"project_id": other, "folder_id": month}).status_code == 404
    assert author.patch(f"/api/folders/{year}", json={"parent_id": month}).status_code == 422
    author.patch(f"/api/folders/{month}", json={"name": "June"})
    assert folder_paths(colleague, project)[view(author, document)["folder_id"]] == "/2026/June"
    author.delete(f"/api/folders/{month}")
    assert view(author, document)["folder_id"] == year
    assert author.patch(path, json={"project_id": other}).json()["folder_id"] is None


def test_a_pin_is_one_persons_and_a_copy_is_ones_own(author, colleague):
    document = author.create("Plan\n====\n\nText\n", project_id=author.project("Private"))
    src = author.post(f"/api/documents/{document}/assets", files={"file": picture(4, 4)}).json()[
        "src"
    ]
    author.edit(document, ("Text", f"![Map]({src})"))
    author.share(document, colleague, "viewer")
    colleague.put(f"/api/documents/{document}/pin").raise_for_status()
    assert [view(each, document)["pinned"] for each in (author, colleague)] == [False, True]

    own, theirs = (
        each.post(f"/api/documents/{document}/duplicate").json() for each in (author, colleague)
    )
    assert (own["project"]["name"], theirs["project"], theirs["role"]) == ("Private", None, "owner")
    assert colleague.markdown(theirs["id"]) == author.markdown(document)
    author.delete(f"/api/documents/{document}")
    author.delete(f"/api/trash/{document}")
    assert colleague.get(f"/api/documents/{theirs['id']}/assets", params={"src": src}).is_success


@pytest.mark.parametrize("format", ["docx", "odt", "pdf", "html", "md"])
def test_an_imported_file_is_a_document_that_keeps_its_original(author, colleague, format):
    data = author.export(author.create("# Cantine\n\nLe menu change lundi.\n"), format)
    made = author.post("/api/documents/import", files={"file": (f"Menu.{format.upper()}", data)})
    document = made.raise_for_status().json()["id"]
    assert "Le menu change lundi." in author.markdown(document)
    assert document in [each["id"] for each in author.search("menu lundi")]
    author.share(document, colleague, "commenter")
    original = f"/api/documents/{document}/original"
    assert (author.get(original).content, colleague.get(original).status_code) == (data, 403)


def test_a_zip_becomes_a_project_with_its_folders_images_and_failures(server):
    person = server.person("Archivist")
    files = {
        "Notes/Mai/réunion.md": "# Réunion\n\n![Plan](../images/Le%20plan.PNG) ![](gone.png)\n",
        "Notes/images/le plan.png": picture(4, 4),
        "Notes/images/spare.png": picture(2, 2),
        "lettre.txt": "Madame,",
        "budget.docx": b"Not a Word file",
    }
    made = person.post("/api/documents/import", files={"file": ("École.zip", zipped(files))}).json()
    minutes, letter = made["documents"]
    assert (minutes["project"]["name"], letter["title"]) == ("École", "lettre")
    assert folder_paths(person, minutes["project"]["id"])[minutes["folder_id"]] == "/Notes/Mai"
    path = f"/api/documents/{minutes['id']}"
    assert person.get(f"{path}/assets", params={"src": "../images/Le%20plan.PNG"}).is_success
    (missing,) = person.get(f"{path}/import").json()["original"]["warnings"]
    assert "gone.png" in missing["message"]
    assert "spare.png" in made["warnings"][-1]["message"]

    assert person.post("/api/documents/import", files={"file": ("a.xlsx", b"")}).status_code == 422
    failures = person.get("/api/failed-imports").json()["failures"]
    assert [each["name"] for each in failures] == ["a.xlsx", "budget.docx"]
    person.delete(f"/api/failed-imports/{failures[0]['id']}")
    assert person.get("/api/failed-imports").json()["failures"] == made["failures"]


def test_markdown_picked_with_its_images_keeps_them(author):
    files = [("file", ("a.md", b"![](figures/map.png)")), ("file", ("map.png", picture(4, 4)))]
    made = author.post("/api/documents/import", files=files).json()
    assert made["warnings"] == []
    assert author.get(f"/api/documents/{made['id']}/assets?src=figures/map.png").is_success


def test_the_command_imports_a_folder_and_carries_on_past_a_bad_file(server, tmp_path):
    person, folder = server.person("Importer"), tmp_path / "papers" / "2026"
    folder.mkdir(parents=True)
    (folder / "minutes.md").write_text("# Minutes\n\n![](map.png)\n")
    (folder / "map.png").write_bytes(picture(4, 4))
    (folder / "broken.md").write_bytes(b"\0")
    options = ("--owner", person.email, "--project", "Papers", "--data", server.data)
    result = coscribe("import", folder.parent, *options)
    assert (result.returncode, result.stdout.splitlines()[-1]) == (
        1,
        "Imported 1 document; 1 failed.",
    )
    assert result.stderr.startswith("2026/broken.md: ")
    (made,) = person.get("/api/documents").json()["documents"]
    assert folder_paths(person, made["project"]["id"]) == {made["folder_id"]: "/2026"}
    assert person.get(f"/api/documents/{made['id']}/assets?src=map.png").is_success
