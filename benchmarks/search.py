"""Time word search on 1,000 documents and on 10,000, through the same call as the route's.

    python benchmarks/search.py

Words follow Zipf's law. On SQLite it counts processor time, which other programs disturb little.
With COSCRIBE_DATABASE_URL set to an empty database, it runs on that, and counts elapsed time.
Exits with 1 if the larger store takes over twice as long, for any kind of query.
"""

import asyncio
import os
import random
import sys
import tempfile
import time
from itertools import accumulate
from pathlib import Path
from statistics import median
from typing import NamedTuple

from coscribe.access.accounts import Accounts, Actor
from coscribe.documents import seeds
from coscribe.documents.service import NOWHERE, Documents
from coscribe.features.search.service import Search
from coscribe.services import Services
from coscribe.wiring import open_services
from coscribe_document.tree import Node, node, text

MOST = 2
ROUNDS = 15
CLOCK = time.perf_counter if os.environ.get("COSCRIBE_DATABASE_URL") else time.process_time
CHANCE = random.Random(1)
WORDS = ["".join(CHANCE.choices("abcdefghijklmnopqrtuvéè", k=8)) for _ in range(30_000)]
WEIGHTS = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))
NEWCOMERS_DOCUMENTS = 30


class Case(NamedTuple):
    query: str
    offset: int = 0
    is_newcomers: bool = False
    """It is asked by someone who may read only a few of the oldest documents."""


CASES = {
    "a word in every document": Case(WORDS[2]),
    "its fifth page": Case(WORDS[2], offset=80),
    "the same, for someone with 30 documents": Case(WORDS[2], is_newcomers=True),
    "a word in one of ten": Case(WORDS[400]),
    "a rare word": Case(WORDS[20_000]),
    "two words": Case(f"{WORDS[20]} {WORDS[300]}"),
    "a common phrase": Case(f'"{WORDS[0]} {WORDS[1]}"'),
    "a rare phrase of common words": Case(f'"{WORDS[3]} {WORDS[0]} {WORDS[5]} {WORDS[1]}"'),
    "the same, unquoted": Case(f"{WORDS[3]} {WORDS[0]} {WORDS[5]} {WORDS[1]}"),
    "a common phrase and a rare word": Case(f'"{WORDS[0]} {WORDS[1]}" {WORDS[20_000]}'),
    "a rare phrase and a common word": Case(f'"{WORDS[30]} {WORDS[40]}" {WORDS[50]}'),
    "a begun word": Case(WORDS[400][:5]),
    "a first letter": Case(WORDS[400][:1]),
    "an absent word": Case("walrus"),
}


async def fill(services: Services, person: Actor, count: int) -> None:
    def line(length: int) -> list[Node]:
        return [text(" ".join(CHANCE.choices(WORDS, cum_weights=WEIGHTS, k=length)))]

    for _ in range(count):
        blocks = [node("heading", line(4)), *(node("paragraph", line(100)) for _ in range(4))]
        await services[Documents].keep(person, seeds.seed_tree(node("doc", blocks)), NOWHERE, {})


async def milliseconds(services: Services, person: Actor, case: Case) -> float:
    times = []
    for _ in range(ROUNDS):
        start = CLOCK()
        await services[Search].documents(person, case.query, offset=case.offset)
        times.append(1000 * (CLOCK() - start))
    return median(times)


async def measure(folder: Path) -> bool:
    runs = []
    async with open_services(folder) as services:
        author = await services[Accounts].add("author@example.org", "a long password")
        newcomer = await services[Accounts].add("newcomer@example.org", "a long password")
        await fill(services, newcomer, NEWCOMERS_DOCUMENTS)
        for count in (1000 - NEWCOMERS_DOCUMENTS, 9000):
            await fill(services, author, count)
            runs.append(
                [
                    await milliseconds(services, newcomer if case.is_newcomers else author, case)
                    for case in CASES.values()
                ]
            )
    for name, few, many in zip(CASES, *runs, strict=True):
        print(f"{name}: {few:.1f} ms, then {many:.1f} ms = {many / few:.2f}")
    return all(many <= MOST * few for few, many in zip(*runs, strict=True))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not asyncio.run(measure(Path(scratch))))
