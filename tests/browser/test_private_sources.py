"""What the chat has read elsewhere reaches a document only when its asker has seen and sent it."""

import re

import pytest
from playwright.sync_api import expect

PHONE = {"width": 390, "height": 800}


@pytest.fixture
def papers(author, colleague):
    """A project, its private document, and one that is also shared with the colleague."""
    project = author.project("Hiring")
    pay = author.create("# Ann’s pay\n\nHer salary is 91000 euros.\n", project_id=project)
    offer = author.create("Salary: unknown\n", project_id=project)
    author.share(offer, colleague)
    return project, pay, offer


@pytest.mark.parametrize(
    ("locale", "why", "accept"),
    [("en-GB", "may not read", "Accept"), ("fr-FR", "n’ont pas accès", "Accepter")],
)
def test_a_held_edit_says_why_and_shows_in_one_page(
    window_of, author, colleague, model, papers, locale, why, accept
):
    mine = window_of(author, papers[2], locale=locale)
    theirs = window_of(colleague, papers[2])
    model.edits(("unknown", "91000"))
    mine.ask("Fill in the salary")
    expect(mine.card).to_contain_text(why)
    expect(mine.text).to_contain_text("91000")
    mine.type("Net ", before="Salary")
    expect(theirs.text).to_have_text(re.compile("Salary: unknown"))
    theirs.page.reload()
    expect(theirs.text).to_contain_text("Salary: unknown")
    expect(theirs.page.locator("body")).not_to_contain_text("91000")
    mine.page.locator(".review-bar .accept").click()
    expect(
        mine.page.get_by_text(re.compile("private document was left|privé est restée"))
    ).to_be_visible()
    assert "91000" not in mine.markdown()
    mine.button(accept, mine.card).click()
    expect(theirs.text).to_contain_text("91000")


def test_a_commenter_sends_a_held_suggestion_from_a_phone(
    window_of, server, author, colleague, model, papers
):
    project, _, offer = papers
    commenter = server.person("Commenter")
    author.put(f"/api/projects/{project}/shares/{commenter.email}", json={"role": "commenter"})
    mine = window_of(commenter, offer)
    theirs = window_of(colleague, offer)
    model.edits(("unknown", "91000"))
    mine.ask("Fill in the salary")
    mine.page.set_viewport_size(PHONE)
    publish = mine.button("Suggest to everyone")
    expect(mine.chat).to_be_hidden()
    mine.button("Chat").click()
    expect(publish).to_be_in_viewport(ratio=1)
    publish.click()
    expect(mine.card).to_contain_text("Everyone who reads the document sees this proposal.")
    expect(theirs.text).to_contain_text("91000")


def test_an_inserted_answer_neither_quotes_nor_names_a_private_source(
    window_of, author, colleague, model, papers
):
    _, pay, offer = papers
    window = window_of(author, offer)
    model.says("It is settled [1], [here](/d/abc?at=91000).")
    window.ask("What is her salary?")
    window.button("Insert below the cursor").click()
    expect(window.text).to_contain_text("It is settled")
    assert f"It is settled ([source](/d/{pay})), [here](/d/abc)." in window.markdown()

    author.share(pay, colleague, "viewer")
    window.button("Insert below the cursor").click()
    expect(window.text).to_contain_text("(Ann’s pay)")
    assert "91000" not in window.markdown()


def test_an_answer_shows_where_each_of_its_links_leads(writing, model):
    window = writing("Text\n")
    model.says('See [the rules](https://example.org/?91000 "Ann") and <https://example.org/a>.')
    window.ask("Where?")
    expect(window.chat.locator(".answer .prose")).to_have_text(
        "See the rules (https://example.org/?91000 Ann) and https://example.org/a."
    )


def test_no_address_that_can_be_copied_quotes_a_document(window_of, author, model, papers):
    _, pay, offer = papers
    window = window_of(author, offer)
    page = window.page

    def follow(link):
        expect(link).to_have_attribute("href", f"/d/{pay}")
        assert link.get_attribute("title") is None
        link.click()
        expect(window.text.locator(".found")).to_contain_text("91000")
        expect(page).to_have_url(f"/d/{pay}")

    model.says("Her salary is settled [1].")
    window.ask("What is her salary?")
    follow(window.chat.get_by_role("link", name="Source 1: Ann’s pay"))
    page.goto("/")
    page.get_by_role("searchbox").fill("91000")
    follow(page.locator(".results").locator(f"a[href^='/d/{pay}']"))
