"""Measure sync against Hocuspocus, during an export, after long typing, and over a soak.

    python benchmarks/sync.py TOOLS [typing] [cold] [export] [aged] [soak] [capacity] [--rounds 3]

TOOLS is a folder with load.mjs and peer-hocuspocus.mjs, in which `npm install` has run. It needs
Node 22 and Linux. `soak` takes ten minutes; it and `capacity` run only when named.
Exits with 1 if a target is missed.
"""

import argparse
import re
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from typing import Any

from sync_servers import Contender, Coscribe, Hocuspocus

MOST_OF_THEIR_CPU, MOST_OF_THEIR_OPENING, P99_THAT_WILL_DO = 0.6, 0.25, 50
SOAK_SECONDS, MOST_GROWTH = 600, 1.1
PAGE = "## A heading\n\n" + ("Some words of a report, **in bold** too. " * 16 + "\n\n") * 5

Figures = dict[str, Any]


def middle(runs: list[Figures]) -> Figures:
    if not all(each.get("converged", True) for each in runs):
        print("  A run did not converge.")
    return {key: median(each[key] for each in runs) for key in runs[0]}


def typing(tools: Path, rounds: int) -> bool:
    def run(kind: type[Contender], documents: int, typists: int) -> Figures:
        with kind(tools) as server:
            return server.load(server.documents(documents), "--clients", typists)

    met = True
    for shape in ((1, 50), (200, 3)):
        pairs = [(run(Coscribe, *shape), run(Hocuspocus, *shape)) for _ in range(rounds)]
        own, peer = (middle(list(each)) for each in zip(*pairs, strict=True))
        cpu, p99, memory = (
            (own[k], peer[k]) for k in ("serverCpuMsPer1000", "p99Ms", "serverPeakRssMb")
        )
        print(
            f"{shape[0]} × {shape[1]} typists: {cpu[0]} ms of processor for 1,000 keystrokes "
            f"against {cpu[1]} = {cpu[0] / cpu[1]:.2f}; p99 {p99[0]} ms against {p99[1]}; "
            f"{memory[0]} MB against {memory[1]}"
        )
        met &= bool(own["converged"]) and cpu[0] <= MOST_OF_THEIR_CPU * cpu[1]
        met &= p99[0] <= max(p99[1], P99_THAT_WILL_DO) and memory[0] < memory[1]
    return met


def opening(server: Contender, documents: list[str], rounds: int) -> float:
    """The milliseconds until a server that has just started has sent the document."""
    times = []
    for _ in range(rounds):
        server.stop()
        server.start()
        times += server.load(documents, "--open")["receivedMs"]
    return float(median(times))


def cold(tools: Path, rounds: int) -> bool:
    def run(kind: type[Contender]) -> float:
        with kind(tools) as server:
            documents = server.documents(1)
            server.load(documents, "--seed")
            time.sleep(4)  # Hocuspocus stores it two seconds after the last change.
            return opening(server, documents, 2 * rounds + 1)

    own, peer = run(Coscribe), run(Hocuspocus)
    print(f"A cold 1 MB document: {own} ms against {peer} = {own / peer:.2f}")
    return own <= MOST_OF_THEIR_OPENING * peer


def export(tools: Path, rounds: int) -> bool:
    with Coscribe(tools) as server, ThreadPoolExecutor(1) as pool:
        (report,), over = server.documents(1, PAGE * 100), threading.Event()

        def keep_exporting() -> None:
            while not over.is_set():
                server.api.get(f"/api/documents/{report}/export?format=pdf").raise_for_status()

        quiet, busy = [], []
        for _ in range(rounds):
            quiet.append(server.load(server.documents(1), "--clients", 50)["p99Ms"])
            documents, exporting = server.documents(1), pool.submit(keep_exporting)
            busy.append(server.load(documents, "--clients", 50)["p99Ms"])
            over.set()
            exporting.result()
            over.clear()
    print(f"p99 while PDFs of 100 pages are made: {median(busy)} ms against {median(quiet)} quiet")
    return bool(median(busy) < 2 * median(quiet))


def aged(tools: Path, rounds: int) -> bool:
    with Coscribe(tools) as server:
        documents, sent = server.documents(1), 0
        while sent < 100_000:
            sent += server.load(documents, "--clients", 10, "--rate", 200)["sent"]
        markdown = server.api.get(f"/api/documents/{documents[0]}/export").text
        fresh = server.documents(1, markdown)
        old, new = (opening(server, each, 2 * rounds + 1) for each in (documents, fresh))
    print(f"After {sent:,} keystrokes it opens in {old} ms, and a fresh copy in {new}")
    return old <= 2 * new


def soak(tools: Path, rounds: int) -> bool:
    """People come and go each minute, so rooms and sockets must be given back."""
    with Coscribe(tools) as server:
        lasting, sizes = server.documents(10), []
        for _ in range(SOAK_SECONDS // 60):
            server.load(lasting + server.documents(20), "--seconds", 60)
            status = Path(f"/proc/{server.process.pid}/status").read_text()
            sizes.append(int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) // 1024)
    print(f"The server's memory after each minute of 90 typists, in MB: {sizes}")
    return max(sizes) <= MOST_GROWTH * sizes[1]


def capacity(tools: Path, rounds: int) -> bool:
    for documents in (100, 200, 300, 400, 600):
        with Coscribe(tools) as server:
            run = server.load(server.documents(documents))
        print(
            f"{run['typists']} typists: p99 {run['p99Ms']} ms (the load tool's own lag "
            f"{run['loadLagP99Ms']}); {run['serverCpuS'] * 10:.0f} % of a core; "
            f"{run['serverPeakRssMb']} MB"
        )
    return True


PARTS: dict[str, Callable[[Path, int], bool]] = {
    each.__name__: each for each in (typing, cold, export, aged, soak, capacity)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tools", type=Path)
    parser.add_argument("parts", nargs="*", default=list(PARTS)[:4])
    parser.add_argument("--rounds", type=int, default=3)
    given = parser.parse_args()
    met = [PARTS[name](given.tools.resolve(), given.rounds) for name in given.parts]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
