"""Time reading and writing Markdown, against mdformat and at ten times the size.

    python benchmarks/markdown.py [FOLDER]

The text is the folder's Markdown files (by default, our docs) repeated up to each size.
Exits with 1 if a target is missed.
"""

import argparse
import gc
import sys
import time
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from statistics import median

import mdformat

from coscribe_document.markdown import MarkdownView, read_markdown, write_markdown
from coscribe_document.tree import node, text

MEGABYTE = 1_000_000
ROUNDS = 3
MOST_OF_MDFORMAT = 0.6
MOST_FOR_TEN_TIMES = 12


def sample(folder: Path, size: int) -> str:
    files = [path.read_text(encoding="utf-8") for path in sorted(folder.rglob("*.md"))]
    if not any(files):
        sys.exit(f"There is no Markdown in {folder}.")
    chosen = []
    for each in cycle(files):
        chosen.append(each)
        size -= len(each.encode())
        if size <= 0:
            break
    return "\n\n".join(chosen)


def seconds(job: Callable[[], object], runs: int = 1) -> float:
    """The mean processor time of a run."""
    gc.collect()
    start = time.process_time()
    for _ in range(runs):
        job()
    return (time.process_time() - start) / runs


def round_trip(markdown: str) -> str:
    return write_markdown(read_markdown(markdown).tree)


def one_edit(markdown: str) -> float:
    tree, view = read_markdown(markdown).tree, MarkdownView(markdown)
    view.pieces(tree)
    middle = len(tree.content) // 2

    def edit() -> None:
        added = node("paragraph", [text("A new paragraph.")])
        view.pieces(tree.with_content([*tree.content[:middle], added, *tree.content[middle:]]))

    return seconds(edit, 20)


def main() -> int:
    parser = argparse.ArgumentParser(description="Time reading and writing Markdown.")
    parser.add_argument("folder", type=Path, nargs="?", default=Path(__file__).parents[1] / "docs")
    folder = parser.parse_args().folder
    small, large = sample(folder, MEGABYTE), sample(folder, 10 * MEGABYTE)
    small_size, large_size = (len(each.encode()) / MEGABYTE for each in (small, large))

    extensions = {"gfm", "footnote", "frontmatter"}
    # Jobs take turns and run about as long, so that a busy machine slows them alike.
    rounds = [
        (
            seconds(lambda: mdformat.text(small, extensions=extensions), 4) / small_size,
            seconds(lambda: round_trip(small), 10) / small_size,
            seconds(lambda: round_trip(large)) / large_size * 10,
        )
        for _ in range(ROUNDS)
    ]
    theirs, ours, ten = map(median, zip(*rounds, strict=True))
    guided = seconds(lambda: write_markdown(read_markdown(small).tree, small), 3) / small_size
    edit = one_edit(small)

    print(f"mdformat {mdformat.__version__}, 1 MB: {theirs:.2f} s")
    print(f"Read, write and verify, 1 MB: {ours:.2f} s, {ours / theirs:.2f} of mdformat's time")
    print(f"The same, 10 MB: {ten:.2f} s, {ten / ours:.1f} times the 1 MB time")
    print(f"Read and write with the source, 1 MB: {guided:.2f} s")
    print(f"The view after one edit, 1 MB: {edit * 1000:.0f} ms")
    return int(ours / theirs > MOST_OF_MDFORMAT or ten / ours > MOST_FOR_TEN_TIMES)


if __name__ == "__main__":
    sys.exit(main())
