"""A new user's first hour, in French, from an installed wheel and through the page alone."""

import shutil
import subprocess
from contextlib import closing

import pytest
from playwright.sync_api import expect

from checks.shared_material import ROOT
from checks.test_installing import uv_without_node
from tests.browser.network import Network
from tests.browser.test_library import pick
from tests.browser.test_suggesting import added, removed
from tests.browser.test_versions import version
from tests.exported_text import exported_text
from tests.office_files import docx
from tests.server_process import PASSWORD, Server

pytestmark = pytest.mark.timeout(600)

FRENCH = {"locale": "fr-FR", "permissions": ["clipboard-read", "clipboard-write"]}
AUTHOR, COLLEAGUE = "secretariat@example.org", "direction@example.org"
TITLE, PLACE = "Conseil de mars", "Salle des fêtes"
AGREED = "Le conseil se réunit lundi à la médiathèque."
BUDGET = "Le budget est voté sans réserve."
FORMATS = {"pdf": "PDF", "docx": "Word (DOCX)", "odt": "OpenDocument (ODT)", "md": "Markdown"}
ESTIMATE = docx(
    '<w:p><w:pPr><w:pStyle w:val="Titre1"/></w:pPr><w:r><w:t>Devis</w:t></w:r></w:p>'
    "<w:p><w:r><w:t>La réfection de la toiture coûte 900 euros.</w:t></w:r></w:p>",
    styles='<w:style w:styleId="Titre1"><w:name w:val="heading 1"/></w:style>',
)


@pytest.fixture
def command(tmp_path):
    uv = uv_without_node(tmp_path)
    subprocess.run(["git", "clone", "--quiet", ROOT, tmp_path / "clone"], check=True)
    uv("build", "clone", "--out-dir", "dist")
    shutil.rmtree(tmp_path / "clone")
    uv("tool", "install", *(tmp_path / "dist").glob("*.whl"))
    return tmp_path / "bin" / "coscribe"


def test_a_first_hour_is_found_whole_on_another_server(command, tmp_path, model, new_window):
    backup = tmp_path / "sauvegarde.zip"
    with Server(tmp_path, model.env, command) as server, closing(Network(server)) as network:
        author, colleague = (new_window(url, **FRENCH) for url in (server.url, network.url))
        create_account(author, server.setup_link, "Secrétariat", AUTHOR)
        create_account(colleague, invite(author).replace(server.url, network.url), "Direction")
        start_minutes(author, colleague)
        write_together(author, colleague, network)
        have_the_chat_edit_and_undo_it(author, colleague, model)
        import_a_word_file(author)
        comment(author, colleague)
        restore_a_version(author, colleague)
        suggest(author, colleague)
        export(author)
        run(server, "backup", backup)
        for window in (author, colleague):
            window.page.close()

    (tmp_path / "elsewhere").mkdir()
    restored = Server(tmp_path / "elsewhere", model.env, command)
    run(restored, "restore", backup)
    restored.setup_link = None  # It has accounts, so it prints none.
    with restored:
        author, colleague = (new_window(restored.url, **FRENCH) for _ in range(2))
        sign_in(author, AUTHOR)
        sign_in(colleague, COLLEAGUE)
        find_it_all(author, colleague)


def run(server, *arguments):
    subprocess.run([server.command, *arguments, "--data", server.data], env=server.env, check=True)


def follow(window, name):
    window.page.get_by_role("link", name=name).click()


def create_account(window, link, name, email=None):
    window.page.goto(link)
    window.page.get_by_label("Nom").fill(name)
    if email:
        window.page.get_by_label("Adresse e-mail").fill(email)
    window.page.get_by_label("Mot de passe").fill(PASSWORD)
    window.button("Créer le compte").click()
    expect(window.text).to_contain_text("Bienvenue")


def sign_in(window, email):
    window.page.goto("/")
    window.page.get_by_label("Adresse e-mail").fill(email)
    window.page.get_by_label("Mot de passe").fill(PASSWORD)
    window.button("Se connecter").click()


def invite(author):
    author.choose("Compte et préférences", "Administration")
    author.page.get_by_label("Adresse e-mail").fill(COLLEAGUE)
    author.button("Inviter").click()
    author.button("Copier").click()
    expect(author.button("Copié")).to_be_visible()
    return author.page.evaluate("navigator.clipboard.readText()")


def start_minutes(author, colleague):
    follow(author, "Tous les documents")
    author.button("Nouveau d’après un modèle").click()
    author.button("Compte rendu").click()
    sheet = author.page.locator(".sheet")
    sheet.get_by_label("Titre", exact=True).fill(TITLE)
    sheet.get_by_label("Lieu").fill(PLACE)
    author.text.click()
    author.type("Le conseil se réunit lundi.")
    expect(author.status).to_have_text("Enregistré")

    author.button("Partager").click()
    author.page.get_by_label("nom ou groupe").fill(COLLEAGUE)
    author.button("Ajouter").click()
    expect(author.page.get_by_label("Accès de Direction")).to_have_value("editor")
    author.press("Escape")
    colleague.page.get_by_role("button", name="Notifications").click()
    colleague.page.get_by_role("menuitem", name="Secrétariat vous a donné accès").click()
    expect(colleague.page.locator(".sheet").get_by_label("Lieu")).to_have_value(PLACE)


def write_together(author, colleague, network):
    colleague.type("\nLe budget est voté.", after="lundi.")
    expect(author.text).to_contain_text("Le budget est voté.")
    expect(author.text.locator(".peer-cursor")).to_have_attribute("data-name", "Direction")

    network.cut()
    expect(colleague.status).to_have_text("Hors ligne")
    colleague.type(" sans réserve", after="voté")
    expect(colleague.alert).to_contain_text("conservées dans ce navigateur")
    author.type(" à la médiathèque", after="lundi")
    expect(author.saved().text).not_to_contain_text("réserve")
    network.mend()
    for window in (colleague, author):
        expect(window.saved().text).to_contain_text(AGREED + BUDGET)


def have_the_chat_edit_and_undo_it(author, colleague, model):
    model.edits(("lundi", "vendredi"), text="La réunion est déplacée.")
    author.ask("Remplace lundi par vendredi")
    expect(author.card).to_contain_text("Modification appliquée")
    expect(colleague.text).to_contain_text("se réunit vendredi")
    author.press("Ctrl+z")
    expect(author.card).to_contain_text("Modification annulée")
    expect(colleague.text).to_contain_text(AGREED + BUDGET)


def import_a_word_file(author):
    follow(author, "Tous les documents")
    file = {"name": "Devis.docx", "mimeType": "", "buffer": ESTIMATE}
    pick(author, author.button("Importer").click, file)
    expect(author.text.get_by_role("heading")).to_have_text("Devis")
    expect(author.text).to_contain_text("coûte 900 euros")
    follow(author, "Tous les documents")
    follow(author, TITLE)


def comment(author, colleague):
    colleague.select("budget")
    colleague.button("Commenter", colleague.toolbar).click()
    colleague.type("Préciser le montant.\n")
    author.button("Commentaires").click()
    author.page.get_by_label("Répondre").fill("Il est dans le devis.")
    author.press("Enter")
    expect(colleague.page.get_by_role("article")).to_contain_text("Il est dans le devis.")


def restore_a_version(author, colleague):
    author.button("Historique des versions").click()
    author.button("Nommer la version actuelle").click()
    author.page.get_by_role("dialog").get_by_label("Nom").fill("Relue")
    author.press("Enter")
    expect(version(author, "Relue")).to_contain_text("Direction")
    colleague.select("médiathèque")
    colleague.type("mairie")
    expect(author.text).to_contain_text("à la mairie.")

    version(author, "Relue").click()
    expect(author.page.locator(".version-view .proposed-addition")).to_have_text("mairie")
    author.button("Restaurer cette version").click()
    author.button("Restaurer").click()
    expect(colleague.text).to_contain_text(AGREED + BUDGET)


def suggest(author, colleague):
    colleague.choose("Édition", "Suggestion")
    expect(colleague.button("Suggestion")).to_be_visible()
    colleague.select("lundi")
    colleague.type("jeudi")
    expect(added(author)).to_have_text(["jeudi"])
    colleague.saved()


def export(author):
    for format, label in FORMATS.items():
        file = author.download(label, "Exporter")
        assert file.suggested_filename == f"{TITLE}.{format}"
        text = exported_text(format, file.path().read_bytes())
        assert [each for each in (TITLE, PLACE, AGREED, BUDGET) if each not in text] == [], text
        assert format == "md" or "Lieu" in text
        assert [each for each in ("jeudi", "montant") if each in text] == []


def find_it_all(author, colleague):
    author.page.get_by_role("searchbox").fill("refection")
    author.page.get_by_role("list", name="Résultats").get_by_role("link", name="Devis").click()
    expect(author.text).to_contain_text("coûte 900 euros")
    author.choose("Plus", "Importé de…")
    with author.page.expect_download() as original:
        author.button("Télécharger l’original").click()
    assert original.value.path().read_bytes() == ESTIMATE
    author.press("Escape")

    follow(author, "Tous les documents")
    for window in (author, colleague):
        follow(window, TITLE)
        expect(window.page.locator(".sheet").get_by_label("Lieu")).to_have_value(PLACE)
        expect(removed(window)).to_have_text(["lundi"])
    expect(author.card).to_contain_text("Modification annulée")
    colleague.button("Commentaires").click()
    expect(colleague.page.locator(".comment > p")).to_have_text(
        ["Préciser le montant.", "Il est dans le devis."]
    )
    expect(colleague.text.locator("[data-type=anchor]")).to_have_text("budget")

    author.button("Accepter", author.text).click()
    expect(colleague.text).to_contain_text(AGREED.replace("lundi", "jeudi") + BUDGET)
    author.button("Historique des versions").click()
    version(author, "Relue").click()
    author.page.get_by_label("Comparaison").select_option(label="Cette version seule")
    expect(author.page.get_by_label("Texte de la version")).to_contain_text(AGREED + BUDGET)
