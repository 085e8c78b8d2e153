"""What a run has changed is shown, accepted and undone: in a card, or on one screen."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.scripted_model import call, chunk

PHONE = {"width": 390, "height": 800}
TITLES = ["Budget", "Contract", "Letter", "Minutes", "Order"]


def paper(title, supplier="Durand"):
    return f"# {title}\n\nWe buy bread from {supplier} each week.\n\nPay **{supplier}** in May.\n"


@pytest.fixture
def project(author, colleague):
    project = author.project("Canteen")
    author.put(f"/api/projects/{project}/shares/{colleague.email}", json={"role": "editor"})
    return project


@pytest.fixture
def papers(author, project):
    return {title: author.create(paper(title), project_id=project) for title in TITLES}


def calls_together(model, *calls):
    steps = [call(json.dumps(given), name, index) for index, (name, given) in enumerate(calls)]
    model.streams(*steps, chunk("tool_calls"))


def renames_the_supplier(model, papers):
    phrases = {"find": "Durand", "replace": "Martin"}
    calls_together(model, *(("replace_all", phrases | {"document_id": id}) for id in papers))


def review(window):
    window.button("Review", window.card).click()
    return window.page.get_by_role("dialog")


def card_of(screen, title):
    return screen.locator(".edit-card", has=screen.page.get_by_role("link", name=title))


def test_a_card_shows_formatted_text_and_never_markdown(writing, model):
    rows = "".join(f"| Item {n} | {n}0 |\n" for n in range(1, 40))
    window = writing(
        "## Old menus\n\nWe met and agreed to buy the oven.\n\n- [ ] Tea\n- [ ] Pie\n\n"
        f"| Name | Cost |\n|-|-|\n{rows}\nHot soup\n",
        locale="fr-FR",
    )
    hostile = r"\<b>Hi\</b> ![Map](https://example.org/map.png) [here](https://example.org/?a=1)"
    model.edits(
        ("Old", "New"),
        ("We met and agreed to buy the", "The board decided to purchase an"),
        ("[ ] Pie", "[x] Pie"),
        ("| 200", "| 205"),
        ("soup", "**soup**"),
        {"append": hostile},
    )
    window.ask("Mets à jour")
    card = window.card
    expect(card.locator("[data-level='2']")).to_have_text("OldNew menus")
    expect(card.locator("ins").nth(1)).to_have_text("The board decided to purchase an oven.")
    expect(card.get_by_role("img", name="fait", exact=True)).to_be_visible()
    expect(card.get_by_role("row")).to_have_text(["NameCost", "⋯", "Item 20200205", "⋯"])
    expect(card.locator("ins b")).to_have_text("soup")
    expect(card).to_contain_text(re.compile(r"Mise en forme\s: aucune\s*gras"))
    expect(card).to_contain_text("<b>Hi</b>")
    expect(card).to_contain_text("here (https://example.org/?a=1)")
    expect(card).not_to_contain_text(re.compile(r"##|\||\*\*|\[x\]"))


def test_a_field_is_named_in_the_readers_language(writing, model):
    window = writing("The committee will meet in the hall with all of them.\n", locale="fr-FR")
    model.calls("change_look", template="letter", fields={"subject": "A bench"})
    window.ask("Fais-en une lettre")
    expect(window.card).to_contain_text(re.compile(r"Objet\s:\sA bench"))


def test_a_rename_in_five_documents_is_accepted_and_undone_after_a_colleague_has_typed(
    window_of, author, colleague, model, papers
):
    mine = window_of(author, papers["Minutes"])
    renames_the_supplier(model, papers.values())
    mine.ask("Durand is now called Martin")
    expect(mine.card).to_contain_text("5 documents: 1 applied, 4 waiting")
    assert author.markdown(papers["Order"]) == paper("Order")
    screen = review(mine)
    order = card_of(screen, "Order")
    expect(order).to_contain_text("not open always waits")
    mine.button("Accept", order.get_by_role("listitem").first).click()
    expect(order).to_contain_text("1 of 2 applied")
    mine.button("Accept all", screen).click()
    expect(screen).to_contain_text("5 documents: 5 applied")

    theirs = window_of(colleague, papers["Budget"])
    theirs.type(" and rolls", after="bread")
    theirs.saved().visit(papers["Minutes"]).type(" and rolls", after="bread")
    assert "rolls from Martin" in theirs.markdown()
    for title in ("Contract", "Letter", "Order"):
        colleague.edit(papers[title], ("bread", "bread and rolls")).raise_for_status()
    mine.button("Undo all", screen).click()
    expect(screen).to_contain_text("5 documents: 5 undone")
    for title, document in papers.items():
        assert author.markdown(document) == paper(title).replace("bread", "bread and rolls")

    mine.button("Redo all", screen).click()
    expect(screen).to_contain_text("5 documents: 5 applied")
    mine.button("Close", screen).click()
    expect(mine.text).to_contain_text("Pay Martin")
    mine.press("Ctrl+z")
    expect(mine.card).to_contain_text("5 documents: 4 applied, 1 undone")
    assert "rolls from Durand" in mine.markdown()
    mine.press("Ctrl+y")
    expect(mine.card).to_contain_text("5 documents: 5 applied")


def test_an_unfinished_run_is_explained_once_and_no_decision_is_final_or_silent(
    window_of, author, model, papers
):
    window = window_of(author, papers["Minutes"])
    model.does(
        *(
            ("replace_all", {"document_id": id, "find": "May", "replace": "June"})
            for id in papers.values()
        ),
        ("create_document", {"title": "Notice"}),
        ("rename_document", {"document_id": "none", "title": "Other"}),
    )
    window.ask("Put the payments off")
    window.chat.get_by_text("7 steps, 1 refused").click()
    expect(window.chat.get_by_text("Renaming a document (refused)")).to_be_visible()
    screen = review(window)
    expect(screen.get_by_role("heading", name="Review the changes")).to_be_focused()
    expect(screen).to_contain_text("6 documents: 1 created, 5 waiting")
    expect(screen.get_by_text("Only a part of the job")).to_have_count(0)
    window.button("Reject all", screen).click()
    window.button("Reconsider", card_of(screen, "This document")).click()
    expect(screen).to_contain_text("1 waiting, 4 rejected")
    window.button("Reconsider all", screen).click()
    expect(screen).to_contain_text("5 waiting")
    window.button("Accept all", screen).click()
    expect(screen).to_contain_text("5 applied, 1 created")

    author.delete(f"/api/documents/{papers['Order']}").raise_for_status()
    window.page.reload()
    window.button("Undo all", screen).click()
    expect(screen).to_contain_text("5 undone")
    expect(screen).to_contain_text("One document is in the trash or no longer shared with you")


def test_three_comments_are_addressed_and_undone_in_one_card(writing, author, colleague, model):
    text = "The vote is on Monday.\n\nIt costs 900.\n\nBring tea.\n"
    window = writing(text)
    path = f"/api/documents/{window.document}/comments"
    author.share(window.document, colleague)
    asked = {"Monday": "Is it not Friday?", "900": "It went up.", "tea": "Why <b>tea</b>?"}
    for quote, question in asked.items():
        colleague.post(path, json={"quote": quote, "text": question}).raise_for_status()

    def threads():
        return colleague.get(path).json()["threads"]

    def standing():
        return [(len(thread["comments"]), thread["resolved"]) for thread in threads()]

    changes = [{"find": "Monday", "replace": "Friday"}, {"find": "900", "replace": "950"}]
    answers = [
        {"thread_id": thread["id"], "reply": f"Seen: {thread['quote']}", "resolve": True}
        for thread in threads()
    ]
    calls_together(
        model, ("edit_document", {"changes": changes}), *(("answer_comment", a) for a in answers)
    )
    window.ask("Address the comments")
    card = window.card
    expect(card).to_contain_text("2 of 8 applied")
    expect(card).to_contain_text("Why <b>tea</b>?Reply: Seen: tea")
    assert standing() == [(1, False)] * 3
    window.button("Accept all", card).click()
    expect(card).to_contain_text("Edit applied")
    assert standing() == [(2, True)] * 3

    window.button("Undo", card).first.click()
    expect(card).to_contain_text("Edit undone")
    assert (window.markdown(), standing()) == (text, [(1, False)] * 3)


def test_a_conflict_names_its_document_and_the_rest_is_accepted(
    window_of, author, colleague, project, papers
):
    window = window_of(author, viewport=PHONE)
    window.page.goto(f"/?project={project}")
    window.button("Project actions").click()
    window.page.get_by_role("menuitem", name="Find and replace…").click()
    screen = window.page.get_by_role("dialog")
    screen.get_by_label("Find", exact=True).fill("durand")
    screen.get_by_label("Replace with").fill("Martin")
    window.press("Enter")
    expect(screen.get_by_role("alert")).to_contain_text("Nothing to replace")
    assert author.get("/api/conversations").json() == {"conversations": []}
    screen.get_by_label("Match case").uncheck()
    window.button("Review the changes").click()
    expect(screen).to_contain_text("Found 10 times. 5 documents: 5 waiting")
    assert screen.bounding_box() == {"x": 0, "y": 0, **PHONE}

    colleague.edit(papers["Order"], ("from Durand", "from Petit")).raise_for_status()
    window.button("Accept all").click()
    order = card_of(screen, "Order")
    expect(order.get_by_role("alert")).to_contain_text("Order")
    expect(order.get_by_role("alert")).to_be_in_viewport()
    assert author.markdown(papers["Budget"]) == paper("Budget")
    window.button("Accept the others").click()
    expect(screen).to_contain_text("4 applied, 1 waiting")
    overtaken = order.get_by_role("listitem").filter(has_text="This passage has changed since")
    window.button("Accept", order).first.click()
    expect(order).to_contain_text("1 of 2 applied")
    window.button("Reject", overtaken).click()
    expect(screen).to_contain_text("4 applied, 1 partly applied")
    wanted = paper("Order", "Martin").replace("from Martin", "from Petit")
    assert author.markdown(papers["Order"]) == wanted

    order.get_by_role("link").click()
    expect(window.text).to_contain_text("from Petit")
    window.page.go_back()
    expect(screen).to_contain_text("Found 10 times")
    window.button("Close", screen).click()
    expect(window.page.get_by_text("Found 10 times.")).not_to_have_class("turn-notice")
    expect(window.page.get_by_text("Works in the project “Canteen”")).to_be_visible()
    expect(window.box).to_have_attribute("placeholder", re.compile("ask for a change"))


def test_the_find_bar_replaces_in_the_project_with_what_was_just_typed(window_of, author, papers):
    window = window_of(author, papers["Letter"])
    window.type(" Durand, Durandal.", after="May.")
    window.press("Ctrl+h")
    window.type("Durand")
    window.page.get_by_label("Replace with").fill("Martin")
    window.page.get_by_label("Whole words").check()
    screen = window.page.get_by_role("dialog")
    window.button("Replace in the whole project…").click()
    expect(screen.get_by_label("Find", exact=True)).to_be_focused()
    window.press("Escape")
    window.button("Replace in the whole project…").click()
    window.button("Review the changes").click()
    expect(screen).to_contain_text("Found 11 times")

    elsewhere = window.another_tab().open(author, papers["Order"])
    expect(elsewhere.text).to_contain_text("Find and replace (Author)")
    window.button("Accept all").click()
    expect(elsewhere.text).not_to_contain_text("Durand")
    assert author.markdown(papers["Letter"]).endswith("**Martin** in May. Martin, Durandal.\n")


def test_private_text_takes_a_second_look_and_an_undone_new_document_is_in_the_trash(
    window_of, author, colleague, model
):
    project = author.project("Hiring")
    author.create("# Pay\n\nHer salary is 91000 euros.\n", project_id=project)
    offer = author.create("Salary: unknown\n", project_id=project)
    author.share(offer, colleague)
    window = window_of(author, offer)
    calls_together(
        model,
        ("edit_document", {"changes": [{"find": "unknown", "replace": "91000"}]}),
        ("create_document", {"title": "Welcome"}),
    )
    window.ask("Fill in the salary, and draft a welcome")
    screen = review(window.open(author, offer))
    window.button("Accept all", screen).dblclick()
    expect(screen.get_by_role("alert")).to_contain_text("some readers may not read")
    assert "91000" not in author.markdown(offer)
    window.button("Accept anyway").click()
    expect(screen).to_contain_text("2 documents: 1 applied, 1 created")
    window.button("Undo all").click()
    expect(screen).to_contain_text("Welcome In the trash")
    expect(screen.get_by_role("link", name="Welcome")).to_have_count(0)
    assert author.markdown(offer) == "Salary: unknown\n"
