"""Accepting, rejecting, undoing and redoing a run's changes: on all its documents, or on none."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Role, require_role
from coscribe.assistant.runs import queries
from coscribe.assistant.runs.service import Runs
from coscribe.assistant.runs.views import RunView
from coscribe.documents.edits import movable, moving
from coscribe.documents.transitions import Planner, Query, Transition, Transitions
from coscribe.documents.working_copies import WorkingCopy
from coscribe.errors import Conflict, Forbidden, NotFound
from coscribe.storage import conversations, edits
from coscribe.storage.edits import APPLIED, PROPOSED, REJECTED, UNDONE
from coscribe.storage.store import Session, Store
from coscribe.storage.tables import Edit, RunAction
from coscribe.tools.actions import Announcer, News, action_from
from coscribe_document.causes import explain
from coscribe_document.errors import DocumentError

_NOTHING_TO_SETTLE = explain(
    "run_in_other_status", "These changes have been settled meanwhile. Look at them again."
)


class RunRefused(Conflict):
    """One document stands in the way, so no document was changed."""

    code = "run_conflict"
    document_id = ""

    def facts(self) -> Mapping[str, str]:
        return {"document_id": self.document_id} if self.document_id else {}


class Settling:
    """Each method takes `only`: the ids of some edits and actions of the run, or None for all."""

    def __init__(
        self, store: Store, runs: Runs, transitions: Transitions, announcer: Announcer
    ) -> None:
        self._store = store
        self._runs = runs
        self._transitions = transitions
        self._announcer = announcer

    async def accept(
        self, actor: Actor, run_id: str, only: Collection[str] | None, tab: str | None
    ) -> RunView:
        """Applies what is still proposed or, if nothing is, what was undone."""
        return await self._settle(actor, run_id, (PROPOSED, UNDONE), APPLIED, only, tab)

    async def reject(self, actor: Actor, run_id: str, only: Collection[str] | None) -> RunView:
        return await self._settle(actor, run_id, (PROPOSED,), REJECTED, only)

    async def reopen(self, actor: Actor, run_id: str, only: Collection[str] | None) -> RunView:
        """Proposes again what was rejected, with the reason that it had to wait."""
        return await self._settle(actor, run_id, (REJECTED,), PROPOSED, only)

    async def undo(self, actor: Actor, run_id: str, only: Collection[str] | None) -> RunView:
        """Takes back what is applied, and keeps what people have typed since."""
        return await self._settle(actor, run_id, (APPLIED,), UNDONE, only)

    async def redo(
        self, actor: Actor, run_id: str, only: Collection[str] | None, tab: str | None
    ) -> RunView:
        """Applies again what was undone. What is only proposed goes on waiting."""
        return await self._settle(actor, run_id, (UNDONE,), APPLIED, only, tab)

    async def _settle(
        self,
        actor: Actor,
        run_id: str,
        sources: tuple[str, ...],
        status: str,
        only: Collection[str] | None,
        tab: str | None = None,
    ) -> RunView:
        shown = await self._runs.get(actor, run_id)
        naming = partial(_naming, shown)
        _, turn = await self._store.read(conversations.turn_of, actor.id, run_id)
        source, chosen_edits, actions = _chosen(turn, sources, only)
        news = News()

        async def plan(edit_id: str, copy: WorkingCopy) -> Transition | None:
            if status != REJECTED:  # Anyone may withdraw their own proposal.
                await self._store.read(require_role, actor, copy.document_id, Role.EDITOR)
            # Opening the copy committed any Ctrl+Z that was on its way, so read it again.
            edit = await self._store.read(edits.get, edit_id)
            numbers = movable(edit, (source,)) if edit else set()
            if not (edit and numbers):
                return None
            return await copy.run(moving, edit, numbers, status, actor, tab)

        def settle(save_edits: Query, session: Session) -> None:
            nonlocal news
            news = News()
            save_edits(session)
            for seen in reversed(actions) if status == UNDONE else actions:
                with naming(seen.document_id):
                    _settle_action(session, actor, seen, status, news)

        planners: dict[str, Planner] = {
            edit.document_id: partial(plan, edit.id) for edit in chosen_edits
        }
        await self._transitions.commit(
            planners, lambda save: self._store.write(partial(settle, save)), naming
        )
        self._announcer.tell(actor, news)
        self._runs.announce(actor, shown["document_id"])
        return await self._runs.get(actor, run_id)


def _chosen(
    turn: conversations.Turn, sources: tuple[str, ...], only: Collection[str] | None
) -> tuple[str, list[Edit], list[RunAction]]:
    """Returns the first of the statuses that some chosen change has, and those that have it."""
    wanted_edits = [edit for edit in turn.edits if only is None or edit.id in only]
    wanted_actions = [action for action in turn.actions if only is None or action.id in only]
    if only is not None and len(set(only)) > len(wanted_edits) + len(wanted_actions):
        raise NotFound("no_such_change", "This run has no such change.")
    for source in sources:
        chosen_edits = [edit for edit in wanted_edits if source in edit.statuses]
        actions = [action for action in wanted_actions if action.status == source]
        if chosen_edits or actions:
            return source, chosen_edits, actions
    raise Conflict.of(_NOTHING_TO_SETTLE)


def _settle_action(
    session: Session, actor: Actor, seen: RunAction, status: str, news: News
) -> None:
    row = queries.action_as_seen(session, seen)
    if row is None:
        raise Conflict.of(_NOTHING_TO_SETTLE)
    action = action_from(row.action)
    if status == APPLIED:
        row.former = action.apply(session, actor, news)
    elif status == UNDONE:
        action.undo(session, actor, row.former, news)
    row.status = status


@contextmanager
def _naming(run: RunView, document_id: str) -> Iterator[None]:
    """Turns a refusal for one document into that of the whole run, with the document's name."""
    try:
        yield
    except (DocumentError, Conflict, Forbidden, NotFound) as error:
        titles = {edit["document_id"]: edit.get("title") for edit in run["edits"]}
        titles |= {action["document_id"]: action["title"] for action in run["actions"]}
        if document_id not in titles:
            raise RunRefused(
                "run_document_gone",
                "One of the documents is in the trash, or no longer shared with you, so none was "
                "changed.",
            ) from None
        title = titles[document_id]
        refusal = RunRefused(
            "run_refused_here",
            "No document was changed. In this one: {reason}",
            reason=error.explanation,
        )
        if title:
            refusal = RunRefused(
                "run_refused_by_document",
                'No document was changed. In "{title}": {reason}',
                title=title,
                reason=error.explanation,
            )
        refusal.document_id = document_id
        raise refusal from None
