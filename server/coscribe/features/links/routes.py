"""What links to a document, its headings, and where a link leads."""

from typing import Annotated

from fastapi import Query
from typing_extensions import TypedDict

from coscribe.features.links.index import LinkIndex
from coscribe.features.links.service import Backlinks, HeadingView, Links
from coscribe.http.authentication import CurrentReader
from coscribe.http.connections import provided
from coscribe.http.routing import Feature, api_router

LinkService = Annotated[Links, provided(Links)]

router = api_router("document links")


class HeadingList(TypedDict):
    headings: list[HeadingView]


class Destination(TypedDict):
    """`path` is null unless the address names a document or a file that the caller may read."""

    path: str | None


@router.get("/documents/{id}/backlinks", summary="List the documents that link to one")
async def list_backlinks(id: str, actor: CurrentReader, links: LinkService) -> Backlinks:
    return await links.backlinks(actor, id)


@router.get("/documents/{id}/headings", summary="List the headings that a link can name")
async def list_headings(id: str, actor: CurrentReader, links: LinkService) -> HeadingList:
    return {"headings": await links.headings(actor, id)}


@router.get("/documents/{id}/destination", summary="Tell where a document's link leads today")
async def get_destination(
    id: str,
    actor: CurrentReader,
    links: LinkService,
    href: Annotated[str, Query(max_length=2000, description="As the document has it.")] = "",
) -> Destination:
    return {"path": await links.destination(actor, id, href)}


FEATURE = Feature(router.routes, services=[LinkIndex])
