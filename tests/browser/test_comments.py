from contextlib import suppress

from playwright.sync_api import TimeoutError, expect

MINUTES = "The vote is on Monday at noon.\n\nMenus follow.\n\nIt costs 900.\n"

_HIGHLIGHTED = """page => {
    const byThread = {};
    for (const each of page.querySelectorAll("[data-type=anchor]")) {
        if (getComputedStyle(each).backgroundColor === "rgba(0, 0, 0, 0)") continue;
        byThread[each.dataset.attrs] = (byThread[each.dataset.attrs] ?? "") + each.textContent;
    }
    return Object.values(byThread).join("|");
}"""


def panel(window):
    return window.page.get_by_role("region", name="Comments")


def threads(window):
    return panel(window).get_by_role("article")


def comment(window, passage, text):
    window.select(passage)
    window.press("Ctrl+Alt+m")
    window.type(f"{text}\n")
    expect(threads(window).filter(has_text=text)).to_be_visible()
    expect(window.text).to_be_focused()


def expect_highlighted(window, passages):
    with suppress(TimeoutError):
        window.page.wait_for_function(
            f"wanted => ({_HIGHLIGHTED})(document.querySelector('.ProseMirror')) === wanted",
            arg=passages,
            timeout=15_000,
        )
    assert window.text.evaluate(_HIGHLIGHTED) == passages


def test_a_thread_is_written_answered_addressed_by_the_chat_and_resolved(together, model):
    mine, theirs = together(MINUTES, "commenter")
    name = mine.person.get("/api/session").json()["name"]
    theirs.text.get_by_text("Menus follow.").dblclick(position={"x": 9, "y": 9})
    theirs.button("Comment", theirs.page.get_by_role("toolbar", name="Selection")).click()
    theirs.type(f"Which ones, @{name[:3]}")
    expect(theirs.page.get_by_role("option", name=name)).to_be_visible()
    theirs.type("\n?")
    mine.type("Note. ", before="Menus")
    expect(theirs.text.locator(".commenting")).to_have_text("Menus")

    theirs.page.route(
        "**/comments",
        lambda route: route.abort() if route.request.method == "POST" else route.fallback(),
    )
    theirs.press("Enter")
    expect(panel(theirs).get_by_role("alert")).to_be_visible()
    theirs.page.unroute("**/comments")
    comment(mine, "900", "Too much")
    expect(threads(theirs)).to_have_count(1)
    theirs.press("Enter")
    expect(threads(mine)).to_contain_text([f"Which ones, @{name} ?", "Too much"])
    expect(mine.button("Comments")).to_have_accessible_description("2")
    expect_highlighted(mine, "Menus|900")
    assert mine.person.get("/api/notifications").json()["notifications"][0]["kind"] == "mention"

    mine.button("Hide the comments").click()
    mine.text.get_by_text("Menus", exact=True).click()
    menus, cost = threads(mine).first, threads(mine).last
    expect(menus).to_have_attribute("aria-current", "true")
    mine.put_cursor(after="90")
    mine.press("ArrowLeft")
    expect(cost).to_have_attribute("aria-current", "true")
    menus.get_by_label("Reply").fill("Those of May")
    mine.press("Enter")
    expect(threads(theirs).first).to_contain_text("Those of May")
    mine.button("Comment options", menus).last.click()
    mine.page.get_by_role("menuitem", name="Edit").click()
    expect(menus.get_by_label("Your comment")).to_be_focused()
    mine.type(" and June\n")
    expect(threads(theirs).first).to_contain_text("Those of May and June")

    model.says("800")
    theirs.button("Ask the chat to address this", threads(theirs).last).click()
    expect(mine.text.locator(".proposed-addition")).to_have_text("800")

    mine.button("Resolve", menus).click()
    expect_highlighted(theirs, "900")
    path = f"/api/documents/{mine.document}/comments"
    resolved = mine.person.get(path).json()["threads"][1]["id"]
    theirs.page.goto(f"/d/{mine.document}?comment={resolved}")
    expect(threads(theirs).last).to_have_attribute("aria-current", "true")
    theirs.button("Reopen").click()
    expect_highlighted(mine, "Menus|900")

    threads(theirs).last.get_by_label("Reply").fill("Not lost")
    mine.page.once("dialog", lambda dialog: dialog.accept())
    mine.button("Comment options", cost).click()
    mine.page.get_by_role("menuitem", name="Delete").click()
    expect(panel(theirs).get_by_label("Your comment")).to_have_value("Not lost")
    assert mine.markdown() == MINUTES.replace("Menus", "Note. Menus")


def test_comments_overlap_and_follow_their_text_but_not_a_copy_of_it(writing, model):
    window = writing(MINUTES)
    comment(window, "on Monday", "Which day?")
    comment(window, "Monday at", "Overlapping")
    comment(window, "900", "Too much")

    def deleted():
        return sum(size for _, items in window.crdt_state() for size, gone in items if gone)

    before = deleted()
    window.type("x", after="The vote")
    assert deleted() == before, "a keystroke wrote the server's marks again"
    window.press("Backspace")

    window.select("900")
    window.press("Ctrl+b", "Ctrl+b", "Ctrl+c")
    window.put_cursor(after="Menus ")
    window.press("Ctrl+v")
    expect(window.text).to_contain_text("Menus 900follow")
    expect_highlighted(window, "on Monday|Monday at|900")
    window.select("costs 900")
    window.press("Ctrl+x")
    expect(threads(window).last).to_contain_text("no longer in the document")
    expect(threads(window).last).to_contain_text("900")
    window.type("So . ", before="The vote")
    window.put_cursor(after="So ")
    window.press("Ctrl+v")
    expect(threads(window)).to_contain_text(["Too much", "Which day?", "Overlapping"])
    window.type("\n", after="Monday a")
    expect_highlighted(window, "900|on Monday|Monday at")

    window.button("Chat").click()
    model.edits(("So costs 900. The vote", "It would cost 900 and the ballot"))
    window.ask("Reword the start")
    expect(window.text).to_contain_text("would cost")
    window.page.reload()
    expect(window.text).to_be_visible()
    expect_highlighted(window, "900|on Monday|Monday at")
