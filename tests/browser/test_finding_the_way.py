"""Links to headings and documents, the outline, the count, and find and replace."""

from playwright.sync_api import expect

from coscribe_exporters.layout.outline import slugs

HEADINGS = ["Start", "L’été à Nîmes : 2 € & co_op", "Budget", "Budget", "End"]
LONG = "".join(f"## {each}\n\n" + "Some words.\n\n" * 30 for each in HEADINGS)


def test_links_the_outline_and_the_palette_lead_to_headings_and_documents(writing, author):
    other = author.create("# Annual report\n\n" + LONG)
    window = writing(f"See here, or [there](/d/{other}#budget-1), or [gone](#gone).\n\n{LONG}")
    page, headings = window.page, window.text.locator("h2")
    window.select("here")
    window.press("Ctrl+k")
    window.type("nimes\n")
    window.type(" ", after="gone.")
    window.press("Ctrl+k")
    window.type("link\nannual")
    page.get_by_role("option", name="Annual report").click()
    expect(window.text.get_by_role("link", name="Annual report")).to_have_attribute(
        "href", f"/d/{other}"
    )

    window.text.get_by_role("link", name="here", exact=True).click(modifiers=["ControlOrMeta"])
    expect(headings.nth(1)).to_be_in_viewport()
    page.go_back()
    expect(headings.first).to_be_in_viewport()
    window.put_cursor(after="gon")
    window.press("Alt+Enter")
    expect(window.alert).to_contain_text("This link leads to no heading")
    window.button("Close", window.alert).click()

    window.tool("Outline")
    outline = page.get_by_role("navigation", name="Outline")
    entries = outline.get_by_role("link")
    expect(entries).to_have_count(len(HEADINGS))
    addresses = entries.evaluate_all("all => all.map(each => each.getAttribute('href'))")
    assert addresses == [f"#{slug}" for slug in slugs(HEADINGS)]
    entries.nth(3).click()
    expect(headings.nth(3)).to_be_in_viewport()
    headings.nth(1).evaluate("heading => heading.scrollIntoView()")
    expect(outline.locator("[aria-current]")).to_have_text(HEADINGS[1])
    window.press("Ctrl+k")
    window.type("end")
    page.get_by_role("option", name="End", exact=True).click()
    expect(headings.last).to_be_in_viewport()

    window.text.get_by_role("link", name="there").click()
    window.button("Open the link").click()
    expect(window.text.locator("h1")).to_have_text("Annual report")
    expect(headings.nth(3)).to_be_in_viewport()
    page.go_back()
    expect(window.text.get_by_role("link", name="there")).to_be_in_viewport()


def test_find_crosses_marks_and_replace_all_is_one_step(writing):
    text = "---\nnote: été\n---\n\nL’**ét**é, ÉTÉ, ete\nchaud, société : cœur.\n"
    window = writing(text)
    page, count = window.page, window.page.locator(".word-count")
    expect(count).to_have_text("6 words · 38 characters")
    window.select("société")
    expect(count).to_have_text("Selection: 1 word · 7 characters")

    window.press("Ctrl+f")
    bar = page.get_by_role("search")
    box = bar.get_by_label("Find", exact=True)
    expect(box).to_have_value("société")
    for query in ["l'ete", "ete chaud", "coeur"]:
        box.fill(query)
        expect(bar).to_contain_text("1 of 1")
    box.fill("été")
    expect(bar).to_contain_text("1 of 4")
    window.press("Shift+Enter")
    expect(bar).to_contain_text("4 of 4")
    for option, total in [("Whole words", 3), ("Match accents", 2), ("Match case", 1)]:
        bar.get_by_label(option).check()
        expect(bar).to_contain_text(f"1 of {total}")
    bar.get_by_label("Match case").uncheck()
    bar.get_by_label("Match accents").uncheck()

    window.press("Ctrl+h")
    bar.get_by_label("Replace with").fill("été $&")
    window.button("Replace").click()
    once = window.markdown()
    assert once == text.replace("**ét**é", "**été $&**")
    expect(bar).to_contain_text("2 of 3")
    bar.get_by_label("Replace with").fill("an")
    window.button("Replace all").click()
    expect(window.text.locator("p")).to_have_text("L’an $&, an, an chaud, société : cœur.")
    window.press("Ctrl+z")
    assert window.markdown() == once
    window.press("Escape")
    expect(window.text).to_be_focused()
    expect(window.text.locator(".found")).to_have_count(0)


def test_a_reader_finds_and_follows_but_changes_nothing(window_of, author, colleague):
    document = author.create(f"[Go](#end)\n\n{LONG}")
    author.share(document, colleague, "viewer")
    window = window_of(colleague, document)
    page, state = window.page, window.crdt_state()
    window.text.get_by_role("link", name="Go").click()
    expect(window.text.locator("h2").last).to_be_in_viewport()
    window.press("Ctrl+d", "Ctrl+Shift+8", "Alt+Shift+ArrowUp", "Ctrl+f")
    window.type("budget")
    expect(page.get_by_role("search")).to_contain_text("1 of 2")
    expect(window.text.locator(".found.current")).to_be_in_viewport()
    expect(window.button("Show replacement")).to_have_count(0)
    window.choose("More", "All commands")
    window.type("bold")
    expect(page.get_by_role("dialog")).to_contain_text("Nothing matches")
    window.press("Escape")
    window.choose("More", "Markdown source")
    expect(page.get_by_role("textbox", name="Markdown source")).not_to_be_editable()
    assert window.crdt_state() == state
