"""Stores a run step by step, as steps of its job, so that another process can carry it on."""

import asyncio
from collections.abc import Awaitable, Callable
from hashlib import sha256
from typing import Any

from coscribe.assistant.context.shelves import Excerpt
from coscribe.assistant.context.sources import Sources
from coscribe.assistant.runs import queries
from coscribe.assistant.runs.branches import Branch, Json, Newcomer
from coscribe.assistant.runs.report import Report
from coscribe.assistant.runs.stage import Stage, StagedAction
from coscribe.assistant.steps.calls import Calls
from coscribe.jobs.kinds import RunningJob
from coscribe.storage import conversations
from coscribe.tools.actions import action_from
from coscribe_prompts.replies import Delimited

_STEP = "step/"
_REWRITE = "rewrite/"


class Journal:
    """Tools only stage their changes, so a step that was not stored can simply be taken again."""

    def __init__(
        self,
        job: RunningJob,
        conversation_id: str,
        stage: Stage,
        sources: Sources,
        report: Report,
        calls: Calls,
    ) -> None:
        self._job = job
        self._conversation_id = conversation_id
        self._stage = stage
        self._sources = sources
        self._report = report
        self._calls = calls
        self._stored_documents: dict[str, Branch | Newcomer] = {}
        self._stored_passages = 0
        self._stored_sources: set[str] = set()

    async def record_sources(self) -> None:
        """Stores which documents the model may have been shown. Call it before each call.

        Whatever it then says stays in the conversation, even if the run is stopped.
        """
        ids = self._stage.source_ids | self._sources.documents_seen()
        ids -= self._stage.made_ids | self._sources.attached.ids
        if ids - self._stored_sources:
            await self._job.write(conversations.add_sources, self._conversation_id, ids)
            self._stored_sources = ids

    async def record_summary(self, answer_id: str, summary: str) -> None:
        await self._job.write(queries.set_summary, answer_id, summary)

    async def record_step(self, step: Json) -> None:
        """Stores a step of the conversation with the model, and all that has been staged."""
        await self.record_sources()
        stage = self._stage
        documents: dict[str, Branch | Newcomer] = {**stage.branches, **stage.newcomers}
        changed = {
            key: document
            for key, document in documents.items()
            if self._stored_documents.get(key) is not document
        }
        state = {
            "documents": await asyncio.to_thread(
                lambda: {key: document.to_json() for key, document in changed.items()}
            ),
            "branches": list(stage.branches),
            "newcomers": list(stage.newcomers),
            "actions": [[action.model_dump(), reason] for action, reason in stage.actions],
            "stage": [stage.instructions, stage.memories, stage.reason, stage.dropped],
            "made_ids": sorted(stage.made_ids),
            "source_ids": sorted(stage.source_ids),
            "passages": [list(each) for each in self._sources.shown][self._stored_passages :],
            "sources": [self._sources.count, self._sources.unread_parts],
            "report": [self._report.said, self._report.notices, self._report.plan],
            "steps": self._report.steps,
        }
        await self._write(f"{_STEP}{len(self._job.steps)}", {"step": step, **state})
        self._stored_documents = documents
        self._stored_passages = len(self._sources.shown)

    async def rewrite_once(
        self, asked: str, rewrite: Callable[[], Awaitable[Delimited]]
    ) -> Delimited:
        """Returns the rewrite, which an earlier attempt may have paid for already."""
        name = _REWRITE + sha256(asked.encode()).hexdigest()
        if name not in self._job.steps:
            await self._write(name, {"reply": list(await rewrite())})
        return Delimited(*self._job.steps[name]["reply"])

    async def resume(self) -> list[Json]:
        """Puts everything back as the last stored step left it, and returns the steps so far."""
        stored = list(self._job.steps.items())
        if stored:
            self._calls.resume(stored[-1][1]["calls"])
        states = [state for name, state in stored if name.startswith(_STEP)]
        if states:
            await asyncio.to_thread(self._restore, states)
        return [state["step"] for state in states]

    async def _write(self, name: str, result: dict[str, Any]) -> None:
        stored = {**result, "calls": self._calls.manifest()}
        await self._job.step(name, lambda _: stored)

    def _restore(self, states: list[Json]) -> None:
        stage = self._stage
        last = states[-1]
        documents = {key: each for state in states for key, each in state["documents"].items()}
        stage.branches = {key: Branch.from_json(documents[key]) for key in last["branches"]}
        stage.newcomers = {key: Newcomer.from_json(documents[key]) for key in last["newcomers"]}
        stage.actions = [StagedAction(action_from(each), why) for each, why in last["actions"]]
        stage.instructions, stage.memories, stage.reason, stage.dropped = last["stage"]
        stage.made_ids.update(last["made_ids"])
        stage.source_ids.update(last["source_ids"])
        passages = [Excerpt(*each) for state in states for each in state["passages"]]
        self._sources.shown = {excerpt: number for number, excerpt in enumerate(passages, 1)}
        self._sources.count, self._sources.unread_parts = last["sources"]
        self._report.said, self._report.notices, self._report.plan = last["report"]
        self._report.steps = last["steps"]
        self._stored_documents = {**stage.branches, **stage.newcomers}
        self._stored_passages = len(passages)
