"""What an author cropped out of a picture is neither stored nor exported."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from tests.document.importers.test_what_was_hidden import (
    corners,
    cropped_by_google,
    quarters,
    word_picture,
)
from tests.office_files import docx, zipped
from tests.server_process import coscribe

WEB_PAGE = {"a.html": cropped_by_google("images/a.png").encode(), "images/a.png": quarters()}
FILES = {"a.docx": docx(word_picture('l="50000"'), {"a": quarters()}), "a.zip": zipped(WEB_PAGE)}


@pytest.mark.parametrize("name", FILES)
def test_an_imported_document_holds_only_the_part_that_was_kept(author, name):
    imported = author.post("/api/documents/import", files={"file": (name, FILES[name])}).json()
    assert [each["code"] for each in imported["warnings"]] == ["left_out_cropped"]
    with ZipFile(BytesIO(author.export(imported["id"], "zip"))) as archive:
        images = [archive.read(each) for each in archive.namelist() if not each.endswith(".md")]
    assert [corners(each) for each in images] == ["GG/YY"]


def test_a_converted_web_page_holds_only_the_part_that_was_kept(tmp_path):
    (tmp_path / "images").mkdir()
    for name, data in WEB_PAGE.items():
        (tmp_path / name).write_bytes(data)
    coscribe("export", tmp_path / "a.html", "--to", "md", "--out", tmp_path / "out", check=True)
    assert [corners(each.read_bytes()) for each in tmp_path.glob("out/**/*.png")] == ["GG/YY"]


def test_an_original_that_holds_what_was_cropped_out_is_for_the_owner_alone(author, colleague):
    whole = docx(word_picture(turn='rot="5400000"'), {"a": quarters()})
    for file, for_an_editor in ((FILES["a.docx"], 403), (whole, 200)):
        document = author.post("/api/documents/import", files={"file": ("a.docx", file)}).json()
        author.share(document["id"], colleague)
        original = f"/api/documents/{document['id']}/original"
        assert colleague.get(original).status_code == for_an_editor
        assert author.get(original).content == file
