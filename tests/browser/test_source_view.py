from playwright.sync_api import expect


def test_the_source_applies_as_one_edit_and_is_never_lost(together):
    mine, theirs = together("# Plan\n\nOne\n\nTwo\n\nSix\n")
    page, source = mine.page, mine.page.get_by_role("textbox", name="Markdown source")
    mine.choose("More", "Markdown source")
    expect(source).to_have_value("# Plan\n\nOne\n\nTwo\n\nSix\n")
    source.fill("## Plan\n\nOne\n\nTwo\n\n- Ten\n")
    page.go_back()
    expect(mine.alert).to_contain_text("not applied")
    page.go_forward()
    page.reload()
    expect(source).to_have_value("## Plan\n\nOne\n\nTwo\n\n- Ten\n")

    theirs.type(" more", after="One")
    theirs.saved()
    source.press("ControlOrMeta+Enter")
    expect(mine.text).to_be_focused()
    assert mine.markdown() == "## Plan\n\nOne more\n\nTwo\n\n- Ten\n"
    mine.press("Ctrl+z")
    assert mine.markdown() == "# Plan\n\nOne more\n\nTwo\n\nSix\n"

    mine.choose("More", "Markdown source")
    expect(source).to_have_value("# Plan\n\nOne more\n\nTwo\n\nSix\n")
    source.fill("# Plan\n\nOne more\n\nMine\n\nSix\n")
    theirs.select("Two")
    theirs.type("Theirs")
    theirs.saved()
    mine.button("Apply").click()
    expect(mine.alert).to_contain_text("Someone has changed the same passage")
    expect(page.get_by_label("Current version")).to_have_value(theirs.markdown())
    assert "Theirs" in theirs.markdown()
    mine.button("Replace it with mine").click()
    expect(theirs.text.locator("p")).to_have_text(["One more", "Mine", "Six"])

    mine.choose("More", "Markdown source")
    source.fill("Left behind")
    page.wait_for_function("() => JSON.stringify(localStorage).includes('Left behind')")
    # A session of its own to end: the other tests share the author's.
    page.context.clear_cookies()
    credentials = {"email": mine.person.email, "password": mine.person.password}
    assert page.request.post("/api/session", data=credentials).ok
    questions = []
    page.on("dialog", lambda asked: (questions.append(asked.message), asked.accept()))
    mine.choose("Account and preferences", "Sign out")
    expect(page.get_by_label("Password")).to_be_visible()
    assert len(questions) == 1
    assert "Left behind" not in page.evaluate("JSON.stringify(localStorage)")
