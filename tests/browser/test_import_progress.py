"""The page follows an import's job: it counts a zip's files, stops it, and outlasts a cut."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.network import Network
from tests.gated_server import GATED, GatedServer
from tests.office_files import zipped
from tests.rich_store import got, sent

NOTES = {"One.md": "One", "Two.md": "Two", f"{GATED}.md": "Three", "Last.md": "Four"}


@pytest.fixture
def importing(tmp_path, new_window):
    """A window whose zip is held at its third file, with the server, the network and the person."""
    with GatedServer(tmp_path) as server, closing(Network(server)) as network:
        person = server.person("Clerk")
        person.create("# Earlier")
        window = network.sign_in(new_window(network.url), person)
        window.page.goto("/")
        with window.page.expect_file_chooser() as chooser:
            window.button("Import").click()
        upload = {"name": "Notes.zip", "mimeType": "application/zip", "buffer": zipped(NOTES)}
        chooser.value.set_files(upload)
        expect(window.page.get_by_text("Importing 3 of 4…")).to_be_visible()
        yield window, server, network, person


def test_stopping_a_zip_keeps_and_reports_what_has_come_in(importing):
    window, _, _, person = importing
    window.button("Stop").click()
    expect(window.page.get_by_role("heading", name="2 documents imported")).to_be_visible()
    expect(window.page.get_by_text("The import stopped before its end.")).to_be_visible()
    expect(window.page.locator(".failed")).to_have_count(0)
    assert [job["status"] for job in got(person, "jobs")["jobs"]] == ["cancelled"]


def test_an_import_whose_connection_is_cut_is_followed_to_its_end(importing):
    window, server, network, person = importing
    network.cut()
    expect(window.page.get_by_text("The import goes on there")).to_be_visible()
    server.open_gate()
    network.mend()
    expect(window.page.get_by_role("heading", name="4 documents imported")).to_be_visible()
    expect(window.page.locator(".failed")).to_have_count(0)
    assert len(got(person, "documents")["documents"]) == 1 + len(NOTES)


def test_a_stop_that_is_asked_for_while_cut_off_reaches_the_server_later(importing):
    window, _, network, person = importing
    network.cut()
    expect(window.page.get_by_text("The import goes on there")).to_be_visible()
    window.button("Stop").click()
    with window.page.expect_event("requestfailed", lambda request: "/cancel" in request.url):
        pass
    network.mend()
    expect(window.page.get_by_role("heading", name="2 documents imported")).to_be_visible()
    assert [job["status"] for job in got(person, "jobs")["jobs"]] == ["cancelled"]


def test_a_reloaded_page_follows_the_import_that_goes_on(importing):
    window, server, _, _ = importing
    window.page.on("dialog", lambda question: question.accept())
    window.page.reload()
    expect(window.page.get_by_text("Importing 3 of 4…")).to_be_visible()
    server.open_gate()
    expect(window.page.get_by_role("heading", name="4 documents imported")).to_be_visible()


def test_an_import_whose_project_is_deleted_says_so_and_counts_what_stays(importing):
    window, server, _, person = importing
    (project,) = got(person, "projects")["projects"]
    sent(person, "DELETE", f"projects/{project['id']}")
    server.open_gate()
    expect(window.page.get_by_role("heading", name="2 documents imported")).to_be_visible()
    expect(window.page.locator(".failed")).to_contain_text("project")


def test_the_next_person_in_the_tab_imports_while_the_first_ones_job_goes_on(importing):
    window, server, _, _ = importing
    successor = server.person("Successor")
    successor.create("# Theirs")
    window.choose("Account and preferences", "Sign out")
    window.page.get_by_label("Email").fill(successor.email)
    window.page.get_by_label("Password").fill(successor.password)
    window.button("Sign in").click()
    with window.page.expect_file_chooser() as chooser:
        window.button("Import").click()
    chooser.value.set_files({"name": "Own.md", "mimeType": "text/plain", "buffer": b"Own words"})
    expect(window.text).to_have_text("Own words")
