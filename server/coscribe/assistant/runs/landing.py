"""The end of a run: all that it has staged is stored with its answer, in one transaction."""

import asyncio
from dataclasses import dataclass, replace
from functools import partial

from coscribe.assistant.runs import queries
from coscribe.assistant.runs.branches import Branch, Newcomer
from coscribe.assistant.runs.report import Report
from coscribe.assistant.runs.stage import Stage, StagedAction
from coscribe.assistant.runs.text_flow import Gate, Provenance, gate_of
from coscribe.assistant.runs.views import RunFailure
from coscribe.documents import drafts, seeds
from coscribe.documents.edits import making
from coscribe.documents.service import NOWHERE, Place, new_document
from coscribe.documents.transitions import Planner, Query, Transition, Transitions
from coscribe.documents.working_copies import WorkingCopy
from coscribe.errors import Conflict, Forbidden, NotFound
from coscribe.features.images.service import src_of
from coscribe.features.memories import queries as memories
from coscribe.features.templates.applying import resolve
from coscribe.jobs.kinds import RunningJob
from coscribe.jobs.queries import LeaseLost
from coscribe.jobs.workers import in_worker
from coscribe.storage import conversations, documents
from coscribe.storage.conversations import COMPLETE, FAILED, Key
from coscribe.storage.edits import APPLIED, PROPOSED
from coscribe.storage.rights.subjects import Subject
from coscribe.storage.store import Session
from coscribe.storage.tables import Asset, Memory, RunAction
from coscribe.tools.actions import Action, Announcer, Creation, Move, News
from coscribe_document.editing.changes import Change
from coscribe_document.editing.merge import EditConflict
from coscribe_document.errors import DocumentError


@dataclass(frozen=True, slots=True)
class LandingServices:
    transitions: Transitions
    announcer: Announcer


@dataclass(frozen=True, slots=True)
class _Birth:
    """A new document, ready to be stored."""

    document_id: str
    seed: seeds.Seed
    images: dict[str, Asset]
    place: Place
    is_held: bool
    actions: list[Action]


class Landing:
    def __init__(
        self,
        services: LandingServices,
        job: RunningJob,
        conversation: Key,
        stage: Stage,
        report: Report,
        provenance: Provenance,
    ) -> None:
        self._services = services
        self._job = job
        self._conversation = conversation
        self._stage = stage
        self._report = report
        self._provenance = provenance
        self._dropped: dict[str, int] = {}
        self._edited: set[str] = set()
        self._news = News()

    async def land(self, failure: RunFailure | None) -> None:
        """Applies what needs no review, and proposes the rest. After a failure, all is proposed."""
        stage = self._stage
        if failure:
            stage.reason = drafts.INCOMPLETE
        try:
            await self._land(failure)
        except (DocumentError, Conflict, Forbidden, NotFound):
            # Someone types on and on in a passage, or has just changed a right. The work is kept.
            stage.reason = stage.reason or drafts.CHANGED_MEANWHILE
            await self._land(failure)
        self._services.announcer.tell(stage.person, self._news)

    async def _land(self, failure: RunFailure | None) -> None:
        stage = self._stage
        self._dropped = {}
        planners = await self._planners()
        actions = [await self._weighed(staged) for staged in stage.actions]
        births = [await self._birth(key, each) for key, each in stage.newcomers.items()]
        cited = await self._report.citations()

        async def write(save_edits: Query) -> None:
            error = failure or self._failure_if_all_was_dropped(bool(actions or births))
            values = self._values(births, bool(actions)) | {"error": error}

            def query(session: Session) -> None:
                self._news = News()
                if not queries.answer_under_way(session, self._job.id):
                    raise LeaseLost  # Its conversation has gone, and its job is about to.
                save_edits(session)
                self._save_actions(session, births, actions)
                if not error:
                    self._save_notes(session)
                queries.end(session, self._job.id, FAILED if error else COMPLETE, values, cited)

            await self._job.write(query)

        await self._services.transitions.commit(planners, write)

    async def _planners(self) -> dict[str, Planner]:
        stage = self._stage
        planners: dict[str, Planner] = {}
        for document_id, branch in stage.edited().items():
            try:
                needed = stage.role_to_edit(document_id)
                await stage.services.permissions.require(stage.person, document_id, needed)
            except (NotFound, Forbidden):
                self._dropped[document_id] = len(await asyncio.to_thread(branch.changes))
                stage.reason = drafts.INCOMPLETE
            else:
                gate = await self._gate(Subject("document", document_id))
                planners[document_id] = partial(self._plan, branch, gate)
        return planners

    async def _plan(self, branch: Branch, gate: Gate, copy: WorkingCopy) -> Transition | None:
        def plan() -> Transition | None:
            present = copy.tree()
            merged, self._dropped[copy.document_id] = branch.rebased(present)
            self._edited.discard(copy.document_id)
            changes = merged.changes()
            if not changes:
                return None
            self._edited.add(copy.document_id)
            reason = self._reason(copy.document_id, merged, changes)
            if gate.holds_edit(present, changes):
                reason = drafts.PRIVATE_SOURCE  # It outranks the others: it decides who sees it.
            request = replace(self._stage.request, document_id=copy.document_id, reason=reason)
            return making(request, present, changes)

        return await copy.run(plan)

    def _reason(self, document_id: str, branch: Branch, changes: list[Change]) -> str | None:
        """Returns why the edit waits. A warning that the work may be unsound comes first."""
        stage = self._stage
        if branch.reason == drafts.CHANGED_MEANWHILE:
            return branch.reason
        if stage.reason == drafts.INCOMPLETE:
            return stage.reason
        if document_id != stage.open_id:
            return stage.reason or drafts.OTHER_DOCUMENT
        if stage.request.propose:
            return drafts.COMMENT
        if drafts.removes_much(branch.base, changes, stage.selected):
            return drafts.LARGE_REMOVAL
        return stage.reason or branch.reason or (drafts.REVIEW if stage.person.review else None)

    async def _weighed(self, staged: StagedAction) -> StagedAction:
        """Returns the action with its final reason to wait, if it has one."""
        stage = self._stage
        action = staged.action
        gate = await self._gate(Subject("document", action.document_id))
        if gate.has_private_source:
            branch = stage.branches.get(action.document_id)
            target = branch.base if branch else None
            if await asyncio.to_thread(gate.holds_words, action.words(), target):
                return StagedAction(action, drafts.PRIVATE_SOURCE)
        if action.document_id != stage.open_id:
            return StagedAction(action, stage.reason or drafts.OTHER_DOCUMENT)
        reviews = stage.person.review or stage.request.propose
        reason = stage.reason or staged.reason or (drafts.REVIEW if reviews else None)
        return StagedAction(action, reason)

    async def _birth(self, document_id: str, newcomer: Newcomer) -> _Birth:
        stage = self._stage
        seed = await in_worker(seeds.seed_tree, newcomer.tree, newcomer.name, newcomer.source)
        resolved = [
            await resolve(stage.services.templates, stage.person, each) for each in newcomer.looks
        ]
        images = {src_of(logo): logo for _, logo in resolved if logo}
        place = await stage.services.new_documents.allowed(stage.person, newcomer.place)
        is_held = False
        if place.project_id:
            gate = await self._gate(Subject("project", place.project_id))
            words = [newcomer.name, *(word for each in newcomer.actions for word in each.words())]
            is_held = await asyncio.to_thread(gate.holds_new_document, newcomer.tree, words)
            is_held |= stage.reason == drafts.INCOMPLETE
        place = NOWHERE if is_held else place
        actions = [
            each for each in newcomer.actions if place.project_id or not isinstance(each, Move)
        ]
        return _Birth(document_id, seed, images, place, is_held, actions)

    async def _gate(self, target: Subject) -> Gate:
        return await gate_of(self._stage.services.store, target, self._provenance)

    def _failure_if_all_was_dropped(self, has_other_changes: bool) -> RunFailure | None:
        if self._edited or has_other_changes or not any(self._dropped.values()):
            return None
        conflict = EditConflict("text_changed", "The text has changed since, so nothing was done.")
        explanation = conflict.explanation
        return RunFailure(code=conflict.code, detail=explanation.text, cause=explanation.cause)

    def _values(self, births: list[_Birth], has_actions: bool) -> dict[str, object]:
        """Returns the columns of the answer, with what must be said of the landing itself."""
        stage = self._stage
        notices = dict(self._report.notices)
        dropped = stage.dropped + sum(self._dropped.values())
        held = sum(birth.is_held for birth in births)
        has_landed = bool(self._edited or has_actions or births)
        if has_landed:
            notices.pop("no_change", None)
        if has_landed and dropped:
            notices["changes_dropped"] = dropped
        if held:
            notices["kept_private"] = held
        values = self._report.values()
        values["notices"] = [{"code": code, "count": count} for code, count in notices.items()]
        values["activity"]["has_instructed"] = bool(stage.instructions)
        values["document_id"] = births[0].document_id if births else None
        return values

    def _save_actions(
        self, session: Session, births: list[_Birth], actions: list[StagedAction]
    ) -> None:
        person = self._stage.person
        for birth in births:
            document, contents = new_document(person, birth.seed, birth.place, birth.images)
            document.id = birth.document_id
            documents.create(session, document, contents, None)
            for action in birth.actions:
                action.apply(session, person, self._news)
        creations = [StagedAction(Creation(document_id=each.document_id), None) for each in births]
        for number, (action, reason) in enumerate([*creations, *actions]):
            row = RunAction(
                message_id=self._job.id,
                number=number,
                document_id=action.document_id,
                action=action.model_dump(),
                status=PROPOSED if reason else APPLIED,
                reason=reason,
                former={} if reason else action.apply(session, person, self._news),
            )
            queries.add_action(session, row)

    def _save_notes(self, session: Session) -> None:
        stage = self._stage
        for subject, text in stage.instructions.items():
            conversations.set_instruction(session, self._conversation, subject, text)
        for text in stage.memories:
            memory = Memory(
                account_id=stage.person.id, text=text, kept=False, message_id=self._job.id
            )
            memories.add(session, memory)
