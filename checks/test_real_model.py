"""A real, very small model in the embedded provider, driven from the page."""

import pytest
from playwright.sync_api import expect

from checks.shared_material import SHARED
from checks.small_model import small_model
from tests.server_process import Server

pytestmark = pytest.mark.timeout(600)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    gguf = small_model()
    with Server(tmp_path_factory.mktemp("real"), {"COSCRIBE_MODEL": str(gguf)}) as running:
        yield running


@pytest.mark.parametrize(
    ("sample", "sentence", "instruction", "old", "new"),
    [
        (
            "handbook.md",
            "The ferry leaves at 07:15 and 16:40.",
            "Replace 16:40 with 17:10.",
            "16:40",
            "17:10",
        ),
        (
            "handbook.md",
            "Dogs are not allowed on the island.",
            "Say cats instead of dogs.",
            "Dogs",
            "Cats",
        ),
        (
            "compte-rendu.md",
            "La commission examine les menus du printemps et le budjet de l’année.",
            "Remplace budjet par budget.",
            "budjet",
            "budget",
        ),
    ],
    ids=["value", "word beside a mark", "French"],
)
def test_a_stated_change_to_a_selected_sentence_is_the_only_change(
    writing, sample, sentence, instruction, old, new
):
    source = (SHARED / "samples" / sample).read_text("utf-8")
    window = writing(source)
    window.select(sentence)
    window.send(instruction)
    expect(window.chat.locator("ins")).to_have_text(new, timeout=240_000)
    assert window.markdown() == source.replace(old, new)
    window.press("Ctrl+z")
    expect(window.text).to_contain_text(sentence)
    assert window.markdown() == source
