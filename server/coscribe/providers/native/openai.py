"""OpenAI's Responses API, the only one on which its current models both reason and call tools."""

from openai import AsyncOpenAI
from pydantic_ai.models.openai import OpenAIResponsesModel, OpenAIResponsesModelSettings
from pydantic_ai.providers.openai import OpenAIProvider

from coscribe.providers.model import Model
from coscribe.providers.native.model import NativeModel
from coscribe.providers.openai_compatible import client_for
from coscribe.settings import ModelSettings

_OPTIONS = OpenAIResponsesModelSettings(openai_store=False, openai_prompt_cache_diagnostics=False)
"""OpenAI would otherwise keep each conversation, to be read again in its dashboard."""


def responses_api(settings: ModelSettings, fallback: Model) -> Model:
    http = client_for(settings.url)
    client = AsyncOpenAI(
        base_url=settings.url,
        api_key=settings.key or "none",  # Without one, the client would take the environment's.
        http_client=http,
        max_retries=0,
    )
    provider = OpenAIProvider(openai_client=client)
    return NativeModel(
        settings,
        lambda name: OpenAIResponsesModel(name, provider=provider),
        _OPTIONS,
        http,
        fallback,
    )
