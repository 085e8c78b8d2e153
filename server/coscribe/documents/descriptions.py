"""Keeps what the store knows of each document's text current: its title and its template.

They are read when a list needs them, or after a quiet minute, and never by a keystroke.
"""

import asyncio
import logging
from collections.abc import Mapping
from datetime import timedelta

from coscribe.documents import seeds
from coscribe.storage import documents, log
from coscribe.storage.documents import Description
from coscribe.storage.rights.grants import Who
from coscribe.storage.store import StorageFailed, Store
from coscribe.storage.tables import Document, now
from coscribe_document.errors import DocumentError

_QUIET_SECONDS = 60
_SAVED_AT_ONCE = 50

logger = logging.getLogger(__name__)


class Descriptions:
    """A damaged document or a full disk is logged, and keeps nobody from their list."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._damaged: dict[str, int] = {}
        """The last log entry of each document that could not be read."""

    async def title(self, document: Document) -> str:
        """Returns the title to show. If that of the text is stale, it is brought up to date."""
        if document.given_title or document.title_seq >= document.seq:
            return document.label
        description = await self._read(document.id, document.seq)
        if description is None:
            return document.label
        await self._save([description])
        return description.title or document.name

    async def catch_up(self, who: Who, *, titles_only: bool = False) -> None:
        """Brings all that the asker may read up to date, so that SQL can sort or filter by it."""
        await self._refresh(await self._store.read(documents.undescribed, who, titles_only))

    async def keep_up(self) -> None:
        """Describes the quiet documents, so that a list finds few left to do."""
        while True:
            await asyncio.sleep(_QUIET_SECONDS)
            since = now() - timedelta(seconds=_QUIET_SECONDS)
            try:
                await self._refresh(await self._store.read(documents.undescribed_and_quiet, since))
            except StorageFailed as failure:
                logger.error("Titles were not brought up to date: %s", failure)

    async def _refresh(self, stale: Mapping[str, int]) -> None:
        pending = list(stale.items())
        for start in range(0, len(pending), _SAVED_AT_ONCE):
            batch = pending[start : start + _SAVED_AT_ONCE]
            descriptions = [await self._read(document_id, seq) for document_id, seq in batch]
            await self._save([description for description in descriptions if description])

    async def _read(self, document_id: str, seq: int) -> Description | None:
        """Returns None for a document that is damaged, or that has just been deleted."""
        if self._damaged.get(document_id) == seq:
            return None
        entries = await self._store.read(log.after, document_id)
        if not entries:
            return None
        updates = [entry.data for entry in entries]
        try:
            title, template = await asyncio.to_thread(seeds.title_and_template, updates)
        except DocumentError as error:
            logger.error("The title of %s was not brought up to date: %s", document_id, error)
            self._damaged[document_id] = seq
            return None
        return Description(document_id, entries[-1].seq, title, template)

    async def _save(self, descriptions: list[Description]) -> None:
        if not descriptions:
            return
        try:
            await self._store.write(documents.describe, descriptions)
        except StorageFailed as failure:
            logger.error("Titles were not brought up to date: %s", failure)
