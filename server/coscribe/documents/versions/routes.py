"""Listing, naming, comparing and restoring versions."""

from typing import Annotated

from fastapi import Query
from pydantic import BaseModel, Field

from coscribe.documents.edit_views import EditView
from coscribe.documents.requests import FromTab
from coscribe.documents.versions.service import CURRENT, Versions
from coscribe.documents.versions.views import Comparison, History, NamedVersion
from coscribe.http.authentication import CurrentActor
from coscribe.http.connections import provided
from coscribe.http.routing import Feature, api_router

VersionService = Annotated[Versions, provided(Versions)]

router = api_router("versions")


class VersionName(BaseModel, extra="forbid"):
    name: str


class Restoring(FromTab, extra="forbid"):
    # Other keys are refused, since a mistyped `difference` must not restore the whole version.
    difference: str | None = Field(
        default=None, max_length=100, description="The id of the one difference to bring back."
    )


@router.get("/documents/{id}/versions", summary="List a document's versions")
async def list_versions(id: str, actor: CurrentActor, versions: VersionService) -> History:
    return await versions.list_for(actor, id)


@router.post("/documents/{id}/versions", status_code=201, summary="Keep a version")
async def add_version(
    id: str, body: VersionName, actor: CurrentActor, versions: VersionService
) -> NamedVersion:
    return await versions.add(actor, id, body.name)


@router.get("/versions/{id}", summary="Compare a version with another")
async def compare_versions(
    id: str,
    actor: CurrentActor,
    versions: VersionService,
    to: Annotated[str, Query(description="Another version's id.")] = CURRENT,
) -> Comparison:
    return await versions.compare(actor, id, to)


@router.patch("/versions/{id}", status_code=204, summary="Rename a version")
async def rename_version(
    id: str, body: VersionName, actor: CurrentActor, versions: VersionService
) -> None:
    await versions.rename(actor, id, body.name)


@router.post(
    "/versions/{id}/restore", status_code=201, summary="Restore a version, or one difference"
)
async def restore_version(
    id: str, body: Restoring, actor: CurrentActor, versions: VersionService
) -> EditView:
    if body.difference is None:
        return await versions.restore(actor, id, body.tab)
    return await versions.bring_back(actor, id, body.difference, body.tab)


FEATURE = Feature(router.routes, services=[Versions])
