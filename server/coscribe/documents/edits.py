"""Edits: every change that is not a keystroke, whoever asks for it."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import cast

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.documents import drafts, seeds
from coscribe.documents.change_descriptions import described, with_excerpt
from coscribe.documents.edit_views import ChangePreview, EditView, edit_view, without_history
from coscribe.documents.present_only import present_changes
from coscribe.documents.transitions import IN_THE_TEXT, Query, Transition, Transitions
from coscribe.documents.working_copies import WorkingCopies, WorkingCopy
from coscribe.errors import Conflict, Forbidden, NotFound
from coscribe.jobs.workers import in_worker
from coscribe.storage import edits
from coscribe.storage.edits import APPLIED, PROPOSED, REJECTED, UNDONE
from coscribe.storage.store import Session, Store
from coscribe.storage.tables import Edit, new_id
from coscribe_document.causes import explain
from coscribe_document.editing.changes import Change, apply_changes, choose, inverse
from coscribe_document.editing.merge import EditConflict
from coscribe_document.editing.page import Page
from coscribe_document.editing.preview import preview
from coscribe_document.tree import Node

API = "api"
REPAIR = "repair"
CHAT = "chat"
MCP = "mcp"
SOURCE = "source"
SUGGESTION = "suggestion"
RESTORE = "restore"
REPLACE = "replace"
_BY_RUN = (CHAT, REPLACE)
_BY_HAND = (SOURCE, SUGGESTION, RESTORE)

_STATUS_NAMES = {
    PROPOSED: explain("edit_proposed", "proposed"),
    APPLIED: explain("edit_applied", "applied"),
    REJECTED: explain("edit_rejected", "rejected"),
    UNDONE: explain("edit_undone", "undone"),
}


@dataclass(frozen=True, slots=True)
class EditRequest:
    """Who asks for an edit, and from where."""

    actor: Actor
    document_id: str
    origin: str = API
    propose: bool = False
    reason: str | None = None
    """Why a model's edit is only proposed."""
    tab: str | None = None
    message_id: str | None = None
    replaces: str | None = None
    """An earlier proposal of the same author."""
    edit_id: str | None = None
    """The id to give it, for a caller that must be able to tell later whether it was made."""


class Edits:
    def __init__(
        self,
        store: Store,
        permissions: Permissions,
        copies: WorkingCopies,
        transitions: Transitions,
    ) -> None:
        self._store = store
        self._permissions = permissions
        self._copies = copies
        self._transitions = transitions

    async def page(self, actor: Actor, document_id: str, tree: Node | None = None) -> Page:
        """Returns the document as it is now, or a `tree` that it could have, with the Markdown
        that changes quote.
        """
        await self._permissions.require(actor, document_id, Role.VIEWER)
        async with self._copies.open(document_id) as copy:
            return await copy.run(copy.page, tree)

    async def tree(self, actor: Actor, document_id: str) -> Node:
        await self._permissions.require(actor, document_id, Role.VIEWER)
        async with self._copies.open(document_id) as copy:
            return await copy.run(copy.tree)

    async def make(self, request: EditRequest, draft: drafts.Draft) -> EditView:
        """Applies the draft as one edit, or stores it as a proposal if the request asks for one or
        there is a reason to wait. A commenter may only propose.
        """
        needed = Role.COMMENTER if request.propose else Role.EDITOR
        await self._permissions.require(request.actor, request.document_id, needed)

        made: Transition

        async def plan(copy: WorkingCopy) -> Transition:
            nonlocal made
            made = await copy.run(lambda: _drafted(request, copy.page(), draft))
            return made

        async def write(save: Query) -> None:
            def query(session: Session) -> None:
                save(session)
                if PROPOSED in made.edit.statuses:
                    edits.follow_proposal(session, made.edit, request.replaces)

            await self._store.write(query)

        (edit,) = await self._transitions.commit({request.document_id: plan}, write)
        return edit_view(edit)

    async def retype(self, request: EditRequest, before: str, after: str) -> EditView:
        """Makes an edit of what differs between two Markdown texts, merged with what was typed
        since the first.
        """
        await self._permissions.require(request.actor, request.document_id, Role.EDITOR)
        changes = await in_worker(seeds.retyped, before, after)
        return await self.make(request, lambda page: apply_changes(page.tree, changes))

    async def get(self, actor: Actor, edit_id: str) -> EditView:
        """Returns an edit.

        Only editors see past edits: the others see their own, and what is still proposed.
        """
        edit = await self._find(actor, edit_id, Role.VIEWER)
        role = await self._permissions.require(actor, edit.document_id, Role.VIEWER)
        shown = await self.shown_to(actor, edit, role)
        if shown is None:
            raise Forbidden("past_edit_for_editors", "Only an editor can see a past edit.")
        return shown

    async def shown_to(self, actor: Actor, edit: Edit, role: Role) -> EditView | None:
        """Returns as much of an edit as the actor may see in that role, or None if nothing."""
        if role.allows(Role.EDITOR):
            return edit_view(edit)
        if edit.author_id == actor.id:
            return without_history(edit_view(edit))
        async with self._copies.open(edit.document_id) as copy:
            changes = await copy.run(present_changes, edit, copy)
        return edit_view(edit, changes) if changes else None

    async def preview(self, actor: Actor, edit_id: str) -> list[ChangePreview]:
        """Returns where each proposed change that still fits would land."""
        await self.get(actor, edit_id)
        edit = await self._find(actor, edit_id, Role.VIEWER)
        async with self._copies.open(edit.document_id) as copy:
            return await copy.run(previews, edit, copy)

    async def accept(
        self, actor: Actor, edit_id: str, tab: str | None, only: Collection[int] | None = None
    ) -> EditView:
        """Applies the proposed changes, or else the undone ones; with `only`, just those."""
        return await self._move(actor, edit_id, (PROPOSED, UNDONE), APPLIED, only, tab)

    async def reject(
        self, actor: Actor, edit_id: str, only: Collection[int] | None = None
    ) -> EditView:
        """Rejects the proposed changes; with `only`, just those.

        It takes an editor, but a commenter may withdraw their own.
        """
        return await self._move(actor, edit_id, (PROPOSED,), REJECTED, only)

    async def publish(self, actor: Actor, edit_id: str) -> EditView:
        """Turns an edit that is held for its private sources into a proposal that all see."""
        await self._find(actor, edit_id, Role.COMMENTER)
        edit = await self._store.write(
            edits.change_reason, edit_id, drafts.PRIVATE_SOURCE, drafts.COMMENT
        )
        self._transitions.announce(edit)
        return edit_view(edit)

    async def undo(self, actor: Actor, edit_id: str) -> EditView:
        return await self._move(actor, edit_id, (APPLIED,), UNDONE)

    async def take_back(self, actor: Actor, edit_id: str, origin: str) -> EditView:
        """Rejects or undoes an edit that the actor made from this origin, and refuses any other.

        It is for a model, which must not get round the guards by undoing what others did.
        """
        edit = await self._find(actor, edit_id, Role.COMMENTER)
        if (edit.origin, edit.author_id) != (origin, actor.id):
            raise Forbidden.untranslated("Only an edit that you made can be taken back this way.")
        if PROPOSED in edit.statuses:
            return await self.reject(actor, edit_id)
        if actor.review and APPLIED in edit.statuses:
            raise Forbidden.untranslated(
                "The person reviews each change first: propose the reverse as an edit."
            )
        return await self.undo(actor, edit_id)

    async def _find(self, actor: Actor, edit_id: str, needed: Role) -> Edit:
        edit = await self._store.read(edits.get, edit_id)
        if edit is None or is_hidden(edit, actor):
            raise NotFound("no_such_edit", "There is no such edit, or it is not shared with you.")
        await self._permissions.require(actor, edit.document_id, needed)
        return edit

    async def _move(
        self,
        actor: Actor,
        edit_id: str,
        sources: tuple[str, ...],
        status: str,
        only: Collection[int] | None = None,
        tab: str | None = None,
    ) -> EditView:
        """Gives `status` to the changes that have one of the `sources` statuses, and changes the
        document to match.
        """

        async def plan(copy: WorkingCopy) -> Transition:
            # Opening the copy committed any Ctrl+Z that was on its way, so read it again.
            edit = await self._find(actor, edit_id, needed)
            numbers = movable(edit, sources, only)
            if not numbers:
                raise Conflict(
                    "edit_in_other_status",
                    "This edit is {status}: that cannot be {wanted}.",
                    status=_STATUS_NAMES[edits.status(edit)],
                    wanted=_STATUS_NAMES[status],
                )
            return await copy.run(moving, edit, numbers, status, actor, tab)

        found = await self._find(actor, edit_id, Role.VIEWER)
        needed = (
            Role.COMMENTER if status == REJECTED and found.author_id == actor.id else Role.EDITOR
        )
        role = await self._permissions.require(actor, found.document_id, needed)
        (edit,) = await self._transitions.commit({found.document_id: plan})
        return edit_view(edit) if role.allows(Role.EDITOR) else without_history(edit_view(edit))


def is_hidden(edit: Edit, actor: Actor) -> bool:
    """Tells whether the edit is of someone else's run, and not all accepted.

    One that answers a comment, or that was asked for as a suggestion, is for everyone.
    """
    is_private = edit.origin in _BY_RUN and edit.reason != drafts.COMMENT
    return is_private and edit.author_id != actor.id and not IN_THE_TEXT.issuperset(edit.statuses)


def making(request: EditRequest, tree: Node, changes: list[Change]) -> Transition:
    """Returns the transition that stores these changes to the tree as a new edit."""
    is_proposed = request.propose or request.reason is not None
    edit = Edit(
        id=request.edit_id or new_id(),
        document_id=request.document_id,
        author_id=request.actor.id,
        origin=request.origin,
        changes=[
            {"change": change.to_json(), **with_excerpt(described(change, tree), change)}
            for change in changes
        ],
        statuses=[PROPOSED if is_proposed else APPLIED] * len(changes),
        reason=request.reason,
        message_id=request.message_id,
    )
    return Transition(
        edit=edit,
        changes=[] if is_proposed else changes,
        step=edit.id,
        authors=_authors(edit, request.actor),
        tab=request.tab,
        is_restore=edit.origin == RESTORE,
    )


def moving(edit: Edit, numbers: set[int], status: str, actor: Actor, tab: str | None) -> Transition:
    """Gives those of the edit's changes that status, and returns the transition that stores it."""
    was = edit.statuses
    changes = _changes_towards(edit, numbers, status)
    edit.statuses = [status if number in numbers else old for number, old in enumerate(was)]
    return Transition(
        edit=edit,
        was=was,
        changes=changes,
        step=edits.step_id(edit, numbers),
        authors=_authors(edit, actor),
        tab=tab,
        is_restore=edit.origin == RESTORE,
    )


def _authors(edit: Edit, actor: Actor) -> list[str]:
    """Whoever accepts a proposal is not its only author."""
    if APPLIED not in edit.statuses:
        return [actor.id]
    return [actor.id, *([CHAT] if edit.origin == CHAT else {edit.author_id} - {actor.id})]


def _drafted(request: EditRequest, page: Page, draft: drafts.Draft) -> Transition:
    changes = drafts.checked_changes(page, draft, request.origin in _BY_HAND)
    if request.origin == MCP and drafts.removes_much(page.tree, changes, None):
        request = replace(request, reason=drafts.LARGE_REMOVAL)
    return making(request, page.tree, changes)


def _numbered(edit: Edit, status: str) -> set[int]:
    return {number for number, current in enumerate(edit.statuses) if current == status}


def movable(edit: Edit, sources: tuple[str, ...], only: Collection[int] | None = None) -> set[int]:
    """Returns the numbers of the changes that have the first of these statuses that any has."""
    groups = [_numbered(edit, status) for status in sources]
    if only is None:
        return next(filter(None, groups), set())
    return set(only) if set(only) <= set().union(*groups) else set()


def _stored_changes(edit: Edit) -> list[Change]:
    return [Change.from_json(stored["change"]) for stored in edit.changes]


def _changes_towards(edit: Edit, moved: set[int], status: str) -> list[Change]:
    """Returns what must change in the document for the `moved` changes to have that status."""
    if status not in IN_THE_TEXT:
        return []
    changes = choose(_stored_changes(edit), moved, made=_numbered(edit, APPLIED) - moved)
    return changes if status == APPLIED else inverse(changes)


def previews(edit: Edit, copy: WorkingCopy) -> list[ChangePreview]:
    tree = copy.tree()
    changes = _stored_changes(edit)
    applied = _numbered(edit, APPLIED)
    placed = []
    for number in sorted(_numbered(edit, PROPOSED)):
        with suppress(EditConflict):
            if place := preview(tree, *choose(changes, {number}, applied)):
                placed.append(cast(ChangePreview, {"number": number, **place}))
    return placed
