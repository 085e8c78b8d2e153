"""Edits: every change that is not a keystroke, whoever asks for it."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypedDict

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.errors import Conflict, NotFound, WrongCall
from coscribe.events import EditChanged, Events
from coscribe.storage import edits
from coscribe.storage.edits import APPLIED, PROPOSED, REJECTED, UNDONE
from coscribe.storage.store import Store
from coscribe.storage.tables import Edit
from coscribe.workspace.working_copies import WorkingCopies, WorkingCopy
from coscribe_document.editing.changes import (
    Change,
    apply_changes,
    changes_between,
    inverse,
    without,
)
from coscribe_document.editing.passages import Passage, Selection
from coscribe_document.editing.replacements import TextChange, replace_text
from coscribe_document.editing.word_diff import word_diff
from coscribe_document.errors import DocumentError
from coscribe_document.markdown import definitions_in
from coscribe_document.tree import Node

CHAT, API, REPAIR = "chat", "api", "repair"
_ATTEMPTS = 5


class NoChange(DocumentError):
    code = "no_change"


class EditView(TypedDict):
    id: str
    document_id: str
    status: str
    origin: str
    changes: list[dict[str, Any]]


@dataclass(frozen=True, slots=True)
class Request:
    """Who asks for an edit, and from where."""

    actor: Actor
    document_id: str
    origin: str = API
    propose: bool = False
    tab: str | None = None
    message_id: str | None = None


class Edits:
    def __init__(
        self, store: Store, permissions: Permissions, copies: WorkingCopies, events: Events
    ) -> None:
        self._store = store
        self._permissions = permissions
        self._copies = copies
        self._events = events

    async def markdown(self, actor: Actor, document_id: str) -> str:
        """The text that changes are aimed at."""
        await self._permissions.require(actor, document_id, Role.VIEWER)
        async with self._copies.open(document_id) as copy:
            return await copy.run(copy.markdown)

    async def passage(self, actor: Actor, document_id: str, selection: Selection) -> Passage:
        await self._permissions.require(actor, document_id, Role.VIEWER)
        async with self._copies.open(document_id) as copy:
            return await copy.run(lambda: Passage(selection, copy.tree()))

    async def replace(self, request: Request, changes: Sequence[TextChange]) -> EditView:
        return await self.make(
            request, lambda copy: replace_text(copy.tree(), copy.pieces(), changes)
        )

    async def rewrite(self, request: Request, passage: Passage, markdown: str) -> EditView:
        def rewritten(copy: WorkingCopy) -> Node:
            tree = copy.tree()
            return apply_changes(tree, [passage.rewritten(markdown, definitions_in(tree.content))])

        return await self.make(request, rewritten)

    async def make(self, request: Request, wanted: Callable[[WorkingCopy], Node]) -> EditView:
        """Propose or apply whatever turns the current tree into the one `wanted`."""
        needed = Role.COMMENTER if request.propose else Role.EDITOR
        await self._permissions.require(request.actor, request.document_id, needed)

        async def attempt(copy: WorkingCopy) -> Edit:
            changes, stored = await copy.run(_resolve, copy, wanted)
            edit = Edit(
                document_id=request.document_id,
                author_id=request.actor.id,
                origin=request.origin,
                status=PROPOSED if request.propose else APPLIED,
                changes=stored,
                message_id=request.message_id,
            )
            to_apply = None if request.propose else changes
            return await self._commit(copy, edit, None, to_apply, request.actor, request.tab)

        return await self._until_first(request.document_id, attempt)

    async def get(self, actor: Actor, edit_id: str) -> EditView:
        return view(await self._find(actor, edit_id, Role.VIEWER))

    async def accept(
        self, actor: Actor, edit_id: str, tab: str | None, only: Collection[int] | None = None
    ) -> EditView:
        """Apply a proposed or undone edit; with `only`, reject its other changes."""
        return await self._move(actor, edit_id, (PROPOSED, UNDONE), APPLIED, tab, only)

    async def undo(self, actor: Actor, edit_id: str) -> EditView:
        return await self._move(actor, edit_id, (APPLIED,), UNDONE)

    async def reject(self, actor: Actor, edit_id: str) -> EditView:
        return await self._move(actor, edit_id, (PROPOSED,), REJECTED)

    async def _find(self, actor: Actor, edit_id: str, needed: Role) -> Edit:
        edit = await self._store.read(edits.get, edit_id)
        if edit is None:
            raise NotFound("There is no such edit.")
        await self._permissions.require(actor, edit.document_id, needed)
        return edit

    async def _move(
        self,
        actor: Actor,
        edit_id: str,
        allowed: Collection[str],
        status: str,
        tab: str | None = None,
        only: Collection[int] | None = None,
    ) -> EditView:
        async def attempt(copy: WorkingCopy) -> Edit:
            # Opening the copy committed any Ctrl+Z that was on its way, so read it again.
            edit = await self._find(actor, edit_id, Role.EDITOR)
            was, edit.status = edit.status, status
            if was not in allowed:
                raise Conflict(f"This edit is {was}, so it cannot be {status}.")
            if only is not None:
                edit.changes = _keeping(edit.changes, only)
            changes = await copy.run(_changes_towards, edit)
            return await self._commit(copy, edit, was, changes, actor, tab)

        document_id = (await self._find(actor, edit_id, Role.EDITOR)).document_id
        return await self._until_first(document_id, attempt)

    async def _until_first(
        self, document_id: str, attempt: Callable[[WorkingCopy], Awaitable[Edit]]
    ) -> EditView:
        for _ in range(_ATTEMPTS):
            with suppress(edits.Overtaken):
                async with self._copies.open(document_id) as copy:
                    edit = await attempt(copy)
                self._events.publish(EditChanged(document_id, edit.id, edit.status))
                return view(edit)
        raise Conflict("Other edits kept coming first. Try again.")

    async def _commit(
        self,
        copy: WorkingCopy,
        edit: Edit,
        was: str | None,
        changes: list[Change] | None,
        actor: Actor,
        tab: str | None,
    ) -> Edit:
        if changes is None:
            await self._store.write(edits.save, edit, was)
            return edit
        resolved_at = copy.seq
        authors = [actor.id, CHAT] if edit.origin == CHAT and was is None else [actor.id]
        # People typed while the changes were worked out, and a patch on old text garbles it.
        await self._copies.wait_for_lull(copy, changes)
        async with copy.patched(changes) as data:
            await self._store.write(
                edits.save, edit, was, edits.Patch(data, resolved_at, authors, tab)
            )
        return edit


def view(edit: Edit) -> EditView:
    changes = [
        {"diff": each["diff"], "status": REJECTED if each["rejected"] else edit.status}
        for each in edit.changes
    ]
    return EditView(
        id=edit.id,
        document_id=edit.document_id,
        status=edit.status,
        origin=edit.origin,
        changes=changes,
    )


def _resolve(
    copy: WorkingCopy, wanted: Callable[[WorkingCopy], Node]
) -> tuple[list[Change], list[dict[str, Any]]]:
    changes = changes_between(copy.tree(), wanted(copy))
    if not changes:
        raise NoChange("This would change nothing in the document.")
    stored = [{"change": c.to_json(), "diff": word_diff(c), "rejected": False} for c in changes]
    return changes, stored


def _keeping(stored: list[dict[str, Any]], only: Collection[int]) -> list[dict[str, Any]]:
    if not only or not set(only) <= set(range(len(stored))):
        raise WrongCall(f"The changes of this edit are numbered from 0 to {len(stored) - 1}.")
    return [each | {"rejected": index not in only} for index, each in enumerate(stored)]


def _changes_towards(edit: Edit) -> list[Change] | None:
    """What gives the document the edit's new status."""
    if edit.status == REJECTED:
        return None
    rejected = {number for number, each in enumerate(edit.changes) if each["rejected"]}
    changes = without([Change.from_json(each["change"]) for each in edit.changes], rejected)
    return changes if edit.status == APPLIED else inverse(changes)
