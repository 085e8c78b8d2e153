"""Time word search on 1,000 documents and on 10,000, through the same call as the route's.

    python benchmarks/search.py

Words follow Zipf's law. With COSCRIBE_DATABASE_URL set to an empty database, it runs on that.
Exits with 1 if the larger store takes over three times as long, for any kind of query.
"""

import asyncio
import random
import sys
import tempfile
import time
from itertools import accumulate
from pathlib import Path
from statistics import median

from coscribe.access.accounts import Accounts, Actor
from coscribe.documents import seeds
from coscribe.documents.service import NOWHERE, Documents
from coscribe.features.search.service import Search
from coscribe.services import Services
from coscribe.wiring import open_services
from coscribe_document.tree import Node, node, text

MOST, ROUNDS = 3, 25
CHANCE = random.Random(1)
WORDS = ["".join(CHANCE.choices("abcdefghijklmnopqrtuvéè", k=8)) for _ in range(30_000)]
WEIGHTS = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))
QUERIES = {
    "a word in every document": WORDS[2],
    "a word in one of ten": WORDS[400],
    "a rare word": WORDS[20_000],
    "two words": f"{WORDS[20]} {WORDS[300]}",
    "a begun word": WORDS[400][:5],
    "an absent word": "walrus",
}


async def fill(services: Services, person: Actor, count: int) -> None:
    def line(length: int) -> list[Node]:
        return [text(" ".join(CHANCE.choices(WORDS, cum_weights=WEIGHTS, k=length)))]

    for _ in range(count):
        blocks = [node("heading", line(4)), *(node("paragraph", line(100)) for _ in range(4))]
        await services[Documents].keep(person, seeds.seed_tree(node("doc", blocks)), NOWHERE, {})


async def milliseconds(services: Services, person: Actor, query: str) -> float:
    times = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        await services[Search].documents(person, query)
        times.append(1000 * (time.perf_counter() - start))
    return median(times)


async def measure(folder: Path) -> bool:
    async with open_services(folder) as services:
        person, runs = await services[Accounts].add("author@example.org", "a long password"), []
        for count in (1000, 9000):
            await fill(services, person, count)
            runs.append([await milliseconds(services, person, q) for q in QUERIES.values()])
    for name, few, many in zip(QUERIES, *runs, strict=True):
        print(f"{name}: {few:.1f} ms, then {many:.1f} ms = {many / few:.2f}")
    return all(many <= MOST * few for few, many in zip(*runs, strict=True))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not asyncio.run(measure(Path(scratch))))
