"""Where a run finds other texts than the open document: a project, or the attachments."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from coscribe.features.search.service import Search
from coscribe.jobs.workers import in_worker
from coscribe.storage.passages import Scope
from coscribe.tools import relevance
from coscribe_document.digest import Piece, shortened
from coscribe_document.editing.page import Page
from coscribe_document.markdown import MarkdownView, read_markdown

_MOST_ENTRIES, _MOST_FOUND = 100, 12
_SUMMARY = 240


class Entry(NamedTuple):
    id: str
    title: str
    outline: Sequence[str] = ()
    summary: str = ""


class Excerpt(NamedTuple):
    id: str
    """Of its document."""
    title: str
    order: int
    heading: str
    text: str
    is_markdown: bool
    is_attached: bool


class Shelf(Protocol):
    async def entries(self) -> tuple[list[Entry], int]:
        """The latest, and how many there are in all."""

    async def search(self, question: str) -> list[Excerpt]:
        """Best first."""


class Held(NamedTuple):
    id: str
    title: str
    pieces: Sequence[Piece]
    """All of its Markdown."""


class HeldShelf:
    """A conversation's attachments."""

    def __init__(self, texts: Sequence[Held]) -> None:
        self._texts = {each.id: each for each in texts}
        self.excerpts = [
            Excerpt(each.id, each.title, order, *piece, is_markdown=True, is_attached=True)
            for each in texts
            for order, piece in enumerate(each.pieces)
        ]
        self.ids = set(self._texts)

    def has(self, entry_id: str) -> bool:
        return entry_id in self._texts

    def title(self, entry_id: str) -> str:
        return self._texts[entry_id].title

    async def entries(self) -> tuple[list[Entry], int]:
        return [_entry(each) for each in self._texts.values()], len(self._texts)

    async def search(self, question: str) -> list[Excerpt]:
        texts = [f"{each.heading} {each.text}" for each in self.excerpts]
        scores = await asyncio.to_thread(relevance.scores, relevance.subject(question), texts)
        ranked = sorted(zip(scores, self.excerpts, strict=True), key=lambda each: -each[0])
        return [excerpt for score, excerpt in ranked[:_MOST_FOUND] if score]

    async def page(self, entry_id: str) -> Page:
        markdown = "".join(each.text for each in self._texts[entry_id].pieces)
        tree = (await in_worker(read_markdown, markdown)).tree
        return await asyncio.to_thread(Page, tree, MarkdownView(None))


class StoredShelf:
    """Each call goes through the asker's rights, as they are at that moment."""

    def __init__(self, search: Search, scope: Scope) -> None:
        self._search = search
        self._scope = scope

    async def entries(self) -> tuple[list[Entry], int]:
        hits, count = await self._search.catalogue(self._scope, _MOST_ENTRIES)
        return [Entry(e.document_id, e.title, e.heading.splitlines(), e.text) for e in hits], count

    async def search(self, question: str) -> list[Excerpt]:
        wanted = relevance.search_terms(question)
        hits = await self._search.passages(self._scope, question, wanted, _MOST_FOUND)
        return [
            Excerpt(hit.document_id, hit.title, hit.id, hit.heading, hit.text, False, False)
            for hit in hits
            if hit.text != hit.heading.rpartition(" > ")[2]  # A heading alone says nothing.
        ]


def _entry(held: Held) -> Entry:
    headings = (each.heading.rpartition(" > ")[2] for each in held.pieces if each.heading)
    opening = " ".join(held.pieces[0].text.split())
    return Entry(held.id, held.title, list(dict.fromkeys(headings)), shortened(opening, _SUMMARY))
