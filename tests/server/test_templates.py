import io
import tomllib
from zipfile import ZipFile

import pytest
from PIL import Image

from tests.exported_text import exported_text
from tests.server_process import coscribe

RED = {"colors.headings": "red"}


def restyle(person, document, **body):
    return person.post(f"/api/documents/{document}/look", json=body)


def look(person, document):
    return person.get(f"/api/documents/{document}/look").raise_for_status().json()


def filled(person, document):
    return {
        each["key"]: each["value"] for each in look(person, document)["fields"] if each["value"]
    }


def upload(person, document, color="navy"):
    Image.new("RGB", (40, 20), color).save(data := io.BytesIO(), "PNG")
    sent = person.post(f"/api/documents/{document}/assets", files={"file": data.getvalue()})
    return sent.raise_for_status().json()["src"]


def test_a_change_of_look_is_an_edit_that_is_described_and_can_be_undone(author):
    document, other = author.create("# Minutes\n"), author.create("# Other\n")
    edit = restyle(author, document, set=RED).json()
    described = {"key": "colors.headings", "before": "#1b3a5c", "after": "#ff0000"}
    assert edit["changes"] == [
        {
            "diff": [],
            "look": [{"kind": "parameter", "label": None, **described}],
            "status": "applied",
        }
    ]
    assert look(author, document)["styles"]["heading1"]["color"] == "#ff0000"
    assert look(author, other)["styles"]["heading1"]["color"] == "#1b3a5c"
    author.post(f"/api/edits/{edit['id']}/undo").raise_for_status()
    assert author.markdown(document) == "# Minutes\n"


def test_fields_are_kept_per_template(author):
    document = author.create("Text\n")
    restyle(author, document, template="minutes", fields={"place": "Room 4", "date": "2 May"})
    restyle(author, document, template="protocol", fields={"version": 3})
    assert filled(author, document) == {"version": "3"}
    restyle(author, document, template="minutes")
    assert filled(author, document) == {"date": "2 May", "place": "Room 4"}


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ({"set": {"colors.heading": "red"}}, "the nearest is colors.headings"),
        ({"set": {"colors.heading": None}}, "the nearest is colors.headings"),
        ({"set": {"colors.headings": ["red"]}}, "colors.headings cannot be"),
        ({"set": {"stylesheet": "../../secret.css"}}, "the CSS itself"),
        ({"fields": {"recipient": "The council"}}, "has no field 'recipient'"),
        ({"template": "poster"}, "choose among default, report"),
    ],
)
def test_a_wrong_look_is_refused_and_changes_nothing(author, body, said):
    document = author.create("Text\n")
    refusal = restyle(author, document, **body)
    assert (refusal.status_code, refusal.json()["code"]) == (422, "bad_template")
    assert said in refusal.json()["detail"]
    assert author.markdown(document) == "Text\n"


def test_an_edit_of_the_text_cannot_break_the_look(author):
    document = author.create("---\ncoscribe:\n  template: minutes\n---\n\nText\n")
    assert author.edit(document, ("minutes", "poster")).json()["code"] == "bad_template"


def test_changes_of_look_merge_key_by_key(author):
    document = author.create("Text\n")
    proposal = restyle(author, document, set=RED, propose=True).json()["id"]
    restyle(author, document, template="minutes")
    date = restyle(author, document, fields={"date": "2 May"}).json()["id"]
    place = restyle(author, document, fields={"place": "Hall"}).json()["id"]
    author.post(f"/api/edits/{proposal}/accept").raise_for_status()
    author.post(f"/api/edits/{date}/undo").raise_for_status()
    assert (filled(author, document), look(author, document)["overridden"]) == (
        {"place": "Hall"},
        [*RED],
    )
    restyle(author, document, fields={"place": "Annex"})
    assert author.post(f"/api/edits/{place}/undo").status_code == 409


def test_a_merge_of_front_matter_keeps_each_line_as_it_was_written(author):
    document = author.create(
        "---\ndraft: true\ncoscribe:\n  # Ours\n  template: report\n---\n\nText\n"
    )
    proposal = author.edit(document, ("draft: true", "draft: false\ntags: []"), propose=True).json()
    first = restyle(author, document, set=RED).json()["id"]
    restyle(author, document, set={"colors.links": "green"})
    author.post(f"/api/edits/{proposal['id']}/accept").raise_for_status()
    author.post(f"/api/edits/{first}/undo").raise_for_status()
    assert author.markdown(document) == (
        "---\ndraft: false\ncoscribe:\n  # Ours\n  template: report\n  overrides:\n"
        "    colors.links: green\ntags: []\n---\n\nText\n"
    )


def test_two_looks_that_are_each_right_are_not_merged_into_a_wrong_one(author):
    document = author.create("Text\n")
    proposal = restyle(author, document, set={"margins.left": 100}, propose=True).json()["id"]
    restyle(author, document, set={"margins.right": 100})
    assert author.post(f"/api/edits/{proposal}/accept").json()["code"] == "bad_template"


def test_a_proposal_never_makes_a_second_front_matter(author):
    document = author.create("Text\n")
    proposal = author.edit(document, ("Text", "---\n# Kept\ntags: a\n---\n\nText"), propose=True)
    restyle(author, document, template="minutes")
    assert author.post(f"/api/edits/{proposal.json()['id']}/accept").status_code == 409


def test_a_letter_copies_the_profiles_address_when_it_is_made(server):
    person = server.person("Secretariat")
    person.patch("/api/session", json={"address": "1 rue Haute\r\n\r\n69001  Lyon"})
    letter = person.create(template="letter")
    person.patch("/api/session", json={"address": "2 rue Basse"})
    restyle(person, letter, fields={"subject": "Demande de salle"})
    assert filled(person, letter) == {
        "sender": "Secretariat\n1 rue Haute\n69001 Lyon",
        "subject": "Demande de salle",
        "signature": "Secretariat",
    }
    assert person.get(f"/api/documents/{letter}").json()["title"] == "Demande de salle"


def test_the_editor_is_told_the_look_of_any_front_matter(author):
    def told(front_matter, **more):
        return author.post("/api/look", json={"front_matter": front_matter, **more}).json()

    minutes = "coscribe:\n  template: minutes"
    assert "Présents" in [each["label"] for each in told(minutes, language="fr")["fields"]]
    assert told(minutes, language="fr", sample="This is the text.")["language"] == "en"
    assert [told(each)["plain"] for each in (minutes, f"tags: a\n{minutes}")] == [True, False]
    assert "not valid YAML" in told("a: [")["fault"]
    assert "no template called" in told("coscribe:\n  template: poster")["fault"]


def test_a_saved_template_is_private_until_shared_and_documents_keep_their_copy(
    author, colleague, tmp_path
):
    model = author.create("Text\n", template="minutes")
    restyle(
        author, model, set=RED | {"logo.image": upload(author, model)}, fields={"place": "Hall"}
    )
    saved = author.post("/api/templates", json={"name": "Council", "document_id": model}).json()
    path, theirs = f"/api/templates/{saved['id']}", colleague.create("Their text\n")
    assert colleague.get(path).status_code == 404
    assert restyle(colleague, theirs, template=saved["id"]).status_code == 422

    author.patch(path, json={"shared": True})
    restyle(colleague, theirs, template=saved["id"], fields={"place": "Annex"}).raise_for_status()
    assert colleague.delete(path).status_code == 403
    file = colleague.get(path).text
    assert tomllib.loads(file)["colors"]["headings"] == "#ff0000"
    assert "Hall" not in file
    author.delete(path)
    now = look(colleague, theirs)
    assert (now["template"], now["parameters"]["colors.headings"]) == ("Council", "#ff0000")

    # The file, with its logo, exports as its stored twin does.
    ZipFile(io.BytesIO(colleague.export(theirs, "zip"))).extractall(tmp_path / "in")
    result = coscribe("export", tmp_path / "in", "--to", "docx", "--out", tmp_path)
    assert result.stderr == ""
    twins = [(tmp_path / "document.docx").read_bytes(), colleague.export(theirs, "docx")]
    assert len({exported_text("docx", each) for each in twins}) == 1
    assert all("word/media/image1.png" in ZipFile(io.BytesIO(each)).namelist() for each in twins)

    again = {"toml": file}
    assert colleague.post("/api/templates", json=again).json()["parameters"] == saved["parameters"]
    assert colleague.post("/api/templates", json=again).json()["code"] == "template_exists"
    assert colleague.post("/api/templates", json=again | {"replace": True}).status_code == 201
    assert colleague.post("/api/templates", json=again | {"name": "Letter"}).status_code == 409


def test_an_uploaded_template_reads_no_file(author):
    refusal = author.post("/api/templates", json={"toml": '[logo]\nimage = "logo.png"'})
    assert "does not come with the template" in refusal.json()["detail"]


def test_the_chat_changes_text_and_look_in_one_edit_and_is_told_of_a_wrong_value(author, model):
    document = author.create("# Minutes\n\nMonday\n")
    model.calls("change_look", parameters={"colors": {"headings": "reddish"}})
    model.calls("change_look", parameters={"colors": {"headings": "red"}})
    events = dict(author.chat(document, "Make the headings red"))
    assert "it should be a colour" in model.requests[1]["messages"][-1]["content"]
    assert events["edit"]["changes"][0]["look"][0]["after"] == "#ff0000"
    earlier = len(model.requests)
    model.calls("change_look", reset=True)
    author.chat(document, "Put it back")
    assert "'#1b3a5c' became '#ff0000'" in model.requests[earlier]["messages"][-1]["content"]
    assert author.markdown(document) == "# Minutes\n\nMonday\n"


def test_the_chat_drafts_with_a_template(author, model):
    fields = {"present": ["The chair", "The treasurer"], "place": None}
    model.calls(
        "create_document", title="Minutes", markdown="Text", template="Minutes", fields=fields
    )
    made = dict(author.chat(author.create("Notes"), "Write the minutes"))["document"]["id"]
    assert filled(author, made) == {"present": "The chair, The treasurer"}


def test_a_project_downloads_as_a_zip_and_exports_by_command(server, author, colleague, tmp_path):
    project = author.post("/api/projects", json={"name": "Conseil 2026"}).json()["id"]
    first, second, broken = (
        author.create(each, project_id=project)
        for each in ("# Notes\n", "# Notes\n\nMore\n", "---\ntitle: Bad\ncoscribe: no\n---\n")
    )
    outside = author.create("# Outside\n")
    src = upload(author, first)
    author.post(f"/api/documents/{first}/edits", json={"changes": [{"append": f"![]({src})"}]})

    def names(format):
        reply = author.get(f"/api/projects/{project}/export", params={"format": format})
        return sorted(ZipFile(io.BytesIO(reply.content)).namelist())

    assert names("md") == ["Bad.md", "Notes (2).md", "Notes.md", src]
    assert names("odt") == ["Notes (2).odt", "Notes.odt", "errors.txt"]
    author.patch(f"/api/documents/{broken}", json={"project_id": None})
    call = ["--project", "conseil 2026", "--to", "md", "--out", tmp_path, "--data", server.data]
    assert coscribe("export", *call).stdout.startswith("Exported 2 documents")
    assert (tmp_path / src).exists()

    author.share(second, colleague)
    assert colleague.get(f"/api/documents/{second}").json()["project"] is None
    assert colleague.post("/api/documents", json={"project_id": project}).status_code == 404
    author.delete(f"/api/projects/{project}")
    assert [
        author.get(f"/api/documents/{each}").json()["project"] for each in (first, outside)
    ] == [None] * 2


def test_a_look_changes_only_if_it_holds_the_texts_that_are_expected(author):
    document = author.create("Text\n", template="minutes")
    restyle(author, document, fields={"place": "Room 4"}, set={"header.left": "Council"})
    for expected in ({"fields": {"place": ""}}, {"set": {"header.left": "Town"}}):
        refused = restyle(author, document, fields={"place": "Hall"}, expected=expected)
        assert (refused.status_code, refused.json()["code"]) == (409, "edit_conflict")
    expected = {"fields": {"place": "Room 4", "date": ""}, "set": {"header.left": "Council"}}
    restyle(author, document, fields={"place": "Hall"}, expected=expected).raise_for_status()
    assert filled(author, document) == {"place": "Hall"}


def test_undoing_a_field_keeps_the_words_that_were_added_to_it_since(author):
    document = author.create("Text\n", template="minutes")
    first = restyle(author, document, fields={"present": "Ann"}).json()
    second = restyle(author, document, fields={"present": "Dr Ann"}).json()
    restyle(author, document, fields={"present": "Dr Ann and Bob"})
    author.post(f"/api/edits/{second['id']}/undo").raise_for_status()
    assert filled(author, document) == {"present": "Ann and Bob"}
    restyle(author, document, fields={"present": "Anna and Bob"})
    assert author.post(f"/api/edits/{first['id']}/undo").status_code == 409
