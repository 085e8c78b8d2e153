"""A template's look and fields in the page."""

import io
import re
import zipfile

import pypdfium2
from playwright.sync_api import expect

RED = "rgb(255, 0, 0)"
HIDE_TAB = "document.dispatchEvent(new Event('visibilitychange'))"


def field(window, label):
    return window.page.locator(".sheet").get_by_role("textbox", name=label, exact=True)


def stored_fields(window):
    look = window.saved().person.get(f"/api/documents/{window.document}/look").json()
    return {each["key"]: each["value"] for each in look["fields"] if each["value"]}


def red_in(window):
    """Where the headings are red: in the editor, and in the files that it downloads."""

    def download(item):
        return window.download(item).path().read_bytes()

    def style(item, part, pattern):
        styles = zipfile.ZipFile(io.BytesIO(download(item))).read(part).decode()
        return re.search(pattern, styles, re.DOTALL)[0].lower()

    picture = pypdfium2.PdfDocument(download("PDF"))[0].render(scale=2).to_pil().convert("RGB")
    docx = style("Word (DOCX)", "word/styles.xml", 'w:styleId="Heading2".*?</w:style>')
    odt = style("OpenDocument (ODT)", "styles.xml", ' style:name="Heading_20_2".*?</style:style>')
    colour = window.text.locator("h2").evaluate("heading => getComputedStyle(heading).color")
    found = {
        "editor": colour == RED,
        "pdf": (255, 0, 0) in {each for _, each in picture.getcolors(1 << 24)},
        "docx": '"ff0000"' in docx,
        "odt": '"#ff0000"' in odt,
    }
    return {name for name, is_red in found.items() if is_red}


def test_the_chat_drafts_a_letter_whose_headings_turn_red_everywhere_and_back(writing, model):
    window = writing("## Notes\n")
    notes = window.document
    model.calls(
        "create_document",
        title="A bench",
        markdown="Dear Mayor,\n\n## Our request\n\nA bench, please.\n",
        template="letter",
        fields={"subject": "A bench"},
    )
    window.send("Write a letter to the town hall")
    expect(field(window, "Subject")).to_have_value("A bench")
    window.document = window.page.url.rpartition("/")[2]
    expect(field(window, "Signature")).to_have_value("Author")
    expect(window.text.get_by_text("Properties", exact=True)).to_be_hidden()

    field(window, "Recipient").click()
    window.type("The Mayor\n1 Market Square\tYork\n3 May 2026")
    pdf = pypdfium2.PdfDocument(window.download("PDF").path().read_bytes())
    printed = pdf[0].get_textpage().get_text_range()
    assert all(each in printed for each in ("1 Market Square", "York, 3 May 2026", "A bench"))

    model.calls("change_look", parameters={"colors.headings": "red"})
    window.ask("Make the headings red")
    expect(window.card).to_contain_text(re.compile("Headings colour: #.*#ff0000"))
    expect(window.text.locator("h2")).to_have_css("color", RED)
    assert red_in(window) == {"editor", "pdf", "docx", "odt"}
    assert window.person.markdown(notes) == "## Notes\n"

    window.button("Template").click()
    window.button("Restore the original look").click()
    assert red_in(window.saved()) == set()
    expect(field(window, "Place")).to_have_value("York")


def test_a_field_outlasts_a_slow_reply_a_colleague_and_a_failure(window_of, author, colleague):
    document = author.create("Text\n", template="minutes")
    author.share(document, colleague)
    mine, theirs = window_of(author, document), window_of(colleague, document)
    held, path = [], "**/api/documents/*/look"
    mine.page.route(path, lambda route: held.append(route))
    with mine.page.expect_request(path):
        field(mine, "Place").fill("Town ")
        mine.page.evaluate(HIDE_TAB)
    field(theirs, "Date").fill("3 May")
    expect(field(mine, "Date")).to_have_value("3 May")
    mine.type("hall ")
    expect(mine.status).to_have_text("Saving…")

    held.pop().continue_()
    expect(field(theirs, "Place")).to_have_value("Town")
    while not held:
        mine.page.wait_for_timeout(20)
    held.pop().abort()
    expect(mine.status).to_have_text("Not saved")
    expect(mine.alert).to_contain_text("kept in this browser")

    mine.page.unroute(path)
    assert stored_fields(mine) == {"date": "3 May", "place": "Town hall"}

    field(mine, "Absent").fill("Nobody")
    mine.press("Ctrl+z")
    expect(field(mine, "Absent")).to_have_value("")
    mine.press("Ctrl+z", "Ctrl+z")
    expect(field(mine, "Place")).to_have_value("")
    assert stored_fields(mine) == {"date": "3 May"}

    author.share(document, colleague, "viewer")
    expect(theirs.page.locator(".sheet p[data-field]")).to_have_text(["3 May"])


def test_a_space_just_typed_stays_and_typing_text_asks_nothing(window_of, author):
    window = window_of(author, author.create("Words " * 20, template="letter"))
    field(window, "Subject").fill("A ")
    window.saved().type("bench")
    assert stored_fields(window)["subject"] == "A bench"

    asked = []
    window.page.on("request", lambda request: asked.append(request.url))
    window.type("Some more ", before="Words")
    window.saved().page.wait_for_timeout(800)
    assert [url for url in asked if "/api/" in url] == []


def test_hidden_front_matter_outlasts_cutting_and_replacing_everything(window_of, author):
    window = window_of(author, author.create("One\n\nTwo\n", template="letter"))
    before = window.markdown()
    window.put_cursor(before="One")
    window.press("Backspace", "Ctrl+a", "Ctrl+x")
    expect(window.text.locator("[data-placeholder]")).to_be_visible()
    window.press("Ctrl+v")
    assert window.markdown() == before
    window.press("Ctrl+a")
    window.type("New")
    assert window.markdown() == before.replace("One\n\nTwo", "New")
    window.press("Ctrl+a", "Delete")
    assert stored_fields(window)["signature"] == "Author"


def test_headings_are_numbered_as_they_print_and_a_fault_shows_the_yaml(window_of, author):
    markdown = "# Rules\n\n### Deep\n\n## Scope\n\n> #### Quoted\n\n## Steps\n"
    window = window_of(author, author.create(markdown, template="protocol"))
    numbered = window.text.locator("[data-number]").evaluate_all(
        "all => all.map((each) => `${each.dataset.number} ${each.textContent}`)"
    )
    assert numbered == ["1.1 Deep", "2 Scope", "2.1.1 Quoted", "3 Steps"]
    pdf = pypdfium2.PdfDocument(author.export(window.document, "pdf"))
    printed = " ".join(pdf[0].get_textpage().get_text_range().split())
    assert all(each in printed for each in numbered)
    tops = (window.text.locator("h1"), field(window, "Version"), window.text.locator("h3"))
    assert (ys := [each.bounding_box()["y"] for each in tops]) == sorted(ys)

    window.button("Template").click()
    window.button("Show the properties in YAML").click()
    source = window.page.get_by_label("Properties, in YAML")
    expect(source).to_be_focused()
    source.fill("coscribe: {template: nothing}")
    expect(window.alert).to_contain_text("nothing")
    window.page.reload()
    expect(source).to_be_visible()


def test_a_proposed_look_is_reviewed_in_its_card(server, window_of, model):
    reviewer = server.person("Designer")
    reviewer.patch("/api/session", json={"review": True}).raise_for_status()
    window = window_of(reviewer, reviewer.create("Text\n"))
    model.calls("change_look", template="letter", fields={"subject": "A bench"})
    window.ask("Make it a letter")
    expect(window.card).to_contain_text(re.compile("Template: Letter.*Subject: A bench"))
    expect(window.text).to_have_text("Text")
    window.button("Accept", window.card).click()
    expect(field(window, "Subject")).to_have_value("A bench")
    window.press("Ctrl+z")
    expect(field(window, "Subject")).to_have_count(0)
    assert window.markdown() == "Text\n"


def test_undoing_a_field_keeps_the_one_that_a_colleague_filled_since(window_of, author, colleague):
    window = window_of(author, author.create("Text\n", template="minutes"))
    author.share(window.document, colleague)
    field(window, "Date").fill("3 May")
    window.saved()
    colleague.post(f"/api/documents/{window.document}/look", json={"fields": {"place": "Hall"}})
    expect(field(window, "Place")).to_have_value("Hall")
    with window.page.expect_response("**/undo"):
        window.press("Ctrl+z")
    assert stored_fields(window) == {"place": "Hall"}
