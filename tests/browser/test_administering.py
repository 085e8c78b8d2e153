"""The administration page, in French, as someone who sets a server up goes through it."""

from playwright.sync_api import expect

from tests.browser.test_accessibility import AXE, violations
from tests.provider_stand_ins import Silent
from tests.scripted_model import chunk
from tests.server_process import Server


def test_an_administrator_chooses_a_model_sets_a_budget_and_finds_what_failed(
    tmp_path, model, window_of
):
    with Server(tmp_path) as server:
        admin, author = server.person("Admin", admin=True), server.person("Author")
        window = window_of(admin, locale="fr-FR")
        page, main = window.page, window.page.get_by_role("main")
        page.add_init_script(path=AXE)

        def tab(name):
            page.get_by_role("navigation").get_by_role("link", name=name).press("Enter")
            expect(page.get_by_role("heading", level=1)).to_have_text(name)

        def shows(text, is_checked=False):
            expect(main).to_contain_text(text)
            assert not is_checked or list(violations(page)) == []

        def spend():
            counted = {"choices": [], "usage": {"prompt_tokens": 4000, "completion_tokens": 50}}
            model.streams(chunk(content="Oui."), chunk("stop"), counted)
            author.chat(author.create("Texte"), "Alors ?")

        page.goto("/?view=model")
        shows("Télécharger le modèle")
        page.get_by_label("Fournisseur", exact=True).select_option("compatible")
        page.get_by_label("Adresse").fill(model.url)
        page.get_by_label("Nom du modèle").fill("grand")
        key = page.get_by_label("Clé, s’il en faut une")
        key.fill("sk-secret")
        model.fails(404, "No model is called grand")
        window.button("Tester").click()
        shows("No model is called grand")
        with Silent() as silent:
            page.get_by_label("Adresse").fill(silent.url)
            window.button("Tester").click()
            assert silent.asked.wait(60)
            window.button("Annuler le test").click()
            assert silent.left.wait(60)
            expect(window.button("Tester")).to_be_focused()
            window.button("Tester").click()
            shows("Le modèle est interrogé")
            window.button("Enregistrer").click()
            shows("Le chat l’utilise désormais")
        page.get_by_label("Adresse").fill(model.url)
        key.fill("sk-secret")
        key.press("Enter")
        shows("Le chat l’utilise désormais")
        shows("Une clé est enregistrée")
        expect(key).to_have_value("")
        model.passes_the_trial()
        window.button("Tester").click()
        shows("le modèle a appelé un outil")
        assert model.headers[-1]["Authorization"] == "Bearer sk-secret"
        page.get_by_label("Adresse").fill(f"{model.origin}/v2")
        shows("effacera l’ancienne clé")
        page.get_by_label("Chez le fournisseur du chat").check()
        page.get_by_label("Modèle de vectorisation").fill("vecteurs")
        window.button("Appliquer").click()
        shows("active et à jour", is_checked=True)

        tab("Consommation")
        page.get_by_label("Budget mensuel").fill("10")
        expect(page.get_by_label("Plafond par demande")).to_have_value("2")
        page.get_by_label("Plafond par demande").fill("0.5")
        window.press("Enter")
        shows("Le budget ne compte pas « grand, vecteurs »")
        page.get_by_role("group", name="grand").get_by_label("entrée").fill("2000")
        window.press("Enter")
        shows("Le budget ne compte pas « vecteurs »")
        spend()
        model.fails(500)
        author.chat(author.create("Texte"), "Alors ?")
        refused = author.get("/api/documents/none").json()["request_id"]

        tab("État")
        shows("Le dernier appel à grand a échoué", is_checked=True)
        tab("Erreurs")
        shows("A run failed: model_refused", is_checked=True)
        page.get_by_label("Chercher un numéro").fill(refused)
        expect(main.get_by_role("listitem")).to_contain_text("GET /api/documents/{id} 404")
        tab("Consommation")
        shows("8,00 € dépensés ce mois-ci sur 10,00 € (80 %)", is_checked=True)
        first = page.get_by_role("table", name="Par personne").get_by_role("row").nth(1)
        expect(first.locator("th, td")).to_have_text(["Author", "1", "4 000", "50", "8,00 €"])
        expect(page.get_by_label("Plafond par demande")).to_have_value("0.5")
        expect(page.get_by_role("table", name="Par modèle")).to_contain_text("≈")
        shows("≈ signale une estimation")
        window.button("Mois précédent").click()
        shows("Aucun modèle n’a été appelé")
        spend()
        page.reload()
        shows("Le modèle n’est plus appelé jusqu’au mois prochain")

        page.context.add_cookies(
            [{"name": k, "value": v, "url": server.url} for k, v in author.cookies.items()]
        )
        page.reload()
        shows("Cette page est réservée aux administrateurs")
