"""What links to a document, and where its own links lead."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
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
from coscribe.features.links.paths import Directory, Sent, known_kept_paths, known_paths, lay_out
from coscribe.storage import documents
from coscribe.storage.files import records
from coscribe.storage.linking import document_files, document_links
from coscribe.storage.linking.document_files import Located
from coscribe.storage.rights import grants
from coscribe.storage.store import Store
from coscribe.storage.tables import Document
from coscribe_document import links
from coscribe_document.errors import DocumentError
from coscribe_document.headings import present_fragment

Address = Callable[[str], str]
"""It returns what a document must have for one of its links."""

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
        """Returns the `/d/ID#heading` or the `/f/ID` to which an address in that document leads.

        It is None unless the address names a document or a file that the actor may read.
        """
        await self._permissions.require(actor, document_id, Role.VIEWER)
        if href.startswith("#"):
            href = f"/d/{document_id}{href}"
        elif not links.document_address(href):
            href = await self._address_of_file(document_id, href)
        if kept := links.file_address(href):
            return href if await self._store.read(records.role, kept[0], actor.who) else None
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

    async def connect(self, actor: Actor, bundles: Sequence[Sent]) -> None:
        """Turns links to files into links to documents, now that these files have come in.

        A link is looked for among the paths that came with its file, then in its project.
        """
        document_ids = [key for bundle in bundles for key in bundle.documents]
        as_sent: dict[str, Address] = {}
        for bundle in bundles:
            directory = Directory(bundle.documents.items(), bundle.kept.items())
            for document_id, path in bundle.documents.items():
                as_sent[document_id] = partial(directory.address, path)
        # A survey lists no link to a name that has no suffix.
        beside_kept = {key for bundle in bundles if bundle.kept for key in bundle.documents}
        arrived = await self._store.read(document_files.among, document_ids)
        for document in {each.document.project_id: each.document for each in arrived}.values():
            waiting = await self._waiting(document.project_id, arrived)
            if not waiting and not beside_kept:
                continue
            known = await self._neighbours(document)
            directory = await self._directory(document.project_id, known)
            for document_id, path in dict(known).items():
                in_project = partial(directory.address, path)
                address = partial(_first_found, as_sent.get(document_id), in_project)
                if document_id in beside_kept or _changes(address, waiting.get(document_id, ())):
                    await self._relink(actor, document_id, address)

    async def connect_kept(self, actor: Actor, project_id: str, name: str) -> None:
        """Turns links to a path into links to the file of that name that the project now keeps."""
        waiting = await self._store.read(
            document_links.to_files, project_id, [], [links.path_key(name)]
        )
        if not waiting:
            return
        known = known_paths(await self._store.read(document_files.in_project, project_id))
        directory = await self._directory(project_id, known)
        for document_id, path in dict(known).items():
            address = partial(directory.address, path)
            if _changes(address, waiting.get(document_id, ())):
                await self._relink(actor, document_id, address)

    async def connect_on_disk(
        self, actor: Actor, project_id: str, document_ids: Sequence[str], paths: Mapping[str, str]
    ) -> None:
        """Does as `connect`, for a project whose documents have those `paths` in a real folder."""
        arrived = await self._store.read(document_files.among, document_ids)
        waiting = await self._waiting(project_id, arrived) if arrived else {}
        directory = await self._directory(project_id, list(paths.items()))
        for document_id in filter(paths.__contains__, waiting):
            address = partial(directory.address, paths[document_id])
            if _changes(address, waiting[document_id]):
                await self._relink(actor, document_id, address)

    async def _waiting(
        self, project_id: str | None, arrived: Sequence[Located]
    ) -> dict[str, list[str]]:
        """Returns, by document, the links to files that stand in these or may name one of them."""
        document_ids = [each.document.id for each in arrived]
        names = {links.path_key(each.file_name or "") for each in arrived}
        return await self._store.read(document_links.to_files, project_id, document_ids, names)

    async def _relink(self, actor: Actor, document_id: str, address: Address) -> None:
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
        """Returns the address of the document or the kept file that a path meant, or now names."""
        file = await self._store.read(document_files.get, document_id)
        for address, spellings in file.spellings.items() if file else ():
            if href in spellings:
                return address
        document = await self._store.read(documents.get, document_id)
        known = await self._neighbours(document)
        directory = await self._directory(document.project_id, known)
        return directory.address(dict(known).get(document_id, ""), href)

    async def _directory(self, project_id: str | None, known: list[tuple[str, str]]) -> Directory:
        """Returns the directory of those documents, and of the files that the project keeps."""
        if project_id is None:
            return Directory(known)
        kept = await self._store.read(document_files.kept_in_project, project_id)
        return Directory(known, known_kept_paths(kept))

    async def _neighbours(self, document: Document) -> list[tuple[str, str]]:
        """Lists the id and the paths of each document that this one's links to files may name."""
        if document.project_id:
            located = await self._store.read(document_files.in_project, document.project_id)
        else:
            first = document.created_at - _SENT_TOGETHER
            last = document.created_at + _SENT_TOGETHER
            located = await self._store.read(
                document_files.personal, document.owner_id, first, last
            )
        return known_paths(located)


def _first_found(as_sent: Address | None, in_project: Address, href: str) -> str:
    """Reads a link among the files that were sent, unless it starts at the top of the project."""
    found = as_sent(href) if as_sent and not href.startswith("/") else href
    return in_project(href) if found == href else found


def _changes(address: Address, hrefs: Iterable[str]) -> bool:
    return any(address(href) != href for href in hrefs)
