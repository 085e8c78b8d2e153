"""What administrators decide about models: the provider, search by meaning, and the budget."""

import asyncio
import calendar
from datetime import date
from typing import Any

from coscribe.access.accounts import Actor
from coscribe.errors import Conflict, WrongCall
from coscribe.providers import keys
from coscribe.providers.choice import choose_provider
from coscribe.providers.embedding import LOCAL
from coscribe.providers.models import MEANING, PROVIDER, Models
from coscribe.providers.presets import PRESETS, Choice
from coscribe.providers.trial import try_tool_call
from coscribe.providers.usage import BUDGET, Budget, Meter, spending
from coscribe.settings import ModelSettings, embedding_model
from coscribe.storage import choices, passages, usage
from coscribe.storage.store import Store
from coscribe.storage.tables import now
from coscribe.workspace.meaning import Meaning
from coscribe.workspace.setup_checks import host_of


class Administration:
    def __init__(self, store: Store, models: Models, meaning: Meaning) -> None:
        self._store = store
        self._models = models
        self._meaning = meaning

    async def provider(self, actor: Actor) -> dict[str, Any]:
        """Never the key."""
        actor.require_administrator()
        saved, key = await self._models.saved(), "none"
        try:
            key = "stored" if await self._models.key_of(saved) else key
        except keys.KeyUnreadable:
            key = "unreadable"
        return saved.choice.model_dump() | {
            "host": host_of(await self._models.address()),
            "key": key,
            "from_environment": ModelSettings.from_environment().names_a_model,
            "presets": {kind: each._asdict() for kind, each in PRESETS.items()},
        }

    async def choose(self, actor: Actor, choice: Choice, key: str | None) -> dict[str, Any]:
        """With no `key`, the stored one stays if the address does."""
        actor.require_administrator()
        _require_unset(ModelSettings.from_environment().names_a_model)
        key = await self._key_for(choice, key)
        sealed = await asyncio.to_thread(keys.seal, key, choice.url, self._models.folder)
        value = {"choice": choice.model_dump(), "key": sealed}
        await self._store.write(choices.save, PROVIDER, value)
        self._meaning.start_again()
        return await self.provider(actor)

    async def test(self, actor: Actor, choice: Choice | None, key: str | None) -> dict[str, Any]:
        """A choice that is not saved yet, or else the model in use. No budget stops it."""
        actor.require_administrator()
        meter = Meter(self._store, actor.id)
        if choice is None:
            provider = await self._models.current()
            with provider.last_call.watch():
                return (await try_tool_call(provider.model, meter))._asdict()
        settings = choice.settings(await self._key_for(choice, key))
        model = (await asyncio.to_thread(choose_provider, settings, self._models.folder)).model
        try:
            return (await try_tool_call(model, meter))._asdict()
        finally:
            await model.close()

    async def meaning(self, actor: Actor) -> dict[str, Any]:
        actor.require_administrator()
        name = await self._models.embedding_name()
        failure = self._meaning.failure if name else None
        return {
            "model": name,
            "from_environment": bool(embedding_model()),
            "waiting": await self._store.read(passages.count_without_vector) if name else 0,
            "error": failure and failure.cause,
            "error_code": failure and failure.code,
        }

    async def choose_meaning(self, actor: Actor, model: str) -> dict[str, Any]:
        actor.require_administrator()
        _require_unset(bool(embedding_model()))
        if not (url := await self._models.address()) and model not in ("", LOCAL):
            raise WrongCall("Choose a provider first, or the local embedding model.")
        await self._store.write(choices.save, MEANING, {"model": model, "url": url})
        self._meaning.start_again()
        return await self.meaning(actor)

    async def usage(self, actor: Actor, month: date | None) -> dict[str, Any]:
        actor.require_administrator()
        first = (month or now().date()).replace(day=1)
        last = first.replace(day=calendar.monthrange(first.year, first.month)[1])
        rows = [
            used.model_dump(exclude={"account_id"})
            | {"person": {"name": person.name, "email": person.email} if person else None}
            for used, person in await self._store.read(usage.between, first, last)
        ]
        present = await spending(self._store)
        return {
            "month": first.isoformat()[:7],
            "usage": rows,
            "models": await self._models.of_providers(),
            "budget": present.budget,
            "spent": present.spent,
            "share": present.share,
        }

    async def set_budget(self, actor: Actor, budget: Budget) -> None:
        actor.require_administrator()
        await self._store.write(choices.save, BUDGET, budget.model_dump())
        self._meaning.start_again()

    async def _key_for(self, choice: Choice, key: str | None) -> str:
        if key is None:
            saved = await self._models.saved()
            key = await self._models.key_of(saved) if saved.choice.url == choice.url else ""
        if PRESETS[choice.kind].needs_key and not key:
            raise WrongCall("This provider needs a key.")
        return "" if choice.kind == "embedded" else key


def _require_unset(is_set: bool) -> None:
    if is_set:
        raise Conflict("The server's environment names the model, so it cannot be chosen here.")
