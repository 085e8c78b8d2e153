import random

import pytest
from playwright.sync_api import expect

from coscribe_document.tree_json import from_json
from tests.browser.test_random_commands import COUNT, MARKDOWN, TABLE, TAKE_STEPS, random_steps

MINUTES = "The vote is on Monday at noon.\n\nMenus follow.\n\n- [ ] Soup\n\nIt costs 900 euros.\n"


def added(window):
    return window.text.locator(".proposed-addition")


def removed(window):
    return window.text.locator(".proposed-removal")


def rows(window):
    return window.text.get_by_role("group")


def bar(window):
    return window.page.get_by_role("region", name="Suggestions")


def pending(window):
    path = f"/api/documents/{window.document}/suggestions"
    return window.saved().person.get(path).json()["edits"]


def compose(window, *stages, result):
    """As an input method or a dead key does."""
    session = window.page.context.new_cdp_session(window.page)
    for text in stages:
        place = {"selectionStart": len(text), "selectionEnd": len(text)}
        session.send("Input.imeSetComposition", {"text": text, **place})
    session.send("Input.insertText", {"text": result})


def test_what_a_commenter_types_is_a_suggestion_that_grows_beside_others_typing(together):
    owner, commenter = together(MINUTES, "commenter")
    untouched = commenter.crdt_state()
    commenter.select("Monday")
    commenter.type("Fridax")
    expect(commenter.status).to_have_attribute("data-state", "saving")
    commenter.press("Backspace", "y")
    commenter.put_cursor(after="at noon")
    commenter.press(*["Backspace"] * len(" at noon"))
    for window in (commenter, owner):
        expect(removed(window)).to_have_text(["Monday at noon"])
        expect(added(window)).to_have_text(["Friday"])
    commenter.type(" of the caf", after="Menus")
    compose(commenter, "´", result="é")
    compose(commenter, "に", "にほ", "にほん", result="日本")
    expect(added(owner)).to_have_text(["Friday", "of the café日本"])
    expect(rows(owner)).to_contain_text(["Colleague"] * 2)
    commenter.press("Backspace", "Backspace")
    assert (len(pending(commenter)), owner.markdown()) == (2, MINUTES)
    assert commenter.crdt_state() == untouched

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    commenter.page.route("**/suggestions", lose_the_answer)
    commenter.type(" bar")
    expect(commenter.status).to_have_attribute("data-state", "failing")
    owner.type("New ", before="Menus")
    owner.type("Title\n", before="The vote")
    expect(commenter.text).to_contain_text("Title")
    commenter.type("s")
    commenter.page.unroute("**/suggestions")
    commenter.button("Try again").click()
    expect(added(owner)).to_have_text(["Friday", "of the café bars"])

    commenter.open(commenter.person, commenter.document)
    commenter.type(" next", before=" Friday")
    commenter.saved().press("Ctrl+z")
    expect(added(commenter)).to_have_text(["Friday", "of the café bars"])
    commenter.press("Ctrl+y")
    expect(added(owner).first).to_have_text("next Friday")
    assert len(pending(commenter)) == 2

    owner.button("Accept", rows(owner).first).click()
    expect(added(commenter)).to_have_text(["of the café bars"])
    expect(commenter.text).to_contain_text("The vote is on next Friday.New")
    typed = "Title\n\n" + MINUTES.replace("Menus", "New Menus")
    assert owner.markdown() == typed.replace("Monday at noon", "next Friday")
    owner.press("Ctrl+z")
    expect(commenter.text).to_contain_text("on Monday at noon.")
    commenter.button("Withdraw").click()
    expect(added(owner)).to_have_count(0)
    expect(commenter.text).to_contain_text("New Menus follow.")

    commenter.select("900")
    commenter.type("950")
    expect(added(owner)).to_have_text(["950"])
    owner.select("900")
    owner.type("nine")
    owner.button("1 no longer fits").click()
    expect(bar(owner).get_by_role("listitem")).to_contain_text("950")
    owner.button("Reject", bar(owner)).click()
    expect(bar(commenter)).to_have_count(0)
    expect(commenter.text).to_contain_text("It costs nine euros.")


def test_an_editor_who_suggests_writes_nothing_until_all_is_accepted_in_one_step(
    writing, colleague, model
):
    window = writing(MINUTES)
    window.person.share(window.document, colleague, "commenter")
    change = {"changes": [{"find": "noon", "replace": "ten"}], "propose": True}
    colleague.post(f"/api/documents/{window.document}/edits", json=change).raise_for_status()
    window.type("!", after="euros")
    start = window.markdown()
    window.choose("Editing", "Suggesting")
    expect(window.button("Suggesting")).to_be_visible()
    expect(window.button("Image", window.toolbar)).to_be_disabled()
    untouched = window.crdt_state()

    window.press("Ctrl+z")
    window.select("vote")
    window.press("Ctrl+b")
    window.type("\n", before="900")
    window.text.get_by_role("checkbox").click()
    window.put_cursor(after="Soup")
    window.paste(plain=" of the day")
    model.edits(("follow", "are below"))
    window.ask("Reword it")
    expect(bar(window)).to_contain_text("5 suggestions")
    window.select("Soup of the day")
    window.press("Ctrl+c")
    window.box.press("ControlOrMeta+v")
    expect(window.box).to_have_value("Soup")
    window.box.clear()
    assert (window.crdt_state(), window.markdown()) == (untouched, start)

    window.choose("Suggesting", "Editing")
    expect(added(window)).to_have_text(["vote", "ten", "are below", "Soup of the day", "¶"])
    window.put_cursor(after="Menus")
    window.button("Previous suggestion").click()
    expect(rows(window).nth(1)).to_be_focused()
    window.press("Ctrl+Alt+n")
    expect(rows(window).nth(2)).to_be_focused()
    window.button("Accept all", bar(window)).click()
    expect(bar(window)).to_have_count(0)
    assert window.markdown() == (
        "The **vote** is on Monday at ten.\n\nMenus are below.\n\n"
        "- [x] Soup of the day\n\nIt costs&#32;\n\n900 euros!.\n"
    )
    window.press("Ctrl+z")
    assert window.markdown() == start


@pytest.mark.timeout(180 + COUNT * 5)
def test_whatever_is_done_while_suggesting_is_what_accepting_gives(writing, author):
    window = writing()
    for seed in range(max(COUNT // 5, 1)):
        rng = random.Random(seed)
        window.visit(author.create("\n".join([TABLE, *rng.sample(MARKDOWN, 4)])))
        window.saved().choose("Editing", "Suggesting")
        expect(window.button("Suggesting")).to_be_visible()
        untouched = window.crdt_state()
        for _ in range(2):
            window.text.evaluate(TAKE_STEPS, [s for _ in range(4) for s in random_steps(rng)])
            window.saved()
        suggested = from_json(window.tree())
        assert window.crdt_state() == untouched
        choice = {"ids": [edit["id"] for edit in pending(window)], "decision": "accept"}
        settled = author.post(f"/api/documents/{window.document}/suggestions/settle", json=choice)
        assert (seed, settled.json()["left"]) == (seed, [])
        expect(window.text.locator("[class*=propos]")).to_have_count(0)
        assert (seed, from_json(window.tree())) == (seed, suggested)


def test_neighbouring_changes_stay_apart_and_typing_outlasts_an_acceptance(writing, new_window):
    window = writing("One two\n\n- Soup\n- Pie\n\nUseless\n\nEnd\n")
    path = f"/api/documents/{window.document}"
    window.choose("Editing", "Suggesting")
    expect(window.button("Suggesting")).to_be_visible()
    window.type("\n", before="two")
    window.type("s", after="Soup")
    window.put_cursor(before="Useless")
    window.press("Alt+Shift+Backspace")
    expect(removed(window)).to_have_text(["Useless"])
    expect(added(window)).to_have_text(["s"])
    first = pending(window)

    guest, asked = new_window(window.url), []
    guest.page.on("request", lambda request: asked.append(request.url))
    guest.page.goto(window.person.post(f"{path}/links", json={}).json()["path"])
    expect(guest.text).to_have_text("One twoSoupPieUselessEnd")

    held = []
    window.page.route("**/suggestions", lambda route: held.append(route), times=1)
    with window.page.expect_request("**/suggestions"):
        window.type(" hot", after="Soups")
    choice = {"ids": [edit["id"] for edit in first], "decision": "accept"}
    window.person.post(f"{path}/suggestions/settle", json=choice).raise_for_status()
    expect(guest.text).to_have_text("One twoSoupsPieEnd")
    held[0].continue_()
    [left] = pending(window)
    expect(added(window)).to_have_text(["hot"])
    window.person.post(f"/api/edits/{left['id']}/accept", json={}).raise_for_status()
    expect(guest.text).to_have_text("One twoSoups hotPieEnd")
    assert [url for url in asked if url.endswith(("/comments", "/suggestions"))] == []
