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
