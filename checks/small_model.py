"""A real, very small model, downloaded and converted once."""

from huggingface_hub import snapshot_download
from platformdirs import user_cache_path

from checks.shared_material import run_tool

REPOSITORY = "HuggingFaceTB/SmolLM2-360M-Instruct"
FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]


def small_model():
    """Returns the path of its GGUF file."""
    gguf = user_cache_path("coscribe-checks", ensure_exists=True) / "SmolLM2-360M-Instruct.gguf"
    if not gguf.exists():
        partial = gguf.with_suffix(".partial")
        run_tool("chat/to_gguf.py", snapshot_download(REPOSITORY, allow_patterns=FILES), partial)
        partial.rename(gguf)
    return gguf
