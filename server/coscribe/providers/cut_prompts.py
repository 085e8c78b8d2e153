"""Notices that a server has dropped part of a request, as Ollama does without a word."""

import re
from contextlib import suppress

import httpx2

from coscribe.providers.messages import size_in_bytes, text_of
from coscribe.providers.model import Json, PromptCut
from coscribe_prompts.assembler import BYTES_PER_TOKEN

OLLAMA_FINGERPRINT = "fp_ollama"
_WORD = re.compile(r"[^\W_]\S*")
_CONTEXT_STEP = 1024
_SLACK = 8


async def check_ollama(client: httpx2.AsyncClient, request: Json, assumed_context: int) -> None:
    """Raises PromptCut if Ollama runs the model with a context too small for the request."""
    real = await _loaded_context(client, request["model"])
    if real and real < min(assumed_context, size_in_bytes(request) // BYTES_PER_TOKEN):
        raise PromptCut(
            "ollama_context_too_small",
            "Ollama gives the model {real:,} tokens, too few to read all of this, so nothing was "
            "changed. An administrator must start it with OLLAMA_CONTEXT_LENGTH={assumed}, or "
            "lower the context in Coscribe.",
            real=real,
            assumed=str(assumed_context),
        )


def check_count(request: Json, tokens_read: int) -> None:
    """Raises PromptCut if the server read just a context's worth, and fewer tokens than words."""
    steps, excess = divmod(tokens_read + _SLACK, _CONTEXT_STEP)
    is_round = steps > 0 and excess <= 2 * _SLACK
    if is_round and tokens_read < len(_WORD.findall(text_of(request["messages"]))):
        raise PromptCut(
            "model_prompt_cut",
            "The model's server read only {read:,} tokens of the request, so nothing was changed. "
            "An administrator must raise its context, or lower the one in Coscribe.",
            read=tokens_read,
        )


async def _loaded_context(client: httpx2.AsyncClient, name: str) -> int | None:
    """Returns None if Ollama does not say, as behind a proxy that passes only /v1."""
    with suppress(httpx2.HTTPError, KeyError, TypeError, ValueError, AttributeError):
        answer = await client.get(client.base_url.join("../api/ps"), timeout=5)
        for loaded in answer.json()["models"]:
            if loaded["name"].lower() in (name.lower(), f"{name.lower()}:latest"):
                return int(loaded["context_length"])
    return None
