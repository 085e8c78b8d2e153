import pytest

from checks.shared_material import CORPUS, SHARED, run_tool
from coscribe_document.readers import read_file
from tests.exported_text import exported_text
from tests.server_process import coscribe

FORMATS = ["pdf", "docx", "odt", "md"]
FOLDERS = [CORPUS, SHARED / "samples", SHARED / "office" / "reports"]


@pytest.mark.timeout(600)
def test_real_files_export_to_every_format_as_valid_files_with_their_headings(tmp_path):
    result = coscribe("export", *FOLDERS, "--to", ",".join(FORMATS), "--out", tmp_path)
    assert result.returncode == 0, result.stderr
    sources = [path for folder in FOLDERS for path in folder.glob("*.md")]
    assert len(sources) == 46
    for path in sources:
        tree = read_file(path.name, path.read_bytes()).tree
        headings = " ".join(each.plain_text() for each in tree.walk() if each.type == "heading")
        words = {word for word in headings.split() if word.isascii() and word.isalpha()}
        for format in FORMATS:
            text = exported_text(format, (tmp_path / f"{path.stem}.{format}").read_bytes())
            assert {word for word in words if word not in text} == set(), (path.name, format)
    run_tool("office/validate_office.py", *tmp_path.glob("*.docx"), *tmp_path.glob("*.odt"))
