"""Every page and state of the application, in French, and how a person reaches each."""

import json
from pathlib import Path

from playwright.sync_api import expect

from coscribe.sync import wire
from tests.browser.other_site import picture
from tests.kept_files import image, keep
from tests.oauth_client import Program
from tests.scripted_model import call, chunk
from tests.sync_client import SyncClient

HERE = Path(__file__).parent

_GO = """path => {
    history.pushState(null, "", path);
    dispatchEvent(new PopStateEvent("popstate"));
}"""


def go(path):
    return lambda tour: tour.page.evaluate(_GO, path.format_map(tour.places))


def load(path):
    return lambda tour: tour.page.goto(path.format_map(tour.places))


def click(name, within="body"):
    return lambda tour: tour.window.button(name, tour.page.locator(within)).first.click()


def touch(selector):
    return lambda tour: tour.page.locator(selector).first.click()


def see(selector):
    return lambda tour: tour.page.locator(selector).first.scroll_into_view_if_needed()


def press(*keys):
    return lambda tour: tour.window.press(*keys)


def write(text, **place):
    return lambda tour: tour.window.type(text, **place)


def select(text):
    return lambda tour: tour.window.select(text)


class Tour:
    """It needs a server with no account. Each state starts from where the last one left off."""

    def __init__(self, server, model, window):
        self.server, self.model, self.window, self.page = server, model, window, window.page
        self.places = {"setup": server.setup_link}

    def __iter__(self):
        """Yields the name of each state while the window shows it."""
        for name, steps, shown, *leaving in STATES:
            for step in steps:
                step(self)
            expect(self.page.locator(shown).first, name).to_be_visible()
            yield name
            for step in leaving:
                step(self)

    def invite(self):
        self.owner = self.server.person("Secrétariat", admin=True)
        self.colleague = self.server.person("Direction")
        self.places["invitation"] = self._post("invitations", email="accueil@example.org")["path"]
        self.places["project"] = self._post("projects", name="Vie de la médiathèque")["id"]

    def ask_for_access(self):
        self.page.goto(f"/oauth/authorize?{Program(self.server.url).query()}")

    def sign_in(self):
        cookies = self.owner.cookies.items()
        self.page.context.add_cookies(
            [{"name": name, "value": value, "url": self.window.url} for name, value in cookies]
        )

    def delete_open_document(self):
        self.owner.delete(f"/api/documents/{self.page.url.split('/')[-1]}").raise_for_status()

    def furnish(self):
        owner, colleague = self.owner, self.colleague
        minutes = owner.create(
            (HERE / "conseil.md").read_text(), template="minutes", project_id=self.places["project"]
        )
        theirs = colleague.create("# Budget prévisionnel et programme des animations d’automne\n")
        owner.share(minutes, colleague)
        colleague.share(theirs, owner, "viewer")
        comment = {"text": "Le samedi après-midi aussi ?", "quote": "samedi matin"}
        colleague.post(f"/api/documents/{minutes}/comments", json=comment).raise_for_status()
        self.places |= {
            "minutes": minutes,
            "theirs": theirs,
            "version": self._post(f"documents/{minutes}/versions", name="Avant relecture")["id"],
            "link": self._post(f"documents/{minutes}/links")["path"],
            "nodes": owner.create((HERE / "every_node.md").read_text()),
            "letter": owner.create(template="letter"),
        }

    def import_files(self):
        files = {"Archives/2026/plan.md": b"# Plan des salles\n\n![](salle.png)", "devis.md": b"\0"}
        self._pick("Importer", files)

    def keep_files(self):
        project = self.places["project"]
        self.places["scan"] = keep(self.owner, project, "Convention signée.pdf", image("PDF"))
        self.places["photo"] = keep(self.owner, project, "Salle de lecture.png", image())
        self.places["sheet"] = keep(self.owner, project, "Budget des acquisitions 2026.xlsx")

    def attach(self):
        self._pick("Joindre un fichier", {"horaires.txt": b"Ouvert le samedi matin."})

    def ask_the_project(self):
        memory = call('{"text": "Travaille le samedi."}', "propose_memory")
        self.model.streams(
            chunk(content="Ouvert le **samedi matin** [1, 2]."), memory, chunk("stop")
        )
        self.window.ask("Que dit le conseil du samedi ?")

    def ask_for_an_edit(self):
        self.model.edits(("calandrier", "calendrier"), text="J’ai corrigé **une** faute.")
        self.window.ask("Corrige les fautes")

    def propose(self):
        changes = [("quatre semaines", "un mois"), ("17 h 45", "18 h")]
        self.model.edits(*changes)
        self.owner.patch("/api/session", json={"review": True}).raise_for_status()
        self.window.ask("Mets à jour les durées")

    def change_several(self):
        other = self.owner.create("# Ordre du jour\n", project_id=self.places["project"])
        changes = [{"append": "- [x] **Budget**\n\n| Salle |\n| - |\n| 4 |"}]
        self.model.calls("edit_document", document_id=other, changes=changes)
        self.model.calls("tag_document", add=["conseil"])
        self.window.ask("Prépare la suite")

    def suggest(self):
        expect(self.page.locator(".review-bar")).to_be_visible()
        expect(self.window.text).to_be_focused()
        self.window.type(" au procès-verbal", after="sera joint")

    def add_image(self):
        self.window.put_cursor(after="sera joint.")
        self.window.button("Insérer", self.window.toolbar).click()
        with self.page.expect_file_chooser() as chooser:
            self.page.get_by_role("menuitem").get_by_text("Image", exact=True).click()
        file = {"name": "salle.png", "mimeType": "image/png", "buffer": picture(300, 120)}
        chooser.value.set_files(file)

    def lose_a_paragraph(self):
        words = {"type": "text", "text": "La salle sera fermée en août."}
        blocks = json.dumps([{"type": "paragraph", "content": [words]}])
        with SyncClient(self.owner, self.places["minutes"], "tab") as client:
            client.send(wire.RECOVERED_TEXT, 1, "7:1", blocks)
            client.settle()

    def stop_server(self):
        expect(self.window.text).to_be_visible()
        self.window.saved()
        self.server.kill()

    def sign_out(self):
        self.page.context.clear_cookies()

    def _pick(self, button, files):
        with self.page.expect_file_chooser() as chooser:
            self.window.button(button).click()
        chooser.value.set_files(
            [{"name": k, "mimeType": "text/plain", "buffer": v} for k, v in files.items()]
        )

    def _post(self, path, **body):
        return self.owner.post(f"/api/{path}", json=body).raise_for_status().json()


MENU, DIALOG, ALERT = "[role=menu]", "[role=dialog]", "[role=alert]"
MINUTES = "/d/{minutes}"
ACCOUNT = "Compte et préférences"


def escape(tour):
    tour.window.press("Escape")
    expect(tour.page.locator(f"{MENU}, {DIALOG}")).to_have_count(0)
    # The focus goes back a moment later.
    tour.page.evaluate("new Promise((later) => setTimeout(later))")


def command(name):
    def run(tour):
        tour.window.put_cursor(after="Le conseil")
        tour.window.press("Ctrl+k")
        tour.window.type(f"{name}\n")

    return run


# The name, the steps that lead to it, what shows once it is there, and the steps that leave it.
STATES = [
    ("set-up", [load("{setup}")], "[type=password]"),
    ("sign-in", [Tour.invite, load("/sign-in")], "[type=password]"),
    ("sign-in refused", [touch("[type=email]"), write("x@example.org\tfaux\n")], ALERT),
    ("forgotten password", [go("/sign-in?view=forgot")], "h1:has-text('oublié')"),
    ("invitation", [go("{invitation}")], "[type=password]"),
    ("dead link", [go("/link#none")], "h1:has-text('ne fonctionne pas')"),
    ("not found", [go("/nowhere")], "h1:has-text('pas de page')"),
    ("welcome", [Tour.sign_in, load("/")], ".ProseMirror h1"),
    ("empty list", [Tour.delete_open_document, go("/")], ".documents .empty-state"),
    ("empty project", [go("/?project={project}")], "text=Ce projet est vide"),
    ("list", [Tour.furnish, load("/")], ".document-list"),
    ("document menu", [touch("[aria-label^='Actions pour']")], MENU),
    ("move", [touch(f"{MENU} >> text=Déplacer")], "[role=option]", escape),
    ("filters", [click("Filtrer")], ".filter-bar"),
    ("selection", [touch("li .row-check")], ".selection-bar"),
    ("tags", [click("Étiquettes…")], f"{DIALOG} input", write("budget\n")),
    ("tagged", [click("Enregistrer", DIALOG)], ".tags", click("Annuler la sélection")),
    ("templates", [click("Nouveau d’après un modèle")], f"{DIALOG} .template-card", escape),
    ("search", [go("/?q=conseil")], ".snippet mark"),
    ("notifications", [touch("[aria-label^=Notifications]")], "text=a commenté", escape),
    ("account menu", [click(ACCOUNT)], MENU, escape),
    ("profile", [go("/?dialog=profile")], DIALOG, escape),
    ("password", [go("/?dialog=password")], DIALOG, escape),
    ("sessions", [go("/?dialog=sessions")], "text=Ce navigateur", escape),
    ("consent", [Tour.ask_for_access], ".consent", load("/")),
    ("new project", [click("Nouveau projet")], DIALOG, escape),
    ("project", [go("/?project={project}"), click("Actions du projet")], MENU, escape),
    ("replace", [click("Actions du projet"), touch("text=Rechercher et")], DIALOG, escape),
    ("publish", [click("Publier"), touch(".publishing li input")], ".publishing ol input"),
    ("published", [click("Publier", DIALOG)], ".site-link", escape),
    ("imported", [Tour.import_files], ".import-news details"),
    (
        "offer to keep",
        [],
        "text=Garder comme fichier",
        click("Fermer", ".notice:has-text('Garder')"),
    ),
    ("instructions", [touch(".standing")], DIALOG, escape),
    (
        "folder",
        [touch("strong:text-is('Archives')"), touch("strong:text-is('2026')")],
        ".breadcrumbs",
    ),
    (
        "origin",
        [touch(".document-list a"), click("Plus"), touch("text=Importé de")],
        DIALOG,
        escape,
    ),
    ("files", [Tour.keep_files, go("/?project={project}"), see(".place-files")], ".place-files a"),
    ("kept PDF", [go("/f/{scan}")], ".pdf-page canvas"),
    ("kept image", [go("/f/{photo}")], ".file-page > img"),
    ("file with no preview", [go("/f/{sheet}")], "text=pas d’aperçu"),
    ("file not shared", [go("/f/none")], "h1:has-text('pas partagé')"),
    ("attachment", [go("/c/new?project={project}"), Tour.attach], ".attachment:enabled"),
    ("sources", [Tour.ask_the_project], ".sources a"),
    ("attachment's text", [touch(".attachment")], ".attachment-text", escape),
    (
        "memory",
        [click("Retenir"), touch("text=Retenu"), go("/?dialog=memory")],
        ".memories li",
        escape,
    ),
    ("trash", [go("/?view=trash")], "text=Bienvenue dans"),
    ("people", [go("/?view=people")], "text=accueil@example.org"),
    (
        "group",
        [go("/?view=groups"), touch("[name=name]"), write("Bureau\n"), touch("[role=combobox]")],
        "text=pas encore de membre",
    ),
    ("suggested people", [write("dir")], "[role=option]"),
    ("members", [press("Enter", "Enter")], f"{DIALOG} li >> text=Direction", escape),
    ("groups", [], "li >> text=Bureau"),
    ("activity", [go("/?view=activity")], "text=a créé le groupe"),
    *((view, [go(f"/?view={view}")], "h1") for view in ("model", "usage", "errors", "health")),
    ("own data", [go("/?dialog=data")], DIALOG, escape),
    ("missing document", [go("/d/none")], ALERT),
    ("reader", [go("/d/{theirs}")], ".ProseMirror h1"),
    ("letter", [go("/d/{letter}")], ".ProseMirror[contenteditable=true]"),
    ("every node", [go("/d/{nodes}")], ".katex"),
    ("every node, tables", [see(".ProseMirror table")], ".ProseMirror table"),
    ("every node, end", [see("text=The end."), see("text=Never cited")], ".ProseMirror"),
    ("minutes", [go(MINUTES)], ".ProseMirror >> text=calandrier"),
    ("rename", [touch(".document-name button")], DIALOG, escape),
    ("export menu", [touch(".top-bar [aria-haspopup=menu]:visible")], MENU, escape),
    ("style menu", [touch(".toolbar [aria-haspopup=menu]")], MENU, escape),
    ("insert menu", [click("Insérer")], MENU, escape),
    ("more menu", [click("Plus")], MENU, escape),
    ("bubble", [select("horaires d’été")], ".bubble"),
    ("link box", [press("Ctrl+k")], "[role=combobox]", escape),
    ("table tools", [touch("td"), click("Options du tableau")], MENU, escape),
    ("callout", [touch("text=La toiture")], ".bubble"),
    ("block menu", [touch("text=Le détail des"), touch(".block-handle button")], MENU, escape),
    ("slash menu", [write(" /", after="sera joint.")], ".choices", press("Backspace", "Backspace")),
    ("palette", [press("Ctrl+k")], ".palette", escape),
    ("shortcuts", [press("Ctrl+/")], DIALOG, escape),
    ("find", [press("Ctrl+h"), write("conseil")], ".found", escape),
    ("outline", [command("Plan")], "nav >> text=Acquisitions", command("Plan")),
    ("image", [Tour.add_image, touch(".picture img[src^='/api']")], "text=Légende"),
    ("image library", [command("Image déjà")], f"{DIALOG} img", escape),
    ("file picker", [command("Fichier")], f"{DIALOG} [role=option]", escape),
    ("share", [go(f"{MINUTES}?dialog=share")], f"{DIALOG} >> text=Direction", escape),
    (
        "share with several",
        [
            go("/?project={project}&dialog=share"),
            touch(f"{DIALOG} [role=combobox]"),
            write("Bureau, Mairie, x@example.org\n"),
        ],
        f"{DIALOG} li >> text=Bureau",
    ),
    ("hand over", [click("Transférer…")], "text=à votre place", press("Escape")),
    ("project's activity", [click("Activité")], ".activity", press("Escape")),
    ("group's members", [click("Membres de Bureau")], ".group-members", escape),
    ("source", [go(f"{MINUTES}?view=source")], ".source-view textarea"),
    ("template", [go(f"{MINUTES}?panel=template")], ".template-card"),
    ("comments", [go(f"{MINUTES}?panel=comments")], "article"),
    # The minutes have a link, whose holder may not read the other documents of their project.
    ("held edit", [go(f"{MINUTES}?panel=chat"), Tour.ask_for_an_edit], "text=Suggérer à tous"),
    ("chat's edit", [click("Accepter", ".edit-card")], ".edit-card[data-status=applied]"),
    ("chat's proposal", [Tour.propose], "text=Tout accepter"),
    ("run's summary", [Tour.change_several], ".run-summary"),
    ("run's review", [click("Relire")], ".run-review", escape),
    ("mode menu", [go(MINUTES), touch(".mode button")], MENU),
    (
        "suggesting",
        [touch(f"{MENU} >> text=Suggestion"), Tour.suggest],
        ".review-bar >> text=3 suggestions",
        command("Édition"),
    ),
    ("backlinks", [go(f"{MINUTES}?dialog=backlinks")], "text=Aucun document que", escape),
    ("versions", [go(f"{MINUTES}?panel=versions")], "text=Avant relecture"),
    (
        "comparison",
        [go(MINUTES + "?panel=versions&version={version}..current")],
        ".proposed-addition >> visible=true",
    ),
    ("restoring", [touch("text=Restaurer cette version")], ".restore-removals"),
    ("recovered text", [go(MINUTES), Tour.lose_a_paragraph], ".recovered"),
    ("guest", [Tour.sign_out, load("{link}")], ".ProseMirror >> text=calendrier"),
    ("offline", [Tour.sign_in, load(MINUTES), Tour.stop_server, write("!", after="19 h")], ALERT),
]
