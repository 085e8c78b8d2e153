"""Keeps the record of each document's links and headings current.

A changed document is read when someone needs its links, or once it has been quiet, and never by a
keystroke. Nothing here checks access.
"""

import asyncio
import logging
import time
from collections.abc import Sequence
from datetime import timedelta

from coscribe.errors import Unavailable
from coscribe.failures import code_of
from coscribe.features.links import surveying
from coscribe.jobs.workers import in_worker
from coscribe.storage import log
from coscribe.storage.linking import document_links
from coscribe.storage.rights import ownership
from coscribe.storage.rights.grants import Who
from coscribe.storage.store import StorageFailed, Store
from coscribe.storage.tables import now
from coscribe.sync.rooms import Rooms
from coscribe_document.errors import DocumentError
from coscribe_document.headings import Heading, Renamed
from coscribe_document.link_survey import Survey

_QUIET_SECONDS = 60
_PATIENCE_SECONDS = 3
_GLANCED_AT = 10

logger = logging.getLogger(__name__)


class LinkIndex:
    def __init__(self, store: Store, rooms: Rooms) -> None:
        self._store = store
        self._rooms = rooms

    async def headings(self, document_id: str) -> tuple[list[Heading], Renamed]:
        """Returns the document's headings as they are now, and what they were once called."""
        await self._rooms.flush(document_id)
        await self._refresh(document_id)
        survey = await self._store.read(document_links.survey, document_id)
        if survey is None:
            return [], {}
        return [Heading(*heading) for heading in survey.headings], survey.renamed

    async def renamed_around(
        self, who: Who | None, document_id: str, updates: Sequence[bytes]
    ) -> dict[str, Renamed]:
        """Returns, by id, the renamed headings of a document and of those that it links to.

        Documents that the asker may not read are left out. One whose `updates` never made a link
        to a heading or a document is not read at all, and gives nothing.
        """
        signs = (surveying.LINK_TO_HEADING, surveying.LINK_TO_DOCUMENT)
        if not any(sign in update for update in updates for sign in signs):
            return {}
        renamed = {document_id: (await self.headings(document_id))[1]}
        for target_id in await self._store.read(document_links.linked_from, who, document_id):
            renamed[target_id] = (await self.headings(target_id))[1]
        return renamed

    async def catch_up(self, who: Who) -> int:
        """Spends a few seconds on the asker's changed documents, and returns how many are left."""
        behind = await self._store.read(document_links.behind_for, who)
        deadline = time.monotonic() + _PATIENCE_SECONDS
        for done, document_id in enumerate(behind):
            if time.monotonic() > deadline:
                return len(behind) - done
            await self._refresh(document_id)
        return 0

    async def catch_up_on_files_of(self, account_id: str) -> None:
        """Finds every link to the files that would be erased with the account, with no time limit.

        Anyone's document may hold one, so all that have changed are read, if there is such a file.
        It raises StorageFailed if what it finds cannot be kept.
        """
        if await self._store.read(ownership.has_files_of_its_own, account_id):
            for _ in range(2):  # The first pass may be long, and people write meanwhile.
                for document_id in await self._store.read(document_links.all_behind):
                    await self._survey(document_id)

    async def glance_at_files_of(self, account_id: str) -> None:
        """Looks for such links in the few documents that changed last, which does for a preview."""
        if await self._store.read(ownership.has_files_of_its_own, account_id):
            for document_id in await self._store.read(document_links.all_behind, _GLANCED_AT):
                await self._refresh(document_id)

    async def keep_up(self) -> None:
        """Reads the quiet documents one by one, so that a request finds few to read."""
        while True:
            await asyncio.sleep(_QUIET_SECONDS)
            since = now() - timedelta(seconds=_QUIET_SECONDS)
            try:
                for document_id in await self._store.read(document_links.behind_and_quiet, since):
                    await self._refresh(document_id)
            except Unavailable as failure:
                logger.error("Links were not brought up to date: %s", failure)

    async def _refresh(self, document_id: str) -> None:
        try:
            await self._survey(document_id)
        except StorageFailed as failure:  # A full disk must not stop an export.
            logger.error("The links of %s were not kept: %s", document_id, failure)

    async def _survey(self, document_id: str) -> None:
        if not await self._store.read(document_links.is_behind, document_id):
            return
        earlier = await self._store.read(document_links.survey, document_id)
        entries = await self._store.read(log.after, document_id)
        if not entries:  # It was deleted meanwhile.
            return
        seen = earlier.seq if earlier else 0
        versions = await self._store.read(document_links.versions_after, document_id, seen)
        history = surveying.History(
            headings=[Heading(*heading) for heading in earlier.headings] if earlier else [],
            renamed=earlier.renamed if earlier else {},
            packed_versions=[tree for seq, tree in versions if seq <= entries[0].seq],
            updates=[entry.data for entry in entries],
            moments=_moments(entries, seen),
        )
        try:
            survey, renamed = await in_worker(surveying.survey, history)
        except DocumentError as error:
            # One damaged document must not hide the links of the others.
            logger.error("The links of %s cannot be read: %s", document_id, code_of(error))
            survey = Survey(surveying.files_named_in(history.updates), history.headings)
            renamed = history.renamed
        await self._store.write(document_links.save, document_id, entries[-1].seq, survey, renamed)


def _moments(entries: Sequence[log.Entry], seen: int) -> list[int]:
    """Returns how many entries came before each new edit, and up to each new link to a heading."""
    moments = []
    for index, entry in enumerate(entries):
        if entry.seq > seen and entry.kind == log.EDIT:
            moments.append(index)
        if entry.seq > seen and surveying.LINK_TO_HEADING in entry.data:
            moments.append(index + 1)
    return moments
