"""Finding documents and passages among all that someone may read."""

import asyncio
import math
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from typing import TypeVar

from typing_extensions import TypedDict

from coscribe.access.accounts import Actor
from coscribe.documents.index_rows import IN_TITLE
from coscribe.features.search.indexing import Indexing
from coscribe.features.search.semantic import SemanticSearch
from coscribe.features.search.snippets import snippet
from coscribe.storage import passages
from coscribe.storage.passages import Hit, Scope
from coscribe.storage.store import Store
from coscribe_document.terms import terms

Item = TypeVar("Item", bound=Hashable)

MOST_RESULTS = 20
_MOST_TERMS = 16
_DOCUMENTS_WEIGHED = 200
_PASSAGES_WEIGHED = 1000
"""A search ranks the latest that match, so that its cost does not grow with the store."""
_RANK_OFFSET = 60


class Result(TypedDict):
    id: str
    title: str
    snippet: str
    matches: list[str]
    """The words of the snippet that were asked for, as it spells them."""
    quote: str
    """A few words of the snippet, by which the page finds the place."""


class Results(TypedDict):
    results: list[Result]
    by_meaning: bool
    unindexed: int


def fused(*rankings: Iterable[Item]) -> list[Item]:
    """Merges several rankings into one, by reciprocal rank fusion."""
    scores: dict[Item, float] = {}
    for ranking in rankings:
        for rank, item in enumerate(dict.fromkeys(ranking)):
            scores[item] = scores.get(item, 0) + 1 / (_RANK_OFFSET + rank)
    return sorted(scores, key=scores.__getitem__, reverse=True)


class Search:
    def __init__(self, store: Store, indexing: Indexing, semantic: SemanticSearch) -> None:
        self._store = store
        self._indexing = indexing
        self._semantic = semantic

    async def documents(self, actor: Actor, query: str, project_id: str | None = None) -> Results:
        """Returns the documents that have all the words, the last perhaps only begun, and those
        that semantic search finds.
        """
        scope = Scope(actor.who, project_id)
        wanted = list(dict.fromkeys(terms(query)))[:_MOST_TERMS]
        if not wanted:
            return Results(results=[], by_meaning=False, unindexed=0)
        scope, unindexed = await self._caught_up(scope)
        by_words, near = await asyncio.gather(
            self._by_words(scope, wanted), self._semantic.nearest(scope, query)
        )
        semantic_hits = await self._store.read(passages.hits, scope, near) if near else []
        best = {hit.document_id: hit.id for hit in reversed(semantic_hits)} | by_words
        ranked = fused(by_words, (hit.document_id for hit in semantic_hits))[:MOST_RESULTS]
        results = []
        for hit in await self._store.read(
            passages.hits, scope, [best[document_id] for document_id in ranked]
        ):
            text = hit.text
            if hit.whole and hit.document_id in by_words:
                text = await self._store.read(passages.best_in, hit.document_id, wanted) or text
            shown, matches, quote = snippet(text, wanted)
            results.append(
                Result(
                    id=hit.document_id, title=hit.title, snippet=shown, matches=matches, quote=quote
                )
            )
        return Results(results=results, by_meaning=near is not None, unindexed=unindexed)

    async def passages(
        self, scope: Scope, question: str, wanted: Collection[tuple[str, bool]], most: int
    ) -> list[Hit]:
        """Returns the passages that have the rarest of the question's terms, whole or begun, and
        those that semantic search finds.
        """
        scope, _ = await self._caught_up(scope)
        scores: dict[int, float] = {}
        for term, begun in sorted(wanted, key=lambda pair: -len(pair[0]))[: 2 * _MOST_TERMS]:
            matching = await self._store.read(
                passages.matching, scope, [term], begun, False, _PASSAGES_WEIGHED
            )
            for key, _ in matching:
                scores[key] = scores.get(key, 0) + math.log(1 + _PASSAGES_WEIGHED / len(matching))
        by_words = sorted(scores, key=scores.__getitem__, reverse=True)[:most]
        near = await self._semantic.nearest(scope, question) or []
        # The best by words comes first: a name or a number means little to an embedding model.
        ranked = list(dict.fromkeys([*by_words[:1], *fused(by_words, near)]))
        hits = await self._store.read(passages.hits, scope, ranked)
        return [hit for hit in hits if not hit.whole][:most]

    async def catalogue(self, scope: Scope, most: int) -> tuple[list[Hit], int]:
        scope, _ = await self._caught_up(scope)
        return await self._store.read(passages.catalogue, scope, most)

    async def _caught_up(self, scope: Scope) -> tuple[Scope, int]:
        """Indexes what has changed. Returns the scope to search, and how many documents are behind.

        An index that is behind may hold deleted text, so only a document's editors search it.
        """
        read_only = await self._store.read(passages.behind_and_read_only, scope)
        unindexed = await self._indexing.catch_up(scope)
        if read_only:
            scope = scope._replace(withheld=await self._store.read(passages.not_yet_at, read_only))
        return scope, unindexed

    async def _by_words(self, scope: Scope, wanted: Sequence[str]) -> dict[str, int]:
        """Maps each matching document to its best row, in order of rank: matches in the title come
        first, then words that stand together.
        """
        best: dict[str, int] = {}
        for begun in (False, True):
            if len(best) >= MOST_RESULTS:
                break
            in_title, close, anywhere = [
                await self._store.read(passages.matching, scope, these, begun, whole, most)
                for these, whole, most in (
                    ([IN_TITLE + term for term in wanted], True, _DOCUMENTS_WEIGHED),
                    (wanted, False, _PASSAGES_WEIGHED),
                    (wanted, True, _DOCUMENTS_WEIGHED),
                )
            ]
            rows = {document_id: key for key, document_id in [*in_title, *anywhere, *close]}
            counts = Counter(document_id for _, document_id in close)
            titled = {document_id for _, document_id in in_title}
            for document_id in sorted(rows, key=lambda id: (id not in titled, -counts[id])):
                best.setdefault(document_id, rows[document_id])
        return best
