"""Anthropic's Messages API. Its copy of OpenAI's protocol has no cache."""

from anthropic import AsyncAnthropic
from pydantic_ai.models.anthropic import AnthropicModel, AnthropicModelSettings
from pydantic_ai.providers.anthropic import AnthropicProvider

from coscribe.providers.model import Model
from coscribe.providers.native.model import NativeModel
from coscribe.providers.openai_compatible import client_for
from coscribe.settings import ModelSettings

_OPTIONS = AnthropicModelSettings(
    max_tokens=32_000,  # Anthropic wants a limit, and the library would ask for the most it sells.
    anthropic_cache_tool_definitions=True,
    anthropic_cache_instructions=True,
    anthropic_cache_messages=True,
)
"""A mark ends each part that the next step sends again: the tools, the instructions, the rest."""


def messages_api(settings: ModelSettings, fallback: Model) -> Model:
    http = client_for(settings.url)
    client = AsyncAnthropic(
        base_url=settings.url.removesuffix("/v1"),
        api_key=settings.key or "none",  # Without one, the client would take the environment's.
        http_client=http,
        max_retries=0,
    )
    provider = AnthropicProvider(anthropic_client=client)
    return NativeModel(
        settings, lambda name: AnthropicModel(name, provider=provider), _OPTIONS, http, fallback
    )
