"""A document's images, kept and served under its rights."""

import hashlib

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.errors import NotFound
from coscribe.storage import assets
from coscribe.storage.store import Store
from coscribe.storage.tables import Asset
from coscribe.workers import in_worker
from coscribe.workspace import images


class Assets:
    def __init__(self, store: Store, permissions: Permissions) -> None:
        self._store = store
        self._permissions = permissions

    async def add(self, actor: Actor, document_id: str, upload: bytes) -> str:
        """Return the `src` that shows the image in this document."""
        await self._permissions.require(actor, document_id, Role.EDITOR)
        asset = asset_of(*await in_worker(images.clean, upload))
        await self.keep(actor, document_id, asset, Role.EDITOR)
        return src_of(asset)

    async def keep(self, actor: Actor, document_id: str, asset: Asset, needed: Role) -> None:
        await self._permissions.require(actor, document_id, needed)
        await self._store.write(assets.add, document_id, src_of(asset), asset)

    async def get(self, actor: Actor, document_id: str, src: str) -> Asset:
        await self._permissions.require(actor, document_id, Role.VIEWER)
        asset = await self._store.read(assets.get, document_id, src)
        if asset is None:
            raise NotFound("This document has no stored image with that address.")
        return asset


def asset_of(data: bytes, suffix: str) -> Asset:
    return Asset(hash=hashlib.sha256(data).hexdigest(), media_type=f"image/{suffix}", data=data)


def src_of(asset: Asset) -> str:
    return f"images/{asset.hash[:16]}.{asset.media_type.removeprefix('image/')}"
