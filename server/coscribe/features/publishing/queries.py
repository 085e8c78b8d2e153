"""Queries on sites and their pages."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from hashlib import sha256
from typing import Any, NamedTuple

from sqlalchemy import Select, bindparam
from sqlmodel import Session, SQLModel, col, delete, select

from coscribe.errors import Conflict, NotFound
from coscribe.storage import sites
from coscribe.storage.rights import activity
from coscribe.storage.rights.activity import Action
from coscribe.storage.rights.subjects import Subject
from coscribe.storage.tables import AssetLink, Document, Project, Site, SitePage, now
from coscribe_exporters.site.plan import new_slug

_TABLES = [SQLModel.metadata.tables[name] for name in ("site", "site_page", "document")]
_STATE: Select[*tuple[Any, ...]] = (
    Select(*(each for table in _TABLES for each in table.c if not each.name.endswith("_at")))
    .select_from(Site)
    .outerjoin(SitePage)
    .outerjoin(Document, sites.IS_IN_PLACE)
    .where(col(Site.address) == bindparam("address"), col(Site.published_at).is_not(None))
    .order_by(col(SitePage.position))
)
"""Every column of a published site and its pages, except the dates, which are slow to read."""


class Chosen(NamedTuple):
    page: SitePage
    document: Document


class Listing(NamedTuple):
    """A site with its pages in order, or with only the one that was asked for."""

    site: Site
    pages: list[Chosen]

    @property
    def public_ids(self) -> set[str]:
        return {document.id for _, document in self.pages} if self.site.published_at else set()

    @property
    def home_id(self) -> str | None:
        return next((page.document_id for page, _ in self.pages if page.is_home), None)

    @property
    def revision(self) -> str:
        """Changes with anything that an owner chooses."""
        site = self.site
        settings = (site.address, site.title, site.language, site.indexable, not site.published_at)
        pages = [(page.document_id, page.is_home) for page, _ in self.pages]
        return sha256(repr((settings, pages)).encode()).hexdigest()[:16]


class Choice(NamedTuple):
    """All that an owner chooses for a site."""

    address: str
    title: str
    language: str
    indexable: bool
    published: bool
    pages: list[str]
    home_id: str | None
    revision: str | None
    """That of the site which the owner was looking at: "" if there was none, None for any."""


def of_project(session: Session, project_id: str) -> Listing | None:
    site = session.get(Site, project_id)
    return Listing(site, _pages(session, project_id)) if site else None


def live_at(session: Session, address: str, slug: str | None = None) -> Listing | None:
    """Returns the published site at that address. With `slug`, it lists that page at most.

    An empty slug stands for the home page.
    """
    site = session.exec(select(Site).filter_by(address=address)).first()
    if site is None or site.published_at is None:
        return None
    return Listing(site, _pages(session, site.project_id, slug))


def state_at(session: Session, address: str) -> list[tuple[object, ...]]:
    """Returns values that differ whenever `live_at` would, at a fraction of its cost."""
    rows = session.connection().execute(_STATE, {"address": address})
    return [tuple(row) for row in rows]


def all_live(session: Session) -> list[tuple[Listing, Project]]:
    query = select(Site, Project).join(Project).where(col(Site.published_at).is_not(None))
    return [
        (Listing(site, _pages(session, project.id)), project)
        for site, project in session.exec(query.order_by(Site.address)).all()
    ]


def addresses(session: Session) -> set[str]:
    return set(session.exec(select(Site.address)))


def documents_in(session: Session, project_id: str) -> list[Document]:
    return list(session.exec(select(Document).filter_by(project_id=project_id, trashed_at=None)))


def image_hashes(session: Session, document_ids: Collection[str]) -> dict[str, dict[str, str]]:
    """Returns the hash of the image that each `src` names, for each of the documents."""
    query = select(AssetLink.document_id, AssetLink.src, AssetLink.asset_hash)
    found: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for document_id, src, digest in session.exec(
        query.where(col(AssetLink.document_id).in_(document_ids))
    ):
        found[document_id][src] = digest
    return found


def save(
    session: Session, actor_id: str, project_id: str, choice: Choice, titles: Mapping[str, str]
) -> set[str]:
    """Makes the site as chosen, and returns the ids of the documents that are or were public.

    A page keeps its slug, and a new one gets it from its title in `titles`.
    """
    if session.get(Project, project_id) is None:
        raise NotFound("no_such_project", "There is no such project, or it is not shared with you.")
    before = of_project(session, project_id)
    _check(session, project_id, choice, before)
    was_public = before.public_ids if before else set()
    live_since = before.site.published_at if before else None
    slugs = {page.document_id: page.slug for page, _ in before.pages} if before else {}

    site = Site(
        project_id=project_id,
        address=choice.address,
        title=choice.title,
        language=choice.language,
        indexable=choice.indexable,
        published_at=(live_since or now()) if choice.published else None,
    )
    session.merge(site)
    session.flush()
    _replace_pages(session, project_id, choice, slugs, titles)

    is_public = set(choice.pages) if choice.published else set()
    if choice.published != bool(live_since):
        action = Action.PUBLISHED if choice.published else Action.UNPUBLISHED
        activity.record(session, actor_id, action, Subject("project", project_id))
    else:
        for document_id in sorted(is_public ^ was_public):
            action = Action.PUBLISHED if document_id in is_public else Action.UNPUBLISHED
            activity.record(session, actor_id, action, Subject("document", document_id))
    return is_public | was_public


def unpublish(session: Session, actor_id: str | None, project_id: str) -> set[str]:
    """Ends the site and keeps its choices. Returns the ids of the documents that were public."""
    listing = of_project(session, project_id)
    if listing is None or listing.site.published_at is None:
        return set()
    was_public = listing.public_ids
    listing.site.published_at = None
    activity.record(session, actor_id, Action.UNPUBLISHED, Subject("project", project_id))
    return was_public


def _pages(session: Session, project_id: str, slug: str | None = None) -> list[Chosen]:
    query = select(SitePage, Document).join(Document, sites.IS_IN_PLACE)
    query = query.where(SitePage.project_id == project_id)
    if slug is not None:
        query = query.where(SitePage.slug == slug if slug else col(SitePage.is_home))
    return [Chosen(*row) for row in session.exec(query.order_by(col(SitePage.position)))]


def _check(session: Session, project_id: str, choice: Choice, before: Listing | None) -> None:
    if choice.revision not in (None, before.revision if before else ""):
        raise Conflict("site_changed", "The site was changed meanwhile, so nothing was saved.")
    inside = select(Document.id).filter_by(project_id=project_id, trashed_at=None)
    found = session.exec(inside.where(col(Document.id).in_(choice.pages))).all()
    if len(found) < len(choice.pages):
        raise Conflict(
            "site_page_elsewhere", "A chosen page is not in this project, or is in the trash."
        )
    rival = select(Site).where(Site.address == choice.address, Site.project_id != project_id)
    if session.exec(rival).first():
        raise Conflict(
            "site_address_taken",
            'Another site has the address "{address}". Choose another.',
            address=choice.address,
        )


def _replace_pages(
    session: Session,
    project_id: str,
    choice: Choice,
    slugs: Mapping[str, str],
    titles: Mapping[str, str],
) -> None:
    """`slugs` holds those of the pages so far. A page that leaves does not pass its own on."""
    session.exec(delete(SitePage).filter_by(project_id=project_id))
    session.exec(delete(SitePage).where(col(SitePage.document_id).in_(choice.pages)))
    taken = set(slugs.values())
    for position, document_id in enumerate(choice.pages):
        slug = slugs.get(document_id) or new_slug(titles.get(document_id, ""), taken)
        taken.add(slug)
        page = SitePage(
            document_id=document_id,
            project_id=project_id,
            slug=slug,
            position=position,
            is_home=document_id == choice.home_id,
        )
        session.add(page)
