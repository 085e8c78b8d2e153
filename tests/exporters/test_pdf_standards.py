import random
import re

import pytest

from coscribe_document.markdown import read_markdown
from coscribe_exporters.export import export
from tests.exported_text import exported_text
from tests.exporters.documents import EVERY_NODE, IMAGES
from tests.random_trees import random_document

ARCHIVE, ACCESSIBLE = {"pdf.archive": "true"}, {"pdf.accessible": "true"}
BOTH = ARCHIVE | ACCESSIBLE
LINKED_HEADER = "| [a](https://example.org) |\n|--|\n" + "| b |\n" * 90


@pytest.mark.parametrize(
    ("overrides", "claims"),
    [({}, ""), (ARCHIVE, "a2 aB"), (ACCESSIBLE, "ua1"), (BOTH, "a2 aA ua1")],
)
def test_a_pdf_claims_the_standards_that_are_asked_for(overrides, claims):
    data = export(EVERY_NODE, "pdf", overrides=overrides, images=IMAGES).data
    found = re.findall(rb"<pdf(u?a)id:(?:part|conformance)>(\w)", data)
    assert sorted((kind + value).decode() for kind, value in found) == claims.split()


@pytest.mark.parametrize(
    ("markdown", "codes", "shown"),
    [
        ("Text", ["no_title"], "Text"),
        ("# T\n\n![](chart.png)", ["missing_alt"], "T"),
        ("## T\n\n#### Deep\n\n#", ["skipped_heading"], "Deep"),
        ("# T\n\na\U0010fff0\ufeffb", ["missing_glyph", "bad_character"], "a\ufffdb"),
        ("# T\n\n[~~a~~](https://example.org)", ["plain_strike"], "a"),
        (f"# T\n\n{LINKED_HEADER}", ["header_not_repeated"], "a"),
    ],
    ids=["title", "alt", "levels", "glyph", "strike", "header"],
)
def test_what_a_standard_forbids_is_mended_and_reported(markdown, codes, shown):
    tree = read_markdown(markdown).tree
    data, notices = export(tree, "pdf", overrides=BOTH, images=IMAGES)
    assert [each.code for each in notices] == codes
    assert shown in exported_text("pdf", data)
    assert shown in exported_text("pdf", export(tree, "pdf", overrides=ARCHIVE, images=IMAGES).data)


def test_random_documents_meet_both_standards():
    for seed in range(35, 60):
        data = export(random_document(random.Random(seed)), "pdf", overrides=BOTH).data
        assert b"pdfuaid:part" in data, seed
