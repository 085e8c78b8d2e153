"""What an administrator is shown of the provider, of semantic search and of the costs."""

from datetime import date
from typing import Annotated

from typing_extensions import TypedDict

from coscribe.api_types import one_of
from coscribe.providers.catalogue import ModelId
from coscribe.providers.presets import Kind
from coscribe.providers.usage import Budget
from coscribe_document.causes import Cause


class PresetView(TypedDict):
    url: str
    context: int | None
    needs_key: bool
    embedding_model: str


class ProviderView(TypedDict):
    """`host` is where text is sent, and is empty if the model runs on this server."""

    kind: Kind
    url: str
    model: str
    context: int | None
    tools: bool | None
    vision: bool | None
    host: str
    key: Annotated[str, one_of("none", "stored", "unreadable")]
    from_environment: bool
    presets: dict[Kind, PresetView]


class EmbeddedModelView(TypedDict):
    """Sizes are in bytes. `memory` is an estimate, for the context that is set."""

    id: ModelId
    name: str
    size: int
    memory: int
    fits: bool
    was_run: bool
    downloaded: bool
    on_disk: int
    in_use: bool


class EmbeddedModelsView(TypedDict):
    """`memory` is the server's. `default` is the model that is used while none is chosen."""

    memory: int
    default: ModelId
    models: list[EmbeddedModelView]


class TrialView(TypedDict):
    """`uses_result` says whether the answer to the second step holds the tool's result."""

    calls_tools: bool
    uses_result: bool
    seconds: float


class SemanticSearchView(TypedDict):
    """`waiting` counts the passages that have no vector yet."""

    model: str
    from_environment: bool
    waiting: int
    error: str | None
    error_code: str | None
    error_cause: Cause | None


class Spender(TypedDict):
    name: str
    email: str


class DailyUsage(TypedDict):
    """`estimated` says that the server did not count the tokens of some of the calls."""

    day: date
    person: Spender | None
    model: str
    calls: int
    input_tokens: int
    output_tokens: int
    cost: float
    estimated: bool


class MonthlyUsage(TypedDict):
    """`models` are those in use that a provider runs. `share` is the part of the budget spent."""

    month: str
    usage: list[DailyUsage]
    models: list[str]
    budget: Budget
    spent: float
    spent_is_estimated: bool
    share: float
