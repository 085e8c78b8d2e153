"""What links to a document, and where its own links lead."""

import logging
from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from typing_extensions import TypedDict

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.documents.drafts import NoChange
from coscribe.documents.edits import REPAIR, EditRequest, Edits
from coscribe.documents.filing import FilePath
from coscribe.documents.service import Documents
from coscribe.errors import Conflict, NotFound
from coscribe.failures import code_of
from coscribe.features.links.index import LinkIndex
from coscribe.features.links.paths import Directory, imported_path, lay_out
from coscribe.storage import documents
from coscribe.storage.linking import document_files, document_links
from coscribe.storage.linking.document_files import Located
from coscribe.storage.rights import grants
from coscribe.storage.store import Store
from coscribe.storage.tables import Document
from coscribe_document import links
from coscribe_document.errors import DocumentError
from coscribe_document.headings import present_fragment

_SENT_TOGETHER = timedelta(hours=1)
"""Outside a project, only files that were imported within this time are taken for neighbours."""

logger = logging.getLogger(__name__)


class LinkingDocument(TypedDict):
    id: str
    title: str


class Backlinks(TypedDict):
    """`behind` counts the changed documents that have not been read yet: ask again for those."""

    documents: list[LinkingDocument]
    behind: int


class HeadingView(TypedDict):
    slug: str
    text: str


class Links:
    def __init__(
        self,
        store: Store,
        permissions: Permissions,
        documents: Documents,
        edits: Edits,
        index: LinkIndex,
    ) -> None:
        self._store = store
        self._permissions = permissions
        self._documents = documents
        self._edits = edits
        self._index = index

    async def backlinks(self, actor: Actor, document_id: str) -> Backlinks:
        """Lists the documents that link to this one, of those that the actor may read."""
        await self._permissions.require(actor, document_id, Role.VIEWER)
        behind = await self._index.catch_up(actor.who)
        linking = await self._store.read(document_links.linking_to, actor.who, document_id)
        listed = [
            LinkingDocument(id=document.id, title=await self._documents.title(document))
            for document in linking
        ]
        listed.sort(key=lambda document: document["title"].casefold())
        return Backlinks(documents=listed, behind=behind)

    async def headings(self, actor: Actor, document_id: str) -> list[HeadingView]:
        await self._permissions.require(actor, document_id, Role.VIEWER)
        headings, _ = await self._index.headings(document_id)
        await self._permissions.require(actor, document_id, Role.VIEWER)
        return [HeadingView(slug=each.slug, text=each.text) for each in headings if each.slug]

    async def destination(self, actor: Actor, document_id: str, href: str) -> str | None:
        """Returns the `/d/ID#heading` to which an address in that document leads today.

        It is None unless the address names a document that the actor may read.
        """
        await self._permissions.require(actor, document_id, Role.VIEWER)
        if href.startswith("#"):
            href = f"/d/{document_id}{href}"
        elif not links.document_address(href):
            href = await self._address_of_file(document_id, href)
        address = links.document_address(href)
        if address is None or not await self._store.read(grants.role, address[0], actor.who):
            return None
        target_id, fragment = address
        _, renamed = await self._index.headings(target_id)
        return links.with_fragment(f"/d/{target_id}", present_fragment(fragment, renamed))

    async def paths(self, located: Sequence[Located]) -> dict[str, FilePath]:
        """Returns the path of each of these documents in one folder. The caller checks access."""
        titles = {}
        for document, _, file_name in located:
            titles[document.id] = file_name or await self._documents.title(document)
        return lay_out(located, titles)

    async def connect(
        self, actor: Actor, document_ids: Sequence[str], on_disk: dict[str, str] | None = None
    ) -> None:
        """Turns links to files into links to documents, now that these documents have come in.

        It changes their own links, and those of their neighbours that name them, each by an edit.
        `on_disk` has the path of each document's file, by id, if the project is in a real folder.
        """
        arrived = await self._store.read(document_files.among, document_ids)
        by_project = {each.document.project_id: each.document for each in arrived}
        names = {links.path_key(each.file_name or "") for each in arrived}
        for project_id, document in by_project.items():
            waiting = await self._store.read(
                document_links.to_files, project_id, document_ids, names
            )
            paths = (on_disk or await self._neighbours(document)) if waiting else {}
            directory = Directory(paths.items())
            for document_id in filter(paths.__contains__, waiting):
                address = partial(directory.address, paths[document_id])
                if any(address(href) != href for href in waiting[document_id]):
                    await self._relink(actor, document_id, address)

    async def _relink(self, actor: Actor, document_id: str, address: partial[str]) -> None:
        """A link that cannot be changed now stays as it is, and `destination` still follows it."""
        request = EditRequest(actor, document_id, REPAIR)
        try:
            spellings = links.spellings_of(await self._edits.tree(actor, document_id), address)
            await self._store.write(document_files.add_spellings, document_id, spellings)
            await self._edits.make(request, lambda page: links.relinked(page.tree, address))
        except (NotFound, NoChange):  # It was deleted meanwhile, or its link was.
            return
        except (DocumentError, Conflict) as error:
            logger.warning("The links of %s still name files: %s", document_id, code_of(error))

    async def _address_of_file(self, document_id: str, href: str) -> str:
        """Returns the address of the document that a link to a file meant, or now names."""
        file = await self._store.read(document_files.get, document_id)
        for address, spellings in file.spellings.items() if file else ():
            if href in spellings:
                return address
        paths = await self._neighbours(await self._store.read(documents.get, document_id))
        return Directory(paths.items()).address(paths.get(document_id, ""), href)

    async def _neighbours(self, document: Document) -> dict[str, str]:
        """Returns, by id, the path of each document that this one's links to files may name."""
        if document.project_id:
            located = await self._store.read(document_files.in_project, document.project_id)
        else:
            first = document.created_at - _SENT_TOGETHER
            last = document.created_at + _SENT_TOGETHER
            located = await self._store.read(
                document_files.personal, document.owner_id, first, last
            )
        return {each.document.id: imported_path(each) for each in located}
