"""Following a run, stopping it, and deciding what becomes of its changes."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from typing import Annotated

from fastapi import Response
from fastapi.responses import StreamingResponse
from pydantic import Field
from pydantic_core import to_json

from coscribe.assistant.runs.following import HEARTBEAT, Event, Following
from coscribe.assistant.runs.service import Runs
from coscribe.assistant.runs.settling import Settling
from coscribe.assistant.runs.views import RunView
from coscribe.documents.requests import FromTab
from coscribe.http.authentication import CurrentActor
from coscribe.http.bodies import body_limit
from coscribe.http.connections import provided
from coscribe.http.replies import media
from coscribe.http.routing import Feature, api_router

RunService = Annotated[Runs, provided(Runs)]
SettlingService = Annotated[Settling, provided(Settling)]
FollowingService = Annotated[Following, provided(Following)]
EVENTS = "text/event-stream"
_CHOICE_BYTES = 50_000

router = api_router("runs")


class ChosenParts(FromTab, extra="forbid"):
    only: list[str] | None = Field(
        default=None, max_length=1000, description="The ids of some of its edits and actions."
    )


@router.get("/runs/{id}", summary="Get one of your runs")
async def get_run(id: str, actor: CurrentActor, runs: RunService) -> RunView:
    return await runs.get(actor, id)


@router.get(
    "/runs/{id}/events", response_class=Response, responses=media(EVENTS), summary="Follow a run"
)
async def follow_run(
    id: str, actor: CurrentActor, runs: RunService, following: FollowingService
) -> Response:
    """The reply is the stream that the run's message got, from its start."""
    await runs.get(actor, id)
    return streamed(following.events(actor, id))


@router.post("/runs/{id}/stop", summary="Stop a run")
async def stop_run(id: str, actor: CurrentActor, runs: RunService) -> RunView:
    return await runs.stop(actor, id)


@router.post("/runs/{id}/accept", summary="Apply a run's proposed or undone changes")
@body_limit(_CHOICE_BYTES)
async def accept_run(
    id: str, body: ChosenParts, actor: CurrentActor, settling: SettlingService
) -> RunView:
    return await settling.accept(actor, id, body.only, body.tab)


@router.post("/runs/{id}/reject", summary="Reject a run's proposed changes")
@body_limit(_CHOICE_BYTES)
async def reject_run(
    id: str, body: ChosenParts, actor: CurrentActor, settling: SettlingService
) -> RunView:
    return await settling.reject(actor, id, body.only)


@router.post("/runs/{id}/reopen", summary="Propose a run's rejected changes again")
@body_limit(_CHOICE_BYTES)
async def reopen_run(
    id: str, body: ChosenParts, actor: CurrentActor, settling: SettlingService
) -> RunView:
    return await settling.reopen(actor, id, body.only)


@router.post("/runs/{id}/undo", summary="Undo a run's changes")
@body_limit(_CHOICE_BYTES)
async def undo_run(
    id: str, body: ChosenParts, actor: CurrentActor, settling: SettlingService
) -> RunView:
    return await settling.undo(actor, id, body.only)


@router.post("/runs/{id}/redo", summary="Redo a run's undone changes")
@body_limit(_CHOICE_BYTES)
async def redo_run(
    id: str, body: ChosenParts, actor: CurrentActor, settling: SettlingService
) -> RunView:
    return await settling.redo(actor, id, body.only, body.tab)


def streamed(events: AsyncGenerator[Event]) -> Response:
    unbuffered = {"X-Accel-Buffering": "no"}
    return StreamingResponse(_encoded(events), headers=unbuffered, media_type=EVENTS)


async def _encoded(events: AsyncGenerator[Event]) -> AsyncIterator[bytes]:
    async with aclosing(events):
        async for event in events:
            if event is HEARTBEAT:
                yield b":\n"
            else:
                yield b"event: %s\ndata: %s\n\n" % (event.name.encode(), to_json(event.data))


FEATURE = Feature(router.routes, services=[Runs])
