"""A real, very small model in the embedded provider, driven from the page."""

import pytest
from huggingface_hub import snapshot_download
from platformdirs import user_cache_path
from playwright.sync_api import expect

from checks.shared_material import SHARED, run_tool
from tests.server_process import Server

REPOSITORY = "HuggingFaceTB/SmolLM2-360M-Instruct"
FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]

pytestmark = pytest.mark.timeout(600)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    gguf = user_cache_path("coscribe-checks", ensure_exists=True) / "SmolLM2-360M-Instruct.gguf"
    if not gguf.exists():
        partial = gguf.with_suffix(".partial")
        run_tool("chat/to_gguf.py", snapshot_download(REPOSITORY, allow_patterns=FILES), partial)
        partial.rename(gguf)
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
