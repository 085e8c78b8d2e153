"""Our DOCX and ODT files import back, but for the list in docs/importing.md."""

import os
import random
import re

import pytest

from coscribe_document.markdown import write_markdown
from coscribe_document.readers import read_file
from coscribe_document.roundtrip import round_trip
from coscribe_document.tree import node
from coscribe_exporters.export import export
from tests.builders import doc, h, marked, n, p
from tests.exporters.documents import EVERY_NODE, IMAGES, cell, header, row
from tests.random_trees import WORDS, random_document

SEEDS = range(int(os.environ.get("RANDOM_TREES", 40)))
MARKS = ["bold", "italic", "strike", "underline", "highlight", "code", "subscript", "superscript"]
FORMATS = pytest.mark.parametrize("format", ["docx", "odt"])


def back(tree, format, **options):
    return read_file(f"a.{format}", export(tree, format, images=IMAGES, **options).data).tree


def ordinary_blocks(rng, depth=0):
    """Nested at random, with a paragraph between any two others, which might otherwise join."""

    def words():
        return " ".join(rng.choices(WORDS, k=rng.randint(1, 3)))

    def paragraph():
        link = marked(words(), "link", href="https://example.org/a")
        rich = rng.choice([link, marked(words(), *rng.sample(MARKS[:6], 2)), marked("2", MARKS[7])])
        return p(words(), rng.choice([" ", node("hardBreak")]), rich)

    def inside():
        return ordinary_blocks(rng, depth + 1) if depth < 2 else [paragraph()]

    def items(kind, **attrs):
        return [n(kind, *inside(), **attrs) for _ in range(rng.randint(1, 2))]

    makers = [
        lambda: n("bulletList", *items("listItem")),
        lambda: n("orderedList", *items("listItem"), start=rng.randint(1, 12)),
        lambda: n("taskList", *items("taskItem", checked=rng.random() < 0.5)),
        lambda: n("blockquote", *inside()),
        lambda: n("callout", *inside(), kind="TIP"),
        lambda: n("codeBlock", f"{words()}\n  {words()}"),
        lambda: n("table", header(words(), words()), row(cell(paragraph()), words())),
        lambda: n("table", header("a", "b"), row(cell("c", rowspan=2), "d"), row("e")),
        lambda: node("horizontalRule"),
        *[lambda: h(rng.randint(2, 6), words()), lambda: node("pageBreak")] * (not depth),
    ]
    others = [rng.choice(makers)() for _ in range(rng.randint(0, 1) if depth else 4)]
    return [paragraph(), *(each for other in others for each in (other, paragraph()))]


def tight(tree):
    tree = tree.with_content(map(tight, tree.content))
    return tree.with_attrs(tight=True) if "tight" in tree.attrs else tree


@FORMATS
def test_ordinary_documents_come_back_the_same(format):
    for seed in SEEDS:
        tree = doc(*ordinary_blocks(random.Random(seed)))
        assert write_markdown(tight(back(tree, format))) == write_markdown(tree), seed


@FORMATS
def test_any_document_keeps_its_words_and_reads_back_from_markdown(format):
    def words(tree):
        shown = (each for each in tree.walk() if each.type in ("paragraph", "heading", "codeBlock"))
        texts = (i.text for each in shown for i in each.content)
        return re.findall("alpha|beta|cœur|Noël|日本語", " ".join(texts))

    for seed in SEEDS:
        tree = random_document(random.Random(seed))
        if any(each.type in ("footnoteDefinition", "frontMatter") for each in tree.walk()):
            continue  # They print elsewhere.
        imported = back(tree, format)
        remaining = iter(words(imported))
        assert all(each in remaining for each in words(tree)), seed
        assert round_trip(imported).differences == [], seed


@pytest.mark.parametrize("format", ["docx", "odt", "html"])
def test_every_kind_of_node_comes_back(format):
    imported = back(EVERY_NODE, format, overrides={"headings.numbered": str(format != "html")})
    lost = {each.type for each in EVERY_NODE.walk()} - {each.type for each in imported.walk()}
    assert lost == {
        *("frontMatter", "htmlBlock", "htmlInline", "linkDefinition", "emptyLink", "softBreak")
    }
    markdown = write_markdown(imported)
    for part in (
        "[TOC]\n\n# Words\n",
        "[one to the tables](#tables)",
        "\\sqrt[3]{y_i^2}",
        "- [x] Done task\n- [ ] Open task",
        "[^1]: The first footnote.[^2]",
    ):
        assert part in markdown
