"""Time a one-word edit in an open document, against parsing that document.

    python benchmarks/edit.py [FILE]

The edit goes the server's whole way: permission, target, checks, patch and commit to disk.
By default the document is our docs, repeated up to 100 pages. Exits with 1 if a target is missed.
"""

import argparse
import asyncio
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from coscribe.access.accounts import Accounts
from coscribe.documents import drafts
from coscribe.documents.edits import EditRequest, Edits
from coscribe.features.library.creating import NewDocuments
from coscribe.storage import log
from coscribe.storage.store import Store
from coscribe.wiring import open_services
from coscribe_document.editing.text_changes import Replace
from coscribe_document.markdown import read_markdown

PAGES_CHARACTERS = 100 * 2500
ROUNDS = 21
MOST_OF_PARSING, LARGEST_UPDATE = 0.2, 1000


def hundred_pages() -> str:
    docs = sorted((Path(__file__).parents[1] / "docs").glob("*.md"))
    text = "\n\n".join(path.read_text("utf-8") for path in docs)
    return "\n\n".join([text] * -(-PAGES_CHARACTERS // len(text)))


async def measure(markdown: str, folder: Path) -> tuple[float, float, int]:
    """The median seconds of a parse and of an edit, which take turns, and the largest update."""
    middle = markdown.index("\n\n#", len(markdown) // 2)
    markdown = f"{markdown[:middle]}\n\nThe vote is on day0x, in the hall.{markdown[middle:]}"
    parses, edits = [], []
    async with open_services(folder) as services:
        actor = await services[Accounts].add("author@example.org", "a benchmark")
        document = (await services[NewDocuments].create(actor, markdown, ""))["id"]
        await services[Edits].page(actor, document)
        for day in range(ROUNDS):
            started = time.perf_counter()
            read_markdown(markdown)
            parsed = time.perf_counter()
            draft = drafts.replacing([Replace(f"day{day}x", f"day{day + 1}x")])
            await services[Edits].make(EditRequest(actor, document), draft)
            parses.append(parsed - started)
            edits.append(time.perf_counter() - parsed)
        updates = await services[Store].read(log.after, document, 1)
    return median(parses), median(edits), max(len(each.data) for each in updates)


def main() -> int:
    parser = argparse.ArgumentParser(description="Time a one-word edit.")
    parser.add_argument("file", type=Path, nargs="?")
    file = parser.parse_args().file
    markdown = file.read_text("utf-8") if file else hundred_pages()
    with tempfile.TemporaryDirectory() as folder:
        parse, edit, size = asyncio.run(measure(markdown, Path(folder)))
    print(f"Parsing {len(markdown):,} characters: {parse * 1000:.0f} ms")
    print(f"A one-word edit: {edit * 1000:.1f} ms, {edit / parse:.2f} of that; {size} bytes")
    return int(edit / parse >= MOST_OF_PARSING or size >= LARGEST_UPDATE)


if __name__ == "__main__":
    sys.exit(main())
