"""Diagnostic documents and passages among all that someone may read."""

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
_DOCUMENTS_WEIGHED, _PASSAGES_WEIGHED = 200, 1000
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
    """By reciprocal rank."""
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
        """Those that have all the words, the last perhaps only begun, or are near in meaning."""
        scope = Scope(actor.who, project_id)
        wanted = list(dict.fromkeys(terms(query)))[:_MOST_TERMS]
        if not wanted:
            return Results(results=[], by_meaning=False, unindexed=0)
        scope, unindexed = await self._caught_up(scope)
        by_words, near = await asyncio.gather(
            self._by_words(scope, wanted), self._semantic.nearest(scope, query)
        )
        by_meaning = await self._store.read(passages.hits, scope, near) if near else []
        best = {each.document_id: each.id for each in reversed(by_meaning)} | by_words
        ranked = fused(by_words, (each.document_id for each in by_meaning))[:MOST_RESULTS]
        results = []
        for hit in await self._store.read(passages.hits, scope, [best[each] for each in ranked]):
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
        """Those that have the rarest of its terms, whole or begun, or are near it in meaning."""
        scope, _ = await self._caught_up(scope)
        scores: dict[int, float] = {}
        for term, begun in sorted(wanted, key=lambda each: -len(each[0]))[: 2 * _MOST_TERMS]:
            found = await self._store.read(
                passages.matching, scope, [term], begun, False, _PASSAGES_WEIGHED
            )
            for key, _ in found:
                scores[key] = scores.get(key, 0) + math.log(1 + _PASSAGES_WEIGHED / len(found))
        by_words = sorted(scores, key=scores.__getitem__, reverse=True)[:most]
        near = await self._semantic.nearest(scope, question) or []
        # The best by words comes first: a name or a number means little to an embedding model.
        ranked = list(dict.fromkeys([*by_words[:1], *fused(by_words, near)]))
        found_hits = await self._store.read(passages.hits, scope, ranked)
        return [each for each in found_hits if not each.whole][:most]

    async def catalogue(self, scope: Scope, most: int) -> tuple[list[Hit], int]:
        scope, _ = await self._caught_up(scope)
        return await self._store.read(passages.catalogue, scope, most)

    async def _caught_up(self, scope: Scope) -> tuple[Scope, int]:
        """Index what has changed. Return the scope to search, and how many documents are behind.

        An index that is behind may hold deleted text, so only a document's editors search it.
        """
        read_only = await self._store.read(passages.behind_and_read_only, scope)
        unindexed = await self._indexing.catch_up(scope)
        if read_only:
            scope = scope._replace(withheld=await self._store.read(passages.not_yet_at, read_only))
        return scope, unindexed

    async def _by_words(self, scope: Scope, wanted: Sequence[str]) -> dict[str, int]:
        """Each document with its best row. Titles come first, then words that stand together."""
        best: dict[str, int] = {}
        for begun in (False, True):
            if len(best) >= MOST_RESULTS:
                break
            in_title, close, anywhere = [
                await self._store.read(passages.matching, scope, these, begun, whole, most)
                for these, whole, most in (
                    ([IN_TITLE + each for each in wanted], True, _DOCUMENTS_WEIGHED),
                    (wanted, False, _PASSAGES_WEIGHED),
                    (wanted, True, _DOCUMENTS_WEIGHED),
                )
            ]
            rows = {document_id: key for key, document_id in [*in_title, *anywhere, *close]}
            counts, titled = Counter(each for _, each in close), {each for _, each in in_title}
            for each in sorted(rows, key=lambda one: (one not in titled, -counts[one])):
                best.setdefault(each, rows[each])
        return best
