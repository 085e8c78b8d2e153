import pytest
from playwright.sync_api import expect

PLAN = (
    "The vote is on Monday.\n\nMenus follow.\n\n- Soup\n- Pie\n\nBudget follows.\n\nIt costs 900.\n"
)


@pytest.fixture
def reviewing(server, window_of):
    """`reviewing(markdown)`: the window of someone who has chosen to review first."""
    reviewer = server.person("Reviewer")

    def make(markdown):
        reviewer.patch("/api/session", json={"review": False}).raise_for_status()
        window = window_of(reviewer, reviewer.create(markdown))
        window.choose("Apply at once", "Review first")
        expect(window.button("Review first")).to_be_visible()
        return window

    return make


def proposed(window):
    return (window.text.locator(f".proposed-{side}") for side in ("removal", "addition"))


def test_a_proposal_shows_in_the_page_and_is_settled_change_by_change(reviewing, model):
    window = reviewing(PLAN)
    removed, added = proposed(window)
    untouched = window.crdt_state()
    model.edits(("Monday", "Friday"), ("- Pie", "- Pie\n- *Tea*"), ("900", "950"))
    window.ask("Update the plan")
    expect(added).to_have_text(["Friday", "Tea", "950"])
    assert window.crdt_state() == untouched

    window.page.reload()
    expect(window.button("Review first")).to_be_visible()
    window.type("Note\n", before="The vote")
    window.type(" final", after="The")
    expect(removed).to_have_text(["Monday", "900"])

    window.button("Accept", window.text).first.click()
    expect(added).to_have_text(["Tea", "950"])
    window.button("Reject", window.card).last.click()
    expect(added).to_have_text(["Tea"])
    window.button("Accept all", window.card).click()
    expect(window.card).to_contain_text("2 of 3 applied")
    expect(added).to_have_count(0)
    typed = "Note\n\n" + PLAN.replace("The", "The final")
    assert window.markdown() == typed.replace("Monday", "Friday").replace("Pie", "Pie\n- *Tea*")

    changes = window.card.get_by_role("listitem")
    window.press("Ctrl+z")
    expect(changes.nth(1)).to_contain_text("Undone")
    assert window.markdown() == typed.replace("Monday", "Friday")
    window.press("Ctrl+z")
    assert window.markdown() == typed
    window.press("Ctrl+y")
    assert window.markdown() == typed.replace("Monday", "Friday")
    stored = window.person.thread(window.document)[-1]["edit"]["changes"]
    assert [change["status"] for change in stored] == ["applied", "undone", "rejected"]


def test_a_change_that_a_colleague_overtook_says_so_and_the_rest_is_accepted(
    reviewing, window_of, colleague, model
):
    mine = reviewing(PLAN)
    mine.person.share(mine.document, colleague)
    theirs = window_of(colleague, mine.document)
    removed, _ = proposed(mine)
    model.edits(("Monday", "Friday"), ("900", "950"))
    mine.ask("Update the plan")
    theirs.type("\n## ", after="It ")
    theirs.select("Monday")
    theirs.type("Sunday")
    expect(mine.card.get_by_role("listitem").first).to_contain_text("has changed since")
    expect(removed).to_have_text(["900"])
    expect(theirs.text).not_to_contain_text("950")
    mine.button("Accept all", mine.card).click()
    expect(theirs.text.get_by_role("heading")).to_have_text("costs 950.")
    expect(theirs.text).to_contain_text("on Sunday.")


def test_proposed_blocks_are_drawn_and_fetch_no_remote_image(reviewing, model):
    window = reviewing("Old\n\nEnd\n")
    removed, added = proposed(window)
    blocks = "## New\n\n![Map](https://example.org/map.png) $x^2$\n\n- [x] Done"
    model.edits(("Old", blocks))
    window.ask("Rewrite the start")
    expect(removed).to_have_text(["Old"])
    expect(added).to_contain_text(["New", "On example.org", "Done"])
    expect(added.locator(".katex")).to_be_visible()
    window.button("Reject all", window.card).click()
    expect(window.text).to_have_text("OldEnd")


def test_hundreds_of_proposed_changes_are_all_drawn_and_accepted_as_one_step(reviewing, model):
    report = "\n".join(f"Point {n}: we recieve it.\n" for n in range(200))
    window = reviewing(report)
    _, added = proposed(window)
    model.edits((report, report.replace("we recieve", "they receive")))
    window.ask("Correct it")
    expect(added).to_have_text(["they receive"] * 200)
    window.button("Accept all", window.card).click()
    expect(added).to_have_count(0)
    expect(window.text).not_to_contain_text("recieve")
    window.press("Ctrl+z")
    assert window.markdown() == report


def test_a_large_removal_waits_whatever_the_choice_and_says_why(writing, model):
    long = "Many words. " * 40 + "Last."
    window = writing(f"Kept\n\n{long}\n")
    model.edits((long, ""))
    window.ask("Remove the long paragraph")
    expect(window.card).to_contain_text("removes a lot of text")
    expect(next(proposed(window))).to_have_text(long)
    window.button("Accept", window.card).click()
    expect(window.text).to_have_text("Kept")
    window.press("Ctrl+z")
    assert window.markdown() == f"Kept\n\n{long}\n"
