"""The models in use: those that the environment names, else an administrator's choice."""

import asyncio
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from coscribe import extras
from coscribe.errors import WrongCall
from coscribe.providers import catalogue, keys, onnx_process
from coscribe.providers.choice import Provider, choose_provider
from coscribe.providers.embedded import Embedded
from coscribe.providers.embedding import LOCAL, Embedder, LocalEmbedder, ProviderEmbedder
from coscribe.providers.model import Model
from coscribe.providers.presets import PRESETS, Choice
from coscribe.providers.usage import Meter
from coscribe.settings import ModelSettings, embedding_model
from coscribe.storage import choices, needed_extras
from coscribe.storage.store import Store

PROVIDER = "provider"
EMBEDDING = "meaning"
"""The names under which the two choices of a model are stored."""


class Saved(NamedTuple):
    choice: Choice
    sealed_key: str


class Models:
    """The choice is read at each use, so a change on one node holds on all."""

    def __init__(self, store: Store | None, folder: Path, embeds: bool = True) -> None:
        """Unless it `embeds`, it has no embedding model, whatever the settings say."""
        self.folder = folder
        self._embeds = embeds
        self._store = store
        self._provider: tuple[ModelSettings, Provider] | None = None
        self._embedder: tuple[object, Embedder] | None = None
        self._retired: list[Model] = []
        self._changing = asyncio.Lock()

    async def saved(self) -> Saved:
        found = await self._store.read(choices.get, PROVIDER) if self._store else {}
        return Saved(Choice.model_validate(found.get("choice", {})), found.get("key", ""))

    async def key_of(self, saved: Saved) -> str:
        sealed, url = saved.sealed_key, saved.choice.url
        return await asyncio.to_thread(keys.unseal, sealed, url, self.folder) if sealed else ""

    async def settings(self) -> ModelSettings:
        given, saved = ModelSettings.from_environment(), await self.saved()
        if given.names_a_model:
            return given
        if saved.choice.kind != "embedded":
            return saved.choice.settings(await self.key_of(saved))
        return replace(
            given,
            context=saved.choice.context or given.context,
            tools=given.tools if saved.choice.tools is None else saved.choice.tools,
            embedded=catalogue.resolved(saved.choice.model, self.folder),
        )

    async def current(self) -> Provider:
        async with self._changing:
            settings = await self.settings()
            if self._provider is None or self._provider[0] != settings:
                chosen = await asyncio.to_thread(choose_provider, settings, self.folder)
                await self._retire()
                self._provider = settings, chosen
            return self._provider[1]

    async def embedding_name(self) -> str:
        """Empty while search is by words alone."""
        if not self._embeds:
            return ""
        saved = await self._store.read(choices.get, EMBEDDING) if self._store else {}
        # Every document goes to the provider, so the choice holds for one address alone.
        holds = saved.get("model") == LOCAL or (saved and saved["url"] == await self.address())
        return embedding_model() or (str(saved["model"]) if holds else "")

    async def address(self) -> str:
        """The provider's; empty for the embedded model."""
        given = ModelSettings.from_environment()
        if given.names_a_model:
            return given.url or (PRESETS["mistral"].url if given.mistral_key else "")
        return (await self.saved()).choice.url

    async def of_providers(self) -> list[str]:
        """The names of the models in use that another server runs, and may charge for."""
        try:
            provider = await self.current()
        except keys.KeyUnreadable:
            return []
        if isinstance(provider.model, Embedded):
            return []
        embedding = await self.embedding_name()
        names = [provider.model.status().model, provider.small]
        if embedding and not await asyncio.to_thread(self._folder_of, embedding):
            names.append(embedding)
        return list(dict.fromkeys(filter(None, names)))

    async def embedder(self) -> Embedder | None:
        name = await self.embedding_name()
        extras.require(*needed_extras.of_embedding_model(name))
        folder = await asyncio.to_thread(self._folder_of, name) if name else None
        settings = await self.settings() if name and not folder else None
        async with self._changing:
            if self._embedder and self._embedder[0] != (name, settings):
                await self._embedder[1].close()
                self._embedder = None
            if self._embedder is None and folder:
                self._embedder = (name, None), LocalEmbedder(folder, name == LOCAL)
            elif self._embedder is None and settings:
                self._embedder = (name, settings), self._of_provider(name, settings)
            return self._embedder[1] if self._embedder else None

    async def close(self) -> None:
        await self._retire()
        for each in self._retired:
            await each.close()
        if self._embedder:
            await self._embedder[1].close()

    def _folder_of(self, name: str) -> Path | None:
        if name == LOCAL:
            return self.folder / "models" / onnx_process.REPOSITORY.partition("/")[2]
        return Path(name) if name == embedding_model() and Path(name).is_dir() else None

    def _of_provider(self, name: str, settings: ModelSettings) -> Embedder:
        if not (self._store and (settings.url or settings.mistral_key)):
            raise WrongCall(
                "embedding_without_provider",
                "The embedding model {name} needs a provider, and none is set.",
                name=name,
            )
        url, key = settings.url, settings.key
        if not url:
            url, key = PRESETS["mistral"].url, settings.mistral_key
        return ProviderEmbedder(url, name, key, Meter(self._store))

    async def _retire(self) -> None:
        """A turn under way may finish with a server, but the embedded model holds gigabytes."""
        if self._provider:
            model, self._provider = self._provider[1].model, None
            self._retired.append(model)
            if isinstance(model, Embedded):
                model.stop_download()
                await model.close()
