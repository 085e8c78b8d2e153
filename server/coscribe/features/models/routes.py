"""The state of the model, and the administration of its provider and its budget."""

from datetime import date
from typing import Annotated

from fastapi import Query, Request
from pydantic import BaseModel, StringConstraints

from coscribe.errors import WrongCall
from coscribe.features.models.embedded_files import EmbeddedFiles
from coscribe.features.models.service import ModelAdministration
from coscribe.features.models.views import (
    EmbeddedModelsView,
    MonthlyUsage,
    ProviderView,
    SemanticSearchView,
    TrialView,
)
from coscribe.http.authentication import CurrentActor
from coscribe.http.connections import provided
from coscribe.http.routing import Feature, api_router, unless_abandoned
from coscribe.providers.model import Status
from coscribe.providers.models import Models
from coscribe.providers.presets import Choice, Name
from coscribe.providers.usage import Budget

Administration = Annotated[ModelAdministration, provided(ModelAdministration)]
Files = Annotated[EmbeddedFiles, provided(EmbeddedFiles)]
Key = Annotated[str, StringConstraints(strip_whitespace=True, max_length=4000, pattern="^[!-~]*$")]

router = api_router("models")


class TriedProvider(BaseModel, extra="forbid"):
    provider: Choice | None = None
    key: Key | None = None


class ChosenProvider(TriedProvider):
    """With no `key`, the stored one stays if the address does."""

    provider: Choice


class EmbeddingModel(BaseModel, extra="forbid"):
    model: Name


@router.get("/model", summary="Get the state of the model")
async def get_model(_: CurrentActor, models: Annotated[Models, provided(Models)]) -> Status:
    provider = await models.current()
    return provider.model.status()


@router.post("/model/download", status_code=202, summary="Start downloading the embedded model")
async def download_model(actor: CurrentActor, files: Files) -> Status:
    return await files.start_download(actor)


@router.get("/admin/embedded", summary="List the embedded models")
async def list_embedded_models(actor: CurrentActor, files: Files) -> EmbeddedModelsView:
    return await files.offer(actor)


@router.delete("/admin/embedded/{model}", status_code=204, summary="Delete a model's file")
async def remove_embedded_model(model: str, actor: CurrentActor, files: Files) -> None:
    await files.remove(actor, model)


@router.get("/admin/provider", summary="Get the model's provider")
async def get_provider(actor: CurrentActor, administration: Administration) -> ProviderView:
    return await administration.provider(actor)


@router.put("/admin/provider", summary="Choose the model's provider")
async def choose_provider(
    body: ChosenProvider, actor: CurrentActor, administration: Administration
) -> ProviderView:
    return await administration.choose(actor, body.provider, body.key)


@router.post("/admin/provider/test", summary="Try a provider with a two-step tool call")
async def try_provider(
    request: Request, body: TriedProvider, actor: CurrentActor, administration: Administration
) -> TrialView:
    trial = await unless_abandoned(request, administration.test(actor, body.provider, body.key))
    return TrialView(
        calls_tools=trial.calls_tools, uses_result=trial.uses_result, seconds=trial.seconds
    )


@router.get("/admin/meaning", summary="Get the state of search by meaning")
async def get_semantic_search(
    actor: CurrentActor, administration: Administration
) -> SemanticSearchView:
    return await administration.semantic_search(actor)


@router.put("/admin/meaning", summary="Choose the embedding model")
async def choose_embedding_model(
    body: EmbeddingModel, actor: CurrentActor, administration: Administration
) -> SemanticSearchView:
    return await administration.choose_embedding_model(actor, body.model)


@router.get("/admin/usage", summary="Get a month's tokens and cost")
async def get_usage(
    actor: CurrentActor,
    administration: Administration,
    month: Annotated[
        str, Query(examples=["2027-01"], description="By default, the present one.")
    ] = "",
) -> MonthlyUsage:
    try:
        first_day = date.fromisoformat(f"{month}-01") if month else None
    except ValueError:
        raise WrongCall.untranslated("The month must be like 2027-01.") from None
    return await administration.usage(actor, first_day)


@router.put("/admin/budget", status_code=204, summary="Set the monthly budget and the prices")
async def set_budget(body: Budget, actor: CurrentActor, administration: Administration) -> None:
    await administration.set_budget(actor, body)


FEATURE = Feature(router.routes, services=[EmbeddedFiles])
