from playwright.sync_api import expect

FIRST = "# Outing\n\nWe leave on Monday at nine.\n\n- Bread and cheese\n- Water\n"
SECOND = "# Outing\n\nWe leave on Friday at nine.\n\n- Bread and ham\n- Water\n- A **map**\n"


def name_version(window, button, name):
    window.button(button).click()
    window.page.get_by_role("dialog").get_by_label("Name").fill(name)
    window.press("Enter")
    expect(version(window, name)).to_be_visible()


def version(window, name):
    return window.page.locator(".versions-panel [aria-current]").filter(has_text=name)


def drawn(window, removed, added):
    past = window.page.get_by_label("Text of the version")
    expect(past).to_be_visible()
    expect(past.locator(".proposed-removal")).to_have_text(removed)
    expect(past.locator(".proposed-addition")).to_have_text(added)


def test_versions_are_named_compared_by_the_word_and_restored_in_one_step(writing, author, model):
    window = writing(FIRST)
    page, document = window.page, window.document
    window.choose("More", "Version history")
    name_version(window, "Name the present version", "Draft")
    name_version(window, "Name the version Draft", "Proposal")
    model.edits(("Monday", "Friday"))
    author.chat(document, "Change Monday to Friday")
    author.edit(document, ("cheese\n- Water", "ham\n- Water\n- A **map**")).raise_for_status()
    name_version(window, "Name the present version", "Agreed")
    expect(version(window, "Agreed")).to_contain_text("the chat")
    window.type(" sharp", after="nine")
    present, untouched = window.markdown(), window.crdt_state()
    assert present == SECOND.replace("nine", "nine sharp")

    version(window, "Agreed").click()
    drawn(window, [], [" sharp"])
    page.get_by_label("Comparison").select_option(label="Compared with Proposal")
    drawn(window, ["Monday", "cheese"], ["Friday", "ham", "A map"])
    page.get_by_label("Comparison").select_option(label="This version alone")
    drawn(window, [], [])
    window.press("Ctrl+z")
    assert window.crdt_state() == untouched

    for undo in (lambda: window.press("Ctrl+z"), window.button("Undo", window.alert).click):
        version(window, "Proposal").click()
        window.button("Restore this version").click()
        expect(window.alert).to_contain_text("“Proposal” is restored")
        expect(window.text).to_be_visible()
        assert window.markdown() == FIRST
        undo()
        expect(window.text).to_contain_text("Friday at nine sharp")
        assert window.markdown() == present
    author.post(f"/api/documents/{document}/look", json={"template": "report"}).raise_for_status()
    version(window, "Agreed").click()
    expect(page.locator(".look-changes")).to_contain_text("Template: Report")
    drawn(window, [], [" sharp"])
    window.button("Close", page.get_by_role("region", name="Versions")).click()
    expect(page).to_have_url(f"/d/{document}")
