"""Time whole export commands against pandoc, and from 100 to 1,000 pages.

    python benchmarks/export.py MAKE_REPORT.py [--formats docx,odt,pdf] [--rounds 3]

MAKE_REPORT.py takes PAGES and DIR, and writes DIR/report.md. pandoc and typst must be on the PATH.
Exits with 1 if a target is missed.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from typing import NamedTuple

COSCRIBE = str(Path(sys.executable).with_name("coscribe"))
MOST_OF_PANDOC = {"docx": 0.5, "odt": 0.5, "pdf": 0.8}
MOST_MEGABYTES = {"docx": 500, "odt": 500, "pdf": 2000}
MOST_FOR_TEN_TIMES = 13
AT_ONCE = 2


class Cost(NamedTuple):
    seconds: float
    processor: float
    megabytes: float


def run(command: list[str], folder: Path) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    if status:
        sys.exit(f"{' '.join(command)} failed.")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1e3)


def ours(folder: Path, format: str) -> Cost:
    options = ["--to", format, "--out", "../out", "--force", "--jobs", str(AT_ONCE)]
    return run([COSCRIBE, "export", ".", *options], folder)


def pandoc(folder: Path, format: str) -> Cost:
    command = ["pandoc", "--from=gfm", "report.md", f"--output=pandoc.{format}"]
    command += ["--pdf-engine=typst"] * (format == "pdf")
    places = [each.parent for each in folder.rglob("report.md")]
    start = time.perf_counter()
    with ThreadPoolExecutor(AT_ONCE) as pool:
        costs = list(pool.map(lambda place: run(command, place), places))
    seconds = time.perf_counter() - start
    for place in places:
        (place / f"pandoc.{format}").unlink()
    return Cost(seconds, sum(c.processor for c in costs), max(c.megabytes for c in costs))


def middle(costs: list[Cost]) -> Cost:
    return Cost(*map(median, zip(*costs, strict=True)))


def measure(root: Path, format: str, rounds: int) -> bool:
    met = True
    for name, folder in (("40 × 10 pages", root / "batch"), ("300 pages", root / "300")):
        pairs = [(ours(folder, format), pandoc(folder, format)) for _ in range(rounds)]
        own, peer = (middle(list(each)) for each in zip(*pairs, strict=True))
        ratio = own.seconds / peer.seconds
        met &= ratio <= MOST_OF_PANDOC[format]
        print(
            f"{format}, {name}: {own.seconds:.2f} s against {peer.seconds:.2f} s = {ratio:.2f} "
            f"(at most {MOST_OF_PANDOC[format]}); "
            f"processor time {own.processor / peer.processor:.2f}"
        )
    small, large = (ours(root / pages, format) for pages in ("100", "1000"))
    growth = large.seconds / small.seconds
    print(
        f"{format}, 1,000 pages: {large.seconds:.1f} s = {growth:.1f} times 100 pages "
        f"(at most {MOST_FOR_TEN_TIMES}); {large.megabytes:.0f} MB (under {MOST_MEGABYTES[format]})"
    )
    return met and growth <= MOST_FOR_TEN_TIMES and large.megabytes < MOST_MEGABYTES[format]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("make_report", type=Path)
    parser.add_argument("--formats", default="docx,odt,pdf")
    parser.add_argument("--rounds", type=int, default=3)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        for pages in ("10", "100", "300", "1000"):
            run([sys.executable, str(given.make_report.resolve()), pages, pages], root)
        for number in range(40):
            shutil.copytree(root / "10", root / "batch" / str(number))
        ours(root / "10", given.formats)  # Python compiles its modules once.
        met = [measure(root, format, given.rounds) for format in given.formats.split(",")]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
