"""Finding documents and passages among all that someone may read."""

import asyncio
import math
from collections.abc import Collection, Hashable, Iterable, Sequence
from typing import TypeVar

from coscribe.access.accounts import Actor
from coscribe.features.search.indexing import Indexing
from coscribe.features.search.parsing import parse
from coscribe.features.search.ranking import queries
from coscribe.features.search.ranking.queries import Match
from coscribe.features.search.ranking.tiers import tiers
from coscribe.features.search.results import Results, describe
from coscribe.features.search.semantic import SemanticSearch
from coscribe.storage import passages
from coscribe.storage.passages import Conditions, Hit, Scope
from coscribe.storage.store import Store
from coscribe_document.index_terms import phrase_pattern

Item = TypeVar("Item", bound=Hashable)

PAGE_SIZE = 20
_MOST_TERMS = 32
_PASSAGES_WEIGHED = 1000
"""A term that is in more than these says little of what a question is about."""
_MATCHES_FUSED = 20
"""It is the same for every page, so that pages neither overlap nor leave a gap."""
_RANK_OFFSET = 60


def fused(*rankings: Iterable[Item]) -> list[Item]:
    """Merges several rankings into one, by reciprocal rank fusion."""
    scores: dict[Item, float] = {}
    for ranking in rankings:
        for rank, item in enumerate(dict.fromkeys(ranking)):
            scores[item] = scores.get(item, 0) + 1 / (_RANK_OFFSET + rank)
    return sorted(scores, key=scores.__getitem__, reverse=True)


def _merged(by_words: Sequence[Match], by_meaning: Sequence[Hit]) -> list[Match | Hit]:
    """Returns each document once: exact matches, then the next best by words fused with those by
    meaning, then the other matches.
    """
    found: dict[str, Match | Hit] = {hit.document_id: hit for hit in reversed(by_meaning)}
    found |= {match.document_id: match for match in by_words}
    ids = [match.document_id for match in by_words]
    exact = [match.document_id for match in by_words if match.tier.is_exact]
    mixed = fused(ids[:_MATCHES_FUSED], (hit.document_id for hit in by_meaning))
    return [found[id] for id in dict.fromkeys([*exact, *mixed, *ids])]


class Search:
    def __init__(self, store: Store, indexing: Indexing, semantic: SemanticSearch) -> None:
        self._store = store
        self._indexing = indexing
        self._semantic = semantic

    async def documents(
        self,
        actor: Actor,
        typed: str,
        conditions: Conditions = (),
        offset: int = 0,
        limit: int = PAGE_SIZE,
    ) -> Results:
        """Returns a page of the documents that have all the words and quoted phrases, the last
        word perhaps only begun, and of those that semantic search finds.

        Only documents that meet the `conditions` are ranked. A guest's search skips comments.
        """
        query = parse(typed)
        if not query.ordered:
            return Results(results=[], next_offset=None, by_meaning=False, unindexed=0)
        scope, unindexed = await self._caught_up(Scope(actor.who, conditions))
        end = offset + limit
        order = tiers(query, with_comments=not actor.links)
        ranking = self._store.read(queries.best, scope, order, max(end, _MATCHES_FUSED) + 1)
        if query.is_quoted:  # What is only near in meaning lacks the phrase.
            by_words = await ranking
            near = None
        else:
            by_words, near = await asyncio.gather(ranking, self._semantic.nearest(scope, typed))
        by_meaning = await self._store.read(passages.hits, scope, near) if near else []
        ranked = _merged(by_words, by_meaning)
        page = ranked[offset:end]
        material = await self._store.read(queries.material, scope, query, page)
        return Results(
            results=await asyncio.to_thread(describe, page, material, query),
            next_offset=end if len(ranked) > end else None,
            by_meaning=near is not None,
            unindexed=unindexed,
        )

    async def passages(
        self, scope: Scope, question: str, wanted: Collection[tuple[str, bool]], most: int
    ) -> list[Hit]:
        """Returns the passages that have the question as a phrase, or a phrase that it quotes.
        Then come those that have the rarest of its terms, whole or begun, and those that semantic
        search finds.
        """
        scope, _ = await self._caught_up(scope)
        query = parse(question)
        with_phrase: list[int] = []
        for phrase in dict.fromkeys([query.ordered, *(query.phrases if query.is_quoted else [])]):
            if len(phrase) > 1:
                pattern = phrase_pattern(phrase)
                with_phrase += await self._store.read(passages.matching, scope, pattern, most)
        scores: dict[int, float] = {}
        for term, begun in sorted(wanted, key=lambda pair: -len(pair[0]))[:_MOST_TERMS]:
            pattern = phrase_pattern([term], begun)
            matching = await self._store.read(passages.matching, scope, pattern, _PASSAGES_WEIGHED)
            for key in matching:
                scores[key] = scores.get(key, 0) + math.log(1 + _PASSAGES_WEIGHED / len(matching))
        # Half of the places are kept for the rest of a question that quotes a common phrase.
        with_phrase = sorted(with_phrase, key=lambda key: -scores.get(key, 0))[: most // 2]
        by_words = sorted(scores, key=scores.__getitem__, reverse=True)[:most]
        near = await self._semantic.nearest(scope, question) or []
        # The best by words comes first: a name or a number means little to an embedding model.
        ranked = list(dict.fromkeys([*with_phrase, *by_words[:1], *fused(by_words, near)]))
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
