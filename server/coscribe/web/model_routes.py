"""The model in use, and what administrators decide about it."""

from datetime import date
from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from coscribe.errors import Conflict, WrongCall
from coscribe.providers.embedded import Embedded
from coscribe.providers.presets import Choice, Name
from coscribe.providers.usage import Budget
from coscribe.web.queries import query
from coscribe.web.replies import reply
from coscribe.web.requests import actor, small_body, workspace

Key = Annotated[str, StringConstraints(strip_whitespace=True, max_length=4000, pattern="^[!-~]*$")]


class Tried(BaseModel, extra="forbid"):
    provider: Choice | None = None
    key: Key | None = None


class Chosen(Tried):
    provider: Choice


class ByMeaning(BaseModel, extra="forbid"):
    model: Name


class Period(BaseModel):
    month: str = Field(default="", examples=["2027-01"], description="By default, the present one.")


async def get_model(request: Request) -> Response:
    await actor(request)
    return reply((await workspace(request).models.current()).model.status())


async def download_model(request: Request) -> Response:
    (await actor(request)).require_administrator()
    model = (await workspace(request).models.current()).model
    if not isinstance(model, Embedded):
        raise Conflict("Another provider is set, so there is nothing to download.")
    model.start_download()
    return reply(model.status(), 202)


async def get_provider(request: Request) -> Response:
    return reply(await workspace(request).administration.provider(await actor(request)))


async def choose_provider(request: Request) -> Response:
    person, given = await actor(request), await small_body(request, Chosen)
    return reply(await workspace(request).administration.choose(person, given.provider, given.key))


async def test_provider(request: Request) -> Response:
    person, given = await actor(request), await small_body(request, Tried)
    return reply(await workspace(request).administration.test(person, given.provider, given.key))


async def get_meaning(request: Request) -> Response:
    return reply(await workspace(request).administration.meaning(await actor(request)))


async def choose_meaning(request: Request) -> Response:
    person, given = await actor(request), await small_body(request, ByMeaning)
    return reply(await workspace(request).administration.choose_meaning(person, given.model))


async def get_usage(request: Request) -> Response:
    person, month = await actor(request), query(request, Period).month
    try:
        first = date.fromisoformat(f"{month}-01") if month else None
    except ValueError:
        raise WrongCall("The month must be like 2027-01.") from None
    return reply(await workspace(request).administration.usage(person, first))


async def set_budget(request: Request) -> Response:
    person, given = await actor(request), await small_body(request, Budget)
    await workspace(request).administration.set_budget(person, given)
    return Response(status_code=204)


ROUTES = [
    Route("/api/model", get_model),
    Route("/api/model/download", download_model, methods=["POST"]),
    Route("/api/admin/provider", get_provider),
    Route("/api/admin/provider", choose_provider, methods=["PUT"]),
    Route("/api/admin/provider/test", test_provider, methods=["POST"]),
    Route("/api/admin/meaning", get_meaning),
    Route("/api/admin/meaning", choose_meaning, methods=["PUT"]),
    Route("/api/admin/usage", get_usage),
    Route("/api/admin/budget", set_budget, methods=["PUT"]),
]
