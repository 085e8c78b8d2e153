"""Edits: every change that is not a keystroke, whoever asks for it."""

from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import cast

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.documents import drafts, seeds
from coscribe.documents.change_descriptions import described
from coscribe.documents.edit_views import ChangePreview, EditView, edit_view, without_history
from coscribe.documents.present_only import present_changes
from coscribe.documents.working_copies import WorkingCopies, WorkingCopy
from coscribe.errors import Conflict, Forbidden, NotFound
from coscribe.events import BlocksReturned, EditChanged, Events
from coscribe.jobs.workers import in_worker
from coscribe.storage import edits
from coscribe.storage.edits import APPLIED, PROPOSED, REJECTED, UNDONE
from coscribe.storage.store import Store
from coscribe.storage.tables import Edit, new_id
from coscribe_document.causes import explain
from coscribe_document.editing.changes import Change, apply_changes, choose, inverse
from coscribe_document.editing.merge import EditConflict
from coscribe_document.editing.page import Page
from coscribe_document.editing.passages import Passage
from coscribe_document.editing.preview import preview
from coscribe_document.tree import Node

API = "api"
REPAIR = "repair"
CHAT = "chat"
MCP = "mcp"
SOURCE = "source"
SUGGESTION = "suggestion"
RESTORE = "restore"
_BY_MODEL = (CHAT, MCP)
_BY_HAND = (SOURCE, SUGGESTION, RESTORE)
_ATTEMPTS = 5
_IN_THE_TEXT = {APPLIED, UNDONE}
"""The statuses of a change that the document's readers have seen."""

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
    selected: Passage | None = None
    replaces: str | None = None
    """An earlier proposal of the same author."""
    hold: drafts.Hold | None = None
    edit_id: str | None = None
    """The id to give it, for a caller that must be able to tell later whether it was made."""


class Edits:
    def __init__(
        self, store: Store, permissions: Permissions, copies: WorkingCopies, events: Events
    ) -> None:
        self._store = store
        self._permissions = permissions
        self._copies = copies
        self._events = events

    async def page(self, actor: Actor, document_id: str) -> Page:
        """Returns the document as it is now, with the Markdown that changes quote."""
        await self._permissions.require(actor, document_id, Role.VIEWER)
        async with self._copies.open(document_id) as copy:
            return await copy.run(copy.page)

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

        async def attempt(copy: WorkingCopy) -> Edit:
            edit, changes = await copy.run(lambda: _new_edit(request, copy.page(), draft))
            if PROPOSED in edit.statuses:
                await self._store.write(
                    edits.propose, edit, request.replaces, request.origin != CHAT
                )
            else:
                await self._commit(copy, edit, None, changes, edit.id, request.actor, request.tab)
            return edit

        return await self._until_first(request.document_id, attempt)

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
        self._announce(edit)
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

        async def attempt(copy: WorkingCopy) -> Edit:
            # Opening the copy committed any Ctrl+Z that was on its way, so read it again.
            edit = await self._find(actor, edit_id, needed)
            was = edit.statuses
            moved = _movable(edit, sources, only)
            if not moved:
                raise Conflict(
                    "edit_in_other_status",
                    "This edit is {status}: that cannot be {wanted}.",
                    status=_STATUS_NAMES[edits.status(edit)],
                    wanted=_STATUS_NAMES[status],
                )
            changes = await copy.run(_changes_towards, edit, moved, status)
            edit.statuses = [status if number in moved else old for number, old in enumerate(was)]
            if changes:
                await self._commit(copy, edit, was, changes, edits.step_id(edit, moved), actor, tab)
            else:
                await self._store.write(edits.save, edit, was)
            return edit

        found = await self._find(actor, edit_id, Role.VIEWER)
        needed = (
            Role.COMMENTER if status == REJECTED and found.author_id == actor.id else Role.EDITOR
        )
        role = await self._permissions.require(actor, found.document_id, needed)
        moved = await self._until_first(found.document_id, attempt)
        return moved if role.allows(Role.EDITOR) else without_history(moved)

    async def _until_first(
        self, document_id: str, attempt: Callable[[WorkingCopy], Awaitable[Edit]]
    ) -> EditView:
        """Runs the attempt, again if another change overtakes it, and announces the edit."""
        for _ in range(_ATTEMPTS):
            with suppress(edits.Overtaken):
                async with self._copies.open(document_id) as copy:
                    edit = await attempt(copy)
                self._announce(edit)
                return edit_view(edit)
        raise Conflict("edit_overtaken", "Other edits kept coming first. Try again.")

    def _announce(self, edit: Edit) -> None:
        is_held = edit.reason == drafts.PRIVATE_SOURCE and not _IN_THE_TEXT & set(edit.statuses)
        only_for = edit.author_id if is_held else None
        self._events.publish(EditChanged(edit.document_id, edit.id, edits.status(edit), only_for))

    async def _commit(
        self,
        copy: WorkingCopy,
        edit: Edit,
        was: list[str] | None,
        changes: list[Change],
        step: str,
        actor: Actor,
        tab: str | None,
    ) -> None:
        resolved_at = copy.seq
        authors = [actor.id]
        if APPLIED in edit.statuses:  # Whoever accepts a proposal is not its only author.
            authors += [CHAT] if edit.origin == CHAT else {edit.author_id} - {actor.id}
        # People typed while the changes were worked out, and a patch on old text garbles it.
        await self._copies.wait_for_lull(copy, changes)
        async with copy.patched(changes, is_rewording=edit.origin != RESTORE) as update:
            patch = edits.Patch(step, update, resolved_at, authors, tab)
            await self._store.write(edits.save, edit, was, patch)
        if edit.origin == RESTORE or UNDONE in edit.statuses:
            self._events.publish(BlocksReturned(edit.document_id, changes))


def is_hidden(edit: Edit, actor: Actor) -> bool:
    """Tells whether the edit is the chat's, in someone else's conversation, and not all accepted.

    One that answers a comment, or that was asked for as a suggestion, is for everyone.
    """
    is_private = edit.origin == CHAT and edit.reason != drafts.COMMENT
    return is_private and edit.author_id != actor.id and not _IN_THE_TEXT.issuperset(edit.statuses)


def _new_edit(request: EditRequest, page: Page, draft: drafts.Draft) -> tuple[Edit, list[Change]]:
    changes = drafts.checked_changes(page, draft, request.origin in _BY_HAND)
    reason = request.reason
    if request.origin in _BY_MODEL and drafts.removes_much(page.tree, changes, request.selected):
        reason = (
            reason if reason in (drafts.COMMENT, drafts.OTHER_DOCUMENT) else drafts.LARGE_REMOVAL
        )
    if request.hold:
        reason = request.hold(page.tree, changes, reason)
    edit = Edit(
        id=request.edit_id or new_id(),
        document_id=request.document_id,
        author_id=request.actor.id,
        origin=request.origin,
        changes=[
            {"change": change.to_json(), **described(change, page.tree)} for change in changes
        ],
        statuses=[PROPOSED if request.propose or reason else APPLIED] * len(changes),
        reason=reason,
        message_id=request.message_id,
    )
    return edit, changes


def _numbered(edit: Edit, status: str) -> set[int]:
    return {number for number, current in enumerate(edit.statuses) if current == status}


def _movable(edit: Edit, sources: tuple[str, ...], only: Collection[int] | None) -> set[int]:
    groups = [_numbered(edit, status) for status in sources]
    if only is None:
        return next(filter(None, groups), set())
    return set(only) if set(only) <= set().union(*groups) else set()


def _stored_changes(edit: Edit) -> list[Change]:
    return [Change.from_json(stored["change"]) for stored in edit.changes]


def _changes_towards(edit: Edit, moved: set[int], status: str) -> list[Change]:
    """Returns what must change in the document for the `moved` changes to have that status."""
    if status == REJECTED:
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
