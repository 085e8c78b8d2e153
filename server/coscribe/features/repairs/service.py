"""Repairing a stored document: an edit like any other, which may draw on the history."""

from collections.abc import Iterator, Sequence

from coscribe.access.accounts import Accounts
from coscribe.documents import seeds
from coscribe.documents.edits import REPAIR, EditRequest, Edits
from coscribe.documents.stored import Stored
from coscribe.documents.versions import queries as versions
from coscribe.documents.working_copies import WorkingCopies
from coscribe.features.repairs.checks import Repair, repair_of
from coscribe.storage.store import Store
from coscribe_document.crdt.replica import Replica
from coscribe_document.editing.page import Page
from coscribe_document.editing.replacements import splice_text
from coscribe_document.markdown import MarkdownView
from coscribe_document.repair.damage import find_stored_damage, mendings
from coscribe_document.repair.restore import restore
from coscribe_document.tree import Node


class Repairs:
    """Repairs stored documents, by an edit in the owner's name.

    It checks no access of its caller, since only commands use it and they hold the store itself.
    """

    def __init__(self, store: Store, people: Accounts, copies: WorkingCopies, edits: Edits) -> None:
        self._store = store
        self._people = people
        self._copies = copies
        self._edits = edits

    async def repair(self, document: Stored, write: bool) -> Repair:
        async with self._copies.open(document.id) as copy:
            before = (await copy.run(copy.page)).text
            if not await copy.run(find_stored_damage, before, copy.source):
                return Repair("", [])
            kept = await self._store.read(versions.trees, document.id)

            def repaired(page: Page) -> Node:
                return _mended(restore(page.tree, _history(document.updates, kept)), copy.source)

            after = await copy.run(lambda: copy.page(repaired(copy.page())).text)
            remaining = await copy.run(find_stored_damage, after, copy.source)
        repair = repair_of(document.label, before, after, remaining)
        if not write or after == before:
            return repair
        request = EditRequest(await self._people.find(document.owner), document.id, REPAIR)
        return repair._replace(edit_id=(await self._edits.make(request, repaired))["id"])


def _mended(tree: Node, source: str | None) -> Node:
    view = MarkdownView(source)
    while True:
        page = Page(tree, view)
        splices = mendings(find_stored_damage(page.text, source))
        if not splices:
            return tree
        tree = splice_text(page, splices)
        if tree == page.tree:
            return tree


def _history(updates: Sequence[bytes], trees: Sequence[bytes]) -> Iterator[Node]:
    """Yields the document's trees, newest first: each state that the log still holds, then the
    versions.
    """
    replica = Replica()
    states = []
    for update in updates:
        replica.apply(update)
        states.append(replica.tree())
    yield from reversed(states)
    yield from map(seeds.unpack, trees)
