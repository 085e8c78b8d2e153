"""Time the import of a 100-page DOCX against pandoc's reading of it, each as a whole process.

    python benchmarks/importing.py MAKE_REPORT.py [--pages 100] [--rounds 5]

MAKE_REPORT.py takes PAGES and DIR, and writes DIR/report.md. pandoc must be on the PATH.
Exits with 1 if the import is the slower.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

READ = """
from coscribe_document.readers import read_file
read_file("report.docx", open("report.docx", "rb").read())
"""
PAIRS = {
    "to a tree": (
        [sys.executable, "-c", READ],
        ["pandoc", "report.docx", "--to=json", "--output=pandoc.json"],
    ),
    "to Markdown": (
        [
            str(Path(sys.executable).with_name("coscribe")),
            "export",
            "report.docx",
            "--to=md",
            "--out=out",
            "--force",
        ],
        ["pandoc", "report.docx", "--to=gfm", "--output=pandoc.md", "--extract-media=media"],
    ),
}


def seconds(command: list[str], folder: str) -> float:
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("make_report", type=Path)
    parser.add_argument("--pages", default="100")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        seconds([sys.executable, str(options.make_report.resolve()), options.pages, "."], folder)
        seconds(["pandoc", "report.md", "-o", "report.docx"], folder)
        for name, commands in PAIRS.items():
            rounds = [[seconds(each, folder) for each in commands] for _ in range(options.rounds)]
            ours, peer = map(median, zip(*rounds, strict=True))
            ratios.append(ours / peer)
            print(f"{name}: {ours:.2f} s, pandoc {peer:.2f} s, ratio {ratios[-1]:.2f}")
    return int(ratios[0] > 1)


if __name__ == "__main__":
    sys.exit(main())
