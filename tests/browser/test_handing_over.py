"""When an owner goes, the team's work gets another."""

from playwright.sync_api import expect

from tests.rich_store import got, sent


def association(chair, clerk):
    """Returns the minutes of a project that the chair owns and the clerk edits."""
    project = chair.project("Association")
    sent(chair, "PUT", f"projects/{project}/shares/{clerk.email}", {"role": "editor"})
    chair.create("# Diary\n")
    return chair.create("# Minutes\n\nPresent.\n", project_id=project)


def test_disabling_an_owner_says_what_ends_and_leads_to_a_handover(server, window_of):
    admin, chair = server.person("Keeper", admin=True), server.person("Outgoing", admin=True)
    clerk = server.person("Incoming")
    minutes = association(chair, clerk)
    sent(chair, "POST", "invitations", {"email": "awaited@example.org"})
    writing, window = window_of(clerk, minutes), window_of(admin)
    window.page.goto("/?view=people")
    dialog = window.page.get_by_role("dialog")

    window.choose("Actions for Outgoing", "Disable the account…")
    expect(dialog).to_contain_text("withdrawn: awaited@example.org")
    expect(dialog).to_contain_text("only owner of one shared project")
    window.button("Disable", dialog).click()
    expect(dialog.get_by_role("listitem")).to_have_text(["Association"])
    expect(dialog.get_by_role("checkbox")).not_to_be_checked()
    dialog.get_by_label("New owner", exact=True).select_option(clerk.email)
    window.button("Hand over", dialog).click()
    expect(window.page.get_by_text("One project, document or file has a new owner")).to_be_visible()

    assert [each["title"] for each in got(clerk, "documents")["documents"]] == ["Minutes"]
    expect(writing.button("Share")).to_be_visible()
    writing.page.reload()
    writing.page.get_by_role("button", name="Notifications").click()
    expect(writing.page.get_by_role("menu")).to_contain_text("You are now the owner of Association")


def test_deleting_an_account_asks_who_gets_its_shared_work(server, window_of):
    chair, clerk = server.person("Departing"), server.person("Remaining")
    minutes = association(chair, clerk)
    window = window_of(chair, locale="fr-FR", viewport={"width": 390, "height": 844})
    window.page.goto("/")
    window.choose("Compte et préférences", "Mes données")
    dialog = window.page.get_by_role("dialog")
    window.button("Supprimer mon compte…", dialog).click()
    expect(dialog.get_by_role("listitem")).to_have_text(["Association"])
    dialog.get_by_label("Votre adresse e-mail").fill(chair.email)
    dialog.get_by_label("Votre mot de passe").fill(chair.password)
    dialog.get_by_label("qui en hérite").fill("inconnu@example.org")
    window.button("Supprimer définitivement", dialog).click()
    expect(dialog.get_by_role("alert")).to_contain_text("inconnu@example.org")
    dialog.get_by_label("qui en hérite").fill(clerk.email)
    window.button("Supprimer définitivement", dialog).click()
    expect(window.page.get_by_text("Votre compte est supprimé")).to_be_visible()

    (document,) = got(clerk, "documents")["documents"]
    assert (document["id"], document["role"]) == (minutes, "owner")


def test_an_administrator_deletes_a_leaver_after_a_warning_and_a_choice_of_heir(server, window_of):
    admin, chair = server.person("Keeper", admin=True), server.person("Absent")
    clerk = server.person("Successor")
    association(chair, clerk)
    sent(admin, "PATCH", f"people/{chair.email}", {"disabled": True})
    window = window_of(admin, locale="fr-FR", viewport={"width": 390, "height": 844})
    window.page.goto("/?view=people")
    window.choose("Actions pour Absent", "Supprimer le compte…")
    dialog = window.page.get_by_role("dialog", name="Supprimer le compte d’Absent")
    expect(dialog).to_contain_text("Un projet, document ou fichier non partagé sera effacé.")
    expect(dialog).to_contain_text("Association")
    expect(dialog).not_to_contain_text("Diary")
    dialog.get_by_label("Nouveau propriétaire", exact=True).select_option(clerk.email)
    expect(window.button("Supprimer définitivement", dialog)).to_be_disabled()
    dialog.get_by_label("pour confirmer").fill(chair.email)
    window.button("Supprimer définitivement", dialog).click()
    expect(window.page.get_by_text("Le compte d’Absent est supprimé")).to_be_visible()
    expect(window.page.get_by_text(chair.email)).to_have_count(0)
    assert [project["role"] for project in got(clerk, "projects")["projects"]] == ["owner"]


def test_the_way_to_hand_over_stays_in_sight_in_a_long_share_dialog(author, colleague, window_of):
    project = author.project("Association")
    sent(author, "PUT", f"projects/{project}/shares/{colleague.email}", {"role": "editor"})
    window = window_of(author, viewport={"width": 390, "height": 560})
    window.page.goto(f"/?project={project}&dialog=share")
    expect(window.button("Hand over…")).to_be_in_viewport(ratio=1)
