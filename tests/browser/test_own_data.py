from zipfile import ZipFile

from playwright.sync_api import expect

from tests.browser.test_offline import stored, until
from tests.server_process import PASSWORD


def test_in_french_a_person_downloads_their_data_and_deletes_their_account(server, window_of):
    leaver = server.person("Departing")
    document = leaver.create("# Adieux\n\nMerci.\n")
    window = window_of(leaver, locale="fr-FR")
    page = window.page
    page.goto(f"/d/{document}?dialog=data")
    expect(window.text).to_contain_text("Merci.")
    with page.expect_download() as download:
        page.get_by_role("link", name="Télécharger mes données").click()
    with ZipFile(download.value.path()) as archive:
        assert archive.read("documents/Adieux.md") == b"# Adieux\n\nMerci.\n"
    until(lambda: stored(window, "copies") == 1)

    window.button("Supprimer mon compte…").click()
    page.get_by_label("Votre adresse e-mail").fill(leaver.email)
    page.get_by_label("Votre mot de passe").fill("pas le bon")
    window.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("mot de passe")
    page.get_by_label("Votre mot de passe").fill(PASSWORD)
    window.press("Enter")
    expect(page.get_by_text("Votre compte est supprimé").first).to_be_visible()
    assert page.url.endswith("/sign-in")
    until(lambda: stored(window, "copies") == 0)
    assert leaver.get("/api/documents").status_code == 401
