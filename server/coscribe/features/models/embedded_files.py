"""The files of the embedded models: which there are, and which this machine can hold."""

import asyncio
from contextlib import suppress

from coscribe.access.accounts import Actor
from coscribe.errors import Conflict, NotFound
from coscribe.features.models.views import EmbeddedModelsView, EmbeddedModelView
from coscribe.providers import catalogue, download, memory
from coscribe.providers.catalogue import CATALOGUE, ModelId
from coscribe.providers.choice import EMBEDDED_CONTEXT
from coscribe.providers.embedded import Embedded
from coscribe.providers.keys import KeyUnreadable
from coscribe.providers.model import Status
from coscribe.providers.models import Models


class EmbeddedFiles:
    """Each node has its own files, and answers for those."""

    def __init__(self, models: Models) -> None:
        self._models = models
        self._folder = catalogue.folder_in(models.folder)

    async def keep_up(self) -> None:
        """Goes on with the download that was under way when the server stopped."""
        model = await self._in_use()
        if model and model.status().received:
            with suppress(Conflict):
                model.start_download()

    async def offer(self, actor: Actor) -> EmbeddedModelsView:
        actor.require_administrator()
        return await asyncio.to_thread(self._offer, await self._in_use())

    async def start_download(self, actor: Actor) -> Status:
        actor.require_administrator()
        model = (await self._models.current()).model
        if not isinstance(model, Embedded):
            raise Conflict(
                "download_other_provider",
                "Another provider is set, so there is nothing to download.",
            )
        model.start_download()
        return model.status()

    async def remove(self, actor: Actor, model_id: str) -> None:
        """Deletes the model's file, whole or not, unless it is the model in use."""
        actor.require_administrator()
        entry = next((entry for key, entry in CATALOGUE.items() if key == model_id), None)
        if entry is None:
            raise NotFound.untranslated("No embedded model has this id.")
        in_use = await self._in_use()
        if in_use and in_use.is_at(self._folder / entry.file_name):
            raise Conflict("model_in_use", "This model is in use. Choose another one first.")
        await asyncio.to_thread(download.remove, entry, self._folder)

    async def _in_use(self) -> Embedded | None:
        try:
            model = (await self._models.current()).model
        except KeyUnreadable:
            return None
        return model if isinstance(model, Embedded) else None

    def _offer(self, in_use: Embedded | None) -> EmbeddedModelsView:
        total = memory.total_bytes()
        return EmbeddedModelsView(
            memory=total,
            default=catalogue.resolved("", self._models.folder),
            models=[self._view(model_id, in_use, total) for model_id in CATALOGUE],
        )

    def _view(self, model_id: ModelId, in_use: Embedded | None, total: int) -> EmbeddedModelView:
        entry = CATALOGUE[model_id]
        path = self._folder / entry.file_name
        needed = entry.memory(in_use.context_tokens if in_use else EMBEDDED_CONTEXT)
        is_downloaded = path.is_file()
        whole_bytes = path.stat().st_size if is_downloaded else 0
        return EmbeddedModelView(
            id=model_id,
            name=entry.name,
            size=entry.size,
            memory=needed,
            fits=needed <= total,
            was_run=entry.was_run,
            downloaded=is_downloaded,
            on_disk=whole_bytes + download.partial_bytes(entry, self._folder),
            in_use=in_use is not None and in_use.is_at(path),
        )
