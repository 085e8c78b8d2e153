"""The embedded model's own process: llama.cpp serving one GGUF file on loopback.

It reads its key from standard input, prints its address, and ends when that input closes,
so it never outlives the server.
"""

import os
import sys

import xllamacpp

_MOST_THREADS = 8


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
    params.cache_ram_mib = 0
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


if __name__ == "__main__":
    serve(sys.argv[1], int(sys.argv[2]))
