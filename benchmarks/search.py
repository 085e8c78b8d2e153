"""Time word search on 1,000 documents and on 10,000, through the same call as the route's.

    python benchmarks/search.py [DATABASE_URL DATABASE_URL]

Words follow Zipf's law. The two stores are searched in turn, so that a busy machine slows both.
On SQLite it counts processor time. Given two empty PostgreSQL databases, it counts elapsed time.
Exits with 1 if the larger store takes over twice as long, for any kind of query.
"""

import asyncio
import os
import random
import sys
import tempfile
import time
from contextlib import AsyncExitStack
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
SIZES = (1000, 10_000)
URLS = sys.argv[1:] or ["", ""]
CLOCK = time.perf_counter if any(URLS) else time.process_time
CHANCE = random.Random(1)
WORDS = ["".join(CHANCE.choices("abcdefghijklmnopqrtuvéè", k=8)) for _ in range(30_000)]
WEIGHTS = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))
NEWCOMERS_DOCUMENTS = 30


class Case(NamedTuple):
    query: str
    offset: int = 0
    is_newcomers: bool = False
    """It is asked by someone who may read only a few of the oldest documents."""


class Library(NamedTuple):
    services: Services
    author: Actor
    newcomer: Actor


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


async def furnish(services: Services, size: int) -> Library:
    author = await services[Accounts].add("author@example.org", "a long password")
    newcomer = await services[Accounts].add("newcomer@example.org", "a long password")
    await fill(services, newcomer, NEWCOMERS_DOCUMENTS)
    await fill(services, author, size - NEWCOMERS_DOCUMENTS)
    return Library(services, author, newcomer)


async def milliseconds(library: Library, case: Case) -> float:
    person = library.newcomer if case.is_newcomers else library.author
    start = CLOCK()
    await library.services[Search].documents(person, case.query, offset=case.offset)
    return 1000 * (CLOCK() - start)


async def measure(folder: Path) -> bool:
    is_met = True
    async with AsyncExitStack() as stack:
        libraries = []
        for size, url in zip(SIZES, URLS, strict=True):
            os.environ["COSCRIBE_DATABASE_URL"] = url
            services = await stack.enter_async_context(open_services(folder / str(size)))
            libraries.append(await furnish(services, size))
        for name, case in CASES.items():
            rounds = [
                [await milliseconds(library, case) for library in libraries] for _ in range(ROUNDS)
            ]
            few, many = map(median, zip(*rounds, strict=True))
            print(f"{name}: {few:.1f} ms, then {many:.1f} ms = {many / few:.2f}")
            is_met &= many <= MOST * few
    return is_met


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not asyncio.run(measure(Path(scratch))))
