"""Suggestions: proposed edits that people type, and all that waits for review in a document."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from typing_extensions import TypedDict

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.documents.edit_views import ChangePreview, EditView
from coscribe.documents.edits import SUGGESTION, EditRequest, Edits, is_hidden, previews
from coscribe.documents.working_copies import WorkingCopies
from coscribe.errors import Conflict, NotFound
from coscribe.storage import edits
from coscribe.storage.store import Store
from coscribe_document.editing.changes import apply_changes, change_at
from coscribe_document.editing.merge import EditConflict
from coscribe_document.editing.page import Page
from coscribe_document.tree import Node
from coscribe_document.tree_json import Json, blocks_from_json


class PendingEdit(EditView):
    """`preview` places those of its changes that still fit."""

    author: str
    mine: bool
    created_at: datetime
    preview: list[ChangePreview]


class Settled(TypedDict):
    done: list[str]
    left: list[str]


class Suggestions:
    def __init__(
        self, store: Store, permissions: Permissions, copies: WorkingCopies, edits: Edits
    ) -> None:
        self._store = store
        self._permissions = permissions
        self._copies = copies
        self._edits = edits

    async def make(
        self,
        actor: Actor,
        document_id: str,
        index: int,
        before: Sequence[Json],
        after: Sequence[Json],
        replaces: str | None,
    ) -> EditView:
        """Proposes to replace `before`, some top-level blocks as the person saw them at `index`,
        with `after`. `replaces` names an earlier proposal of theirs.
        """

        def draft(page: Page) -> Node:
            change = change_at(page.tree, index, blocks_from_json(before))
            return apply_changes(page.tree, [replace(change, after=blocks_from_json(after))])

        request = EditRequest(actor, document_id, SUGGESTION, propose=True, replaces=replaces)
        return await self._edits.make(request, draft)

    async def pending(self, actor: Actor, document_id: str) -> list[PendingEdit]:
        """Lists the document's proposals, oldest first.

        What the chat proposes in a conversation is listed only for that conversation's owner.
        """
        role = await self._permissions.require(actor, document_id, Role.VIEWER)
        proposals = [
            (edit, name)
            for edit, name in await self._store.read(edits.pending, document_id)
            if not is_hidden(edit, actor)
        ]
        if not proposals:
            return []
        async with self._copies.open(document_id) as copy:
            places = await copy.run(lambda: [previews(edit, copy) for edit, _ in proposals])
        shown = [await self._edits.shown_to(actor, edit, role) for edit, _ in proposals]
        return [
            PendingEdit(
                **view,
                author=name,
                mine=edit.author_id == actor.id,
                created_at=edit.created_at,
                preview=place,
            )
            for (edit, name), view, place in zip(proposals, shown, places, strict=True)
            if view
        ]

    async def settle(
        self, actor: Actor, document_id: str, ids: Sequence[str], accept: bool, tab: str | None
    ) -> Settled:
        """Accepts or rejects several proposals.

        Those that no longer fit, or that someone settled meanwhile, are returned as `left`.
        """
        await self._permissions.require(actor, document_id, Role.EDITOR)
        waiting = {edit.id for edit, _ in await self._store.read(edits.pending, document_id)}
        done = []
        for edit_id in filter(waiting.__contains__, dict.fromkeys(ids)):
            with suppress(EditConflict, Conflict, NotFound):
                if accept:
                    await self._edits.accept(actor, edit_id, tab)
                else:
                    await self._edits.reject(actor, edit_id)
                done.append(edit_id)
        return {"done": done, "left": [edit_id for edit_id in ids if edit_id not in done]}
