"""Groups, adding several people at once, owners, handing over, and the log."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_getting_in import row
from tests.server.test_sharing import link_to
from tests.sites import Site

_PASTE = """(box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    const details = { clipboardData, bubbles: true, cancelable: true };
    box.dispatchEvent(new ClipboardEvent("paste", details));
}"""


@pytest.fixture
def admin(server):
    return server.person("Admin", admin=True)


def confirming(window):
    """Accepts each question, and returns the list in which they are kept."""
    questions = []

    def accept(question):
        questions.append(question.message)
        question.accept()

    window.page.on("dialog", accept)
    return questions


def outcome(window, name):
    return window.page.locator(".outcomes p").filter(has_text=name)


def test_a_group_is_made_given_a_project_and_loses_a_member_who_is_writing(
    server, admin, author, colleague, window_of
):
    treasurer = server.person("Treasurer")
    project = author.project("Works")
    document = author.create("# Minutes\n\nOn Monday\n", project_id=project)
    office = window_of(admin)
    confirming(office)
    office.page.goto("/?view=groups")
    office.page.get_by_label("Name of a new group").fill("Board")
    office.press("Enter")
    office.page.get_by_label("Email or name").fill("coll")
    office.page.get_by_role("option", name="Colleague").click()
    office.type(f"{treasurer.email}\n")
    members = office.page.get_by_role("list", name="Members").get_by_role("listitem")
    expect(members).to_contain_text(["Colleague", "Treasurer"])

    owner = window_of(author)
    confirming(owner)
    owner.page.goto(f"/?project={project}&dialog=share")
    owner.page.get_by_label("Email, name or group").fill("boa")
    expect(owner.page.get_by_role("option", name="Board")).to_contain_text("Group of 2 people")
    owner.press("Enter", "Enter")
    expect(owner.page.get_by_label("Access of Board")).to_have_value("editor")
    expect(row(owner, colleague.email)).to_have_count(0)
    owner.button("Members of Board").click()
    expect(owner.page.get_by_role("list", name="Members of Board")).to_contain_text(colleague.email)

    owner.page.get_by_label("Email").fill(treasurer.email)
    owner.page.get_by_label("Access", exact=True).select_option("viewer")
    owner.button("Add").click()
    expect(outcome(owner, "Treasurer")).to_contain_text("still has “Can edit” through a group")
    owner.button("Remove Treasurer").click()
    expect(owner.page.get_by_label("Access of Treasurer")).to_have_count(0)

    member = window_of(colleague, locale="fr-FR")
    confirming(member)
    member.page.goto("/")
    member.page.get_by_role("button", name="Notifications").click()
    member.page.get_by_role("menuitem", name="Author vous a donné accès").click()
    member.choose("Actions du projet", "Quitter le projet")
    expect(member.alert).to_contain_text("Votre accès vient d’un groupe (Board)")
    member.open(colleague, document).type(" at noon", after="Monday")
    assert "Monday at noon" in member.markdown()

    owner.page.get_by_label("Access of Board").select_option("viewer")
    expect(member.text).to_have_attribute("contenteditable", "false")
    office.button("Remove Colleague").click()
    expect(member.page.get_by_text("Vous n’avez plus accès")).to_be_visible()
    assert "Monday at noon" in treasurer.markdown(document)

    office.press("Escape")
    office.choose("Actions for Board", "Delete the group")
    expect(row(office, "Board")).to_have_count(0)
    assert treasurer.get(f"/api/documents/{document}").status_code == 404
    office.page.get_by_role("link", name="Activity").click()
    expect(office.page.get_by_role("listitem")).to_contain_text(
        [
            "Admin deleted the group “Board” for good.",
            "Admin stopped sharing a project with the group “Board”.",
            "Admin removed Colleague from the group “Board”.",
        ]
    )


def test_a_pasted_list_is_added_at_once_and_each_outcome_is_told(
    server, admin, author, colleague, window_of
):
    leaver = server.person("Leaver")
    admin.patch(f"/api/people/{leaver.email}", json={"disabled": True})
    admin.group("Board")
    document = admin.create("Text\n")
    admin.share(document, author)
    window = window_of(admin, document)
    page = window.page
    window.button("Share").click()
    box = page.get_by_label("Email, name or group")
    box.fill("leav")
    expect(page.get_by_role("option", name="Leaver")).to_contain_text("Disabled")
    window.press("Escape")
    expect(page.get_by_role("listbox")).to_have_count(0)
    expect(box).to_have_value("leav")

    box.fill("")
    pasted = (
        f"Colleague, The <{colleague.email.upper()}>; {author.email}, {leaver.email}\r\n"
        "board; Nobody; first@example.org second@example.org"
    )
    box.evaluate(_PASTE, pasted)
    page.get_by_label("Access", exact=True).select_option("viewer")
    window.button("Add").click()
    expect(outcome(window, "Colleague")).to_contain_text("Can view")
    expect(outcome(window, "Author")).to_contain_text("Already has the access “Can edit”")
    expect(outcome(window, "Leaver")).to_contain_text("once this disabled account is enabled")
    expect(outcome(window, "Nobody")).to_contain_text("not an address")
    expect(page.locator(".recipient-chip")).to_have_text(["Nobody"])
    expect(page.get_by_label("Access of Author")).to_have_value("editor")
    expect(page.get_by_label("Access of Board")).to_have_value("viewer")
    expect(row(window, leaver.email)).to_contain_text("Disabled")

    window.button("Invite these 2 people").click()
    expect(row(window, "Invited")).to_contain_text(["first@example.org", "second@example.org"])
    window.button("Withdraw the offer to first@example.org").click()
    expect(row(window, "Invited")).to_have_count(1)
    expect(page.get_by_label("Invitation for first@example.org")).to_have_count(0)
    expect(page.get_by_label("Invitation for second@example.org")).to_be_visible()


def test_owners_are_made_lowered_and_removed_and_the_last_one_is_told_why_they_stay(
    server, author, colleague, window_of
):
    member = server.person("Member")
    project = author.project("Works")
    for person in (colleague, member):
        author.put(f"/api/projects/{project}/shares/{person.email}", json={"role": "editor"})
    minutes = member.create("# Minutes\n", project_id=project)
    window = window_of(author, minutes)
    page, questions = window.page, confirming(window)
    window.button("Share").click()
    expect(row(window, member.email)).to_contain_text("Creator")
    expect(row(window, author.email)).to_contain_text("Owner through the project")
    expect(window.button("Hand over…")).to_have_count(0)

    page.get_by_role("link", name="See with whom").click()
    expect(row(window, author.email)).to_contain_text("The only owner")
    window.button("Remove Member").click()
    expect(row(window, member.email)).to_have_count(0)
    assert "stay with the project" in questions[-1]
    for role, may_leave in (("owner", 1), ("viewer", 0), ("owner", 1)):
        page.get_by_label("Access of Colleague").select_option(role)
        expect(window.button("Leave the project")).to_have_count(may_leave)

    # The other owner leaves first, unseen.
    colleague.delete(f"/api/projects/{project}/shares/{colleague.email}").raise_for_status()
    window.button("Leave the project").click()
    expect(window.alert).to_contain_text("A project needs an owner")
    page.get_by_label("Email").fill(colleague.email)
    window.button("Add").click()
    page.get_by_label("Access of Colleague").select_option("owner")
    window.button("Leave the project").click()
    expect(page).to_have_url("/")
    expect(page.get_by_role("link", name="Works")).to_have_count(0)
    assert colleague.markdown(minutes) == "# Minutes\n"


def test_a_document_is_handed_over_between_two_open_windows_and_its_log_says_so(together):
    mine, theirs = together("# Minutes\n\nText\n")
    for _ in range(50):
        link_to(mine.person, mine.document)
    questions = confirming(mine)
    mine.button("Share").click()
    mine.button("Hand over…").click()
    mine.type("coll")
    mine.page.get_by_role("option", name="Colleague").click()
    mine.button("Hand over").click()
    expect(mine.alert).to_contain_text("Handed over to Colleague")
    assert theirs.person.email in questions[0]
    expect(mine.page.get_by_role("dialog")).to_have_count(0)
    expect(mine.button("Share")).to_have_count(0)
    mine.type(" still", after="Text")
    expect(theirs.text).to_contain_text("Text still")

    theirs.button("Share").click()
    theirs.button("Activity").click()
    lines = theirs.page.get_by_role("list", name="Activity").get_by_role("listitem")
    expect(lines.first).to_contain_text("Author handed the document “Minutes” over to Colleague.")
    expect(lines).to_have_count(50)
    theirs.button("Show older").click()
    expect(lines.last).to_contain_text("Author shared the document “Minutes” with Colleague.")
    expect(theirs.button("Show older")).to_have_count(0)


@pytest.mark.parametrize(
    ("locale", "said"),
    [("en-GB", "This document is public"), ("fr-FR", "Ce document est public")],
)
def test_the_dialog_says_that_a_document_is_on_a_published_site(author, window_of, locale, said):
    site = Site(author)
    rules, minutes = site.write("# Rules\n"), site.write("# Minutes\n")
    site.publish(rules)
    page = window_of(author, locale=locale, viewport={"width": 390, "height": 844}).page
    page.goto(f"/d/{rules}?dialog=share")
    note = page.get_by_role("dialog").get_by_role("note")
    expect(note).to_contain_text(said)
    expect(note.get_by_role("link")).to_have_attribute("href", f"{site.path}rules")
    page.goto(f"/d/{minutes}?dialog=share")
    expect(page.get_by_role("dialog")).to_contain_text(author.email)
    expect(note).to_have_count(0)


def test_what_a_document_offers_follows_a_role_that_changes_while_it_is_open(
    author, colleague, window_of
):
    imported = author.post("/api/documents/import", files={"file": ("Plan.md", b"# Plan\n")})
    document = imported.raise_for_status().json()["id"]
    author.share(document, colleague, "editor")
    window = window_of(colleague, document)
    window.choose("More", "Imported from…")
    expect(window.button("Download the original")).to_be_visible()
    author.share(document, colleague, "viewer")
    expect(window.button("Download the original")).to_have_count(0)
    window.press("Escape")
    expect(window.page.get_by_title("Rename")).to_have_count(0)
    window.button("More").click()
    expect(window.page.get_by_role("menuitem", name="Make a copy")).to_be_visible()
    expect(window.page.get_by_role("menuitem", name="Tags…")).to_have_count(0)
