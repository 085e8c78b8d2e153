"""What anyone may read of a published site.

Each answer looks at the store after any slow work, so what has left the site is never sent.
"""

import asyncio
import gzip
from collections.abc import Callable, Iterable
from functools import partial
from hashlib import sha256
from typing import NamedTuple
from weakref import WeakValueDictionary

from coscribe.features.publishing import addresses, queries
from coscribe.features.publishing.bounded_cache import BoundedCache
from coscribe.features.publishing.plans import Plans, search_script
from coscribe.features.publishing.queries import Listing
from coscribe.features.publishing.rendering import Failed, Rendered, Rendering, renamed_in
from coscribe.storage.store import Store
from coscribe_document.headings import Renamed
from coscribe_exporters.site.frame import Frame
from coscribe_exporters.site.links import linked_document
from coscribe_exporters.site.plan import Plan
from coscribe_exporters.site.search_index import search_index

HTML = "text/html; charset=utf-8"
_SCRIPT = "text/javascript; charset=utf-8"
_FILE_BYTES = 24_000_000
_SITE_BYTES = 8_000_000
_BYTES_PER_PAGE = 4000


class SiteFile(NamedTuple):
    data: bytes
    gzipped: bytes | None
    media_type: str
    tag: str
    """It changes whenever the data does."""
    indexable: bool
    status: int = 200


class _KnownSite(NamedTuple):
    state: object
    listing: Listing
    plan: Plan


class Visits:
    """Each method returns None where no site is published."""

    def __init__(self, store: Store, plans: Plans, rendering: Rendering) -> None:
        self._store = store
        self._plans = plans
        self._rendering = rendering
        self._files = BoundedCache[SiteFile](_FILE_BYTES)
        self._sites = BoundedCache[_KnownSite](_SITE_BYTES)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def page(self, address: str, slug: str) -> SiteFile | None:
        """Returns the page, or one that says why there is none. The home has an empty slug."""
        asked = await self._live(address, slug)
        if asked is None:
            return None
        outcomes = await self._rendering.pages(asked.site, [row for _, row in asked.pages])
        renamed = await self._renamed_around(address, outcomes.values())
        site = await self._site(address)
        if site is None:
            return None
        plan = site.plan
        frame = Frame(plan, search_script())
        planned = next((page for page in plan.pages if page.document_id in outcomes), None)
        if planned is None and not slug:
            return await self._file(plan, "contents", HTML, frame.contents)
        if planned is None:
            return await self._file(plan, "missing", HTML, lambda: frame.apology("missing"), 404)
        rendered = outcomes[planned.document_id]
        if not isinstance(rendered, Rendered):
            return await self._file(plan, "failed", HTML, lambda: frame.apology("failed"), 503)
        state = (planned, rendered.digest, renamed)
        write = partial(frame.page, planned, rendered.page, renamed)
        return await self._file(plan, state, HTML, write)

    async def search_index(self, address: str) -> SiteFile | None:
        asked = await self._site(address)
        if asked is None:
            return None
        documents = [document for _, document in asked.listing.pages]
        outcomes = await self._rendering.pages(asked.listing.site, documents)
        site = await self._site(address)
        if site is None:
            return None
        plan = site.plan
        public = site.listing.public_ids
        rendered = {
            document_id: outcome
            for document_id, outcome in outcomes.items()
            if document_id in public and isinstance(outcome, Rendered)
        }
        sections = {document_id: each.page.sections for document_id, each in rendered.items()}
        state = [(document_id, each.digest) for document_id, each in rendered.items()]
        return await self._file(plan, state, _SCRIPT, lambda: search_index(plan, sections))

    async def image(self, address: str, slug: str, name: str) -> SiteFile | None:
        """Returns an image that the page shows now, and None for any other."""
        asked = await self._live(address, slug)
        if asked is None or not asked.pages:
            return None
        document = asked.pages[0].document
        rendered = (await self._rendering.pages(asked.site, [document]))[document.id]
        if not isinstance(rendered, Rendered):
            return None
        data = await self._rendering.image(document.id, rendered, name)
        still = await self._live(address, slug)
        if data is None or still is None or document.id not in still.public_ids:
            return None
        digest, _, kind = name.partition(".")
        return SiteFile(data, None, f"image/{kind}", digest, still.site.indexable)

    async def _renamed_around(
        self, address: str, outcomes: Iterable[Rendered | Failed]
    ) -> dict[str, Renamed]:
        """Returns the renamed headings of the site's pages to whose headings these pages link."""
        pages = [outcome.page for outcome in outcomes if isinstance(outcome, Rendered)]
        targets = (linked_document(link.href) for page in pages for link in page.links)
        linked = {target.document_id for target in targets if target and target.anchor}
        site = await self._site(address) if linked else None
        if site is None:
            return {}
        documents = [document for _, document in site.listing.pages if document.id in linked]
        return renamed_in(await self._rendering.pages(site.listing.site, documents))

    async def _site(self, address: str) -> _KnownSite | None:
        """Returns the whole site as it is now. Its plan is made again only if it has changed."""
        if not addresses.is_address(address):
            return None
        state = await self._store.read(queries.state_at, address)
        known = self._sites.get(address)
        if known and known.state == state:
            return known
        listing = await self._store.read(queries.live_at, address)
        if listing is None:
            return None
        is_steady = state == await self._store.read(queries.state_at, address)
        known = _KnownSite(state, listing, await self._plans.of(listing))
        if is_steady:
            self._sites.put(address, known, len(state) * _BYTES_PER_PAGE)
        return known

    async def _live(self, address: str, slug: str) -> Listing | None:
        """Returns the site with that one page, or with none if it has no such page."""
        if not addresses.is_address(address) or "\0" in slug:
            return None
        return await self._store.read(queries.live_at, address, slug)

    async def _file(
        self,
        plan: Plan,
        state: object,
        media_type: str,
        write: Callable[[], str],
        status: int = 200,
    ) -> SiteFile:
        """Returns what `write` gives, which must depend on nothing but the plan and `state`."""
        key = sha256(repr((plan, state)).encode()).hexdigest()
        async with self._locks.setdefault(key, asyncio.Lock()):
            file = self._files.get(key)
            if file is None:
                data, gzipped, tag = await asyncio.to_thread(_packed, write)
                file = SiteFile(data, gzipped, media_type, tag, plan.indexable, status)
                self._files.put(key, file, len(data) + len(gzipped))
            return file


def _packed(write: Callable[[], str]) -> tuple[bytes, bytes, str]:
    data = write().encode()
    return data, gzip.compress(data, compresslevel=6), sha256(data).hexdigest()[:20]
