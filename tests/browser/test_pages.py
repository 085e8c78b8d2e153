import gzip
import re

import pytest
from playwright.sync_api import expect


def sign_in(window, email, password):
    window.page.get_by_label("Email").fill(email)
    window.page.get_by_label("Password").fill(password)
    window.press("Enter")


def test_the_setup_link_makes_the_first_administrator_who_starts_writing(own_server, new_window):
    window = new_window(own_server.url)
    page = window.page
    page.goto("/")
    expect(page.get_by_text("Open the setup link")).to_be_visible()

    page.goto(own_server.setup_link)
    page.get_by_label("Name").fill("Secretary")
    sign_in(window, "secretary@example.org", "a long password")
    expect(window.text).to_contain_text("Welcome to Coscribe")
    page.go_back()
    expect(page).to_have_url("/")

    window.button("New document").click()
    expect(window.text).to_be_focused()
    window.type("# First letter")
    expect(page).to_have_title("First letter · Coscribe")
    page.go_back()
    page.get_by_role("link", name="First letter").click()
    expect(window.text.get_by_role("heading")).to_have_text("First letter")


def test_signing_in_leads_back_to_the_document_and_signing_out_closes_it(
    server, author, new_window
):
    document = author.create("Private ![](salaries.png)\n")
    window = new_window(server.url)
    window.page.goto(f"/d/{document}")
    sign_in(window, author.email, "not the password")
    expect(window.alert).to_contain_text("password")
    sign_in(window, author.email, author.password)
    expect(window.text).to_contain_text("Private")
    window.download("Web page (HTML)")
    expect(window.alert).to_contain_text("salaries.png")

    window.choose("Account and preferences", "Sign out")
    expect(window.page.get_by_role("heading", name="Sign in")).to_be_visible()
    expect(window.page.locator("body")).not_to_contain_text("salaries.png")
    window.page.goto(f"/d/{document}")
    expect(window.page).to_have_url(re.compile("/sign-in"))


def test_a_document_that_is_not_shared_says_so(window_of, author, colleague):
    window = window_of(colleague)
    window.page.goto(f"/d/{author.create('Private')}")
    expect(window.alert).to_contain_text("This document could not be opened")


def test_a_file_that_cannot_be_imported_names_its_cause_in_french(server, window_of):
    notary = server.person("Notaire")
    notary.create()
    window = window_of(notary, locale="fr-FR")
    page, scripts = window.page, []
    page.on("request", lambda request: scripts.append(request.url))
    page.goto("/")
    with page.expect_file_chooser() as chooser:
        window.button("Importer").click()
    assert not any("/causes." in url for url in scripts)
    old_word = {"name": "Bail.doc", "mimeType": "application/msword", "buffer": b"\xd0\xcf\x11\xe0"}
    chooser.value.set_files(old_word)
    said = re.compile(r"«\sBail.doc\s» n’est pas d’un type .* enregistrez-le en DOCX ou en ODT")
    expect(page.locator(".failed")).to_contain_text(said)
    assert any("/causes." in url for url in scripts)
    page.reload()
    expect(page.locator(".failed")).to_contain_text(said)


def test_an_image_that_no_imported_file_shows_is_named_in_french(window_of, author):
    author.create()
    window = window_of(author, locale="fr-FR")
    window.page.goto("/")
    with window.page.expect_file_chooser() as chooser:
        window.button("Importer").click()
    notes = {"name": "Notes.txt", "mimeType": "text/plain", "buffer": b"Texte"}
    plan = {"name": "plan.png", "mimeType": "image/png", "buffer": b"Never sent"}
    chooser.value.set_files([notes, plan])
    expect(window.page.get_by_text(re.compile(r"«\splan.png\s»"))).to_be_visible()


def test_a_file_is_imported_by_the_button_or_by_a_drop(window_of, author):
    author.create()
    window = window_of(author)
    page = window.page
    page.goto("/")

    def choose(name, content):
        with page.expect_file_chooser() as chooser:
            window.button("Import").click()
        chooser.value.set_files({"name": name, "mimeType": "text/markdown", "buffer": content})

    choose("noise.md", bytes(range(256)) * 4)
    expect(page.locator(".failed")).to_contain_text("noise.md")
    choose("notes.md", "# Réunion\n".encode())
    expect(window.text.get_by_role("heading")).to_have_text("Réunion")

    page.go_back()
    files = page.evaluate_handle(
        """() => {
            const files = new DataTransfer();
            files.items.add(new File(["Dropped"], "dropped.md"));
            return files;
        }"""
    )
    page.get_by_role("heading", name="Documents").dispatch_event("drop", {"dataTransfer": files})
    expect(window.text).to_have_text("Dropped")


def test_an_export_shows_its_warnings_and_its_failure(writing):
    window = writing("---\ntitle: Plan\naudience: staff\n---\n\n![Map](missing.png)\n")
    window.download("Word (DOCX)")
    expect(window.alert).to_contain_text("missing.png")
    window.button("Close").click()

    window.text.get_by_text("Properties", exact=True).click()
    window.page.get_by_label("Properties, in YAML").fill("title: [unclosed")
    window.choose("Export", "PDF")
    expect(window.page.locator(".notice")).to_contain_text("not valid YAML")


def test_language_and_theme_follow_the_browser_until_they_are_chosen(writing):
    window = writing("> [!WARNING]\n> Wet paint\n", locale="fr-CA", color_scheme="dark")
    root, callout = window.page.locator("html"), window.text.get_by_role("note")
    expect(window.status).to_have_text("Enregistré")
    expect(callout).to_have_attribute("data-label", "Avertissement")
    expect(root).to_have_css("color-scheme", "dark")

    window.choose("Compte et préférences", "English")
    window.choose("Account and preferences", "Light")
    for _ in ("at once", "after a reload"):
        expect(window.status).to_have_text("Saved")
        expect(callout).to_have_attribute("data-label", "Warning")
        expect(root).to_have_css("color-scheme", "light")
        window.page.reload()


def test_on_a_phone_a_wide_table_scrolls_by_itself_and_the_chat_opens(writing, model):
    wide = "|" + " Column |" * 12 + "\n|" + "---|" * 12 + "\n"
    window = writing(wide, viewport={"width": 390, "height": 780}, has_touch=True)
    overflows = "element => element.scrollWidth > element.clientWidth"
    assert window.text.locator("[data-type=table]").evaluate(overflows)
    assert not window.page.locator("html").evaluate(overflows)
    assert not window.page.locator(".scroller").evaluate(overflows)

    window.button("Chat").tap()
    model.says("Twelve")
    window.ask("How many?")
    expect(window.chat.get_by_text("Twelve")).to_be_in_viewport()


@pytest.mark.parametrize("locale", ["en-GB", "fr-FR"])
def test_a_document_opens_with_under_400_kb_of_compressed_script(window_of, author, locale):
    window = window_of(author, locale=locale)
    scripts = []
    window.page.on("response", lambda reply: reply.url.endswith(".js") and scripts.append(reply))
    window.open(author, author.create("Plain text\n"))
    needed = list(scripts)
    assert 0 < sum(len(gzip.compress(script.body())) for script in needed) < 400_000


def test_the_licences_of_the_scripts_and_fonts_come_with_them(author):
    licences = author.get("/assets/licences.md").raise_for_status().text
    for package in ("yjs", "react", "katex", "mermaid", "@fontsource-variable/inter"):
        assert f"\n## {package} - " in licences
    assert "SIL OPEN FONT LICENSE" in licences
