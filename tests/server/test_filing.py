"""Moving, tagging, deleting and downloading many documents in one request."""

from io import BytesIO
from types import SimpleNamespace
from zipfile import ZipFile

import pytest

from tests.rich_store import titled
from tests.stores import query


@pytest.fixture
def team(author, colleague):
    """The author is an editor of the colleague's project, and has each role on some document."""
    project = colleague.project("Council")
    colleague.put(f"/api/projects/{project}/shares/{author.email}", json={"role": "editor"})
    ids = {
        "Own": author.create(title="Own"),
        "Created": author.create(title="Created", project_id=project),
        "Editable": colleague.create(title="Editable", project_id=project),
        "Readable": colleague.create(title="Readable"),
        "Hidden": colleague.create(title="Hidden"),
    }
    colleague.share(ids["Readable"], author, "viewer")
    names = {document: name for name, document in ids.items()}

    def file(action, **body):
        """Gives the names of those done, and the cause of each refusal by name."""
        reply = author.post(f"/api/documents/{action}", json={"ids": [*names, *names], **body})
        assert "Hidden" not in reply.raise_for_status().text
        refused = {names[each["id"]]: each["cause"]["key"] for each in reply.json()["refused"]}
        return [names[document] for document in reply.json()["done"]], refused

    return SimpleNamespace(project=project, ids=ids, file=file)


def tag(person, *ids, **change):
    return person.post("/api/documents/tag", json={"ids": ids, **change})


def test_a_move_does_what_is_allowed_and_explains_the_rest(team, author, colleague):
    assert team.file("move", project_id=None) == (
        ["Own"],
        {
            "Created": "belongs_to_project",
            "Editable": "role_too_low",
            "Readable": "role_too_low",
            "Hidden": "no_such_document",
        },
    )
    folder = author.post(f"/api/projects/{team.project}/folders", json={"name": "A"}).json()["id"]
    done, _ = team.file("move", project_id=team.project, folder_id=folder)
    filed = {name for name, shown in titled(colleague).items() if shown["folder_id"] == folder}
    assert set(done) == filed == {"Own", "Created", "Editable"}

    closed = {"ids": [team.ids["Own"]], "project_id": colleague.project("Closed")}
    assert author.post("/api/documents/move", json=closed).status_code == 404


def test_deleting_many_is_for_their_owners_and_can_be_undone(team, author):
    done, refused = team.file("trash")
    assert (done, refused["Editable"]) == (["Own", "Created"], "role_too_low")
    assert titled(author).keys() == {"Editable", "Readable"}
    assert team.file("restore")[0] == ["Own", "Created"]
    assert len(titled(author)) == 4


def test_editors_set_tags_and_readers_see_only_those_of_what_they_read(team, author, colleague):
    tag(colleague, team.ids["Hidden"], add=["Secret", "BUDGET"])
    tag(colleague, team.ids["Readable"], add=["Été"])
    done, refused = team.file("tag", add=[" budget ", "Budget", "e\u0301te\u0301"])
    assert (done, refused["Readable"]) == (["Own", "Created", "Editable"], "role_too_low")
    assert titled(colleague)["Editable"]["tags"] == ["budget", "Été"]
    assert author.get("/api/tags").json()["tags"] == [
        {"name": "budget", "documents": 3},
        {"name": "Été", "documents": 4},
    ]
    tag(author, team.ids["Own"], remove=["ÉTÉ"])
    both = author.get("/api/documents", params={"tag": ["été", "budget"]}).json()["documents"]
    assert [document["title"] for document in both] == ["Editable", "Created"]


def test_too_much_is_refused_and_changes_nothing(author):
    document = author.create(title="Full")
    tag(author, document, add=[f"tag {number}" for number in range(20)])
    (refusal,) = tag(author, document, add=["a", "b"], remove=["tag 0"]).json()["refused"]
    assert refusal["cause"]["key"] == "too_many_tags"
    assert titled(author)["Full"]["tags"] == [f"tag {number}" for number in range(20)]
    assert tag(author, document, add=[" "]).status_code == 422
    assert tag(author, *[document] * 500).json()["done"] == [document]
    assert tag(author, *[document] * 501).status_code == 422


def test_a_zip_holds_what_one_may_read_and_says_what_it_lacks(team, server, author):
    author.patch(f"/api/documents/{team.ids['Own']}", json={"title": "Created"})
    reply = author.post("/api/documents/export", json={"ids": list(team.ids.values())})
    with ZipFile(BytesIO(reply.content)) as archive:
        files = {name: archive.read(name).decode() for name in archive.namelist()}
    assert sorted(files) == [
        "Council/Created.md",
        "Council/Editable.md",
        "Created.md",
        "Readable.md",
        "errors.txt",
    ]
    assert files["Created.md"] == "# Own\n"
    assert files["errors.txt"].startswith(f"{team.ids['Hidden']}: There is no such document")
    exported = "SELECT title FROM activity WHERE action = 'exported' AND project_id = :id"
    assert sorted(query(server.data, exported, id=team.project)) == [("Created",), ("Editable",)]
