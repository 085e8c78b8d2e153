"""Searching all that one may read."""

from typing import Annotated

from fastapi import Query

from coscribe.documents.descriptions import Descriptions
from coscribe.features.search.indexing import Indexing
from coscribe.features.search.results import Results
from coscribe.features.search.semantic import SemanticSearch
from coscribe.features.search.service import PAGE_SIZE, Search
from coscribe.http.authentication import CurrentReader
from coscribe.http.connections import provided
from coscribe.http.filter_query import ChosenFilters
from coscribe.http.routing import Feature, api_router
from coscribe.storage import document_filters
from coscribe.storage.passages import in_project

_LONGEST_QUERY = 1000
_LARGEST_PAGE = 100
_LARGEST_OFFSET = 1_000_000

router = api_router("search")


@router.get("/search", summary="Search all that you may read")
async def search_documents(
    actor: CurrentReader,
    search: Annotated[Search, provided(Search)],
    descriptions: Annotated[Descriptions, provided(Descriptions)],
    filters: ChosenFilters,
    q: Annotated[str, Query(description="Words, and phrases in quotation marks.")] = "",
    project_id: str | None = None,
    offset: Annotated[int, Query(ge=0, le=_LARGEST_OFFSET)] = 0,
    limit: Annotated[int, Query(ge=1, le=_LARGEST_PAGE)] = PAGE_SIZE,
) -> Results:
    if filters.template:
        await descriptions.catch_up(actor.who)
    conditions = [*in_project(project_id), *document_filters.conditions(filters, actor.who)]
    return await search.documents(actor, q[:_LONGEST_QUERY], conditions, offset, limit)


FEATURE = Feature(router.routes, services=[Indexing, SemanticSearch])
