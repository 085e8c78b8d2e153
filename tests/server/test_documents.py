import json
from io import BytesIO
from urllib.parse import unquote
from zipfile import ZipFile

import pytest
from PIL import Image

from coscribe_document.limits import MAX_FILE_BYTES
from tests.exported_text import exported_text


def upload(person, name, data, path="/api/documents/import"):
    return person.post(path, files={"file": (name, data)})


@pytest.mark.parametrize("format", ["pdf", "docx", "odt", "md"])
def test_a_document_exports_under_its_title(author, format):
    document = author.create('# Été / "2026"\n\nUn cœur léger.\n')
    response = author.get(f"/api/documents/{document}/export", params={"format": format})
    assert "Un cœur léger." in exported_text(format, response.content)
    assert unquote(response.headers["content-disposition"]).endswith(f"''Été 2026.{format}")


def test_an_import_is_named_after_its_file_and_lists_what_it_dropped(author):
    response = upload(author, "Notes de juin.MD", "| é |\n|---|\n| 1 | 2 |\n".encode("utf-16"))
    assert (response.status_code, response.json()["title"]) == (201, "Notes de juin")
    assert len(response.json()["warnings"]) == 1
    assert "| é |" in author.markdown(response.json()["id"])


@pytest.mark.parametrize(
    ("name", "data", "status"),
    [
        ("photo.md", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81\x8d", 422),
        ("sheet.xls", b"text", 422),
        ("deep.md", b">" * 100_000, 413),
        ("huge.md", b"x" * (MAX_FILE_BYTES + 20_000), 413),
    ],
    ids=["binary", "unknown kind", "too deep", "too large"],
)
def test_a_bad_file_gets_one_sentence(author, name, data, status):
    response = upload(author, name, data)
    assert (response.status_code, response.json()["status"]) == (status, status)
    assert response.json()["detail"].endswith(".")


@pytest.mark.parametrize("body", [b"{", b"[]", b'{"markdown": 3}', b'{"markdown": "\\ud800"}'])
def test_a_malformed_body_is_a_problem_not_a_crash(author, body):
    assert author.post("/api/documents", content=body).json()["code"] == "invalid_request"


def test_an_image_is_cleaned_kept_under_its_document_and_exported(author):
    document, photo, exif = author.create("Photo\n"), BytesIO(), Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Camera maker"
    Image.new("RGB", (3200, 800), "teal").save(photo, "JPEG", exif=exif)
    src = upload(author, "a.jpg", photo.getvalue(), f"/api/documents/{document}/assets").json()[
        "src"
    ]
    stored = author.get(f"/api/documents/{document}/assets", params={"src": src}).content
    assert Image.open(BytesIO(stored)).size == (400, 1600)
    assert b"Camera maker" not in stored
    elsewhere = author.get(f"/api/documents/{author.create()}/assets", params={"src": src})
    assert elsewhere.status_code == 404

    author.edit(document, ("Photo", f"![Here]({src}) ![Gone](gone.png)")).raise_for_status()
    response = author.get(f"/api/documents/{document}/export", params={"format": "docx"})
    assert any("media/" in name for name in ZipFile(BytesIO(response.content)).namelist())
    (warning,) = json.loads(unquote(response.headers["coscribe-warnings"]))
    assert "gone.png" in warning["message"]


def test_a_new_person_is_welcomed_once_in_their_language(server):
    newcomer = server.person("Newcomer")
    first, second = (newcomer.post("/api/welcome", json={"language": "fr"}).json() for _ in "12")
    assert newcomer.markdown(first["id"]).startswith("# Bienvenue")
    assert second == {"id": None}


def test_a_change_of_the_source_is_one_edit_that_keeps_what_was_typed_meanwhile(author):
    document = author.create("# Notes\n\nOn Monday at noon.\n\nThe end.\n")
    path = f"/api/documents/{document}/source"
    before = author.get(path).json()["markdown"]
    author.edit(document, ("noon", "nine"))
    after = before.replace("Monday", "**Friday**").replace("The end.", "- Last")
    edit = author.post(path, json={"before": before, "after": after}).json()
    assert author.markdown(document) == "# Notes\n\nOn **Friday** at nine.\n\n- Last\n"
    author.post(f"/api/edits/{edit['id']}/undo")
    assert author.markdown(document) == before.replace("noon", "nine")
    stale = {"before": before, "after": before.replace("noon", "ten")}
    assert author.post(path, json=stale).json()["code"] == "edit_conflict"


def test_a_source_with_a_cell_that_would_be_left_out_is_refused(author):
    before = "| a |\n| - |\n| 1 | old |\n"
    path = f"/api/documents/{author.create(before)}/source"
    refused = author.post(path, json={"before": before, "after": f"{before}| 2 | new |\n"})
    assert refused.json()["code"] == "unsafe_change"
    assert '"new"' in refused.json()["detail"]
    author.post(path, json={"before": before, "after": f"Top\n\n{before}"}).raise_for_status()


def test_a_link_to_another_document_leads_to_the_server_from_an_export(server, author):
    document = author.create("[Budget](/d/abc)\n")
    assert f'href="{server.url}/d/abc"' in author.export(document, "html").decode()
    assert author.markdown(document) == "[Budget](/d/abc)\n"


def test_a_wrong_address_gives_a_person_the_application_and_a_program_a_problem(author):
    page = author.get("/nowhere", headers={"Accept": "text/html"})
    assert (page.status_code, page.headers["content-type"][:9]) == (404, "text/html")
    assert author.get("/api/nowhere", headers={"Accept": "text/html"}).json()["code"] == "not_found"
