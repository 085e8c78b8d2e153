"""Lays pages out in worker processes, and keeps the results so that visitors cost next to nothing.

A page is laid out once for each state of its text that someone asks for. A site uses one worker at
a time, and all sites take their turns as one person, so visitors never keep a member waiting.
"""

import asyncio
import logging
import pickle
import time
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple
from weakref import WeakValueDictionary

from coscribe.documents.filing import Filing
from coscribe.documents.service import Documents
from coscribe.documents.stored import Stored
from coscribe.features.links.index import LinkIndex
from coscribe.features.publishing import queries
from coscribe.features.publishing.bounded_cache import BoundedCache
from coscribe.features.publishing.plans import language_of
from coscribe.jobs import requester
from coscribe.jobs.turns import Abandoned
from coscribe.jobs.workers import in_worker
from coscribe.storage import assets, log
from coscribe.storage.store import Store
from coscribe.storage.tables import Document, Site
from coscribe_document.causes import ExplainedError, Explanation, explain
from coscribe_document.headings import Renamed
from coscribe_exporters.site.page import Page, render_page
from coscribe_exporters.site.words import Language

_KEPT_BYTES = 64_000_000
_SECONDS_BEFORE_RETRY = 60
_FAILURE_BYTES = 1000
_VISITORS = "visitors of sites"
_FAULT = explain("site_page_fault", "A fault in Coscribe kept this page from being laid out.")

logger = logging.getLogger(__name__)


class Rendered(NamedTuple):
    page: Page
    """Its `images` are only those that had to be drawn or converted."""
    stored_images: dict[str, str]
    """The `src` of each other image, by file name. Their bytes stay in the store."""
    renamed: Renamed
    """The former names of the headings that it shows."""
    digest: str
    size: int


class Failed(NamedTuple):
    reason: Explanation
    retry_at: float


class _Kept(NamedTuple):
    seq: int
    image_hashes: Mapping[str, str]
    outcome: Rendered | Failed


class Rendering:
    def __init__(self, store: Store, documents: Documents, index: LinkIndex) -> None:
        self._store = store
        self._documents = documents
        self._index = index
        self._cache = BoundedCache[_Kept](_KEPT_BYTES)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def pages(self, site: Site, wanted: Sequence[Document]) -> dict[str, Rendered | Failed]:
        """Returns each page by id, at least as recent as its row. The caller checks access."""
        hashes = await self._store.read(queries.image_hashes, [document.id for document in wanted])
        return {
            document.id: await self._page(site, document, hashes.get(document.id, {}))
            for document in wanted
        }

    async def image(self, document_id: str, rendered: Rendered, name: str) -> bytes | None:
        """Returns the image of that name, if the page shows one."""
        if name not in rendered.stored_images:
            return rendered.page.images.get(name)
        asset = await self._store.read(assets.get, document_id, rendered.stored_images[name])
        return asset.data if asset else None

    async def _page(
        self, site: Site, document: Document, hashes: Mapping[str, str]
    ) -> Rendered | Failed:
        key = (document.id, site.language)
        if outcome := _if_current(self._cache.get(key), document, hashes):
            return outcome
        async with self._locks.setdefault(site.project_id, asyncio.Lock()):
            if outcome := _if_current(self._cache.get(key), document, hashes):
                return outcome
            # Taking the latest state satisfies all who are waiting, however fast someone types.
            heads = await self._store.read(log.heads, [document.id])
            outcome = await self._render(document.id, language_of(site))
            size = outcome.size if isinstance(outcome, Rendered) else _FAILURE_BYTES
            self._cache.put(key, _Kept(heads.get(document.id, 0), hashes, outcome), size)
            return outcome

    async def _render(self, document_id: str, language: Language) -> Rendered | Failed:
        turn = requester.person.set(_VISITORS)
        try:
            stored = await self._documents.load(document_id)
            _, renamed = await self._index.headings(document_id)
            return await in_worker(_render, stored, renamed, language)
        except Abandoned:
            raise
        except Exception as error:  # It must not fail the other pages, or recur at each visit.
            code = {"code": "export_failed"}
            logger.exception("The page of %s was not laid out", document_id, extra=code)
            reason = error.explanation if isinstance(error, ExplainedError) else _FAULT
            return Failed(reason, time.monotonic() + _SECONDS_BEFORE_RETRY)
        finally:
            requester.person.reset(turn)


def renamed_in(outcomes: Mapping[str, Rendered | Failed]) -> dict[str, Renamed]:
    """Returns the renamed headings of those pages, by document."""
    return {key: each.renamed for key, each in outcomes.items() if isinstance(each, Rendered)}


def _if_current(
    kept: _Kept | None, document: Document, hashes: Mapping[str, str]
) -> Rendered | Failed | None:
    if kept is None or kept.seq < document.seq or kept.image_hashes != hashes:
        return None
    if isinstance(kept.outcome, Failed) and kept.outcome.retry_at < time.monotonic():
        return None
    return kept.outcome


def _render(stored: Stored, renamed: Renamed, language: Language) -> Rendered:
    tree = Filing(renamed={stored.id: renamed}).linked(stored.id, stored.read().tree, "html")
    page = render_page(tree, stored.assets, language)
    anchors = {section.anchor for section in page.sections}
    shown = {former: slug for former, slug in renamed.items() if slug in anchors}
    sources = {data: src for src, data in stored.assets.items()}
    in_store = {name: sources[data] for name, data in page.images.items() if data in sources}
    drawn = {name: data for name, data in page.images.items() if name not in in_store}
    page = page._replace(images=drawn)
    digest = sha256(repr(page._replace(images={})).encode()).hexdigest()
    return Rendered(page, in_store, shown, digest, len(pickle.dumps((page, shown))))
