"""The embedded models that can be downloaded, and the memory that each needs."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

ModelId = Literal[
    "granite-3.3-2b", "smollm3-3b", "ministral-3-3b", "ministral-3-8b", "ministral-3-14b"
]

DEFAULT: ModelId = "smollm3-3b"
"""The model that a new store offers."""
_FIRST_DEFAULT: ModelId = "ministral-3-3b"
"""Stores from before there was a choice hold this one, and no record of having chosen it."""
_WORKING_BYTES = 1_000_000_000
"""An allowance for llama.cpp's buffers and for the server itself."""


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    repository: str
    file_name: str
    size: int
    layers: int
    key_width: int
    """The number of key-value heads, times the size of one."""
    was_run: bool = False
    """Whether Coscribe has ever been tried with this model."""

    def memory(self, context_tokens: int) -> int:
        """Estimates the bytes that it needs. A token has a 16-bit key and value in each layer."""
        context = context_tokens * self.layers * self.key_width * 2 * 2
        return self.size + context + _WORKING_BYTES


CATALOGUE: dict[ModelId, Entry] = {
    "granite-3.3-2b": Entry(
        name="Granite 3.3 2B",
        repository="ibm-granite/granite-3.3-2b-instruct-GGUF",
        file_name="granite-3.3-2b-instruct-Q4_K_M.gguf",
        size=1_545_303_328,
        layers=40,
        key_width=512,
        was_run=True,
    ),
    "smollm3-3b": Entry(
        name="SmolLM3 3B",
        repository="ggml-org/SmolLM3-3B-GGUF",
        file_name="SmolLM3-Q4_K_M.gguf",
        size=1_915_305_312,
        layers=36,
        key_width=512,
        was_run=True,
    ),
    "ministral-3-3b": Entry(
        name="Ministral 3 3B",
        repository="mistralai/Ministral-3-3B-Instruct-2512-GGUF",
        file_name="Ministral-3-3B-Instruct-2512-Q4_K_M.gguf",
        size=2_147_023_008,
        layers=26,
        key_width=1024,
    ),
    "ministral-3-8b": Entry(
        name="Ministral 3 8B",
        repository="mistralai/Ministral-3-8B-Instruct-2512-GGUF",
        file_name="Ministral-3-8B-Instruct-2512-Q4_K_M.gguf",
        size=5_198_911_904,
        layers=34,
        key_width=1024,
    ),
    "ministral-3-14b": Entry(
        name="Ministral 3 14B",
        repository="mistralai/Ministral-3-14B-Instruct-2512-GGUF",
        file_name="Ministral-3-14B-Instruct-2512-Q4_K_M.gguf",
        size=8_239_593_024,
        layers=40,
        key_width=1024,
    ),
}


def folder_in(data_folder: Path) -> Path:
    return data_folder / "models"


def resolved(chosen: str, data_folder: Path) -> ModelId:
    """Returns the chosen model. With no choice, one that is on disk comes before the default."""
    for model_id in CATALOGUE:
        if model_id == chosen:
            return model_id
    for model_id in (_FIRST_DEFAULT, DEFAULT, *CATALOGUE):
        if (folder_in(data_folder) / CATALOGUE[model_id].file_name).is_file():
            return model_id
    return DEFAULT
