"""The log of a document, of a project, and of the server."""

from typing import Annotated

from fastapi import Query

from coscribe.features.activity.service import ActivityLog, ActivityPage
from coscribe.http.authentication import CurrentActor
from coscribe.http.connections import provided
from coscribe.http.routing import Feature, api_router
from coscribe.storage.rights.subjects import Subject

LogService = Annotated[ActivityLog, provided(ActivityLog)]
Before = Annotated[str | None, Query(description="The `next` of the page before.")]
Limit = Annotated[int, Query(ge=1, le=200)]

_PAGE = 50

router = api_router("activity")


@router.get("/documents/{id}/activity", summary="Read a document's log")
async def read_document_log(
    id: str, actor: CurrentActor, log: LogService, before: Before = None, limit: Limit = _PAGE
) -> ActivityPage:
    return await log.read(actor, Subject("document", id), before, limit)


@router.get("/projects/{id}/activity", summary="Read a project's log")
async def read_project_log(
    id: str, actor: CurrentActor, log: LogService, before: Before = None, limit: Limit = _PAGE
) -> ActivityPage:
    return await log.read(actor, Subject("project", id), before, limit)


@router.get("/admin/activity", summary="Read the server's log")
async def read_server_log(
    actor: CurrentActor, log: LogService, before: Before = None, limit: Limit = _PAGE
) -> ActivityPage:
    return await log.read(actor, None, before, limit)


FEATURE = Feature(router.routes)
