"""Loading stored documents as they must be written, alone or as the files of one folder."""

import hashlib
import posixpath
from collections.abc import Mapping, Sequence
from dataclasses import replace

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.documents.filing import FilePath, image_path
from coscribe.documents.service import Documents
from coscribe.documents.stored import Stored
from coscribe.features.links.index import LinkIndex
from coscribe.storage.linking import document_files
from coscribe.storage.linking.document_files import Located
from coscribe.storage.store import Store
from coscribe_document.links import path_key

_SUFFIXES_OF_CLEANED = {b"\x89P": (".png",), b"\xff\xd8": (".jpg", ".jpeg")}
"""The names that suit a cleaned image, by its first bytes."""


class OutputFolder:
    """The files of one zip, or of one run of a command."""

    def __init__(
        self, paths: Mapping[str, FilePath], kept: Mapping[str, str] | None = None
    ) -> None:
        """`kept` has the paths of the project's files, by id. No image gets one of those."""
        self.paths = paths
        self.kept = kept or {}
        self._images = dict.fromkeys(map(path_key, self.kept.values()), b"")

    def place_images(self, stored: Stored) -> dict[str, str]:
        """Returns the `image_places` of a document. A path goes to the first image to want it."""
        own = self.paths[stored.id].markdown
        places = {}
        for src, data in (stored.assets | dict(stored.image_files)).items():
            path = image_path(own, src)
            if path is None:
                continue
            suffixes = _SUFFIXES_OF_CLEANED.get(data[:2], ())
            if src not in stored.image_files and not path.lower().endswith(suffixes):
                continue
            digest = hashlib.sha256(data).digest()
            if self._images.setdefault(path_key(path), digest) == digest:
                places[src] = posixpath.relpath(f"/{path}", f"/{posixpath.dirname(own)}")
        return places


class Outgoing:
    def __init__(
        self, store: Store, permissions: Permissions, documents: Documents, index: LinkIndex
    ) -> None:
        self._store = store
        self._permissions = permissions
        self._documents = documents
        self._index = index

    async def load(
        self, actor: Actor | None, document_id: str, folder: OutputFolder | None = None
    ) -> Stored:
        """Loads a document with what its links must say, and its place in the folder, if any.

        The actor must be able to read it before and after; a command has no actor. The files that
        its images came from may hold metadata, such as a place, so only editors get those.
        """
        role = Role.OWNER
        if actor:
            role = await self._permissions.require(actor, document_id, Role.VIEWER)
        stored = await self._documents.load(document_id)
        who = actor.who if actor else None
        renamed = await self._index.renamed_around(who, document_id, stored.updates)
        filing = replace(stored.filing, renamed=renamed)
        if folder and stored.assets and role.allows(Role.EDITOR):
            image_files = await self._store.read(document_files.image_files, document_id)
            stored = stored._replace(image_files=image_files)
        if folder:
            paths = {
                key: folder.paths[key] for key in (document_id, *renamed) if key in folder.paths
            }
            places = folder.place_images(stored)
            filing = replace(filing, paths=paths, kept_paths=folder.kept, image_places=places)
        if actor:
            await self._permissions.require(actor, document_id, Role.VIEWER)
        return stored._replace(filing=filing)


def under_projects(located: Sequence[Located], names: Mapping[str, str]) -> list[Located]:
    """Puts each document under the name of its project, and drops the folders that all share.

    `names` has the projects that the reader may see. A document of any other shows no folder.
    """
    folders = [
        (names[project_id], *each.folders) if project_id in names else ()
        for each in located
        for project_id in [each.document.project_id or ""]
    ]
    shared = 0
    for level in zip(*folders, strict=False):
        if len(set(level)) > 1:
            break
        shared += 1
    return [each._replace(folders=own[shared:]) for each, own in zip(located, folders, strict=True)]
