"""The commands on files that are not Markdown."""

import pytest

from coscribe.documents.files import find
from coscribe.errors import Conflict
from coscribe_document.readers import read_file
from coscribe_exporters.export import export
from tests.builders import doc, n, p
from tests.exporters.documents import IMAGES
from tests.server_process import coscribe

WORD = export(doc("Words", p(n("image", src="chart.png", alt="A"))), "docx", images=IMAGES).data


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").mkdir()
    files = {"a.docx": WORD, "~$a.docx": b"lock", "b.md": b"Source\n", "b.pdf": b"An old export"}
    for name, data in files.items():
        (tmp_path / "in" / name).write_bytes(data)
    return tmp_path


def test_export_converts_a_folder_with_its_images_and_passes_over_earlier_exports(folder):
    result = coscribe("export", "in", "--to", "md,odt", "--out", "out")
    assert (result.returncode, result.stdout) == (0, "Exported 2 documents to out.\n")
    assert "in/b.pdf: passed over, as another format of in/b.md." in result.stderr
    (image,) = (folder / "out/images").iterdir()
    assert (folder / "out/a.md").read_text() == f"Words\n\n![A](images/{image.name})\n"
    assert read_file("a.odt", (folder / "out/a.odt").read_bytes()).images


def test_a_file_that_is_not_text_is_never_written_over(folder):
    assert "Checked 1 document:" in coscribe("roundtrip", "check", "in").stdout
    assert "never changed" in coscribe("roundtrip", "repair", "in/a.docx", "--write").stdout
    in_place = coscribe("export", "in/a.docx", "--to", "docx", "--out", "in", "--force")
    assert "replace the file itself" in in_place.stderr
    with pytest.raises(Conflict, match="never changed"):
        find([folder / "in/a.docx"])[0].rewrite("Words", "Others")
    assert (folder / "in/a.docx").read_bytes() == WORD
