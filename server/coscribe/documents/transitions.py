"""Storing edits of one document or of many, in one transaction."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import AbstractContextManager, AsyncExitStack, nullcontext, suppress
from dataclasses import dataclass, field

from coscribe.documents import drafts
from coscribe.documents.working_copies import WorkingCopies, WorkingCopy
from coscribe.errors import Conflict
from coscribe.events import BlocksReturned, EditChanged, Events
from coscribe.storage import edits
from coscribe.storage.edits import APPLIED, UNDONE
from coscribe.storage.store import Session, Store
from coscribe.storage.tables import Edit
from coscribe_document.editing.changes import Change

_ATTEMPTS = 5
IN_THE_TEXT = {APPLIED, UNDONE}
"""The statuses of a change that the document's readers have seen."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Transition:
    """An edit with the statuses that it is to have, and what that does to its document."""

    edit: Edit
    was: list[str] | None = None
    """The statuses that are stored, or None for a new edit."""
    changes: list[Change] = field(default_factory=list)
    step: str = ""
    """See `edits.step_id`."""
    authors: list[str] = field(default_factory=list)
    tab: str | None = None
    is_restore: bool = False


Planner = Callable[[WorkingCopy], Awaitable[Transition | None]]
"""It works out a transition from the document as it is now, and may be called again."""

Query = Callable[[Session], None]


class Transitions:
    """It checks no rights: its callers do."""

    def __init__(self, store: Store, copies: WorkingCopies, events: Events) -> None:
        self._store = store
        self._copies = copies
        self._events = events

    async def commit(
        self,
        planners: Mapping[str, Planner],
        write: Callable[[Query], Awaitable[None]] | None = None,
        working_on: Callable[[str], AbstractContextManager[object]] = nullcontext,
    ) -> list[Edit]:
        """Stores the transition that each document's planner gives: all of them, or none.

        `write` is given the query that stores them, and may add to its transaction. The work on
        each document is done within `working_on` its id, which can thus name it in an error.
        """
        for _ in range(_ATTEMPTS):
            with suppress(edits.Overtaken):
                made = await self._attempt(planners, write or self._store.write, working_on)
                for transition in made:
                    self._tell_of(transition)
                return [transition.edit for transition in made]
        raise Conflict("edit_overtaken", "Other edits kept coming first. Try again.")

    def announce(self, edit: Edit) -> None:
        is_held = edit.reason == drafts.PRIVATE_SOURCE and not IN_THE_TEXT & set(edit.statuses)
        only_for = edit.author_id if is_held else None
        self._events.publish(EditChanged(edit.document_id, edit.id, edits.status(edit), only_for))

    async def _attempt(
        self,
        planners: Mapping[str, Planner],
        write: Callable[[Query], Awaitable[None]],
        working_on: Callable[[str], AbstractContextManager[object]],
    ) -> list[Transition]:
        async with AsyncExitStack() as stack:
            ready: list[tuple[Transition, edits.Patch | None]] = []
            # All callers take copies in this order, so none waits for another that waits for it.
            for document_id in sorted(planners):
                with working_on(document_id):
                    copy = await stack.enter_async_context(self._copies.open(document_id))
                    transition = await planners[document_id](copy)
                    if transition:
                        ready.append((transition, await self._patch(stack, copy, transition)))

            def save(session: Session) -> None:
                for transition, patch in ready:
                    edits.save(session, transition.edit, transition.was, patch)

            await write(save)
        return [transition for transition, _ in ready]

    async def _patch(
        self, stack: AsyncExitStack, copy: WorkingCopy, transition: Transition
    ) -> edits.Patch | None:
        if not transition.changes:
            return None
        resolved_at = copy.seq
        # People typed while the changes were worked out, and a patch on old text garbles it.
        await self._copies.wait_for_lull(copy, transition.changes)
        patched = copy.patched(transition.changes, is_rewording=not transition.is_restore)
        update = await stack.enter_async_context(patched)
        return edits.Patch(transition.step, update, resolved_at, transition.authors, transition.tab)

    def _tell_of(self, transition: Transition) -> None:
        edit = transition.edit
        if transition.changes and (transition.is_restore or UNDONE in edit.statuses):
            self._events.publish(BlocksReturned(edit.document_id, transition.changes))
        self.announce(edit)
