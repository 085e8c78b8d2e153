"""What a project's owners do with its site: choose its pages, publish it and end it."""

from collections.abc import Iterable

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.documents.names import checked_name
from coscribe.documents.service import Documents
from coscribe.errors import NotFound, WrongCall
from coscribe.events import Events, PublicationChanged
from coscribe.features.publishing import addresses, queries
from coscribe.features.publishing.plans import language_of
from coscribe.features.publishing.queries import Choice, Listing
from coscribe.features.publishing.views import SiteCandidate, SitePageView, SiteView
from coscribe.storage import sites
from coscribe.storage.store import Store
from coscribe.storage.tables import Project, Site

MOST_PAGES = 1000


class Publishing:
    def __init__(
        self, store: Store, permissions: Permissions, documents: Documents, events: Events
    ) -> None:
        self._store = store
        self._permissions = permissions
        self._documents = documents
        self._events = events

    async def get(self, actor: Actor, project_id: str) -> SiteView:
        project = await self._permissions.project(actor, project_id, Role.OWNER)
        listing = await self._store.read(queries.of_project, project_id)
        if listing:
            return await self._view(listing)
        return {**await self._view(await self._suggested(project)), "revision": ""}

    async def candidates(self, actor: Actor, project_id: str) -> list[SiteCandidate]:
        """Lists the documents that could be pages."""
        await self._permissions.project(actor, project_id, Role.OWNER)
        return [
            SiteCandidate(
                id=document.id,
                title=await self._documents.title(document),
                folder_id=document.folder_id,
            )
            for document in await self._store.read(queries.documents_in, project_id)
        ]

    async def save(self, actor: Actor, project_id: str, choice: Choice) -> SiteView:
        """Replaces all that is chosen for the site. Visitors see the result at once."""
        await self._permissions.project(actor, project_id, Role.OWNER)
        choice = _checked(choice)
        chosen = set(choice.pages)
        titles = {
            document.id: await self._documents.title(document)
            for document in await self._store.read(queries.documents_in, project_id)
            if document.id in chosen
        }
        await self._permissions.project(actor, project_id, Role.OWNER)
        self._announce(await self._store.write(queries.save, actor.id, project_id, choice, titles))
        return await self.get(actor, project_id)

    async def unpublish(self, actor: Actor, project_id: str) -> None:
        await self._permissions.project(actor, project_id, Role.OWNER)
        self._announce(await self._store.write(queries.unpublish, actor.id, project_id))

    async def public_path(self, actor: Actor, document_id: str) -> str | None:
        """Returns where anyone can read the document, if it is public."""
        await self._permissions.require(actor, document_id, Role.VIEWER)
        found = await self._store.read(sites.publication, document_id)
        return addresses.page_path(*found) if found else None

    async def live_for_command(self) -> list[tuple[Listing, Project]]:
        """Lists every published site. It checks no access, since a command holds the store."""
        return await self._store.read(queries.all_live)

    async def unpublish_for_command(self, address: str) -> None:
        listing = await self._store.read(queries.live_at, address)
        if listing is None:
            raise NotFound.untranslated(f"No site is published at {address!r:.100}.")
        await self._store.write(queries.unpublish, None, listing.site.project_id)

    def _announce(self, document_ids: Iterable[str]) -> None:
        for document_id in document_ids:
            self._events.publish(PublicationChanged(document_id))

    async def _suggested(self, project: Project) -> Listing:
        taken = await self._store.read(queries.addresses)
        site = Site(
            project_id=project.id,
            address=addresses.suggested_address(project.name, taken),
            title=project.name,
            language="en",
            indexable=False,
        )
        return Listing(site, [])

    async def _view(self, listing: Listing) -> SiteView:
        site = listing.site
        pages = [
            SitePageView(
                id=document.id,
                title=await self._documents.title(document),
                path=addresses.page_path(site, page),
            )
            for page, document in listing.pages
        ]
        return SiteView(
            published=site.published_at is not None,
            address=site.address,
            path=addresses.site_path(site),
            title=site.title,
            language=language_of(site),
            indexable=site.indexable,
            home_id=listing.home_id,
            pages=pages,
            revision=listing.revision,
        )


def _checked(choice: Choice) -> Choice:
    pages = list(dict.fromkeys(choice.pages))
    if len(pages) > MOST_PAGES:
        raise WrongCall(
            "site_too_many_pages", "A site has {most:,} pages at most.", most=MOST_PAGES
        )
    if choice.home_id is not None and choice.home_id not in pages:
        raise WrongCall("site_home_not_chosen", "The home page must be one of the site's pages.")
    address = addresses.checked_address(choice.address)
    return choice._replace(address=address, title=checked_name(choice.title), pages=pages)
