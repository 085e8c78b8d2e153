"""Search on outside texts: a phrase that a long one has once opens the page at that phrase."""

import os
import random
import re
from collections import Counter
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from checks.shared_material import CORPUS, SHARED
from coscribe_document.markdown import read_markdown

TEXTS = ["otel-sdk.md", "fr-fastapi-async.md"]
"""The longest of the corpus, and its longest prose in French."""
LEAST_SHARE = 0.95
OPENED = 100

pytestmark = pytest.mark.timeout(900)

# Opens an address in the page, and tells which block is lit, and whether that place is on screen.
OPEN = """async (path) => {
    const frame = () => new Promise(requestAnimationFrame);
    const { view } = document.querySelector(".ProseMirror").editor;
    history.pushState(null, "", path);
    dispatchEvent(new PopStateEvent("popstate"));
    while (location.search) await frame();
    for (let count = 0; count < 10; count++) await frame();
    const lit = view.dom.querySelector(".found");
    if (!lit) return [null, false];
    const { left, top, width, height } = lit.getClientRects()[0] ?? {};
    const onTop = width && document.elementFromPoint(left + width / 2, top + height / 2);
    const place = view.state.doc.resolve(view.posAtDOM(lit, 0));
    let number = -1;
    view.state.doc.nodesBetween(0, place.pos, (node) => {
        if (["paragraph", "heading"].includes(node.type.name)) number++;
    });
    return [number, lit.contains(onTop || null)];
}"""


def unique_phrases(tree):
    """Maps each run of four words that the text has once to the number of its block.

    Words are cut here with none of search's code.
    """
    everywhere = re.findall(r"[^\W_]+", tree.plain_text().lower())
    counts = Counter(zip(*(everywhere[skip:] for skip in range(4)), strict=False))
    phrases = {}
    for number, block in enumerate(prose(tree)):
        words = list(re.finditer(r"[^\W_]+", block))
        for first in range(len(words) - 3):
            run = words[first : first + 4]
            if counts[tuple(word[0].lower() for word in run)] == 1:
                phrases[block[run[0].start() : run[-1].end()]] = number
    return phrases


def prose(tree):
    return [node.plain_text() for node in tree.walk() if node.type in ("paragraph", "heading")]


@pytest.fixture(params=TEXTS)
def text(request, server):
    """Someone who has that text alone, its id, and its tree."""
    markdown = (CORPUS / request.param).read_text("utf-8")
    reader = server.person("Reader")
    return reader, reader.create(markdown), read_markdown(markdown).tree


def test_every_unique_phrase_is_quoted_from_its_own_block(text):
    reader, _, tree = text
    blocks = ["".join(block.split()) for block in prose(tree)]
    phrases = unique_phrases(tree)
    assert len(phrases) > 2000
    if not os.environ.get("ALL_PHRASES"):
        phrases = dict(random.Random(1).sample(sorted(phrases.items()), 400))
    missed = []
    for phrase, number in phrases.items():
        quotes = ["".join(result["quote"].split()) for result in reader.search(phrase)]
        places = [n for wanted in quotes for n, block in enumerate(blocks) if wanted in block]
        if places[:1] != [number]:
            missed.append((phrase, quotes))
    print(f"{len(phrases) - len(missed)} of {len(phrases)}; missed: {missed}")
    assert len(missed) <= (1 - LEAST_SHARE) * len(phrases)


def test_the_page_opens_with_the_phrase_lit_on_screen(text, window_of):
    reader, document, tree = text
    phrases = unique_phrases(tree)
    first, *others = random.Random(1).sample(sorted(phrases), OPENED + 1)
    window = window_of(reader)
    window.page.goto("/")
    window.page.get_by_role("searchbox").fill(first)
    window.page.locator(".results li a").click()
    expect(window.text.locator(".found").first).to_be_in_viewport()

    missed = []
    for phrase in others:
        (result,) = reader.search(phrase)
        shown = window.page.evaluate(OPEN, f"/d/{document}?at={quote(result['quote'], safe='')}")
        if shown != [phrases[phrase], True]:
            missed.append((phrase, phrases[phrase], shown))
    print(f"{OPENED - len(missed)} of {OPENED}; missed: {missed}")
    assert len(missed) <= (1 - LEAST_SHARE) * OPENED


def test_the_file_of_mixed_scripts_is_searched_as_its_readers_expect(server):
    reader = server.person("Reader")
    reader.create((SHARED / "faults" / "search-scripts.md").read_text("utf-8"))
    present = [
        "도서관",
        "회의",
        "مكتبة",
        "حديقة",
        "菜园",
        "елка",
        "isik",
        "lodz",
        "किताब",
        "カタカナ",
    ]
    assert [word for word in present if not reader.search(word)] == []
    assert [word for word in ("カス", "कुतुब") if reader.search(word)] == []
