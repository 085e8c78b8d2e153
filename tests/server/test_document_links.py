"""Links between documents last through imports, renamings, moves and exports."""

from io import BytesIO
from zipfile import ZipFile

from tests.office_files import zipped
from tests.sync_client import SyncClient

GARDEN = {
    "Index.md": "# Index\n\nSee [the rota](Rota%20list.md), [tools](./shed/Tools.md#rakes) and "
    "[the **rota** again](<./Rota list.md>), [prices](prices.csv).\n",
    "Rota list.md": "# Watering rota\n\nBack to [index][top].\n\n[top]: index.md\n",
    "shed/Tools.md": "# Tools\n\n## Rakes\n\n[Up](../Index.md)\n",
}


def imported(person, files, name="Garden.zip", **place):
    """Returns the project, and the id of each file's document."""
    upload = {"file": (name, zipped(files))}
    made = person.post("/api/documents/import", files=upload, params=place).raise_for_status()
    documents = made.json()["documents"]
    return documents[0]["project"]["id"], {each["file"]: each["id"] for each in documents}


def exported(person, project, format="md"):
    reply = person.get(f"/api/projects/{project}/export", params={"format": format})
    with ZipFile(BytesIO(reply.raise_for_status().content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def stored_text(person, document):
    return person.get(f"/api/documents/{document}/source").json()["markdown"]


def backlinks(person, document):
    while (found := person.get(f"/api/documents/{document}/backlinks").json())["behind"]:
        pass
    return [each["title"] for each in found["documents"]]


def destination(person, document, href):
    reply = person.get(f"/api/documents/{document}/destination", params={"href": href})
    return reply.json()["path"]


def test_links_between_imported_files_lead_to_their_documents(author):
    _, ids = imported(author, GARDEN)
    index = ids["Index.md"]
    assert f"[tools](/d/{ids['shed/Tools.md']}#rakes)" in stored_text(author, index)
    assert "(prices.csv)" in stored_text(author, index)
    assert backlinks(author, index) == ["Rota list", "Tools"]
    assert {path: author.markdown(key) for path, key in ids.items()} == GARDEN
    copy = author.post(f"/api/documents/{index}/duplicate").json()["id"]
    assert f"[the rota](/d/{ids['Rota list.md']})" in stored_text(author, copy)
    relations = ZipFile(BytesIO(author.export(index, "docx"))).read("word/_rels/document.xml.rels")
    assert f"{author.base_url}/d/{ids['Rota list.md']}".encode() in relations


def test_files_that_come_one_by_one_find_each_other(author):
    place = {"project_id": author.project("Garden")}
    ids = [
        author.post("/api/documents/import", files={"file": file}, params=place).json()["id"]
        for file in GARDEN.items()
    ]
    assert [backlinks(author, key) for key in ids] == [
        ["Rota list", "Tools"],
        ["Index"],
        ["Index"],
    ]


def test_a_link_never_finds_a_namesake_in_another_folder_or_of_another_person(author, colleague):
    colleague.post("/api/documents/import", files={"file": ("b.md", "Private")})
    loose = author.post("/api/documents/import", files={"file": ("a.md", "[b](b.md)")}).json()["id"]
    _, ids = imported(author, {"one/a.md": "[b](b.md)", "two/b.md": "B"})
    assert [destination(author, key, "b.md") for key in (loose, ids["one/a.md"])] == [None, None]
    assert destination(author, ids["one/a.md"], "../two/b.md") == f"/d/{ids['two/b.md']}"
    own = author.post("/api/documents/import", files={"file": ("b.md", "Mine")}).json()["id"]
    assert stored_text(author, loose) == f"[b](/d/{own})"


def test_a_zip_follows_moved_documents_and_renamed_headings(author):
    project, ids = imported(author, GARDEN)
    tools = ids["shed/Tools.md"]
    author.patch(f"/api/documents/{tools}", json={"project_id": project, "folder_id": None})
    author.edit(tools, ("## Rakes", "## Râteaux")).raise_for_status()
    author.create(f"# New (1)\n\n[Rota](/d/{ids['Rota list.md']})\n", project_id=project)
    files = exported(author, project)
    assert files["Index.md"].decode() == GARDEN["Index.md"].replace(
        "./shed/Tools.md#rakes", "Tools.md#râteaux"
    )
    assert b"[Up](Index.md)" in files["Tools.md"]
    assert b"[Rota](Rota%20list.md)" in files["New (1).md"]
    assert b'href="Index.html"' in exported(author, project, "html")["Tools.html"]


def test_backlinks_follow_the_text_and_name_only_what_the_asker_may_read(author, colleague):
    target = author.create("# Target\n")
    shared = author.create("# Shared\n\nNothing\n")
    private = author.create(f"# Private\n\n[It]({author.base_url}/d/{target})\n")
    author.share(target, colleague, "viewer")
    author.share(shared, colleague, "viewer")
    author.edit(shared, ("Nothing", f"[It](/d/{target}#target)")).raise_for_status()
    assert backlinks(author, target) == ["Private", "Shared"]
    assert backlinks(colleague, target) == ["Shared"]
    assert destination(colleague, shared, f"/d/{private}") is None
    author.edit(shared, (f"[It](/d/{target}#target)", "Gone")).raise_for_status()
    author.delete(f"/api/documents/{private}")
    assert backlinks(author, target) == []


def test_a_heading_keeps_its_links_through_several_renamings(author):
    plan = author.create("# Plan\n\nSee below.\n\n## Old\n\nText\n\n## Other\n\nMore\n")
    author.edit(plan, ("See below.", "See [it](#costs)."), ("## Old", "## Costs"))
    author.edit(plan, ("## Costs", "## Budget")).raise_for_status()
    with SyncClient(author, plan, tab="one") as typist:
        typist.type(" 2027", block=2)
        typist.until_saved()
    for former in ("#old", "#costs", "#budget-2027"):
        assert destination(author, plan, former) == f"/d/{plan}#budget-2027"
    assert "See [it](#budget-2027)." in author.markdown(plan)
    assert (
        "Coscribe-Warnings" not in author.get(f"/api/documents/{plan}/export?format=html").headers
    )


def test_an_export_does_not_tell_the_new_heading_of_a_document_that_is_not_shared(
    author, colleague
):
    private = author.create("## Staff\n\nText\n")
    notes = author.create(f"[Staff](/d/{private}#staff)\n")
    author.share(notes, colleague, "viewer")
    author.edit(private, ("## Staff", "## Dismissals")).raise_for_status()
    assert author.markdown(notes) == f"[Staff](/d/{private}#dismissals)\n"
    assert colleague.markdown(notes) == f"[Staff](/d/{private}#staff)\n"
