"""The local embedding model's own process: a sentence-transformers model, in ONNX form."""

import os
import threading
from collections.abc import Sequence
from functools import cache
from multiprocessing import parent_process
from pathlib import Path
from typing import Any

from coscribe_document.causes import ExplainedError

REPOSITORY = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_WEIGHTS, _TOKENIZER = "onnx/model.onnx", "tokenizer.json"
_MOST_TOKENS = 256


class Unusable(ExplainedError):
    """The model cannot be had or loaded. The message says what to do."""


def embed(folder: Path, is_default: bool, texts: Sequence[str]) -> list[list[float]]:
    """The mean of each text's tokens."""
    tokenizer, session = _loaded(folder, is_default)
    vectors = []
    for each in map(tokenizer.encode, texts):
        given = {"input_ids": each.ids, "attention_mask": each.attention_mask}
        inputs = {
            one.name: [list(map(int, given.get(one.name, each.type_ids)))]
            for one in session.get_inputs()
        }
        vectors.append(session.run(None, inputs)[0][0].mean(axis=0).tolist())
    return vectors


@cache
def _loaded(folder: Path, is_default: bool) -> tuple[Any, Any]:
    import onnxruntime
    from tokenizers import Tokenizer, Truncation

    threading.Thread(target=_end_with_the_server, daemon=True).start()
    if is_default:
        _download(folder)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # The other cores are for people's typing.
    onnxruntime.disable_telemetry_events()
    try:
        tokenizer = Tokenizer.from_file(str(folder / _TOKENIZER))
        session = onnxruntime.InferenceSession(
            folder / _WEIGHTS, options, providers=["CPUExecutionProvider"]
        )
    except Exception:  # Both libraries raise bare ones.
        raise Unusable(
            "embedding_files_unsound",
            "{folder} must hold a sound {weights} and {tokenizer}.",
            folder=folder,
            weights=_WEIGHTS,
            tokenizer=_TOKENIZER,
        ) from None
    tokenizer.padding, tokenizer.truncation = None, Truncation(_MOST_TOKENS)
    return tokenizer.compile(), session


def _download(folder: Path) -> None:
    from huggingface_hub import hf_hub_download

    for name in (_TOKENIZER, _WEIGHTS):
        try:
            if not (folder / name).is_file():
                hf_hub_download(REPOSITORY, name, local_dir=folder)
        except Exception as error:
            raise Unusable(
                "embedding_not_downloaded",
                "The embedding model was not downloaded ({reason}). "
                "Check the network, or put {name} of {repository} in {folder}.",
                reason=type(error).__name__,
                name=name,
                repository=REPOSITORY,
                folder=folder,
            ) from None


def _end_with_the_server() -> None:
    if server := parent_process():
        server.join()
        os._exit(0)
