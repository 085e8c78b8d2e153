"""Searching all that one may read."""

from typing import Annotated

from fastapi import Query

from coscribe.features.search.indexing import Indexing
from coscribe.features.search.semantic import SemanticSearch
from coscribe.features.search.service import Results, Search
from coscribe.http.authentication import CurrentReader
from coscribe.http.connections import provided
from coscribe.http.routing import Feature, api_router

_LONGEST_QUERY = 1000

router = api_router("search")


@router.get("/search", summary="Search all that you may read")
async def search_documents(
    actor: CurrentReader,
    search: Annotated[Search, provided(Search)],
    q: Annotated[str, Query(description="Words that the documents hold.")] = "",
    project_id: str | None = None,
) -> Results:
    return await search.documents(actor, q[:_LONGEST_QUERY], project_id)


FEATURE = Feature(router.routes, services=[Indexing, SemanticSearch])
