"""What a browser keeps once its session has ended, and what the Share dialog says of access."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_getting_in import row
from tests.browser.test_offline import rescued, stored, type_offline, until
from tests.browser.test_pages import sign_in


@pytest.fixture
def away(network, new_window):
    """`away(person)`: their window, which opens without the server, beyond `network`."""

    def make(person):
        return network.sign_in(new_window(network.url, service_workers="allow"), person)

    return make


def set_disabled(server, person, disabled):
    admin = server.person("Admin", admin=True)
    admin.patch(f"/api/people/{person.email}", json={"disabled": disabled}).raise_for_status()


def test_a_browser_that_was_told_of_its_accounts_end_opens_nothing_offline(server, network, away):
    leaver = server.person("Dismissed")
    closed = leaver.create("# Salaries\n")
    window = away(leaver).open(leaver, closed)
    page = window.page
    window.visit(leaver.create("# Budget\n")).saved()
    page.wait_for_function("() => navigator.serviceWorker.controller")
    until(lambda: stored(window, "copies") == 2)

    set_disabled(server, leaver, True)
    expect(window.alert).to_contain_text("You were signed out")
    network.cut()
    until(lambda: stored(window, "copies") + stored(window, "updates") == 0)
    for document in (closed, window.document):
        page.goto(f"/d/{document}")
        expect(page.get_by_text("The server cannot be reached")).to_be_visible()
        expect(window.text).to_have_count(0)


def test_a_disabled_persons_unsaved_text_is_locked_and_handed_back_to_them_alone(
    server, network, away
):
    leaver = server.person("Suspended")
    document = leaver.create("# Plan\n\nText\n")
    window = away(leaver).open(leaver, document)
    page = window.page
    page.wait_for_function("() => navigator.serviceWorker.controller")
    network.cut()
    type_offline(window, " mine", after="Text")
    set_disabled(server, leaver, True)
    network.mend()
    expect(window.alert).to_contain_text("You were signed out")
    assert rescued(window, page)[1] == "Plan\n\nText mine\n"

    # Without the server it opens neither in this tab nor after a reload.
    network.cut()
    page.get_by_role("link", name="All documents").click()
    expect(page.get_by_text("No documents in this browser")).to_be_visible()
    page.goto(f"/d/{document}")
    expect(page.get_by_text("The server cannot be reached")).to_be_visible()

    network.mend()
    page.goto("/")
    expect(page.get_by_text("This browser holds changes that were not saved")).to_be_visible()
    sign_in(window, leaver.email, "a stranger's guess")
    expect(window.alert).to_contain_text("password is wrong")
    expect(page.locator("body")).not_to_contain_text("Plan")
    sign_in(window, leaver.email, leaver.password)
    expect(page.get_by_text("This account is disabled")).to_be_visible()
    assert rescued(window, page) == ("Plan.txt", "Plan\n\nText mine\n")

    set_disabled(server, leaver, False)
    sign_in(window, leaver.email, leaver.password)
    export = f"/api/documents/{document}/export?format=md"
    until(lambda: "Text mine" in page.request.get(export).text())


def test_changing_a_password_offers_to_end_the_tokens_and_does_by_default(server, window_of):
    person = server.person("Wary")
    token = person.post("/api/credentials", json={}).json()["token"]
    window = window_of(person, person.create("Text\n"))
    window.choose("Account and preferences", "Change password")
    expect(window.page.get_by_label("Also revoke my API tokens")).to_be_checked()
    window.page.get_by_label("Current password").fill(person.password)
    window.page.get_by_label("New password").fill("another long password")
    window.button("Save").click()
    expect(window.page.get_by_text("Your password is changed")).to_be_visible()
    bearer = {"Authorization": f"Bearer {token}"}
    assert person.get("/api/session", headers=bearer).status_code == 401


def test_the_share_dialog_shows_real_access_and_lowers_someone_who_came_by_a_link(
    server, window_of, author, colleague
):
    project = author.project("Works")
    document = author.create("Text\n", project_id=project)
    member = server.person("Member")
    author.put(f"/api/projects/{project}/shares/{member.email}", json={"role": "editor"})
    author.share(document, member, "viewer")
    author.post(f"/api/projects/{project}/links", json={})
    link = author.post(f"/api/documents/{document}/links", json={"role": "editor"}).json()
    colleague.post("/api/links/open", json={"token": link["path"].partition("#")[2]})
    theirs = window_of(colleague, document)

    window = window_of(author, document)
    window.button("Share").click()
    expect(window.page.get_by_label("Access of Member")).to_have_value("editor")
    expect(row(window, member.email)).to_contain_text("Can edit through the project")
    expect(window.page.get_by_role("dialog")).to_contain_text("a link to the project")
    expect(row(window, colleague.email)).to_contain_text("Can edit by a link")
    window.page.get_by_label("Access of Colleague").select_option("viewer")
    expect(row(window, colleague.email)).not_to_contain_text("by a link")
    expect(theirs.text).to_have_attribute("contenteditable", "false")
