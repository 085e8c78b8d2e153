"""Making a document: from some Markdown, from a title, or as a copy of another."""

import asyncio
from importlib.resources import files

from coscribe.access.accounts import Actor
from coscribe.documents import seeds
from coscribe.documents.service import NOWHERE, Documents, MadeDocument, Place
from coscribe.errors import Forbidden, NotFound
from coscribe.features.images.service import src_of
from coscribe.features.library import queries
from coscribe.features.library.naming import Language, title_of_copy
from coscribe.features.templates.applying import resolve
from coscribe.features.templates.requests import TemplateRequest
from coscribe.features.templates.service import Templates
from coscribe.jobs.workers import in_worker
from coscribe.storage import accounts, assets
from coscribe.storage.store import Store
from coscribe.storage.tables import Asset
from coscribe_document.tree import EMPTY_DOCUMENT, node, text

LONGEST_TITLE = 10_000
"""The limit for a new document's title, which is made into a heading on the event loop."""


class NewDocuments:
    def __init__(self, store: Store, documents: Documents, templates: Templates) -> None:
        self._store = store
        self._documents = documents
        self._templates = templates

    async def create(
        self,
        actor: Actor,
        markdown: str,
        title: str,
        *,
        template: TemplateRequest | None = None,
        place: Place = NOWHERE,
        answer_id: str | None = None,
    ) -> MadeDocument:
        """Makes a document. A title alone becomes its heading; beside Markdown, it serves as the
        document's name until the text has a heading.

        An answer of the chat makes one document, however often it is asked to.
        """
        seed, images = await self.seed(actor, markdown, title, template)
        return await self._documents.keep(actor, seed, place, images, answer_id=answer_id)

    async def seed(
        self, actor: Actor, markdown: str, title: str, template: TemplateRequest | None
    ) -> tuple[seeds.Seed, dict[str, Asset]]:
        """Returns what `create` would store, with its images, and stores nothing."""
        title = " ".join(title.split())
        change, logo = await resolve(self._templates, actor, template) if template else (None, None)
        if markdown:
            seed = await in_worker(seeds.seed_markdown, markdown, change, title)
        else:
            tree = node("doc", [node("heading", [text(title)])]) if title else EMPTY_DOCUMENT
            seed = seeds.seed_tree(change.apply(tree) if change else tree)
        return seed, {src_of(logo): logo} if logo else {}

    async def duplicate(self, actor: Actor, document_id: str, language: Language) -> MadeDocument:
        """Makes a copy that the actor owns, whose title says in their language that it is one.

        It goes beside the original if they may add to its project.
        """
        original = await self._documents.get(actor, document_id)
        project = original["project"]
        beside = Place(project["id"], original["folder_id"]) if project else NOWHERE
        place = await self.allowed(actor, beside)
        taken = await self._store.read(queries.given_titles, actor.id, *place)
        title = title_of_copy(original["title"], language, taken)
        stored = await self._documents.load_for(actor, document_id)
        seed, shown = await in_worker(seeds.seed_copy, stored._replace(assets={}), title)
        images = await self._store.read(assets.of_document, document_id)
        kept = {src: image for src, image in images.items() if src in shown}
        return await self._documents.keep(actor, seed, place, kept)

    async def allowed(self, actor: Actor, place: Place) -> Place:
        """Returns the place if the actor may add a document to it, and no place otherwise."""
        try:
            await self._documents.require_place(actor, place)
        except (NotFound, Forbidden):
            return NOWHERE
        return place

    async def welcome(self, actor: Actor, language: str) -> str | None:
        """Makes a document that teaches by doing, once, for someone who has no other."""
        is_first = await self._store.write(accounts.welcome, actor.id)
        if not is_first or await self._documents.list_for(actor):
            return None
        markdown = (files(__package__) / "welcome" / f"{language}.md").read_text("utf-8")
        seed = await asyncio.to_thread(seeds.seed_markdown, markdown, None)
        document = await self._documents.keep(actor, seed, NOWHERE, {})
        return document["id"]
