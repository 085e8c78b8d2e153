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
        data, suffix = await in_worker(images.clean, upload)
        digest = hashlib.sha256(data).hexdigest()
        src = f"images/{digest[:16]}.{suffix}"
        asset = Asset(hash=digest, media_type=f"image/{suffix}", data=data)
        await self._store.write(assets.add, document_id, src, asset)
        return src

    async def get(self, actor: Actor, document_id: str, src: str) -> Asset:
        await self._permissions.require(actor, document_id, Role.VIEWER)
        asset = await self._store.read(assets.get, document_id, src)
        if asset is None:
            raise NotFound("This document has no stored image with that address.")
        return asset
