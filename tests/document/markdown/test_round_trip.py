"""Seeded properties, and the faults that they or people found. RANDOM_TREES sets the count."""

import json
import os
import random
from pathlib import Path

import pytest

from coscribe_document.markdown import (
    MarkdownView,
    read_markdown,
    write_markdown,
)
from coscribe_document.markdown.definitions import Definitions
from coscribe_document.markdown.inline_reader import parse_inlines, read_simple_inlines
from coscribe_document.tree import check
from coscribe_document.tree_json import from_json
from coscribe_document.validator import differences
from tests.random_trees import SIGNS, WORDS, random_document, random_edit

COUNT = int(os.environ.get("RANDOM_TREES", "150"))
FIXTURES = Path(__file__).parents[3] / "roundtrip_fixtures"
SOURCES = sorted(FIXTURES.glob("*.md"))

pytestmark = pytest.mark.timeout(180 + COUNT // 5)


def assert_survives(tree, markdown, case):
    assert list(map(str, differences(tree, read_markdown(markdown).tree))) == [], case


def random_markdown(rng):
    starts = ["", "", "", "  ", "    ", "\t", "> ", ">", "- ", "* ", "1. ", "  - ", "[^1]: ", "|"]
    lines = [
        "".join(rng.choices(starts, k=2) + rng.choices(SIGNS + WORDS * 4, k=rng.randrange(4)))
        for _ in range(rng.randrange(1, 9))
    ]
    return rng.choice(["\n", "\n\n", "\r\n"]).join(lines)


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*.json")), ids=lambda path: path.stem)
def test_a_recorded_editor_state_survives(path):
    tree = from_json(json.loads(path.read_bytes()))
    assert_survives(tree, write_markdown(tree), path.name)


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: path.stem)
def test_recorded_markdown_survives_with_and_without_its_source(path):
    source = path.read_bytes().decode()
    tree = read_markdown(source).tree
    assert write_markdown(tree, source) == source
    assert_survives(tree, write_markdown(tree), path.name)
    assert "data-type" not in write_markdown(tree)


def test_any_tree_survives_and_saving_it_again_changes_nothing():
    for seed in range(COUNT):
        tree = random_document(random.Random(seed))
        markdown = write_markdown(tree)
        assert_survives(tree, markdown, seed)
        assert write_markdown(read_markdown(markdown).tree, markdown) == markdown, seed


def test_any_text_is_a_valid_tree_and_comes_back_byte_for_byte():
    for seed in range(COUNT):
        source = random_markdown(random.Random(seed))
        tree = read_markdown(source).tree
        check(tree)
        assert write_markdown(tree, source) == source, seed
        assert_survives(tree, write_markdown(tree), seed)


def test_the_shortcut_for_simple_text_reads_it_as_the_parser_does():
    parts = [
        *SIGNS[:16],
        *WORDS,
        *["`a b`", "` a `", "[a](b)", "[a: b](c_d`)", "\n", " ", "a://"] * 6,
    ]
    taken = 0
    for seed in range(COUNT * 10):
        markdown = "".join(random.Random(seed).choices(parts, k=5))
        if (simple := read_simple_inlines(markdown)) is not None:
            taken += 1
            assert simple == parse_inlines(markdown, Definitions()), markdown
    assert taken > COUNT


def test_a_view_stays_true_through_any_edits():
    for seed in range(COUNT):
        rng = random.Random(seed)
        source = random_markdown(rng) if seed % 2 else write_markdown(random_document(rng))
        tree, view = read_markdown(source).tree, MarkdownView(source)
        for _ in range(3):
            tree = random_edit(rng, tree)
            pieces = view.pieces(tree)
            assert len(pieces) == len(tree.content), seed
            assert_survives(tree, "".join(pieces), seed)
        assert "".join(pieces) == write_markdown(tree, source), seed
