"""Choosing, publishing and downloading a project's site."""

import asyncio
from typing import Annotated

from fastapi import Request, Response
from pydantic import BaseModel, Field

from coscribe.features.publishing import site_routes
from coscribe.features.publishing.queries import Choice
from coscribe.features.publishing.service import Publishing
from coscribe.features.publishing.static_site import StaticSites
from coscribe.features.publishing.views import Publication, SiteCandidates, SiteView
from coscribe.http.authentication import CurrentActor, signed_in_actor
from coscribe.http.bodies import body_limit
from coscribe.http.connections import provided
from coscribe.http.replies import attachment, media
from coscribe.http.routing import Feature, api_router
from coscribe_exporters.site.words import Language

PublishingService = Annotated[Publishing, provided(Publishing)]
StaticSiteService = Annotated[StaticSites, provided(StaticSites)]
DocumentId = Annotated[str, Field(pattern=r"^[\w-]{1,64}$")]
_ZIP_TYPE = "application/zip"

router = api_router("publishing")


class SiteChoice(BaseModel, extra="forbid"):
    """`pages` are ids, in order. With `revision`, a site that has changed since is left alone."""

    address: str
    title: str
    pages: list[DocumentId]
    published: bool
    home_id: DocumentId | None = None
    language: Language = "en"
    indexable: bool = False
    revision: str | None = None


@router.get("/projects/{id}/site", summary="Get a project's site")
async def get_site(id: str, actor: CurrentActor, publishing: PublishingService) -> SiteView:
    return await publishing.get(actor, id)


@router.get("/projects/{id}/site/candidates", summary="List the documents that could be pages")
async def list_candidates(
    id: str, actor: CurrentActor, publishing: PublishingService
) -> SiteCandidates:
    return {"documents": await publishing.candidates(actor, id)}


@router.put("/projects/{id}/site", summary="Choose a site's pages, and publish it")
@body_limit(100_000)
async def save_site(
    id: str, body: SiteChoice, actor: CurrentActor, publishing: PublishingService
) -> SiteView:
    return await publishing.save(actor, id, Choice(**body.model_dump()))


@router.delete("/projects/{id}/site", status_code=204, summary="Unpublish a site")
async def unpublish_site(id: str, actor: CurrentActor, publishing: PublishingService) -> None:
    await publishing.unpublish(actor, id)


@router.get(
    "/projects/{id}/site/export",
    response_class=Response,
    responses=media(_ZIP_TYPE),
    summary="Export a static site",
)
async def export_site(
    id: str, request: Request, actor: CurrentActor, static_sites: StaticSiteService
) -> Response:
    site = await static_sites.export(actor, id)
    data = await asyncio.to_thread(site.zipped)
    await signed_in_actor(request)  # The session may have ended while the files were made.
    return attachment(f"{site.address}.zip", _ZIP_TYPE, data, site.notices)


@router.get("/documents/{id}/publication", summary="Tell whether a document is public")
async def get_publication(
    id: str, actor: CurrentActor, publishing: PublishingService
) -> Publication:
    return {"path": await publishing.public_path(actor, id)}


FEATURE = Feature([*router.routes, *site_routes.ROUTES])
