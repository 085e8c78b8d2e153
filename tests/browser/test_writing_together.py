from pathlib import Path

from playwright.sync_api import expect

from tests.exported_text import exported_text

MINUTES = Path(__file__).with_name("conseil.md").read_text(encoding="utf-8")
PURCHASES = "| Fonds | Titres |\n| --- | --: |\n| Romans | 180 |\n| Albums | 95 |"
EXPORTS = {"pdf": "PDF", "docx": "Word (DOCX)", "odt": "OpenDocument (ODT)", "md": "Markdown"}


def test_two_people_and_the_chat_write_minutes_and_one_undo_removes_only_the_chats_edit(
    window_of, author, colleague, model
):
    document = author.create(MINUTES)
    author.share(document, colleague)
    mine, theirs = (window_of(each, document, locale="fr-FR") for each in (author, colleague))

    mine.type(" précises", after="17 h 45")
    theirs.type(" et le dimanche", after="samedi matin")
    expect(mine.text).to_contain_text("samedi matin et le dimanche")
    expect(theirs.text).to_contain_text("17 h 45 précises")

    model.edits(
        ("calandrier", "calendrier"),
        ("Le détail des achats sera joint.", PURCHASES),
        text="J’ai corrigé un mot et ajouté le tableau.",
    )
    mine.ask("Corrige la faute et ajoute le tableau des achats.")
    for window in (mine, theirs):
        expect(window.text).to_contain_text("le calendrier des animations")
        expect(window.text.get_by_role("cell", name="Romans")).to_be_visible()
    expect(mine.chat).to_contain_text("Modification appliquée")

    theirs.type(" de l’année", after="des animations")
    expect(mine.text).to_contain_text("des animations de l’année")

    expect(mine.box).to_be_focused()
    expect(mine.box).to_be_empty()
    mine.press("Ctrl+z")
    for window in (mine, theirs):
        expect(window.text).to_contain_text("le calandrier des animations de l’année")
        expect(window.text).not_to_contain_text("Romans")
    expect(mine.chat).to_contain_text("Modification annulée")
    assert mine.markdown() == (
        MINUTES.replace("17 h 45", "17 h 45 précises")
        .replace("samedi matin", "samedi matin et le dimanche")
        .replace("des animations", "des animations de l’année")
    )

    for format, item in EXPORTS.items():
        download = mine.download(item, menu="Exporter")
        assert download.suggested_filename == f"Conseil de la médiathèque.{format}"
        text = " ".join(exported_text(format, download.path().read_bytes()).split())
        for words in (
            "précises",
            "et le dimanche",
            "de l’année",
            "Le détail des achats sera joint",
        ):
            assert words in text, format
        assert "Romans" not in text


def test_each_sees_the_others_name_at_their_cursor_until_they_leave(together):
    mine, theirs = together("One line.\n\nAnother line.\n")
    theirs.select("Another")
    cursor = mine.text.locator("p", has_text="Another").locator(".peer-cursor")
    expect(cursor).to_have_attribute("data-name", "Colleague")
    expect(mine.text.locator(".peer-selection")).to_have_text("Another")
    people = mine.page.get_by_role("list", name="People here")
    expect(people).to_contain_text("Colleague")

    theirs.page.close()
    expect(cursor).to_have_count(0)
    expect(people).to_be_empty()


def test_a_viewer_follows_the_text_and_cannot_change_it(together):
    mine, viewer = together("- [ ] Read only\n", role="viewer")
    expect(viewer.status).to_have_text("Read only")
    expect(viewer.button("Bold")).to_have_count(0)
    expect(viewer.button("Share")).to_have_count(0)
    viewer.text.get_by_text("Read only").click()
    viewer.type("Mine")
    viewer.text.get_by_role("checkbox").click()

    mine.type(" today", after="only")
    expect(viewer.text).to_have_text("Read only today")
    expect(viewer.text.get_by_role("checkbox")).not_to_be_checked()
    assert mine.markdown() == "- [ ] Read only today\n"


def test_sharing_takes_effect_in_a_window_that_is_already_open(together):
    mine, theirs = together("Agenda\n", role="viewer")
    mine.button("Share").click()
    dialog = mine.page.get_by_role("dialog")
    dialog.get_by_label("Access of Colleague").select_option("editor")
    expect(theirs.status).to_have_text("Saved")
    theirs.type(" for May", after="Agenda")
    assert theirs.markdown() == "Agenda for May\n"

    mine.button("Remove Colleague").click()
    expect(theirs.alert).to_contain_text("You no longer have access")
    expect(theirs.text).to_have_count(0)

    dialog.get_by_label("Email").fill("nobody@example.org")
    mine.button("Add").click()
    expect(dialog.get_by_role("alert")).to_contain_text("no account")
    dialog.get_by_label("Email").fill(theirs.person.email)
    mine.button("Add").click()
    expect(dialog.get_by_label("Access of Colleague")).to_have_value("editor")
    theirs.button("Try again").click()
    expect(theirs.status).to_have_text("Saved")
