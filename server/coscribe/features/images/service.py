"""A document's images, kept and served under its rights.

One that was removed from the text stays stored for the versions, and so is for editors alone.
"""

import hashlib
from collections.abc import Collection, Sequence

from typing_extensions import TypedDict

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.documents.working_copies import WorkingCopies
from coscribe.errors import NotFound
from coscribe.features.images import cleaning
from coscribe.jobs.workers import in_worker
from coscribe.settings import image_hosts
from coscribe.storage import assets
from coscribe.storage.store import Store
from coscribe.storage.tables import Asset
from coscribe_exporters.export import image_sources


class ListedImage(TypedDict):
    document_id: str
    src: str


class Assets:
    def __init__(self, store: Store, permissions: Permissions, copies: WorkingCopies) -> None:
        self._store = store
        self._permissions = permissions
        self._copies = copies

    async def add(self, actor: Actor, document_id: str, upload: bytes) -> str:
        """Cleans and stores an upload, and returns the `src` that shows it in this document."""
        await self._permissions.require(actor, document_id, Role.EDITOR)
        asset = asset_of(*await in_worker(cleaning.clean, upload))
        await self.keep(actor, document_id, asset, Role.EDITOR)
        return src_of(asset)

    async def fetch(self, actor: Actor, document_id: str, url: str) -> str:
        """Keeps a copy of an image on the web. The document goes on calling it by its URL."""
        from coscribe.features.images.fetching import Fetcher

        await self._permissions.require(actor, document_id, Role.EDITOR)
        asset = asset_of(*await in_worker(cleaning.clean, await Fetcher(image_hosts()).get(url)))
        await self._store.write(assets.add, document_id, url, asset)
        return url

    async def copy(
        self, actor: Actor, document_id: str, origin_id: str, sources: Sequence[str]
    ) -> dict[str, str]:
        """Copies images from another document.

        Maps each `src` that has an image there to the one that now shows it here.
        """
        await self._permissions.require(actor, document_id, Role.EDITOR)
        allowed = await self._allowed(actor, origin_id, sources)
        return await self._store.write(assets.copy, origin_id, document_id, [*allowed], _named)

    async def list_for(self, actor: Actor, document_id: str | None) -> list[ListedImage]:
        """Lists one document's images, or with None the latest of all that the actor may edit, each
        once.
        """
        links = await self._store.read(assets.listed, actor.who, document_id)
        listed = [ListedImage(document_id=link.document_id, src=link.src) for link in links]
        if document_id is None:
            return listed
        allowed = await self._allowed(actor, document_id, [image["src"] for image in listed])
        return [image for image in listed if image["src"] in allowed]

    async def keep(self, actor: Actor, document_id: str, asset: Asset, needed: Role) -> None:
        await self._permissions.require(actor, document_id, needed)
        await self._store.write(assets.add, document_id, src_of(asset), asset)

    async def get(self, actor: Actor, document_id: str, src: str) -> Asset:
        is_allowed = await self._allowed(actor, document_id, [src])
        asset = await self._store.read(assets.get, document_id, src) if is_allowed else None
        if asset is None:
            raise NotFound("no_such_image", "This document has no stored image with that address.")
        return asset

    async def _allowed(self, actor: Actor, document_id: str, sources: Collection[str]) -> set[str]:
        """Returns the sources that the actor may see. Raises if they may not read the document."""
        role = await self._permissions.require(actor, document_id, Role.VIEWER)
        if role.allows(Role.EDITOR):
            return set(sources)
        async with self._copies.open(document_id) as copy:
            shown = await copy.run(lambda: image_sources(copy.tree()))
        return shown.intersection(sources)


def asset_of(data: bytes, suffix: str) -> Asset:
    return Asset(hash=hashlib.sha256(data).hexdigest(), media_type=f"image/{suffix}", data=data)


def src_of(asset: Asset) -> str:
    return _named(asset.hash, asset.media_type)


def _named(digest: str, media_type: str) -> str:
    return f"images/{digest[:16]}.{media_type.removeprefix('image/')}"
