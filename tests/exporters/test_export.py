import pickle
import random
import subprocess
import sys

import pytest
from lxml import etree

from coscribe_document.errors import DocumentError, TooLarge
from coscribe_document.markdown import read_markdown
from coscribe_document.schema import SCHEMA
from coscribe_document.tree import node
from coscribe_exporters.export import FORMATS, export, image_sources
from coscribe_exporters.handlers import handler_table
from coscribe_exporters.template import load_template
from tests.builders import doc, marked, n, p
from tests.exporters.documents import EVERY_NODE, IMAGES, cell, front, note, numbered, row
from tests.exporters.files import PRINTED, members, printed
from tests.random_trees import random_document


def test_the_sample_document_has_every_node_and_mark():
    assert {each.type for each in EVERY_NODE.walk()} == SCHEMA.node_types
    assert {mark.type for each in EVERY_NODE.walk() for mark in each.marks} == SCHEMA.mark_types


@pytest.mark.parametrize("format", PRINTED)
def test_every_node_is_printed(format):
    text, codes = printed(EVERY_NODE, format, images=IMAGES)
    prose = [each for each in EVERY_NODE.walk() if each.type in ("paragraph", "heading")]
    wanted = [child.text.strip() for each in prose for child in each.content]
    wanted += ["make all", "Visible markup", "The caption", "Annual review", "The secretariat"]
    assert [each for each in wanted if each not in text] == []
    assert not any(each in text for each in ("unseen", "a comment", "title:", "flowchart", "frac"))
    assert codes == ["raw_html"]


def test_a_kind_with_no_handler_is_an_error():
    with pytest.raises(LookupError, match="table"):
        handler_table({"paragraph", "table"}, {"paragraph": str})


@pytest.mark.parametrize("format", PRINTED)
def test_random_documents_give_well_formed_files_that_keep_their_ends(format):
    for seed in range(60):
        body = random_document(random.Random(seed)).content
        tree = doc("Opening", *body, "Closing")
        overrides = {"headings.numbered": str(seed % 2), "contents.show": str(seed % 2)}
        text, _ = printed(tree, format, overrides=overrides)
        assert "Opening" in text, seed
        assert "Closing" in text, seed


@pytest.mark.parametrize("format", ["docx", "odt"])
def test_every_part_of_a_package_is_well_formed(format):
    parts = members(export(EVERY_NODE, format, images=IMAGES).data)
    roots = [etree.fromstring(data) for name, data in parts.items() if name.endswith(".xml")]
    assert len(roots) > 6


@pytest.mark.parametrize("format", PRINTED)
@pytest.mark.parametrize(
    "wrap",
    [
        lambda inner: n("blockquote", "Level", inner),
        lambda inner: n("callout", inner),
        lambda inner: numbered(("Level", inner)),
        lambda inner: n("table", row(cell(inner))),
    ],
)
def test_the_deepest_nesting_keeps_its_text(format, wrap):
    core = marked("core", *(SCHEMA.mark_types - {"link"}))
    block = p(marked(core, "link", href="https://example.org"), note("1"))
    for _ in range(32):
        block = wrap(block)
    text, codes = printed(doc(block, n("footnoteDefinition", "noted")), format)
    assert "core" in text
    assert "noted" in text
    assert "deep_nesting" in codes


def test_nesting_past_the_limit_is_refused():
    block = p("core")
    for _ in range(2000):
        block = node("blockquote", [block])
    with pytest.raises(TooLarge):
        export(doc(block), "docx")


def test_arguments_results_and_errors_cross_process_boundaries():
    template = pickle.loads(pickle.dumps(load_template("default")))
    exported = export(doc(p(note("x"))), "odt", template=template)
    assert pickle.loads(pickle.dumps(exported)) == exported
    with pytest.raises(DocumentError) as refused:
        export(doc("Text"), "rtf")
    message = f"There is no format called 'rtf': choose among {', '.join(FORMATS)}."
    assert str(pickle.loads(pickle.dumps(refused.value))) == message


def test_a_format_loads_its_libraries_only_when_it_is_used():
    program = (
        "import sys, coscribe_exporters.export;"
        "print(*{'typst', 'docx', 'odf', 'PIL', 'mmdr', 'latex2mathml', 'pygments'}"
        " & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b""
    assert FORMATS["pdf"].media_type == "application/pdf"


def test_image_sources_include_raw_html_and_leave_out_data_uris():
    tree = doc(
        p(node("image", src="a b.png"), node("image", src="data:image/png;base64,AA")),
        n("htmlBlock", '<p><img src="logo.svg"></p><!-- <img src="no.png"> -->'),
    )
    assert image_sources(tree) == {"a b.png", "logo.svg"}


def test_markdown_keeps_its_spelling_unless_asked_not_to():
    source = "Title\n=====\n\n* __one__\n"
    tree = read_markdown(source).tree
    assert export(tree, "md", source=source).data == source.encode()
    tidy = export(tree, "md", source=source, overrides={"markdown.style": "mdformat"})
    assert tidy.data == b"# Title\n\n- **one**\n"


@pytest.mark.parametrize(
    "yaml", ["title: [", "coscribe: yes", "coscribe:\n  template: gone", "a: &b c\nd: *b"]
)
def test_markdown_is_exported_whatever_the_front_matter_holds(yaml):
    assert export(doc(front(yaml), "Text"), "md").data.decode() == f"---\n{yaml}\n---\n\nText\n"
