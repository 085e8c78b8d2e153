"""Time the list and a folder at 1,000 documents and at 10,000, through the routes' own calls.

    python benchmarks/library.py

A fifth of the documents are a person's own, and the others lie in the folders of three projects.
With COSCRIBE_DATABASE_URL set to an empty database, it runs on that. Exits with 1 if the larger
store takes over twice as long for any list.
"""

import asyncio
import random
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path

from pydantic_core import to_json

from coscribe.access.accounts import Accounts, Actor
from coscribe.documents import seeds
from coscribe.documents.service import NOWHERE, Place, new_document
from coscribe.features.library.listing import Library
from coscribe.features.library.pages import Listing
from coscribe.features.projects.service import Projects
from coscribe.features.tags import queries as tags
from coscribe.services import Services
from coscribe.storage import documents
from coscribe.storage.document_filters import Filters
from coscribe.storage.store import Session, Store
from coscribe.wiring import open_services
from coscribe_document.tree import node, text

MOST = 2
ROUNDS = 100
PAGE = 100
CHANCE = random.Random(1)


@asynccontextmanager
async def team(folder: Path) -> AsyncIterator[tuple[Services, Actor, list[Place]]]:
    """Gives a person and their places. Each place is listed as often as it is to be filled."""
    async with open_services(folder) as services:
        person = await services[Accounts].add("author@example.org", "a long password")
        places = [NOWHERE] * 3
        for name in ("Board", "Council", "Works"):
            project = (await services[Projects].create(person, name))["id"]
            for year in ("2025", "2026"):
                made = await services[Projects].add_folder(person, project, year, None)
                places += [Place(project, made["id"])] * 2
        yield services, person, places


def fill(session: Session, person: Actor, places: list[Place], count: int) -> None:
    for number in range(count):
        heading = node("heading", [text(f"Minutes {CHANCE.randrange(100_000)}")])
        seed = seeds.seed_tree(node("doc", [heading]))
        made = new_document(person, seed, places[number % len(places)], {})
        document_id = documents.create(session, *made, None)
        if number % 7 == 0:
            tags.change(session, document_id, ["budget"], [])


async def cost(services: Services, person: Actor, listing: Listing) -> tuple[float, int]:
    """Returns the best time, in milliseconds, and the bytes of a page and the projects."""
    times = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        page = await services[Library].page(person, listing, limit=PAGE)
        reply = to_json([page, await services[Projects].list_for(person)])
        times.append(1000 * (time.perf_counter() - start))
        assert len(page["documents"]) == PAGE
    return min(times), len(reply)


async def measure(folder: Path) -> bool:
    async with team(folder) as (services, person, places):
        everything = Listing(pinned_first=True)
        in_folder = Listing(*places[-1], pinned_first=True)
        listings = {
            "all documents": everything,
            "all documents, by title": replace(everything, order="title"),
            "all documents, with a tag": replace(everything, filters=Filters(tags=("budget",))),
            "a folder": in_folder,
            "a folder, by title": replace(in_folder, order="title"),
        }
        runs = []
        for count in (1000, 9000):
            await services[Store].write(fill, person, places, count)
            runs.append([await cost(services, person, listing) for listing in listings.values()])
    for name, (few, _), (many, size) in zip(listings, *runs, strict=True):
        print(f"{name}: {few:.1f} ms, then {many:.1f} ms = {many / few:.2f}, {size / 1000:.0f} kB")
    return all(many <= MOST * few for (few, _), (many, _) in zip(*runs, strict=True))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not asyncio.run(measure(Path(scratch))))
