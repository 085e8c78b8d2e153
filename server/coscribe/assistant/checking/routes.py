"""Checking the model in use, and telling what has come of it."""

from typing import Annotated

from coscribe.assistant.checking.service import Checks
from coscribe.assistant.checking.views import CheckView, StandingReply
from coscribe.http.authentication import CurrentActor
from coscribe.http.connections import provided
from coscribe.http.routing import Feature, api_router

CheckService = Annotated[Checks, provided(Checks)]

router = api_router("models")


@router.get("/model/standing", summary="Get how the chat uses the model")
async def get_standing(_: CurrentActor, checks: CheckService) -> StandingReply:
    return {"standing": await checks.standing()}


@router.get("/admin/check", summary="Get the model's check and its result")
async def get_check(actor: CurrentActor, checks: CheckService) -> CheckView:
    return await checks.get(actor)


@router.post("/admin/check", status_code=202, summary="Start checking the model")
async def start_check(actor: CurrentActor, checks: CheckService) -> CheckView:
    return await checks.start(actor)


@router.post("/admin/check/cancel", summary="Cancel the model's check")
async def cancel_check(actor: CurrentActor, checks: CheckService) -> CheckView:
    return await checks.cancel(actor)


FEATURE = Feature(router.routes, services=[Checks])
