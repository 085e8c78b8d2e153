"""Half of the real files take one template each. With ALL_TEMPLATES=1, all take them all."""

import os

import pytest

from checks.shared_material import CORPUS, SHARED, run_tool
from coscribe_document.readers import read_file
from coscribe_exporters.template import template_names
from tests.exported_text import exported_text
from tests.server_process import coscribe

FORMATS = ["pdf", "docx", "odt", "md"]
SMALL = [*(SHARED / "samples").glob("*.md"), *(SHARED / "office" / "reports").glob("*.md")]
LARGE = sorted(CORPUS.glob("*.md"))
TEMPLATES = template_names()


@pytest.mark.timeout(600)
@pytest.mark.parametrize("template", TEMPLATES)
def test_real_files_export_to_every_format_as_valid_files_with_their_headings(template, tmp_path):
    assert (len(SMALL), len(LARGE)) == (6, 40)
    in_turn = LARGE[TEMPLATES.index(template) :: 2 * len(TEMPLATES)]
    sources = SMALL + (LARGE if os.environ.get("ALL_TEMPLATES") else in_turn)
    options = ("--to", ",".join(FORMATS), "--template", template, "--out", tmp_path)
    result = coscribe("export", *sources, *options)
    assert result.returncode == 0, result.stderr
    for path in sources:
        tree = read_file(path.name, path.read_bytes()).tree
        headings = " ".join(each.plain_text() for each in tree.walk() if each.type == "heading")
        words = {word for word in headings.split() if word.isascii() and word.isalpha()}
        for format in FORMATS:
            text = exported_text(format, (tmp_path / f"{path.stem}.{format}").read_bytes())
            assert {word for word in words if word not in text} == set(), (path.name, format)
    run_tool("office/validate_office.py", *tmp_path.glob("*.docx"), *tmp_path.glob("*.odt"))
