"""A person's papers: brought in, put in order, found again, and asked about."""

import json
import re

from playwright.sync_api import expect

from tests.browser.other_site import picture
from tests.scripted_model import call, chunk

FILLER = "".join(f"Point {number} was noted.\n\n" for number in range(80))
COUNCIL = f"# Council\n\n{FILLER}The **passerelle**  reopens on 14 March, après <l’été>.\n"

_HAND_OVER = """(target, [type, files, text]) => {
    const data = new DataTransfer();
    for (const [name, content, times] of files)
        data.items.add(new File(Array(times).fill(content), name));
    if (text) data.setData("text/plain", text);
    const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
    target.dispatchEvent(new (type === "drop" ? DragEvent : ClipboardEvent)(type, init));
}"""


def drop(target, *files):
    """A file is its name, some text, and how many times it holds that text."""
    target.evaluate(_HAND_OVER, ["drop", files, ""])


def paste(target, text):
    target.evaluate(_HAND_OVER, ["paste", [], text])


def pick(window, opening, files):
    with window.page.expect_file_chooser() as chooser:
        opening()
    chooser.value.set_files(files)


def fill_in(window, label, text):
    dialog = window.page.get_by_role("dialog")
    dialog.get_by_label(label).fill(text)
    window.button("Save", dialog).click()


def move(window, name, place):
    window.choose(f"Actions for {name}", "Move…")
    window.page.get_by_role("combobox").fill(place)
    window.press("Enter")
    expect(window.page.get_by_role("dialog")).to_have_count(0)


def test_a_folder_is_imported_put_in_order_and_searched(server, window_of, tmp_path):
    clerk = server.person("Librarian")
    clerk.create("# Elsewhere\n\nAnother passerelle.\n")
    files = {
        "Council.md": COUNCIL.encode(),
        "Budget.docx": b"Not a Word file",
        "2026/May/Plan.md": b"# Plan\n\n![Map](../../images/the%20map.png) ![](gone.png)\n",
        "images/the map.png": picture(8, 8),
        ".git/notes.md": b"Clutter",
        # So many that each goes alone, with only the images that it names.
        **{f"2026/Note {number}.md": b"A note" for number in range(20)},
    }
    for name, data in files.items():
        (path := tmp_path / "Archive" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    window = window_of(clerk)
    page, link = window.page, lambda name: window.page.get_by_role("link", name=name)
    title, failed = page.get_by_role("heading", level=1), page.locator(".failed")
    listed = page.get_by_role("list", name="Documents").locator("strong")
    page.goto("/")

    pick(window, lambda: window.choose("More ways to import", "A folder…"), tmp_path / "Archive")
    expect(page.get_by_role("heading", name="22 documents imported")).to_be_visible()
    expect(page.locator(".import-news").first).to_contain_text("gone.png")
    link("Open the project").click()
    expect(title).to_have_text("Archive")
    sent = []
    page.on("request", lambda request: "/import?" in request.url and sent.append(request))
    drop(title, ("Huge.txt", "x" * 1000, 50_001))
    expect(failed.locator("li")).to_contain_text(["limit of 50 MB", "Budget.docx"])
    assert not sent
    page.reload()
    window.button("Dismiss Budget.docx").click()
    expect(failed).to_have_count(0)
    assert clerk.get("/api/failed-imports").json() == {"failures": []}

    page.get_by_role("button", name="Instructions for the chat").click()
    fill_in(window, "Instructions", "Be <brief>.")
    expect(page.locator(".standing")).to_contain_text("Be <brief>.")
    link("2026 21 documents").click()
    window.choose("Sort", "Title")
    window.choose("Actions for Note 7", "Pin")
    expect(listed.nth(0)).to_have_text("Note 7")
    expect(listed.nth(3)).to_have_text("Note 2")
    window.button("New folder").click()
    fill_in(window, "Name", "June")
    move(window, "Note 7", "june")
    move(window, "May", "june")
    link("June 2 documents").click()
    window.choose("Actions for Note 7", "Duplicate")
    expect(listed).to_have_text(["Note 7", "Note 7 (copy)"])
    window.choose("Actions for June", "Rename")
    fill_in(window, "Name", "Summer")
    link("May").first.click()
    expect(page.locator(".breadcrumbs a")).to_have_text(["Archive", "2026", "Summer"])
    window.button("New document").click()
    expect(window.text).to_be_focused()
    window.type("# Fresh")
    window.saved()
    page.go_back()
    expect(listed).to_have_text(["Fresh", "Plan"])

    link("Plan").first.click()
    expect(window.text.get_by_alt_text("Map")).to_have_js_property("naturalWidth", 8)
    window.choose("More", "Imported from…")
    expect(page.get_by_role("dialog", name="Imported from Plan.md")).to_contain_text("gone.png")
    with page.expect_download() as original:
        window.button("Download the original").click()
    assert original.value.path().read_bytes() == files["2026/May/Plan.md"]
    window.press("Escape")
    link("Archive").click()
    window.choose("Actions for May", "Delete")
    window.button("Delete", page.get_by_role("dialog", name="Delete the folder “May”?")).click()
    expect(title).to_have_text("Summer")
    expect(listed).to_have_text(["Note 7", "Fresh", "Note 7 (copy)", "Plan"])

    results = page.get_by_role("list", name="Results")
    page.get_by_role("searchbox").press_sequentially("PASSER")
    expect(results.locator("mark")).to_have_text(["passerelle"])
    expect(results).to_contain_text("après <l’été>")
    window.button("Everywhere").click()
    expect(results.get_by_role("link")).to_have_count(2)
    results.get_by_role("link", name="Council").click()
    expect(window.text.locator(".found").first).to_have_text("passerelle")
    expect(window.text.get_by_text("passerelle")).to_be_in_viewport()
    window.press("Ctrl+k")
    window.type("another passerelle\n")
    expect(page).to_have_url("/?q=another%20passerelle")
    expect(results.locator("strong")).to_have_text(["Elsewhere"])
    page.go_back()
    page.goto(f"{page.url}?at=%5B%28gone")
    expect(window.alert).to_contain_text("This passage was not found")


def test_the_chat_reads_attachments_cites_proposes_elsewhere_and_remembers(
    server, model, window_of
):
    clerk = server.person("Asker")
    project = clerk.project("Archive")
    council = clerk.create(COUNCIL, project_id=project)
    notes = clerk.create("# Notes\n\nOn 14 March.\n", project_id=project)
    window = window_of(clerk)
    page, link = window.page, lambda name: window.page.get_by_role("link", name=name)
    answer, dialog = page.locator(".answer").last, page.get_by_role("dialog")
    page.on("dialog", lambda question: question.accept())

    def conversations():
        return clerk.get("/api/conversations").json()["conversations"]

    def shown():
        return "\n".join(each["content"] for each in model.requests[-1]["messages"])

    def cited(words):
        return re.findall(r"<passage>\n\[(\d+)\]", shown().rpartition(words)[0])[-1]

    page.goto(f"/?project={project}")
    link("New conversation").click()
    page.route("**/chat", lambda route: route.abort(), times=1)
    window.send("This never arrives")
    expect(window.button("Ask again")).to_be_enabled()
    assert conversations() == []
    page.go_back()
    page.go_forward()
    expect(window.box).to_be_focused()
    expect(window.box).to_have_value("This never arrives")
    window.box.clear()
    paste(window.box, "Long. " * 400)
    window.button("Put back as text").click()
    expect(window.box).to_have_value("Long. " * 400)
    paste(window.box, "So be it. " * 200 + "\n\nThe hives gave **62 kilos** of honey.")
    drop(window.box, ("noise.md", "\0", 9))
    window.send("Passerelle and honey?")
    expect(window.alert.last).to_contain_text("Remove what could not be read")
    assert conversations() == []
    window.button("Remove noise.md").click()
    model.says("Let me see.")
    window.ask("Passerelle and honey?")
    expect(page).to_have_url(f"/c/{conversations()[0]['id']}")

    bridge, honey = cited("reopens on"), cited("**62 kilos**")
    model.says(f"The passerelle reopens, with honey [{bridge}, {honey}]. Or `[{bridge}]` [99].")
    with window.turn():
        window.button("Ask again").click()
    expect(answer.locator(".prose .citation")).to_have_text([bridge, honey])
    expect(answer.locator(".prose")).to_contain_text(f"Or [{bridge}] [99].")
    expect(answer.locator(".sources")).to_contain_text(re.compile(r"passages read, in \d of 3"))
    answer.get_by_role("button", name=f"Source {honey}").click()
    expect(dialog.locator("mark")).to_contain_text("62 kilos")
    page.go_back()
    expect(dialog).to_have_count(0)

    model.streams(call(json.dumps({"text": "Keeps bees."}), "propose_memory"), chunk("stop"))
    window.ask("Remember that I keep bees")
    window.button("Keep").click()
    expect(answer).to_contain_text("Remembered")
    window.choose("Account and preferences", "Memory")
    window.button("Reword “Keeps bees.”").click()
    fill_in(window, "New wording", "Keeps <b>hens</b>.")
    dialog.get_by_label("Something to remember").fill("Lives in York.")
    window.button("Add").click()
    window.button("Forget “Lives in York.”").click()
    expect(dialog.get_by_role("listitem")).to_have_text(["Keeps <b>hens</b>."])
    window.press("Escape")

    window.choose("Actions for Passerelle and honey?", "Rename")
    fill_in(window, "Name", "Bridge")
    expect(page).to_have_title("Bridge · Coscribe")
    page.reload()
    expect(page.locator(".question .attachment")).to_contain_text("characters")
    link(f"Source {bridge}: Council").click()
    expect(window.text.get_by_text("passerelle")).to_be_in_viewport()

    window.visit(notes).person = clerk
    model.says("Let me see.")
    window.ask("When does the passerelle reopen?")
    model.says(f"In spring [{cited('reopens on')}].")
    with window.turn():
        window.button("Ask again").click()
    window.put_cursor(after="14 March.")
    window.button("Insert below the cursor").click()
    expect(window.text).to_contain_text("In spring (Council).")
    assert f"[Council](/d/{council})" in (before := window.markdown())

    changes = [{"find": "14 March", "replace": "2 May"}]
    model.calls("edit_document", document_id=council, changes=changes)
    window.ask("Put off the opening")
    expect(window.card.get_by_role("link")).to_have_attribute("href", f"/d/{council}")
    expect(window.card.locator("ins").last).to_contain_text("May")
    expect(page.locator(".review-bar, .proposed-addition")).to_have_count(0)
    window.button("Accept", window.card).click()
    expect(window.card).to_contain_text("Edit applied")
    assert window.markdown() == before
    window.put_cursor(after="Notes")
    window.press("Ctrl+z")
    expect(window.text).not_to_contain_text("In spring")
    assert "2 May" in clerk.markdown(council)
    window.button("Undo", window.card).click()
    expect(window.card).to_contain_text("Edit undone")
    assert "14 March" in clerk.markdown(council)

    link("Archive").click()
    move(window, "Bridge", "no project")
    link("Conversations").click()
    window.choose("Actions for Bridge", "Delete")
    expect(page.get_by_text("No conversations yet")).to_be_visible()
