"""What administrators decide about models: the provider, semantic search, and the budget."""

import asyncio
import calendar
from datetime import date

from coscribe import extras
from coscribe.access.accounts import Actor
from coscribe.errors import Conflict, WrongCall
from coscribe.features.diagnostics.setup_checks import host_of
from coscribe.features.models.views import (
    DailyUsage,
    MonthlyUsage,
    PresetView,
    ProviderView,
    SemanticSearchView,
)
from coscribe.features.search.semantic import SemanticSearch
from coscribe.providers import keys
from coscribe.providers.choice import choose_provider
from coscribe.providers.embedding import LOCAL
from coscribe.providers.models import EMBEDDING, PROVIDER, Models
from coscribe.providers.presets import PRESETS, Choice, Preset
from coscribe.providers.trial import Trial, try_tool_call
from coscribe.providers.usage import BUDGET, Budget, Meter, spending
from coscribe.settings import ModelSettings, embedding_model
from coscribe.storage import choices, needed_extras, passages, usage
from coscribe.storage.store import Store
from coscribe.storage.tables import Account, Usage, now


class ModelAdministration:
    def __init__(self, store: Store, models: Models, semantic: SemanticSearch) -> None:
        self._store = store
        self._models = models
        self._semantic = semantic

    async def provider(self, actor: Actor) -> ProviderView:
        """Describes the chosen provider. It says whether a key is stored, and never gives it."""
        actor.require_administrator()
        saved = await self._models.saved()
        key = "none"
        try:
            key = "stored" if await self._models.key_of(saved) else key
        except keys.KeyUnreadable:
            key = "unreadable"
        return ProviderView(
            kind=saved.choice.kind,
            url=saved.choice.url,
            model=saved.choice.model,
            context=saved.choice.context,
            tools=saved.choice.tools,
            vision=saved.choice.vision,
            host=host_of(await self._models.address()),
            key=key,
            from_environment=ModelSettings.from_environment().names_a_model,
            presets={kind: _preset_view(preset) for kind, preset in PRESETS.items()},
        )

    async def choose(self, actor: Actor, choice: Choice, key: str | None) -> ProviderView:
        """Saves the choice of provider. With no `key`, the stored one stays if the address does."""
        actor.require_administrator()
        _require_unset(ModelSettings.from_environment().names_a_model)
        key = await self._key_for(choice, key)
        sealed = await asyncio.to_thread(keys.seal, key, choice.url, self._models.folder)
        value = {"choice": choice.model_dump(), "key": sealed}
        await self._store.write(choices.save, PROVIDER, value)
        self._semantic.start_again()
        return await self.provider(actor)

    async def test(self, actor: Actor, choice: Choice | None, key: str | None) -> Trial:
        """Tries a two-step call on a choice that is not saved yet, or else on the model in use.

        No budget stops it.
        """
        actor.require_administrator()
        meter = Meter(self._store, actor.id)
        if choice is None:
            provider = await self._models.current()
            with provider.last_call.watch():
                return await try_tool_call(provider.model, meter)
        settings = choice.settings(await self._key_for(choice, key))
        model = (await asyncio.to_thread(choose_provider, settings, self._models.folder)).model
        try:
            return await try_tool_call(model, meter)
        finally:
            await model.close()

    async def semantic_search(self, actor: Actor) -> SemanticSearchView:
        actor.require_administrator()
        name = await self._models.embedding_name()
        failure = self._semantic.failure if name else None
        return {
            "model": name,
            "from_environment": bool(embedding_model()),
            "waiting": await self._store.read(passages.count_without_vector) if name else 0,
            "error": failure.explanation.text if failure else None,
            "error_cause": failure.explanation.cause if failure else None,
            "error_code": failure.code if failure else None,
        }

    async def choose_embedding_model(self, actor: Actor, model: str) -> SemanticSearchView:
        actor.require_administrator()
        _require_unset(bool(embedding_model()))
        url = await self._models.address()
        if not url and model not in ("", LOCAL):
            raise WrongCall(
                "embedding_needs_provider", "Choose a provider first, or the local embedding model."
            )
        extras.require(*needed_extras.of_embedding_model(model))
        await self._store.write(choices.save, EMBEDDING, {"model": model, "url": url})
        self._semantic.start_again()
        return await self.semantic_search(actor)

    async def usage(self, actor: Actor, month: date | None) -> MonthlyUsage:
        actor.require_administrator()
        first = (month or now().date()).replace(day=1)
        last = first.replace(day=calendar.monthrange(first.year, first.month)[1])
        days = await self._store.read(usage.between, first, last)
        present = await spending(self._store)
        return {
            "month": first.isoformat()[:7],
            "usage": [_usage_view(*day) for day in days],
            "models": await self._models.of_providers(),
            "budget": present.budget,
            "spent": present.spent,
            "spent_is_estimated": await self._store.read(
                usage.has_estimated_cost_since, now().date().replace(day=1)
            ),
            "share": present.share,
        }

    async def set_budget(self, actor: Actor, budget: Budget) -> None:
        actor.require_administrator()
        await self._store.write(choices.save, BUDGET, budget.model_dump())
        self._semantic.start_again()

    async def _key_for(self, choice: Choice, key: str | None) -> str:
        if key is None:
            saved = await self._models.saved()
            key = await self._models.key_of(saved) if saved.choice.url == choice.url else ""
        if PRESETS[choice.kind].needs_key and not key:
            raise WrongCall("provider_needs_key", "This provider needs a key.")
        return "" if choice.kind == "embedded" else key


def _require_unset(is_set: bool) -> None:
    if is_set:
        raise Conflict(
            "model_set_by_environment",
            "The server's environment names the model, so it cannot be chosen here.",
        )


def _preset_view(preset: Preset) -> PresetView:
    return PresetView(
        url=preset.url,
        context=preset.context,
        needs_key=preset.needs_key,
        embedding_model=preset.embedding_model,
    )


def _usage_view(used: Usage, person: Account | None) -> DailyUsage:
    return DailyUsage(
        day=used.day,
        person={"name": person.name, "email": person.email} if person else None,
        model=used.model,
        calls=used.calls,
        input_tokens=used.input_tokens,
        output_tokens=used.output_tokens,
        cost=used.cost,
        estimated=used.estimated,
    )
