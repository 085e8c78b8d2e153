"""Listing one's jobs, following one, and cancelling it."""

from typing import Annotated

from typing_extensions import TypedDict

from coscribe.features.jobs.service import OwnJobs
from coscribe.features.jobs.views import JobView
from coscribe.http.authentication import CurrentActor
from coscribe.http.connections import provided
from coscribe.http.routing import Feature, api_router
from coscribe.jobs.runner import JobRunner

JobService = Annotated[OwnJobs, provided(OwnJobs)]

router = api_router("jobs")


class JobList(TypedDict):
    jobs: list[JobView]


@router.get("/jobs", summary="List your jobs")
async def list_jobs(actor: CurrentActor, jobs: JobService) -> JobList:
    return {"jobs": await jobs.list_for(actor)}


@router.get("/jobs/{id}", summary="Get a job and its progress")
async def get_job(id: str, actor: CurrentActor, jobs: JobService) -> JobView:
    return await jobs.get(actor, id)


@router.post("/jobs/{id}/cancel", summary="Cancel a job")
async def cancel_job(id: str, actor: CurrentActor, jobs: JobService) -> JobView:
    return await jobs.cancel(actor, id)


FEATURE = Feature(router.routes, services=[JobRunner])
