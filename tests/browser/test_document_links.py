"""Linking to another document, and following links whatever has changed since."""

from playwright.sync_api import expect

from tests.notes import write_files
from tests.server.test_document_links import GARDEN, exported, imported
from tests.server.test_folders_of_notes import photo

FILLING = "Some words.\n\n" * 40


def follow(window, name):
    window.text.get_by_role("link", name=name, exact=True).click(modifiers=["ControlOrMeta"])


def test_a_link_to_another_documents_heading_outlasts_its_renaming(writing, author):
    report = author.create(f"# Annual report\n\n{FILLING}## Costs\n\nHigh.\n\n{FILLING}")
    window = writing("# Minutes\n\nSee here.\n")
    window.select("here")
    window.press("Ctrl+k")
    window.type("annual#cos")
    window.page.get_by_role("option", name="Costs").click()
    assert window.markdown() == f"# Minutes\n\nSee [here](/d/{report}#costs).\n"

    author.edit(report, ("## Costs", "## Budget")).raise_for_status()
    follow(window, "here")
    expect(window.text.get_by_role("heading", name="Budget")).to_be_in_viewport()
    window.press("Ctrl+k")
    window.type("what links\n")
    window.page.get_by_role("dialog").get_by_role("link", name="Minutes").click()
    expect(window.text).to_contain_text("See here.")
    expect(window.page.get_by_role("dialog")).to_have_count(0)


def test_a_heading_that_is_typed_linked_and_renamed_at_once_keeps_its_link(writing):
    window = writing(f"See here.\n\n{FILLING}## Co\n\n{FILLING}")
    window.type("sts", after="Co")
    window.select("here")
    window.press("Ctrl+k")
    window.type("costs\n")
    window.saved()
    window.select("Costs")
    window.type("Budget")
    follow(window, "here")
    expect(window.text.get_by_role("heading", name="Budget")).to_be_in_viewport()
    assert window.markdown().startswith("See [here](#budget).")


def test_a_copied_link_to_a_heading_still_leads_to_it(writing, author):
    window = writing("See [the costs](#costs) first.\n\n## Costs\n")
    first = window.document
    window.select("See the costs first.")
    html = window.text.evaluate(
        "({ editor: { view } }) => view.serializeForClipboard(view.state.selection.content()).dom"
        ".innerHTML"
    )
    window.put_cursor(after="first.")
    window.paste(html=html)
    assert window.markdown().count("[the costs](#costs)") == 2
    window.open(author, author.create("Here:"))
    window.put_cursor(after="Here:")
    window.paste(html=html)
    assert f"[the costs](/d/{first}#costs)" in window.markdown()


def test_a_link_to_a_file_opens_its_document_or_says_that_there_is_none(window_of, author):
    project, _ = imported(author, GARDEN)
    notes = author.create("[Tools](shed/Tools.md) or [Seeds](Seeds.md)\n", project_id=project)
    window = window_of(author, notes)
    follow(window, "Seeds")
    expect(window.alert).to_contain_text("not among your documents")
    follow(window, "Tools")
    expect(window.text).to_contain_text("Rakes")


def test_a_folder_picked_in_the_page_comes_back_as_it_was(window_of, author, tmp_path):
    notes = {f"shed/{number}.md": f"[Next]({number + 1}.md)\n" for number in range(19)}
    images = {"shed/a.md": "![](../a.jpg)\n", "a.jpg": photo("red"), "shed/a.jpg": photo("blue")}
    write_files(tmp_path / "Garden", GARDEN | notes | images)
    author.create("Not a first visit")
    window = window_of(author)
    window.page.goto("/")
    with window.page.expect_file_chooser() as chooser:
        window.choose("More ways to import", "A folder…")
    chooser.value.set_files(tmp_path / "Garden")
    expect(window.page.get_by_text("23 documents imported")).to_be_visible(timeout=120_000)
    expect(window.page.locator(".import-news")).to_contain_text("shed/a.jpg")
    (project,) = author.get("/api/projects").json()["projects"]
    sent = {path: text.encode() for path, text in (GARDEN | notes).items()}
    shown = {"shed/a.md": b"![](../a.jpg)\n", "a.jpg": images["a.jpg"]}
    assert exported(author, project["id"]) == sent | shown
