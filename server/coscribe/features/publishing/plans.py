"""Turns a stored site into the plan that its files are written from."""

import asyncio
from functools import cache
from weakref import WeakValueDictionary

from coscribe.documents.service import Documents
from coscribe.errors import NotFound, Unavailable
from coscribe.features.publishing.queries import Listing
from coscribe.http.pages import STATIC
from coscribe.storage import documents
from coscribe.storage.store import Store
from coscribe.storage.tables import Document, Site
from coscribe_exporters.notices import UNPRINTABLE
from coscribe_exporters.site.links import without_addresses
from coscribe_exporters.site.plan import Plan, PlannedPage
from coscribe_exporters.site.words import WORDS, Language


class Plans:
    def __init__(self, store: Store, documents: Documents) -> None:
        self._store = store
        self._documents = documents
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def of(self, listing: Listing) -> Plan:
        site = listing.site
        language = language_of(site)
        pages = [
            PlannedPage(document.id, page.slug, _shown(await self._title(document), language))
            for page, document in listing.pages
        ]
        return Plan(site.title, language, site.indexable, tuple(pages), listing.home_id)

    async def _title(self, seen: Document) -> str:
        """Returns the document's title. Visitors who ask at once have it worked out only once."""
        if seen.title_seq >= seen.seq:
            return seen.label
        async with self._locks.setdefault(seen.id, asyncio.Lock()):
            try:
                latest = await self._store.read(documents.get, seen.id)
            except NotFound:  # It was erased meanwhile, which must not fail the other pages.
                return ""
            if latest.title_seq >= seen.seq:
                return latest.label
            return await self._documents.title(latest)


def _shown(title: str, language: Language) -> str:
    return without_addresses(UNPRINTABLE.sub("", title)) or WORDS[language]["untitled"]


def language_of(site: Site) -> Language:
    return "fr" if site.language == "fr" else "en"


@cache
def search_script() -> str:
    """Returns the script that every page of a site holds, which is built with the editor."""
    try:
        return (STATIC / "site.js").read_text("utf-8")
    except FileNotFoundError:
        raise Unavailable.untranslated(
            "The editor is not built: run `uv sync --inexact --reinstall-package coscribe`."
        ) from None
