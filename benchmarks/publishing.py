"""Time a visit to a site of 200 pages, against one to a site of a single page.

    python benchmarks/publishing.py

Times are of the server's own process, which typing needs too, and leave out the workers'.
Exits with 1 if a visit to the larger site costs over three times as much.
"""

import asyncio
import random
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from statistics import median

from coscribe.access.accounts import Accounts
from coscribe.documents import seeds
from coscribe.documents.service import Documents, Place
from coscribe.features.projects.service import Projects
from coscribe.features.publishing.queries import Choice
from coscribe.features.publishing.service import Publishing
from coscribe.features.publishing.visits import Visits
from coscribe.wiring import open_services
from coscribe_document.tree import Node, node, text

MOST = 3
PAGES = 200
CHANCE = random.Random(1)
WORDS = ["".join(CHANCE.choices("abcdefghijklmnopqrtuvéè", k=6)) for _ in range(5000)]


def report(number: int) -> Node:
    """Returns a document of 3,000 words."""
    lines = (" ".join(CHANCE.choices(WORDS, k=50)) for _ in range(60))
    paragraphs = (node("paragraph", [text(line)]) for line in lines)
    return node("doc", [node("heading", [text(f"Report {number}")]), *paragraphs])


async def milliseconds(work: Callable[[], Awaitable[object]], rounds: int = 25) -> float:
    times = []
    for _ in range(rounds):
        start = time.process_time()
        assert await work()
        times.append(1000 * (time.process_time() - start))
    return median(times)


async def measure(folder: Path) -> bool:
    async with open_services(folder) as services:
        owner = await services[Accounts].add("owner@example.org", "a long password")
        project = (await services[Projects].create(owner, "Club"))["id"]
        pages = []
        for number in range(PAGES):
            seed = seeds.seed_tree(report(number))
            pages.append((await services[Documents].keep(owner, seed, Place(project), {}))["id"])
        visits = services[Visits]
        costs = []
        for chosen in (pages[:1], pages):
            choice = Choice("club", "Club", "en", False, True, chosen, None, None)
            await services[Publishing].save(owner, project, choice)
            costs.append(await milliseconds(lambda: visits.page("club", "report-0")))
        index = await milliseconds(lambda: visits.search_index("club"))
    few, many = costs
    print(f"a visit: {few:.1f} ms, then {many:.1f} ms = {many / few:.2f}")
    print(f"the search index: {index:.1f} ms")
    return many <= MOST * few


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(not asyncio.run(measure(Path(folder))))
