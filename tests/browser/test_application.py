"""Addresses, a first visit, and an upgrade under an open tab."""

import re

from playwright.sync_api import expect

from tests.browser.test_pages import sign_in
from tests.server_process import Server


def test_back_closes_what_covers_the_page_and_each_view_has_its_address(window_of, author):
    document = author.create("# Addresses\n")
    window = window_of(author, viewport={"width": 390, "height": 780})
    page, dialog, path = window.page, window.page.get_by_role("dialog"), f"/d/{document}"
    assert page.goto("/no/such/page").status == 404
    expect(page.get_by_role("heading")).to_have_text("There is no page at this address")
    page.get_by_role("link", name="All documents").click()
    page.get_by_role("link", name="Addresses").click()

    window.button("Chat").click()
    expect(page).to_have_url(f"{path}?panel=chat")
    page.go_back()
    expect(window.chat).to_be_hidden()
    page.go_forward()
    expect(window.chat).to_be_visible()
    window.choose("Document", "Share")
    page.reload()
    expect(dialog).to_contain_text("Share")
    window.press("Escape")
    expect(page).to_have_url(f"{path}?panel=chat")
    window.chat.locator("header button").click()
    expect(page).to_have_url(path)
    page.go_back()
    expect(page).to_have_url("/")

    page.goto("/?project=gone")
    expect(window.alert).to_contain_text("This project no longer exists")


def test_a_newcomer_starts_on_the_welcome_document_whose_exercise_needs_no_model(
    tmp_path, new_window
):
    with Server(tmp_path) as server:
        window = new_window(server.url)
        page = window.page
        page.goto(server.setup_link)
        page.get_by_label("Name").fill("Secretary")
        sign_in(window, "secretary@example.org", "a long password")
        expect(window.text).to_contain_text("Welcome to Coscribe")
        window.saved().select("The commitee met")
        window.button("Correct", window.chat).click()
        expect(window.chat.get_by_role("alert")).to_contain_text("downloads one from this panel")
        expect(window.chat.get_by_role("button", name=re.compile("^Download"))).to_be_visible()
        for label in ("Chat", "Template", "Export"):
            expect(window.text.locator("strong").get_by_text(label, exact=True)).to_be_visible()
            expect(window.button(label)).to_be_visible()

        page.go_back()
        expect(page.locator(".document-list li")).to_have_count(1)
        page.close()


def test_a_tab_left_open_across_an_upgrade_asks_to_reload_and_keeps_the_page(
    network, new_window, author
):
    window = network.sign_in(new_window(network.url), author)
    page = window.open(author, author.create("Start\n")).page
    page.route("**/assets/*", lambda route: route.fulfill(status=404))
    window.button("Template").click()
    expect(window.alert).to_contain_text("A part of the page could not be loaded")

    newer = '<script type="module" src="/assets/index-newer.js"></script>'
    page.route(f"{network.url}/", lambda route: route.fulfill(body=newer))
    network.cut()
    expect(window.status).to_have_text("Offline")
    network.mend()
    expect(window.alert).to_contain_text("Coscribe was updated")
    page.unroute_all()

    # The next release has another schema.
    network.cut()
    window.type("!", after="Start")
    is_upgraded = True
    page.route_web_socket(
        "**/sync/*", lambda it: it.close(code=4426) if is_upgraded else it.connect_to_server()
    )
    network.mend()
    page.reload()
    expect(window.alert.filter(has_text="Coscribe was updated. Reload to go on.")).to_be_visible()
    expect(window.text).to_have_attribute("contenteditable", "false")
    expect(window.text).to_have_text("Start!")
    is_upgraded = False
    window.button("Reload").click()
    assert window.markdown() == "Start!\n"


def test_what_the_server_says_is_shown_in_french_with_its_subject(writing):
    front_matter = "---\nlang: '?'\n---\n\n"
    window = writing(f"{front_matter}![Plan](absent.png) \\[^a] [x](ftp:/)\n", locale="fr-FR")
    window.download("Word (DOCX)", "Exporter")
    expect(window.alert).to_contain_text("L’image «\u00a0absent.png\u00a0» n’est pas disponible")
    expect(window.alert).not_to_contain_text(re.compile(r"\b(The|is|so)\b"))
    window.button("Fermer").click()

    for yaml, said in [
        ("a: b\nc: [d", r"n’est pas valable, à la ligne \d"),
        ("coscribe: {template: memo}", "Aucun modèle ne s’appelle «\u00a0memo\u00a0»"),
    ]:
        window.visit(window.person.create(f"---\n{yaml}\n---\n\nTexte\n"))
        expect(window.alert).to_contain_text(re.compile(said))
