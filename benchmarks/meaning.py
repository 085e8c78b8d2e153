"""Ask for short documents in other words than theirs, or in the other language.

    COSCRIBE_EMBEDDING_MODEL=local python benchmarks/meaning.py

The pairs are model-labelled.
"""

import asyncio
import tempfile
import time
from pathlib import Path

from coscribe.access.accounts import Accounts
from coscribe.features.library.creating import NewDocuments
from coscribe.features.search.semantic import SemanticSearch
from coscribe.features.search.service import Search
from coscribe.jobs.background import Background
from coscribe.storage import passages
from coscribe.storage.store import Store
from coscribe.wiring import open_services

QUERIES = {
    "La chaudière est en panne et les classes sont froides.": ("chauffage cassé", "broken heating"),
    "Le repas de la cantine passe à cinq euros.": (
        "prix du déjeuner scolaire",
        "school lunch cost",
    ),
    "La circulation est déviée pendant les travaux du pont.": ("route barrée", "road closure"),
    "Le conseil vote une aide au club de football.": ("subvention sportive", "sports grant"),
    "La médiathèque achète deux cents romans.": ("nouveaux livres", "new library books"),
    "Les poubelles seront ramassées le mardi.": ("collecte des déchets", "rubbish collection"),
    "The lease of the flat ends in June.": ("rental contract expiry", "fin du bail"),
    "Two nurses will be hired next spring.": (
        "recruiting health staff",
        "recrutement de soignants",
    ),
    "The river flooded six cellars.": ("water damage", "inondation"),
    "Oaks and limes will be planted along the avenue.": ("new trees", "plantation d’arbres"),
    "The choir sings in the church on Sunday.": ("weekend concert", "concert de musique"),
    "Staff get a rise of three per cent.": ("salary increase", "hausse des salaires"),
}
UNRELATED = ["physique quantique", "volcano", "recette de crêpes", "password reset"]


async def measure(folder: Path) -> None:
    async with open_services(folder) as services:
        person = await services[Accounts].add("author@example.org", "a long password")
        ids = [(await services[NewDocuments].create(person, text, ""))["id"] for text in QUERIES]
        services[Background].start(services[SemanticSearch].keep_up())
        while await services[Store].read(passages.count_without_vector):
            if services[SemanticSearch].failure:
                raise SystemExit(services[SemanticSearch].failure.cause)
            await asyncio.sleep(0.2)

        async def found(query: str) -> list[str]:
            results = (await services[Search].documents(person, query))["results"]
            return [each["id"] for each in results]

        start = time.perf_counter()
        for side, name in enumerate(["the same language", "the other language"]):
            ranks = [(await found(each[side]))[:1] for each in QUERIES.values()]
            right = sum(first == [wanted] for first, wanted in zip(ranks, ids, strict=True))
            print(f"First result right, in {name}: {right}/{len(ids)}")
        print(f"A search takes {1000 * (time.perf_counter() - start) / (2 * len(ids)):.0f} ms")
        empty = [not await found(each) for each in UNRELATED]
        print(f"Unrelated queries that find nothing: {sum(empty)}/{len(empty)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(measure(Path(scratch)))
