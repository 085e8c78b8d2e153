"""Documents as the pages of a site, with no server."""

import json
import random
from urllib.parse import unquote

import pytest
from lxml import html

from coscribe_document.readers import read_file
from coscribe_exporters.site import search_index as indexing
from coscribe_exporters.site.body import Section
from coscribe_exporters.site.frame import Frame
from coscribe_exporters.site.page import render_page
from coscribe_exporters.site.plan import Plan, PlannedPage, new_slug
from coscribe_exporters.template import template_names

OPEN, CLOSED = "a1" * 12, "b2" * 12
HERE = PlannedPage("c3" * 12, "here", "Here")
PLAN = Plan("Club", "en", False, (HERE, PlannedPage(OPEN, "rules", "The <rules>")), None)


def rendered(markdown):
    return render_page(read_file("page.md", markdown.encode()).tree, {}, "en")


def published(markdown):
    """Returns all that a visitor can get of the page, and its text as an element."""
    page = rendered(markdown)
    written = Frame(PLAN, "").page(HERE, page, {})
    everything = written + indexing.search_index(PLAN, {HERE.document_id: page.sections})
    return everything, html.fromstring(written).find(".//article")


def links(article):
    return [(link.text_content(), unquote(link.get("href"))) for link in article.iter("a")]


@pytest.mark.parametrize("template", template_names())
def test_no_template_shows_a_property_but_the_title(template):
    keys = "author date place present sender recipient signature subtitle organisation reference"
    properties = "".join(f"{key}: Private {key}\n" for key in keys.split())
    look = f"coscribe:\n  template: {template}\n  overrides:\n    footer.left: Private footer\n"
    everything, article = published(f"---\ntitle: Rules\n{properties}{look}---\n\nBe kind.\n")
    assert "Private" not in everything
    assert article.text_content().split() == ["Rules", "Be", "kind."]


@pytest.mark.parametrize(
    "front", ["author: [Private", "author: Private\ncoscribe:\n  template: Private"]
)
def test_properties_that_are_half_typed_stay_private_and_the_page_still_shows(front):
    everything, article = published(f"---\ntitle: Rules\n{front}\n---\n\nBe kind.\n")
    assert "Private" not in everything
    assert "Be kind." in article.text_content()


def test_what_the_editor_does_not_show_as_text_is_not_published():
    everything, _ = published("One <!-- Private -->\n\n<!-- Private -->\n\n[a]: /Private\n")
    assert "Private" not in everything


def test_a_page_has_its_templates_look():
    page = rendered("---\ncoscribe:\n  template: protocol\n---\n\n# Rules\n\n## Dues\n")
    assert "--headings:#5a2237" in page.stylesheet
    assert '<h2 id="dues"><span class="number">1</span> Dues</h2>' in page.body


@pytest.mark.parametrize(
    ("markdown", "titles"),
    [
        ("Text\n", ["Here"]),
        ("## Present\n\nText\n", ["Here"]),
        ("# Own title\n\nText\n", ["Own title"]),
        ("---\ntitle: Stated\n---\n\n# Stated\n", ["Stated"]),
        ("# Here\n\n# Second\n", ["Here", "Second"]),
    ],
)
def test_a_page_shows_its_title_once(markdown, titles):
    assert [title.text_content() for title in published(markdown)[1].iter("h1")] == titles


def test_links_lead_to_published_pages_and_their_headings():
    _, article = published(
        f"[a](/d/{OPEN}) [b](/d/{OPEN}#Été-2026) [c](https://docs.example.org/d/{OPEN}?panel=chat) "
        f'<a href="/d/{OPEN}">d</a> <https://docs.example.org/d/{OPEN}> [e](#déjà-vu) '
        "[f](https://example.org/d/other) [g](mailto:club@example.org)\n\n## Déjà vu\n"
    )
    assert links(article) == [
        ("a", "rules"),
        ("b", "rules#été-2026"),
        ("c", "rules"),
        ("d", "rules"),
        ("The <rules>", "rules"),
        ("e", "#déjà-vu"),
        ("f", "https://example.org/d/other"),
        ("g", "mailto:club@example.org"),
    ]
    assert article.find("h2").get("id") == "déjà-vu"


def test_no_way_of_linking_to_what_is_not_published_shows_its_id():
    paths = [f"/d/{CLOSED}", f"/d/{CLOSED}#part", f"/f/{CLOSED}", f"/api/files/{CLOSED}/content"]
    paths += [f"/c/{CLOSED}", f"/?project={CLOSED}"]
    forms = ["[words]({})", "[]({})", "[{0}]({0})", "![]({})", "[![]({0})]({0})", '<img src="{}">']
    forms += ['<a href="{0}">{0}</a>', "[**bold** `code`]({} 'tip')"]
    places = ["{}", "## {}", "- {}", "> {}", "| a |\n|---|\n| {} |", "Note[^n]\n\n[^n]: {}"]
    chance = random.Random(1)
    for _ in range(150):
        href = chance.choice(["", "http://localhost:8000"]) + chance.choice(paths)
        written = chance.choice(places).format(chance.choice(forms).format(href))
        everything, article = published(f"# Title\n\n[TOC]\n\n{written}\n")
        assert CLOSED[:8] not in everything, written
        assert all(target.startswith("#") for _, target in links(article)), written
    assert published(f"See [the **budget**](/d/{CLOSED}).")[1].find("p").text_content() == (
        "See the budget."
    )


def test_search_gets_the_words_under_each_heading():
    page = rendered(
        "Intro **bo**ld\n\n## Dues\n\n| One | Two |\n|-|-|\n\n- a\\\n  b[^n]\n\n```\ncode\n```\n\n"
        "[^n]: A note\n"
    )
    assert page.sections == [
        ("", "", "Intro bold"),
        ("dues", "Dues", "One Two a b code"),
        ("note.1", "", "A note"),
    ]


def test_past_the_limit_of_the_index_only_the_longest_page_is_cut(monkeypatch):
    monkeypatch.setattr(indexing, "MOST_CHARACTERS", 100)
    sections = {HERE.document_id: [Section("", "", "x" * 500)], OPEN: [Section("", "", "y" * 30)]}
    pages = json.loads(indexing.search_index(PLAN, sections).partition("=")[2])
    assert [len(page["sections"][0][2]) for page in pages] == [70, 30]


@pytest.mark.parametrize(
    ("title", "slug"),
    [
        ("Œuvres d’été : 2026 !", "oeuvres-d-ete-2026"),
        ("E\u0301te\u0301", "ete"),
        ("Budget", "budget-2"),
        ("Index", "index-2"),
        ("CON", "con-2"),
        ("../..", "page"),
        ("Устав", "устав"),
        ("word " * 40, "-".join(["word"] * 12)),
    ],
)
def test_an_address_is_readable_and_a_safe_file_name(title, slug):
    assert new_slug(title, {"budget"}) == slug
