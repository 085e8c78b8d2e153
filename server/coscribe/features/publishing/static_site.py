"""A site as files, which work from a folder or on any web host. It need not be published."""

import asyncio
from collections.abc import Mapping
from io import BytesIO
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.errors import Conflict, WrongCall
from coscribe.features.publishing import queries
from coscribe.features.publishing.plans import Plans, search_script
from coscribe.features.publishing.queries import Listing
from coscribe.features.publishing.rendering import Failed, Rendered, Rendering, renamed_in
from coscribe.storage import projects
from coscribe.storage.rights import activity
from coscribe.storage.rights.activity import Action, Item
from coscribe.storage.store import Store
from coscribe.storage.tables import Project
from coscribe_document.causes import Explanation, explain
from coscribe_document.errors import Notice
from coscribe_exporters.site.frame import Frame
from coscribe_exporters.site.plan import HOME_FILE, INDEX_FILE, Plan, image_folder
from coscribe_exporters.site.search_index import search_index


class StaticSite(NamedTuple):
    address: str
    files: dict[str, bytes]
    """By path, with slashes."""
    pages: int
    notices: list[Notice]
    """A page that could not be laid out is left out, with a notice whose code is `failed`."""

    def zipped(self) -> bytes:
        buffer = BytesIO()
        with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
            for path, data in self.files.items():
                archive.writestr(path, data)
        return buffer.getvalue()


class StaticSites:
    def __init__(
        self, store: Store, permissions: Permissions, plans: Plans, rendering: Rendering
    ) -> None:
        self._store = store
        self._permissions = permissions
        self._plans = plans
        self._rendering = rendering

    async def export(self, actor: Actor, project_id: str) -> StaticSite:
        """Makes the files, for someone who owns the project both before and after."""
        project = await self._permissions.project(actor, project_id, Role.OWNER)
        site = await self._make(project)
        await self._permissions.project(actor, project_id, Role.OWNER)
        await self._record(actor.id, project)
        return site

    async def for_command(self, name: str) -> StaticSite:
        """Makes the files of the project that has this name or id. It checks no access."""
        named = [
            project
            for project in await self._store.read(projects.every)
            if name.casefold() in (project.id, project.name.casefold())
        ]
        if not named:
            raise WrongCall.untranslated(f"There is no project called {name!r:.100}.")
        if len(named) > 1:
            ids = ", ".join(project.id for project in named)
            raise WrongCall.untranslated(f"Several projects are called {name}: give one of {ids}.")
        site = await self._make(named[0])
        await self._record(None, named[0])
        return site

    async def _make(self, project: Project) -> StaticSite:
        asked = await self._listing(project)
        outcomes = await self._rendering.pages(asked.site, [row for _, row in asked.pages])
        plan = await self._plans.of(await self._listing(project))
        rendered = {}
        notices: list[Notice] = []
        for page in plan.pages:
            outcome = outcomes.get(page.document_id)
            if isinstance(outcome, Failed):
                notices.insert(0, _of_page(page.title, "failed", outcome.reason))
            elif outcome:
                rendered[page.document_id] = outcome
                notices += [
                    _of_page(page.title, notice.code, notice.explanation)
                    for notice in outcome.page.notices
                ]
        kept = tuple(page for page in plan.pages if page.document_id in rendered)
        plan = plan._replace(pages=kept, is_static=True)
        files = await asyncio.to_thread(_text_files, plan, rendered)
        for page in kept:
            laid_out = rendered[page.document_id]
            for name in [*laid_out.page.images, *laid_out.stored_images]:
                if data := await self._rendering.image(page.document_id, laid_out, name):
                    files[image_folder(page) + name] = data
        return StaticSite(asked.site.address, files, len(kept), notices)

    async def _listing(self, project: Project) -> Listing:
        listing = await self._store.read(queries.of_project, project.id)
        if listing is None or not listing.pages:
            raise Conflict(
                "site_has_no_pages", "The site has no page. An owner chooses them under Publish."
            )
        return listing

    async def _record(self, actor_id: str | None, project: Project) -> None:
        item = Item("project", project.id, project.name, project.id)
        await self._store.write(activity.record, actor_id, Action.EXPORTED, item)


def _text_files(plan: Plan, rendered: Mapping[str, Rendered]) -> dict[str, bytes]:
    """The home page is also under its own name, so links to it outlive a change of home."""
    frame = Frame(plan, search_script())
    renamed = renamed_in(rendered)
    texts = {
        f"{page.slug}.html": frame.page(page, rendered[page.document_id].page, renamed)
        for page in plan.pages
    }
    texts[HOME_FILE] = texts[f"{plan.home.slug}.html"] if plan.home else frame.contents()
    sections = {document_id: each.page.sections for document_id, each in rendered.items()}
    texts[INDEX_FILE] = search_index(plan, sections)
    return {path: text.encode() for path, text in texts.items()}


def _of_page(title: str, code: str, reason: Explanation) -> Notice:
    return Notice.of(code, explain("in_document", "{name}: {reason}", name=title, reason=reason))
