"""A real, very small model in the embedded provider, driven from the page."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from checks.shared_material import SHARED
from checks.small_model import small_model
from tests.server_process import Server

pytestmark = pytest.mark.timeout(600)
PATIENCE = 90_000
HANDBOOK = (SHARED / "samples/handbook.md").read_text("utf-8")
MINUTES = (SHARED / "samples/compte-rendu.md").read_text("utf-8")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    gguf = small_model()
    with Server(tmp_path_factory.mktemp("real"), {"COSCRIBE_MODEL": str(gguf)}) as running:
        yield running


def test_a_request_is_proposed_accepted_and_undone(writing):
    window = writing(HANDBOOK)
    window.send("replace Binoculars by Telescopes")
    expect(window.card.locator("ins")).to_have_text("Telescopes", timeout=PATIENCE)
    assert window.markdown() == HANDBOOK
    window.button("Accept", window.card).click()
    expect(window.button("Undo", window.card)).to_be_visible()
    assert window.markdown() == HANDBOOK.replace("Binoculars", "Telescopes")
    window.button("Undo", window.card).click()
    expect(window.text).to_contain_text("Binoculars")
    assert window.markdown() == HANDBOOK


def test_the_panel_shows_how_much_is_read_and_who_is_ahead(writing, colleague):
    window = writing("Hello.\n")
    long = colleague.create(MINUTES * 3)
    with ThreadPoolExecutor() as thread:
        first = thread.submit(colleague.run, long, "how much is a meal")
        while not (colleague.thread(long) or [{}])[-1].get("run", {}).get("wait"):
            window.page.wait_for_timeout(50)
        window.send("what does it say")
        expect(window.chat).to_contain_text("One is ahead of yours", timeout=PATIENCE)
        waits = [data for name, data in first.result() if name == "wait"]
    read = [wait["percent"] for wait in waits if wait.get("reason") == "reading"]
    assert (len(set(read)) > 3, waits[-1]) == (True, {})
