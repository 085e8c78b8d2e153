import pytest

from coscribe_document.tree_json import to_json
from tests.builders import h, n, p


@pytest.mark.parametrize("times", [1, 6000])
def test_pasted_markdown_is_read_against_the_documents_definitions_and_copies_back(author, times):
    markdown = "\n\n".join(["# Title\n\nA note[^n]"] * times)
    defined = [to_json(n("footnoteDefinition", label="n"))]
    read = author.post("/api/markdown/read", json={"markdown": markdown, "definitions": defined})
    blocks = [h(1, "Title"), p("A note", n("footnoteReference", label="n"))]
    assert read.json() == {"content": [to_json(each) for each in blocks] * times, "warnings": []}
    written = author.post("/api/markdown/write", json={"content": read.json()["content"]})
    assert written.json() == {"markdown": markdown}


def test_a_copied_list_counts_as_people_do(author):
    copied = n("orderedList", n("listItem", "One"), n("listItem", "Two"))
    response = author.post("/api/markdown/write", json={"content": [to_json(copied)]})
    assert response.json()["markdown"] == "1. One\n2. Two"


def test_content_that_breaks_the_schema_is_refused(author):
    response = author.post("/api/markdown/write", json={"content": [{"type": "tableRow"}]})
    assert (response.status_code, response.json()["code"]) == (422, "invalid_document")
