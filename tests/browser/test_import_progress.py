"""The page follows an import's job: it counts a zip's files, stops it, and outlasts a cut."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.network import Network
from tests.gated_server import GATED, GatedServer
from tests.office_files import zipped
from tests.rich_store import got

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
    expect(window.page.get_by_text("The import was stopped before its end.")).to_be_visible()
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
