"""The embedded model's own process: llama.cpp serving one GGUF file on loopback.

It reads its key from standard input, prints its address, and ends when that input closes,
so it never outlives the server.
"""

import os
import sys

import xllamacpp

_MOST_THREADS = 8
_PROCESSOR_BATCH_TOKENS = 64
"""Between batches, the server reports its progress and sees that a request was given up."""
_PROMPTS_KEPT_MIB = 768
"""Each kind of call has its own start, and each document too. This holds about 10,000 tokens."""


def serve(path: str, context_tokens: int) -> None:
    params = xllamacpp.CommonParams()
    params.model.path = path
    params.hostnames = ["127.0.0.1"]
    params.api_keys = [sys.stdin.readline().strip()]
    params.n_ctx = context_tokens
    params.n_parallel = 1
    # Its threads spin while they wait for each other, so one core is left for people's typing.
    threads = max(min((os.cpu_count() or 1) - 1, _MOST_THREADS), 1)
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = threads
    params.cache_ram_mib = _PROMPTS_KEPT_MIB
    if not _has_gpu():
        params.n_batch = params.n_ubatch = _PROCESSOR_BATCH_TOKENS
    params.use_jinja = True
    params.ui = False
    params.verbosity = 1
    try:
        server = xllamacpp.Server(params)
    except RuntimeError:
        sys.exit(1)  # llama.cpp has printed why.
    print(f"\nlistening {server.listening_address}", flush=True)
    sys.stdin.read()
    os._exit(0)


def _has_gpu() -> bool:
    """Tells whether this wheel sees a GPU, on which llama.cpp puts as many layers as fit."""
    kinds = xllamacpp.ggml_backend_dev_type
    gpus = (kinds.GGML_BACKEND_DEVICE_TYPE_GPU, kinds.GGML_BACKEND_DEVICE_TYPE_IGPU)
    return any(device["type"] in gpus for device in xllamacpp.get_device_info())


if __name__ == "__main__":
    serve(sys.argv[1], int(sys.argv[2]))
